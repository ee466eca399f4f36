#pragma once

#include <sys/types.h>

#include <cstddef>
#include <functional>

#include "base/descriptor.h"

namespace fg {

// Runs a job in a forked copy of this process. Its threads, leaks and crashes stay there, and it
// can be stopped at any moment, whatever library it is in.
class ChildProcess {
 public:
  explicit ChildProcess(const std::function<void()>& job);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  // For the job.
  static void send(const void* data, size_t size);

  // False if the child ended before it had sent this much. The wait can be cancelled.
  [[nodiscard]] bool receive(void* data, size_t size);

 private:
  Descriptor pipe_;
  pid_t id_;
};

}  // namespace fg
