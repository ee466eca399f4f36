#pragma once

// How many bits each principal axis gets, in each layer of a vector's codes.

#include <Eigen/Core>
#include <array>
#include <vector>

namespace fg {

// Axes get their bits in bands of so many, which fill a cache line in a block.
inline constexpr size_t kBandAxes = 16;
inline constexpr size_t kMostBits = 8;

// The best step between 2ᵇ even levels of a standard normal number, and the error that is left.
inline constexpr std::array<float, kMostBits + 1> kBestStep{
    0, 1.596F, 0.9957F, 0.586F, 0.3352F, 0.1881F, 0.1041F, 0.0569F, 0.0308F};
inline constexpr std::array<float, kMostBits + 1> kLeastError{
    1, 0.6028F, 0.3447F, 0.1935F, 0.1074F, 0.0591F, 0.0322F, 0.0174F, 0.0094F};

// Stored in this order.
enum class Layer : uint8_t {
  sketch,  // for estimates
  coarse,  // for bounds that rule out what is far beyond a radius
  fine,    // for bounds that leave few rows in doubt among the nearest
};

// The bits of each band, which never rise. The variances must fall, and fill whole bands.
std::vector<uint8_t> bits_for(Layer layer, const Eigen::ArrayXf& variances, double rows);

// How many standard deviations a normal number passes with this chance.
float deviations_for(double chance);

}  // namespace fg
