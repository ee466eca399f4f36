#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <utility>

namespace fg {

// Counts each account's failures of the last minute. It is plain data of a fixed size, so that it
// can lie in shared memory, and all zeros is an empty one. Times are in seconds, and never go back.
class Limiter {
 public:
  static constexpr int64_t kMinute = 60;
  static constexpr size_t kAccounts = 16384;

  bool is_locked(uint64_t account, int64_t now) {
    const Entry& entry = entry_for(account, now);
    return entry.account == account && entry.is_locked && !entry.is_stale(now);
  }

  // The account must not be locked.
  void add_failure(uint64_t account, int64_t now, int most_failures) {
    Entry& entry = entry_for(account, now);
    if (entry.account != account || entry.is_stale(now)) entry = {account, now, false, {}};
    for (; entry.last < now; ++entry.last) entry.failures[(entry.last + 1) % kSlots] = 0;
    ++entry.failures[now % kSlots];
    entry.is_locked = entry.count() >= most_failures;
  }

 private:
  // One more than a minute's, since the present second has only begun.
  static constexpr int64_t kSlots = kMinute + 1;
  static constexpr size_t kPlacesTried = 32;

  struct Entry {
    uint64_t account;
    int64_t last;    // failure
    bool is_locked;  // until it is stale
    std::array<uint16_t, kSlots> failures;

    int count() const { return std::reduce(failures.begin(), failures.end(), 0); }
    bool is_stale(int64_t now) const { return account == 0 || now >= last + kSlots; }
  };

  // The account's own, or else the one that is least worth keeping. So a flood locks nobody else,
  // and can push a count out only by failing more often under each of thousands of names.
  Entry& entry_for(uint64_t account, int64_t now) {
    const auto worth = [&](const Entry& entry) {
      return entry.is_stale(now) ? std::pair(0, int64_t{0}) : std::pair(entry.count(), -entry.last);
    };
    Entry* weakest = &entries_[account % kAccounts];
    for (size_t i = 0; i < kPlacesTried; ++i) {
      Entry& entry = entries_[(account + i) % kAccounts];
      if (entry.account == account) return entry;
      if (worth(entry) < worth(*weakest)) weakest = &entry;
    }
    return *weakest;
  }

  std::array<Entry, kAccounts> entries_{};
};

}  // namespace fg
