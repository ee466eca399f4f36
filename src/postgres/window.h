#pragma once

#include "gaussian/cancel.h"
#include "postgres/function.h"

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

  // Calls visit(position, value) for each row in which the argument is not NULL.
  template <class T, class Visit>
  void for_each(int argument, Visit visit) const {
    const int64 rows = call(WinGetPartitionRowCount, window_);
    Scratch scratch;
    for (int64 row = 0; row < rows; ++row) {
      allow_cancel();
      bool is_null = false;
      const Datum value = call(WinGetFuncArgInPartition, window_, argument, row, WINDOW_SEEK_HEAD,
                               false, &is_null, nullptr);
      if (!is_null) visit(row, Sql<T>::from(value));
      scratch.reset();
    }
  }

 private:
  WindowObject window_;
};

}  // namespace fg::pg
