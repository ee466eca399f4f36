#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <optional>

namespace fg {

// A pair is accepted when its distance is at most the threshold. Rates are shares from 0 to 1.
struct ErrorRates {
  static constexpr std::array<int64_t, 3> kOneFalseAcceptIn{100, 1000, 10000};

  struct Verification {
    double rate = 0;
    std::optional<double> threshold;  // the largest distance seen that keeps to the limit
  };

  double equal = 0;
  double least_half_total = 0.5;
  std::array<Verification, kOneFalseAcceptIn.size()> verification;
};

// The distances of pairs of one person, and of pairs of strangers.
class Trials {
 public:
  explicit Trials(double memory_limit) : memory_limit_(memory_limit) {}

  void add(double distance, bool same_person);
  ErrorRates error_rates();

 private:
  double memory_needed() const { return static_cast<double>(count_) * sizeof(double); }

  double memory_limit_;
  int64_t count_ = 0;
  std::deque<double> genuine_;
  std::deque<double> impostor_;
};

}  // namespace fg
