#pragma once

#include <cmath>
#include <optional>
#include <random>

#include "base/error.h"
#include "gaussian/face.h"

namespace fg {

// Seeded Gaussians and faces, from the everyday to the barely acceptable.
class RandomValues {
 public:
  explicit RandomValues(uint64_t seed) : engine_(seed) {}

  double uniform(double low, double high) {
    return std::uniform_real_distribution(low, high)(engine_);
  }
  double normal() { return std::normal_distribution()(engine_); }
  double magnitude(double low, double high) { return std::pow(10, uniform(low, high)); }
  int below(int count) { return std::uniform_int_distribution(0, count - 1)(engine_); }

  // Skin, a grey patch, a flat one, or one with a clipped channel.
  Gaussian patch() {
    const double light = magnitude(0, 4);
    const double level = uniform(0, 255);
    const Vector3 mean{level, level * uniform(0.6, 1), level * uniform(0.5, 1)};
    switch (below(8)) {
      case 0:
        return {{level, level, level}, {light + 1, light, light, light + 1, light, light + 1}};
      case 1: return {{255, 255, 255}, {1, 0, 0, 1, 0, 1}};
      case 2: return {{255, mean[1], mean[2]}, {1, 0, 0, light / 9 + 1, light / 9, light / 9 + 1}};
      default:
        return from_factor(mean, {uniform(0.7, 1.2), uniform(0.6, 1.2), uniform(0, 2)},
                           {light + 1, magnitude(0.2, 1.5), magnitude(0.2, 1.5)});
    }
  }

  // Any accepted Gaussian: each axis has its own unit, up to 10^±decades in variance.
  Gaussian extreme(double decades) {
    for (;;) {
      const double common = uniform(-decades, decades) / 2;
      const bool mixed = below(2) == 0;
      Vector3 unit{};
      for (double& size : unit)
        size = mixed ? magnitude(-decades / 2, decades / 2) : std::pow(10, common);
      Gaussian g = from_factor({}, {normal(), normal(), normal()},
                               {1, magnitude(-17, 0), magnitude(-17, 0)});
      for (int row = 0, entry = 0; row < 3; ++row) {
        g.mean[row] = normal() * (below(4) == 0 ? magnitude(-decades, decades - 1) : unit[row]);
        for (int column = row; column < 3; ++column)
          g.covariance[entry++] *= unit[row] * unit[column];
      }
      if (defect_of(g) == nullptr) return g;
    }
  }

  Face face() {
    Landmarks landmarks{};
    for (Gaussian& landmark : landmarks) landmark = patch();
    return {Recipe::colour, landmarks};
  }

  Face extreme_face() {
    Landmarks landmarks{};
    for (Gaussian& landmark : landmarks) {
      do {
        landmark = extreme(38).as<float>().as<double>();
      } while (defect_of(landmark) != nullptr);
    }
    return {Recipe::colour, landmarks};
  }

  // Differs in the last bit of one mean or variance.
  Face one_ulp_from(const Face& face) {
    auto numbers = face.numbers();
    constexpr std::array kSafeToRaise{0, 1, 2, 3, 6, 8};
    float& number = numbers[below(kLandmarks) * Gaussian::kNumbers + kSafeToRaise[below(6)]];
    number = std::nextafter(number, INFINITY);
    return {face.recipe(), numbers};
  }

 private:
  static Gaussian from_factor(const Vector3& mean, const Vector3& lower, const Vector3& pivot) {
    const auto [l21, l31, l32] = lower;
    const auto [d1, d2, d3] = pivot;
    return {mean,
            {d1, l21 * d1, l31 * d1, l21 * l21 * d1 + d2, l21 * l31 * d1 + l32 * d2,
             l31 * l31 * d1 + l32 * l32 * d2 + d3}};
  }

  std::mt19937_64 engine_;
};

}  // namespace fg
