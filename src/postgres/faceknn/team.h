#pragma once

#include <initializer_list>
#include <span>

#include "postgres/support/guard.h"

extern "C" {
#include <access/parallel.h>
#include <access/xact.h>
}

namespace fg::pg::faceknn {

// Memory that a team shares, in numbered chunks.
struct Chunks {
  template <class T>
  T* at(uint64 number) const {
    return static_cast<T*>(call(shm_toc_lookup, contents, number, false));
  }

  shm_toc* contents;
};

// PostgreSQL's parallel workers, for one job. Call end, unless an error is on its way.
class Team {
 public:
  // `function` is the name of the workers' C function.
  Team(const char* function, int workers, std::initializer_list<size_t> chunk_sizes) {
    call([&] {
      EnterParallelMode();
      context_ = CreateParallelContext("face_gaussian", function, workers);
      for (const size_t size : chunk_sizes) shm_toc_estimate_chunk(&context_->estimator, size);
      shm_toc_estimate_keys(&context_->estimator, chunk_sizes.size());
      InitializeParallelDSM(context_);
      for (uint64 number = 0; const size_t size : chunk_sizes)
        shm_toc_insert(context_->toc, number++, shm_toc_allocate(context_->toc, size));
    });
  }

  // Null if the server has none left, and then no worker will start.
  dsm_segment* segment() const { return context_->seg; }
  Chunks chunks() const { return {context_->toc}; }

  // Returns how many the server could spare.
  int launch() {
    call([&] {
      LaunchParallelWorkers(context_);
      elog(DEBUG1, "faceknn launched %d parallel workers", context_->nworkers_launched);
    });
    return context_->nworkers_launched;
  }

  // A worker's error is raised here.
  void wait() { call(WaitForParallelWorkersToFinish, context_); }

  void end() {
    call(DestroyParallelContext, context_);
    call(ExitParallelMode);
  }

 private:
  ParallelContext* context_;
};

}  // namespace fg::pg::faceknn

#define FG_WORKER_FUNCTION(symbol, function)                                          \
  extern "C" __attribute__((visibility("default"))) void symbol(dsm_segment* segment, \
                                                                shm_toc* contents) {  \
    fg::pg::guarded([=] { fg::pg::faceknn::function(segment, {contents}); });         \
  }                                                                                   \
  static_assert(true)
