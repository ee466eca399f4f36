#pragma once

#include <chrono>
#include <span>

#include "base/descriptor.h"

namespace fg {

// One end of a connection between a backend and a worker. Its waits can be cancelled.
class Socket {
 public:
  using Clock = std::chrono::steady_clock;
  struct TimedOut {};

  explicit Socket(Descriptor descriptor) : descriptor_(std::move(descriptor)) {}

  int number() const { return descriptor_.number(); }

  // Whether there is something to read within this time, or the other end has closed.
  bool has_news(std::chrono::milliseconds patience = {}) const;

  // These return false if the other end has closed, and throw TimedOut at the deadline.
  bool send(std::span<const std::byte> bytes,
            Clock::time_point deadline = Clock::time_point::max()) const;
  [[nodiscard]] bool receive(std::span<std::byte> bytes,
                             Clock::time_point deadline = Clock::time_point::max()) const;

 private:
  bool is_ready(int16_t event, std::chrono::milliseconds patience) const;
  template <class Byte, class Transfer>
  bool transfer_all(std::span<Byte> bytes, int16_t event, Clock::time_point deadline,
                    Transfer transfer) const;

  Descriptor descriptor_;
};

}  // namespace fg
