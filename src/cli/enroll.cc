// pg_face enroll. Each photo is its own transaction, and the server adds none twice. So running it
// again after an interruption carries on.

#include <unistd.h>

#include <atomic>
#include <future>
#include <set>

#include "cli/attempt.h"
#include "cli/commands.h"
#include "cli/gallery.h"
#include "cli/json.h"

namespace fg {
namespace {

void draw_progress(size_t done, size_t total) {
  constexpr size_t kWidth = 40;
  if (isatty(STDERR_FILENO) == 0 || total == 0) return;
  fmt::print(stderr, "\r[{:<{}}] {}/{}{}", std::string(kWidth * done / total, '#'), kWidth, done,
             total, done == total ? "\n" : "");
}

class Enrolment {
 public:
  explicit Enrolment(const Options& options)
      : options_(options), entries_(list_folder(options.folder)), ids_(entries_.size()) {}

  void run() {
    Gallery first(options_.connection, options_.gallery, options_.method);
    last_old_id_ = std::stoll(first.query(
        fmt::format("SELECT coalesce(max(id), 0), $1::regclass FROM {}", first.table()))[0][0]);
    std::vector<std::future<void>> workers;
    workers.push_back(std::async(std::launch::async, [&] { work_on(first); }));
    while (workers.size() < std::min<size_t>(options_.jobs, entries_.size())) {
      workers.push_back(std::async(std::launch::async, [this] {
        Gallery gallery =
            stopping_on_failure([&] { return Gallery(options_.connection, options_.gallery); });
        work_on(gallery);
      }));
    }
    for (std::future<void>& worker : workers) {
      while (worker.wait_for(std::chrono::milliseconds(100)) != std::future_status::ready)
        draw_progress(std::min(done_.load(), entries_.size() - 1), entries_.size());
    }
    draw_progress(done_, entries_.size());
    for (std::future<void>& worker : workers) worker.get();
  }

  Exit sum_up() const {
    Json skipped = Json::array();
    std::set<int64_t> added;
    for (size_t i = 0; i < entries_.size(); ++i) {
      const Entry& entry = entries_[i];
      if (ids_[i] > last_old_id_) added.insert(ids_[i]);
      if (entry.problem.empty()) continue;
      skipped.push_back({{"file", entry.source}, {"reason", entry.problem}});
      if (!options_.json) fmt::print("skipped {}: {}\n", entry.source, entry.problem);
    }
    const size_t usable = entries_.size() - skipped.size();
    if (options_.json) {
      print_json({{"enrolled", added.size()},
                  {"already_enrolled", usable - added.size()},
                  {"skipped", skipped}});
    } else {
      fmt::print("{} enrolled, {} already there, {} skipped\n", added.size(), usable - added.size(),
                 skipped.size());
    }
    if (usable > 0) return Exit::success;
    fmt::print(stderr, "pg_face: there is no usable photo in {}: lay it out as PERSON/IMAGE\n",
               options_.folder);
    return Exit::bad_file;
  }

 private:
  template <class Work>
  std::invoke_result_t<Work> stopping_on_failure(Work work) {
    try {
      return work();
    } catch (...) {
      next_ = entries_.size();
      throw;
    }
  }

  void work_on(Gallery& gallery) {
    stopping_on_failure([&] {
      for (size_t i = next_++; i < entries_.size(); i = next_++, ++done_) {
        Entry& entry = entries_[i];
        if (!entry.problem.empty()) continue;
        entry.problem = problem_with_file([&] {
          const std::string photo =
              read_photo(std::filesystem::path(options_.folder) / entry.source);
          ids_[i] = std::stoll(
              gallery.query("SELECT face_enroll($1::regclass, $2::text, $3::bytea, $4::text)",
                            {entry.person, photo, entry.source})[0][0]);
        });
      }
    });
  }

  const Options& options_;
  std::vector<Entry> entries_;
  std::vector<int64_t> ids_;
  int64_t last_old_id_ = 0;
  std::atomic<size_t> next_ = 0;
  std::atomic<size_t> done_ = 0;
};

}  // namespace

Exit enroll(const Options& options) {
  Enrolment enrolment(options);
  enrolment.run();
  return enrolment.sum_up();
}

}  // namespace fg
