#include "imaging/worker/confinement.h"

#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>

#include <csignal>
#include <thread>

namespace fg {
namespace {

constexpr int kMemoryMb = 2048;

// Exits with 0 if the call works, and else with its errno.
template <class Call>
void try_confined(Call call) {
  confine_fork_server();
  confine_worker(kMemoryMb);
  _exit(call() < 0 ? errno : 0);
}

TEST(Confinement, DeniesFilesSocketsAndProcesses) {
  const auto denied = testing::ExitedWithCode(EPERM);
  const pid_t test = getpid();
  const rlimit less{};
  EXPECT_EXIT(try_confined([] { return open("/dev/null", O_RDONLY); }), denied, "");
  EXPECT_EXIT(try_confined([] { return socket(AF_UNIX, SOCK_STREAM, 0); }), denied, "");
  EXPECT_EXIT(try_confined(fork), denied, "");
  EXPECT_EXIT(try_confined([] { return execl("/bin/true", "true", nullptr); }), denied, "");
  EXPECT_EXIT(try_confined([&] { return kill(test, 0); }), denied, "");
  EXPECT_EXIT(try_confined([&] { return tgkill(test, test, 0); }), denied, "");
  EXPECT_EXIT(try_confined([&] { return setrlimit(RLIMIT_AS, &less); }), denied, "");
}

TEST(Confinement, CapsMemory) {
  const auto map = [](size_t megabytes) {
    return mmap(nullptr, megabytes << 20, PROT_READ, MAP_SHARED | MAP_ANONYMOUS, -1, 0) ==
                   MAP_FAILED
               ? -1
               : 0;
  };
  EXPECT_EXIT(try_confined([&] { return map(100); }), testing::ExitedWithCode(0), "");
  EXPECT_EXIT(try_confined([&] { return map(kMemoryMb); }), testing::ExitedWithCode(ENOMEM), "");
}

TEST(Confinement, AllowsThreads) {
  const auto in_thread = [] {
    int result = -1;
    std::thread([&] { result = 0; }).join();
    return result;
  };
  EXPECT_EXIT(try_confined(in_thread), testing::ExitedWithCode(0), "");
}

}  // namespace
}  // namespace fg
