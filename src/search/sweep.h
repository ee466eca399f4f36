#pragma once

#include "search/generation.h"
#include "search/pool.h"

namespace fg {

// Reads whole blocks, and scores each for one probe or for many.
class Sweep {
 public:
  struct Target {
    Scorer& scorer;
    Pool<Slot>& pool;
  };

  // `now_and_then` also runs after the last block.
  Sweep(const Generation& generation, std::vector<Target> targets,
        std::function<void()> now_and_then = {})
      : generation_(generation),
        targets_(std::move(targets)),
        now_and_then_(std::move(now_and_then)) {}

  // A centre's slot is its list's number.
  void over_centres();

  void over_lists(std::span<const uint32_t> lists);
  void over_all_lists();

  // The blocks whose number leaves `phase` when it is divided by `stride`.
  void over_sample(size_t stride, size_t phase);

 private:
  struct Step {
    uint32_t list;
    BlockIndex block;
  };

  void add(Step step);
  void add_list(uint32_t list);
  void take_steps();
  void enter_list(size_t step);

  const Generation& generation_;
  std::vector<Target> targets_;
  std::function<void()> now_and_then_;
  std::vector<Step> steps_;
};

}  // namespace fg
