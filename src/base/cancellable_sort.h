#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>

#include "base/cancel.h"

namespace fg {

template <class Range, class Less = std::less<>>
void cancellable_sort(Range&& range, Less less = {}) {
  uint16_t comparisons = 0;
  std::sort(range.begin(), range.end(), [&](const auto& a, const auto& b) {
    if (++comparisons == 0) allow_cancel();
    return less(a, b);
  });
}

}  // namespace fg
