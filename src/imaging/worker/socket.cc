#include "imaging/worker/socket.h"

#include <poll.h>
#include <sys/socket.h>

#include "base/cancel.h"

namespace fg {

bool Socket::is_ready(int16_t event, std::chrono::milliseconds patience) const {
  pollfd waiting{.fd = number(), .events = event, .revents = 0};
  return poll(&waiting, 1, static_cast<int>(patience.count())) > 0;
}

bool Socket::has_news(std::chrono::milliseconds patience) const {
  return is_ready(POLLIN, patience);
}

template <class Byte, class Transfer>
bool Socket::transfer_all(std::span<Byte> bytes, int16_t event, Clock::time_point deadline,
                          Transfer transfer) const {
  // A signal ends a wait at once, unless it came just before.
  constexpr std::chrono::milliseconds kCancelInterval(50);
  while (!bytes.empty()) {
    const ssize_t count =
        transfer(number(), bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
    if (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR)) return false;
    if (count > 0) {
      bytes = bytes.subspan(count);
      continue;
    }
    do {
      allow_cancel();
      if (Clock::now() > deadline) throw TimedOut();
    } while (!is_ready(event, kCancelInterval));
  }
  return true;
}

bool Socket::send(std::span<const std::byte> bytes, Clock::time_point deadline) const {
  return transfer_all(bytes, POLLOUT, deadline, ::send);
}

bool Socket::receive(std::span<std::byte> bytes, Clock::time_point deadline) const {
  return transfer_all(bytes, POLLIN, deadline, recv);
}

}  // namespace fg
