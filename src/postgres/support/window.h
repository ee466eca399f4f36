#pragma once

#include "base/cancel.h"
#include "postgres/support/function.h"

extern "C" {
#include <windowapi.h>
}

namespace fg::pg {

// A window function's view of its partition.
class Window {
 public:
  explicit Window(Call self) : window_(reinterpret_cast<WindowObject>(self.info->context)) {}

  int64 position() const { return WinGetCurrentPosition(window_); }

  template <class T>
  std::optional<T> current(int argument) const {
    NullableDatum found{};
    found.value = call(WinGetFuncArgCurrent, window_, argument, &found.isnull);
    return detail::Nullable<std::optional<T>>::from(found);
  }

  int64 rows() const { return call(WinGetPartitionRowCount, window_); }

  template <class T>
  std::optional<T> at(int argument, int64 row) const {
    allow_cancel();
    NullableDatum found{};
    found.value = call(WinGetFuncArgInPartition, window_, argument, row, WINDOW_SEEK_HEAD, false,
                       &found.isnull, nullptr);
    return detail::Nullable<std::optional<T>>::from(found);
  }

  // Calls visit(position, value) for each row in which the argument is not NULL.
  template <class T, class Visit>
  void for_each(int argument, Visit visit) const {
    const int64 count = rows();
    Scratch scratch;
    for (int64 row = 0; row < count; ++row) {
      if (const auto value = at<T>(argument, row)) visit(row, *value);
      scratch.reset();
    }
  }

 private:
  WindowObject window_;
};

}  // namespace fg::pg
