#pragma once

#include <algorithm>
#include <random>
#include <vector>

namespace fg {

// Vectors that gather about the centres of their classes. Row i is in class i % kClasses, and is
// the same every time that it is asked for.
class Clusters {
 public:
  static constexpr size_t kClasses = 1000;

  explicit Clusters(size_t dimensions) : dimensions_(dimensions) {
    for (size_t i = 0; i < kClasses; ++i) centres_.push_back(noise(2 * i));
  }

  std::vector<float> row(size_t index) const {
    std::vector<float> numbers = noise(2 * index + 1);
    std::ranges::transform(numbers, centres_[index % kClasses], numbers.begin(), std::plus{});
    return numbers;
  }

 private:
  std::vector<float> noise(size_t seed) const {
    std::mt19937 random(seed);
    std::uniform_real_distribution<float> uniform(-1, 1);
    std::vector<float> numbers(dimensions_);
    std::ranges::generate(numbers, [&] { return uniform(random); });
    return numbers;
  }

  size_t dimensions_;
  std::vector<std::vector<float>> centres_;
};

}  // namespace fg
