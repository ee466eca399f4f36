#pragma once

#include <memory>
#include <utility>

#include "postgres/support/guard.h"

namespace fg::pg {

// Zeroed memory in the current context, as a result needs. It raises no ereport, since the guard
// for one would cost more than the allocation.
template <class T = char>
T* allocate(size_t bytes = sizeof(T)) {
  void* memory = AllocSizeIsValid(bytes)
                     ? palloc_extended(bytes, MCXT_ALLOC_ZERO | MCXT_ALLOC_NO_OOM)
                     : nullptr;
  if (memory == nullptr) throw std::bad_alloc();
  return static_cast<T*>(memory);
}

inline double maintenance_memory() { return maintenance_work_mem * 1024.0; }

// An object whose destructor runs when `context` is reset, whether by success or by an error.
template <class T, class... Arguments>
T* make_in(MemoryContext context, Arguments&&... arguments) {
  auto* callback = static_cast<MemoryContextCallback*>(
      call(MemoryContextAlloc, context, sizeof(MemoryContextCallback)));
  T* object = new T(std::forward<Arguments>(arguments)...);
  callback->func = [](void* owned) { delete static_cast<T*>(owned); };
  callback->arg = object;
  MemoryContextRegisterResetCallback(context, callback);
  return object;
}

// While it lives, what PostgreSQL allocates goes to a context that a loop can empty.
class Scratch {
 public:
  Scratch()
      : context_(call([] {
          return AllocSetContextCreate(CurrentMemoryContext, "face_gaussian scratch",
                                       ALLOCSET_DEFAULT_SIZES);
        })),
        outer_(MemoryContextSwitchTo(context_)) {}
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() {
    MemoryContextSwitchTo(outer_);
    MemoryContextDelete(context_);
  }

  void reset() { MemoryContextReset(context_); }

 private:
  MemoryContext context_;
  MemoryContext outer_;
};

}  // namespace fg::pg
