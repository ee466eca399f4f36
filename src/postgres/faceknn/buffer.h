#pragma once

#include <exception>
#include <utility>

#include "postgres/support/guard.h"

extern "C" {
#include <access/generic_xlog.h>
#include <storage/bufmgr.h>
#include <storage/lmgr.h>
#include <utils/rel.h>
}

namespace fg::pg::faceknn {

// A pinned buffer, locked on request.
class Pinned {
 public:
  Pinned(Relation index, BlockNumber block, BufferAccessStrategy strategy = nullptr,
         ForkNumber fork = MAIN_FORKNUM)
      : buffer_(call(ReadBufferExtended, index, fork, block, RBM_NORMAL, strategy)) {}
  explicit Pinned(Buffer already_pinned) : buffer_(already_pinned) {}
  Pinned(Pinned&& other) noexcept
      : buffer_(std::exchange(other.buffer_, InvalidBuffer)), is_locked_(other.is_locked_) {}
  Pinned& operator=(Pinned&& other) noexcept {
    std::swap(buffer_, other.buffer_);
    std::swap(is_locked_, other.is_locked_);
    return *this;
  }

  // After an error, the abort lets go of it: an unlock here would upset the count of held
  // interrupts.
  ~Pinned() {
    if (buffer_ == InvalidBuffer || std::uncaught_exceptions() > 0) return;
    if (is_locked_) LockBuffer(buffer_, BUFFER_LOCK_UNLOCK);
    ReleaseBuffer(buffer_);
  }

  // A new page of zeros at the index's end, locked for writing.
  static Pinned extend(Relation index, ForkNumber fork = MAIN_FORKNUM) {
    call(LockRelationForExtension, index, ExclusiveLock);
    Pinned added(index, P_NEW, nullptr, fork);
    call(UnlockRelationForExtension, index, ExclusiveLock);
    added.lock(BUFFER_LOCK_EXCLUSIVE);
    return added;
  }

  Page lock(int mode) {
    call(LockBuffer, buffer_, mode);
    is_locked_ = true;
    return page();
  }

  Buffer buffer() const { return buffer_; }
  BlockNumber block() const { return BufferGetBlockNumber(buffer_); }
  Page page() const { return BufferGetPage(buffer_); }

 private:
  Buffer buffer_;
  bool is_locked_ = false;
};

// Changes to locked pages that reach the log, and the pages themselves, all at once or not at all.
class Change {
 public:
  explicit Change(Relation index) : state_(call(GenericXLogStart, index)) {}

  // A copy to write to.
  Page edit(const Pinned& pinned, int flags = 0) {
    return call(GenericXLogRegisterBuffer, state_, pinned.buffer(), flags);
  }

  void commit() { call(GenericXLogFinish, state_); }

 private:
  GenericXLogState* state_;
};

inline BlockNumber blocks_in(Relation index, ForkNumber fork = MAIN_FORKNUM) {
  return call(RelationGetNumberOfBlocksInFork, index, fork);
}

}  // namespace fg::pg::faceknn
