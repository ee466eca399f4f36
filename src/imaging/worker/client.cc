#include "imaging/worker/client.h"

#include <sys/wait.h>

#include <csignal>
#include <cstring>

namespace fg {
namespace {

struct Received {
  Reply::Kind kind;
  File body;
};

// A fault of the worker's own making comes from what it was given. Other signals come from outside.
Error death_of(int status) {
  const int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  if (signal == SIGSEGV || signal == SIGABRT || signal == SIGFPE) {
    return Error(Fault::damaged_photo, "the photo crashed its worker: {}", strsignal(signal))
        .with_hint("The file is probably corrupt. Save it again from an image viewer.");
  }
  return Error(Fault::worker, "the photo worker was stopped: {}",
               signal != 0 ? strsignal(signal) : fmt::format("exit code {}", WEXITSTATUS(status)))
      .with_hint(
          "The photo is not at fault. Try again, and see if the machine is short of memory.");
}

// Nothing if the worker has gone without a word, as an idle one does.
std::optional<Received> converse(const Socket& worker, const job::Any& job, Bytes photo,
                                 Socket::Clock::time_point deadline) {
  constexpr uint32_t kLongestReply = 64 << 20;
  // A worker that cannot take the request may still have said why.
  const Request request{job, photo.size()};
  if (worker.send(std::as_bytes(std::span(&request, 1)), deadline)) {
    worker.send(std::as_bytes(photo), deadline);
  }
  Reply reply{};
  if (!worker.receive(std::as_writable_bytes(std::span(&reply, 1)), deadline)) return std::nullopt;
  if (reply.kind == Reply::Kind::death) throw death_of(static_cast<int>(reply.size));
  if (reply.size > kLongestReply)
    throw Error(Fault::worker, "the photo worker's answer is too long");
  File body(reply.size);
  if (!worker.receive(std::as_writable_bytes(std::span(body)), deadline)) return std::nullopt;
  return Received{reply.kind, std::move(body)};
}

}  // namespace

// Any exception closes the worker's socket, which kills it.
File Workers::exchange(const WorkerSettings& settings, std::string_view model, const job::Any& job,
                       Bytes photo) {
  constexpr int kAttempts = 3;
  const std::filesystem::path address = address_of(settings, model);
  const auto deadline = Socket::Clock::now() + settings.timeout;
  std::erase_if(idle_, [](const auto& entry) { return entry.second.has_news(); });

  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    auto kept = idle_.extract(address);
    Socket worker = kept ? std::move(kept.mapped()) : connect_to_worker(settings, model, address);
    std::optional<Received> reply;
    try {
      reply = converse(worker, job, photo, deadline);
    } catch (const Socket::TimedOut&) {
      // The fork server may be what hangs, so the next call starts another.
      unlink(address.c_str());
      throw Error(Fault::worker, "the photo worker did not answer within {} ms",
                  settings.timeout.count())
          .with_hint("Try again, or raise face_gaussian.worker_timeout.");
    }
    if (!reply) continue;
    if (reply->kind == Reply::Kind::answer) {
      idle_.emplace(address, std::move(worker));
      return std::move(reply->body);
    }
    const Error error = read_error(reply->body);
    // Many photos have no face, and a new worker would slow each next one.
    if (error.fault() == Fault::no_face) idle_.emplace(address, std::move(worker));
    throw Error(error);
  }
  throw Error(Fault::worker, "the photo worker for \"{}\" ended before it was ready", model)
      .with_hint("See the server's log. Install face_gaussian and the model's files again.");
}

}  // namespace fg
