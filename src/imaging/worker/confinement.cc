#include "imaging/worker/confinement.h"

#include <sched.h>
#include <seccomp.h>
#include <sys/prctl.h>
#include <sys/resource.h>

#include <initializer_list>
#include <memory>

#include "base/descriptor.h"

namespace fg {
namespace {

class Filter {
 public:
  // What computing takes.
  Filter() {
    allow({"brk", "mmap", "munmap", "mremap", "mprotect", "madvise"});
    allow({"read", "write", "recvfrom", "sendto", "poll", "ppoll", "close", "fstat"});
    allow({"futex", "set_robust_list", "rseq", "sched_yield", "sched_getaffinity", "getpid",
           "gettid", "getrandom", "sysinfo"});
    allow({"clock_gettime", "gettimeofday", "clock_nanosleep", "restart_syscall"});
    allow({"rt_sigaction", "rt_sigprocmask", "rt_sigreturn", "sigaltstack", "exit", "exit_group"});
#ifdef __SANITIZE_ADDRESS__
    allow({"pipe2", "fcntl"});  // by which the sanitizers try whether memory can be read
#endif
    // A filter cannot see its flags. The C library then tries clone.
    require(seccomp_rule_add(context_.get(), SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(clone3), 0));
  }

  void allow(std::initializer_list<const char*> calls) {
    for (const char* call : calls) {
      require(
          seccomp_rule_add(context_.get(), SCMP_ACT_ALLOW, seccomp_syscall_resolve_name(call), 0));
    }
  }

  void allow_if(const char* call, scmp_arg_cmp condition) {
    require(seccomp_rule_add(context_.get(), SCMP_ACT_ALLOW, seccomp_syscall_resolve_name(call), 1,
                             condition));
  }

  void load() { require(seccomp_load(context_.get())); }

 private:
  static void require(int result) {
    if (result < 0) throw std::system_error(-result, std::generic_category(), "seccomp");
  }

  std::unique_ptr<void, decltype(&seccomp_release)> context_{seccomp_init(SCMP_ACT_ERRNO(EPERM)),
                                                             seccomp_release};
};

}  // namespace

void confine_worker([[maybe_unused]] int memory_mb) {
  // AddressSanitizer reserves terabytes.
#ifndef __SANITIZE_ADDRESS__
  const rlim_t bytes = static_cast<rlim_t>(memory_mb) << 20;
  rlimit memory{};
  getrlimit(RLIMIT_AS, &memory);
  memory.rlim_cur = memory.rlim_max = std::min(memory.rlim_cur, bytes);
  checked(setrlimit(RLIMIT_AS, &memory), "setrlimit");
#endif
  Filter filter;
  filter.allow_if("clone", {0, SCMP_CMP_MASKED_EQ, CLONE_THREAD, CLONE_THREAD});
  filter.allow_if("tgkill", {0, SCMP_CMP_EQ, static_cast<scmp_datum_t>(getpid()), 0});  // for abort
  filter.load();
}

void confine_fork_server() {
  Filter filter;
  filter.allow({"accept4", "clone", "kill", "tgkill", "wait4"});
  // For a worker to confine itself.
  filter.allow({"prctl", "prlimit64", "seccomp", "dup2", "dup3", "getppid"});
  filter.load();
}

}  // namespace fg
