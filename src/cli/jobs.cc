#include "cli/jobs.h"

#include <fmt/core.h>
#include <unistd.h>

#include <atomic>
#include <future>

#include "cli/folder.h"

namespace fg {
namespace {

void draw_progress(size_t done, size_t total) {
  constexpr size_t kWidth = 40;
  if (isatty(STDERR_FILENO) == 0 || total == 0) return;
  fmt::print(stderr, "\r[{:<{}}] {}/{}{}", std::string(kWidth * done / total, '#'), kWidth, done,
             total, done == total ? "\n" : "");
}

}  // namespace

std::string problem_with_file(const std::function<void()>& work) {
  try {
    work();
    return "";
  } catch (const BadFile& error) {
    return error.what();
  } catch (const DatabaseError& error) {
    if (!error.is_about_data()) throw;
    return error.what();
  }
}

void in_parallel(const Options& options, Database& first, size_t items,
                 const std::function<void(Database&, size_t)>& work) {
  std::atomic<size_t> next = 0;
  std::atomic<size_t> done = 0;
  const auto run = [&](bool is_first) {
    try {
      std::optional<Database> own;
      Database& database = is_first ? first : own.emplace(options.connection);
      for (size_t item = next++; item < items; item = next++, ++done) work(database, item);
    } catch (...) {
      next = items;
      throw;
    }
  };
  std::vector<std::future<void>> jobs;
  while (jobs.size() < std::min<size_t>(options.jobs, items))
    jobs.push_back(std::async(std::launch::async, run, jobs.empty()));
  for (std::future<void>& job : jobs) {
    while (job.wait_for(std::chrono::milliseconds(100)) != std::future_status::ready)
      draw_progress(std::min(done.load(), items - 1), items);
  }
  draw_progress(done, items);
  for (std::future<void>& job : jobs) job.get();
}

}  // namespace fg
