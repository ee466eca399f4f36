#pragma once

#include <optional>

namespace fg::pg {

// Keeps one operand of a symmetric operator prepared: the one that stays the same from call to
// call, on whichever side it stands. `Prepared::is(value)` says whether it was made from `value`.
template <class Prepared>
class ProbeCache {
 public:
  template <class Value>
  struct Operands {
    const Value& row;
    const Prepared& probe;
  };

  template <class Value>
  Operands<Value> split(const Value& left, const Value& right) {
    if (!prepared_ || !prepared_->is(probe_is_left_ ? left : right)) {
      // Trying the sides in turn settles on the steady one by the second call.
      probe_is_left_ = !probe_is_left_;
      prepared_.emplace(probe_is_left_ ? left : right);
    }
    return {probe_is_left_ ? right : left, *prepared_};
  }

 private:
  std::optional<Prepared> prepared_;
  bool probe_is_left_ = true;
};

}  // namespace fg::pg
