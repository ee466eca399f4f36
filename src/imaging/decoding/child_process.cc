#include "imaging/decoding/child_process.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <system_error>

#include "base/cancel.h"

namespace fg {
namespace {

constexpr int kChildPipe = STDERR_FILENO + 1;
constexpr int kCancelIntervalMs = 20;

[[noreturn]] void fail(int error) {
  throw std::system_error(error, std::generic_category(), "cannot run the photo decoder");
}

// The child starts with every signal blocked and stays so, so it runs none of the host's handlers.
// SIGKILL and faults end it all the same.
pid_t fork_without_signals() {
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  const pid_t id = fork();
  const int error = errno;
  if (id != 0) pthread_sigmask(SIG_SETMASK, &before, nullptr);
  if (id < 0) fail(error);
  return id;
}

// Gives up the host's files and sockets, its log, and its exit and cancel handlers.
void leave_host(int pipe) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  const rlimit no_core_file{};
  setrlimit(RLIMIT_CORE, &no_core_file);
  std::signal(SIGABRT, SIG_DFL);
  std::atexit([] { _exit(EXIT_FAILURE); });
  cancel_hook = nullptr;

  dup2(pipe, kChildPipe);
  closefrom(kChildPipe + 1);
  const int nowhere = open("/dev/null", O_RDWR);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) dup2(nowhere, stream);
}

[[noreturn]] void run_as_child(const std::function<void()>& job, int pipe) {
  try {
    leave_host(pipe);
    job();
    _exit(EXIT_SUCCESS);
  } catch (...) {
    _exit(EXIT_FAILURE);
  }
}

}  // namespace

ChildProcess::ChildProcess(const std::function<void()>& job) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) fail(errno);
  pipe_ = Descriptor(ends[0]);
  const Descriptor child_end(ends[1]);
  fcntl(pipe_.number(), F_SETPIPE_SZ, 1 << 20);  // Only for speed, so it may fail.
  id_ = fork_without_signals();
  if (id_ == 0) run_as_child(job, child_end.number());
}

ChildProcess::~ChildProcess() {
  kill(id_, SIGKILL);
  TEMP_FAILURE_RETRY(waitpid(id_, nullptr, 0));
}

void ChildProcess::send(const void* data, size_t size) {
  // With no signal to interrupt it, a write is whole unless the parent has gone.
  if (std::cmp_not_equal(write(kChildPipe, data, size), size)) _exit(EXIT_FAILURE);
}

bool ChildProcess::receive(void* data, size_t size) {
  for (size_t done = 0; done < size;) {
    allow_cancel();
    pollfd waiting{.fd = pipe_.number(), .events = POLLIN, .revents = 0};
    if (poll(&waiting, 1, kCancelIntervalMs) <= 0) continue;
    const ssize_t count = read(pipe_.number(), static_cast<char*>(data) + done, size - done);
    if (count <= 0) return false;
    done += count;
  }
  return true;
}

}  // namespace fg
