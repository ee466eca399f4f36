#include "imaging/worker/fork_server.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <csignal>

#include "imaging/worker/confinement.h"
#include "imaging/worker/protocol.h"

namespace fg {
namespace {

using namespace std::chrono_literals;

// A worker holds the memory of its last photo, so only a few may wait long for the next.
constexpr size_t kPatientWorkers = 4;
constexpr std::chrono::milliseconds kLongPatience = 10s;
constexpr std::chrono::milliseconds kShortPatience = 100ms;

std::optional<Socket> next_connection() {
  Descriptor accepted(accept4(kListenerDescriptor, nullptr, nullptr, 0));
  return accepted.is_open() ? std::optional(Socket(std::move(accepted))) : std::nullopt;
}

void report_current_exception(const Socket& backend) {
  const File reply = reply_to_current_exception();
  backend.send(std::as_bytes(std::span(reply)));
}

Descriptor watch_children() {
  sigset_t deaths;
  sigemptyset(&deaths);
  sigaddset(&deaths, SIGCHLD);
  sigprocmask(SIG_BLOCK, &deaths, nullptr);
  return Descriptor(checked(signalfd(-1, &deaths, SFD_NONBLOCK), "signalfd"));
}

}  // namespace

ForkServer::ForkServer(const Service& service, int memory_mb)
    : service_(service),
      memory_mb_(memory_mb),
      nowhere_(checked(open("/dev/null", O_RDWR), "/dev/null")),
      deaths_(watch_children()) {}

void ForkServer::run(std::chrono::seconds keepalive) {
  confine_fork_server();
  while (true) {
    std::vector<pollfd> watched{{kLifelineDescriptor, POLLIN, 0},
                                {kListenerDescriptor, POLLIN, 0},
                                {deaths_.number(), POLLIN, 0}};
    for (const auto& [id, worker] : workers_) {
      watched.push_back({worker.is_killed ? -1 : worker.backend.number(), POLLRDHUP, 0});
    }
    const int timeout = workers_.empty() ? static_cast<int>(keepalive / 1ms) : -1;
    if (poll(watched.data(), watched.size(), timeout) == 0 || watched[0].revents != 0) return;

    // A backend that is cancelled, or ends, closes its socket.
    for (auto event = watched.end() - std::ssize(workers_); auto& [id, worker] : workers_) {
      if ((event++)->revents != 0) worker.is_killed = kill(id, SIGKILL) == 0;
    }
    report_deaths();
    if (std::optional<Socket> backend = next_connection()) start_worker(std::move(*backend));
  }
}

void ForkServer::start_worker(Socket backend) {
  const pid_t server = getpid();
  try {
    const pid_t id = checked(fork(), "fork");
    if (id == 0) become_worker(backend, server);
    workers_.emplace(id, Worker{std::move(backend)});
  } catch (const std::system_error&) {
    report_current_exception(backend);
  }
}

void ForkServer::become_worker(const Socket& backend, pid_t server) const {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != server) _exit(EXIT_SUCCESS);
  prctl(PR_SET_NAME, "face_worker");

  // It keeps its own connection, and gives up the others' and the server's log.
  const Socket own{Descriptor(dup2(backend.number(), STDIN_FILENO))};
  dup2(nowhere_.number(), STDOUT_FILENO);
#ifndef __SANITIZE_ADDRESS__
  dup2(nowhere_.number(), STDERR_FILENO);
#endif
  for (const auto& [id, worker] : workers_) close(worker.backend.number());
  for (const int number :
       {kListenerDescriptor, kLifelineDescriptor, backend.number(), deaths_.number()}) {
    close(number);
  }
  try {
    confine_worker(memory_mb_);
    service_.serve(own, workers_.size() < kPatientWorkers ? kLongPatience : kShortPatience);
  } catch (...) {
    report_current_exception(own);
  }
  _exit(EXIT_SUCCESS);
}

void ForkServer::report_deaths() {
  signalfd_siginfo signal{};
  std::ignore = read(deaths_.number(), &signal, sizeof signal);
  int status = 0;
  for (pid_t id = 0; (id = waitpid(-1, &status, WNOHANG)) > 0; workers_.erase(id)) {
    if (status == 0) continue;
    // It never waits, or one backend could hold up the others.
    const Reply death{Reply::Kind::death, static_cast<uint32_t>(status)};
    send(workers_.at(id).backend.number(), &death, sizeof death, MSG_DONTWAIT | MSG_NOSIGNAL);
  }
}

void refuse_connections() {
  while (const std::optional<Socket> backend = next_connection())
    report_current_exception(*backend);
}

}  // namespace fg
