#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>

namespace fg {

// Counts each account's failures of the last minute. It is plain data of a fixed size, so that it
// can lie in shared memory, and all zeros is an empty one. Times are in seconds, and never go back.
class Limiter {
 public:
  static constexpr int64_t kMinute = 60;
  static constexpr size_t kAccounts = 8192;

  // When there is no room to count an account, it is locked. Evicting one would let a flood of
  // made-up names wipe out a real one's failures.
  bool is_locked(uint64_t account, int64_t now) {
    const Entry* entry = entry_for(account, now);
    return entry == nullptr ||
           (entry->account == account && entry->is_locked && !entry->is_stale(now));
  }

  // The account must not be locked.
  void add_failure(uint64_t account, int64_t now, int most_failures) {
    Entry& entry = *entry_for(account, now);
    if (entry.account != account || entry.is_stale(now)) entry = {account, now, false, {}};
    for (; entry.last < now; ++entry.last) entry.failures[(entry.last + 1) % kSlots] = 0;
    ++entry.failures[now % kSlots];
    entry.is_locked = std::reduce(entry.failures.begin(), entry.failures.end(), 0) >= most_failures;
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

    bool is_stale(int64_t now) const { return account == 0 || now >= last + kSlots; }
  };

  // The account's own, or else a free one.
  Entry* entry_for(uint64_t account, int64_t now) {
    Entry* free = nullptr;
    for (size_t i = 0; i < kPlacesTried; ++i) {
      Entry& entry = entries_[(account + i) % kAccounts];
      if (entry.account == account) return &entry;
      if (free == nullptr && entry.is_stale(now)) free = &entry;
    }
    return free;
  }

  std::array<Entry, kAccounts> entries_{};
};

}  // namespace fg
