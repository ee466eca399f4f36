// The program that decodes photos and runs models. docs/worker.md describes its processes.

#include <malloc.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <csignal>
#include <fstream>

#include "imaging/worker/fork_server.h"
#include "imaging/worker/protocol.h"

namespace fg {
namespace {

// As start_fork_server gives them.
enum Argument {
  kProgram,
  kModel,
  kModelDirectory,
  kAddress,
  kMemory,
  kKeepalive,
  kVersion,
  kCount
};

void mask_signals(int how) {
  sigset_t all;
  sigfillset(&all);
  sigprocmask(how, &all, nullptr);
}

void set_limits() {
  // A core file would hold a photo.
  const rlimit none{};
  setrlimit(RLIMIT_CORE, &none);
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
  // When the machine runs out of memory, a worker is the cheapest process to lose.
  std::ofstream("/proc/self/oom_score_adj") << 1000;

  // Keeps the memory of one photo for the next, since fresh pages cost more than much of the work.
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 192 << 20);
  mallopt(M_ARENA_MAX, 1);
}

void run_fork_server(char** arguments) try {
  prctl(PR_SET_NAME, "face_models");
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  mask_signals(SIG_UNBLOCK);
  set_limits();
  if (std::stoi(arguments[kVersion]) != kProtocolVersion) {
    throw Error(Fault::worker, "the photo worker is of another release than the loaded library")
        .with_hint("Reconnect, or restart the server if it preloads face_gaussian.");
  }
  const Installation installation{std::filesystem::path(arguments[kProgram]).parent_path(),
                                  arguments[kModelDirectory]};
  const Service service(installation, arguments[kModel]);
  ForkServer(service, std::stoi(arguments[kMemory]))
      .run(std::chrono::seconds(std::stoi(arguments[kKeepalive])));
} catch (...) {
  refuse_connections();
}

// Where the postmaster is process 1, as in Docker, it adopts orphans, and restarts the whole server
// if one dies of a signal. So this process adopts the others, and itself ends only with success.
void run_reaper(char** arguments) {
  prctl(PR_SET_NAME, "face_reaper");
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  if (fork() == 0) return run_fork_server(arguments);
  close(kListenerDescriptor);
  while (wait(nullptr) > 0) {
  }
  unlink(arguments[kAddress]);
}

}  // namespace
}  // namespace fg

int main(int count, char** arguments) {
  if (count != fg::kCount) {
    std::fputs("face_gaussian starts this program by itself.\n", stderr);
    return EXIT_FAILURE;
  }
  closefrom(fg::kLifelineDescriptor + 1);
  fg::mask_signals(SIG_BLOCK);
  // It outlives the backend that started it.
  if (fork() == 0) fg::run_reaper(arguments);
  _exit(EXIT_SUCCESS);
}
