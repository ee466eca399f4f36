#pragma once

#include <utility>

namespace fg {

// While it lives, a variable has another value.
template <class T>
class ScopedValue {
 public:
  ScopedValue(T& variable, T value) : variable_(variable), usual_(std::exchange(variable, value)) {}
  ScopedValue(const ScopedValue&) = delete;
  ScopedValue& operator=(const ScopedValue&) = delete;
  ~ScopedValue() { variable_ = usual_; }

 private:
  T& variable_;
  T usual_;
};

}  // namespace fg
