#include "imaging/finding/hog.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <opencv2/core.hpp>

namespace fg {
namespace {

constexpr int kCell = Hog::kCellPixels;
constexpr int kAxes = 9;
constexpr int kDirections = 2 * kAxes;

using Histogram = cv::Vec<float, kDirections>;
using Histograms = cv::Mat_<Histogram>;

int cells_in(int pixels) { return (pixels + kCell / 2) / kCell; }

// The nearest of 18 directions to each gradient of a row, and its length. It has no branches, so
// the compiler vectorises it.
void find_gradients(const cv::Mat& grey, int y, std::span<int> directions,
                    std::span<float> lengths) {
  // The tangents of 10, 30, 50 and 70 degrees, where one direction gives way to the next.
  constexpr std::array<float, 4> kBorders{0.176327F, 0.577350F, 1.191754F, 2.747477F};
  const uint8_t* above = grey.ptr(y - 1);
  const uint8_t* row = grey.ptr(y);
  const uint8_t* below = grey.ptr(y + 1);
  for (size_t x = 1; x < lengths.size(); ++x) {
    const int across = row[x + 1] - row[x - 1];
    const int down = below[x] - above[x];
    const auto run = static_cast<float>(std::abs(across));
    const auto rise = static_cast<float>(std::abs(down));
    int direction = 0;
    for (const float border : kBorders) direction += rise > border * run ? 1 : 0;
    // A vertical gradient is a tie, which training gave to the direction before it.
    direction = across + (down < 0 ? 0 : 1) <= 0 ? kAxes - direction : direction;
    directions[x] = down < 0 && direction > 0 ? kDirections - direction : direction;
    lengths[x] = std::sqrt(run * run + rise * rise);
  }
}

// A pixel votes in the two nearest cells along each axis. Cells count from one before the picture.
int first_cell_of(int pixel) { return (pixel + kCell / 2) / kCell; }
float share_of_second_cell(int pixel) {
  return (static_cast<float>((pixel + kCell / 2) % kCell) + 0.5F) / kCell;
}

Histograms count_gradients(const cv::Mat& grey) {
  const cv::Size cells(cells_in(grey.cols), cells_in(grey.rows));
  Histograms histograms(cells + cv::Size(2, 2), Histogram());
  const int width = std::min(grey.cols, cells.width * kCell) - 1;
  const int height = std::min(grey.rows, cells.height * kCell) - 1;
  std::vector<int> directions(width);
  std::vector<float> lengths(width);

  // Votes for the four cells around a point lie together, so a pixel costs one vector addition.
  using Votes = cv::Vec4f;
  std::vector<std::array<Votes, kDirections>> votes(cells.width + 1);
  for (int y = 1; y < height; ++y) {
    find_gradients(grey, y, directions, lengths);
    std::array<Votes, kCell> shares;
    for (int x = 0; x < kCell; ++x) {
      const float right = share_of_second_cell(x);
      const float low = share_of_second_cell(y);
      shares[x] = {(1 - low) * (1 - right), (1 - low) * right, low * (1 - right), low * right};
    }
    for (size_t x = 1; x < lengths.size(); ++x) {
      votes[(x + kCell / 2) / kCell][directions[x]] += shares[x % kCell] * lengths[x];
    }

    const int row = first_cell_of(y);
    if (y + 1 < height && first_cell_of(y + 1) == row) continue;
    for (int column = 0; column <= cells.width; ++column) {
      for (int corner = 0; corner < 4; ++corner) {
        Histogram& histogram = histograms(row + corner / 2, column + corner % 2);
        for (int d = 0; d < kDirections; ++d) histogram[d] += votes[column][d][corner];
      }
      votes[column] = {};
    }
  }
  return histograms({{1, 1}, cells});
}

float energy_of(const Histogram& histogram) {
  float energy = 0;
  for (int axis = 0; axis < kAxes; ++axis) {
    const float both_ways = histogram[axis] + histogram[axis + kAxes];
    energy += both_ways * both_ways;
  }
  return energy;
}

// For each corner of each cell, 1 over the root of the energy of the four cells that meet there.
cv::Mat1f corner_gains(const Histograms& histograms) {
  constexpr float kLeastEnergy = 1e-4F;
  cv::Mat1f energies(histograms.size());
  for (int row = 0; row < histograms.rows; ++row) {
    std::transform(histograms[row], histograms[row] + histograms.cols, energies[row], energy_of);
  }
  cv::copyMakeBorder(energies, energies, 1, 1, 1, 1, cv::BORDER_REPLICATE);
  cv::Mat1f gains(histograms.size() + cv::Size(1, 1));
  for (int y = 0; y < gains.rows; ++y) {
    for (int x = 0; x < gains.cols; ++x) {
      gains(y, x) = 1 / std::sqrt(energies(y, x) + energies(y, x + 1) + energies(y + 1, x) +
                                  energies(y + 1, x + 1) + kLeastEnergy);
    }
  }
  return gains;
}

// 18 directions, 9 axes, and the strength of the cell against each of its corners.
void describe_cell(const Histogram& histogram, const std::array<float, 4>& gains, int16_t* out) {
  constexpr int kBins = kDirections + kAxes;
  constexpr float kClip = 0.2F;
  constexpr float kStrengthWeight = 0.4714F;  // 2 / sqrt(18)
  using Lanes = std::array<float, DetectorModel::kCellFeatures>;

  Lanes bins{};
  std::copy_n(histogram.val, kDirections, bins.begin());
  for (int a = 0; a < kAxes; ++a) bins[kDirections + a] = histogram[a] + histogram[a + kAxes];

  Lanes features{};
  std::array<float, 4> strengths{};
  for (const float gain : gains) {
    for (size_t i = 0; i < bins.size(); ++i) features[i] += std::min(kClip, bins[i] * gain);
  }
  for (int d = 0; d < kDirections; ++d) {
    for (int corner = 0; corner < 4; ++corner) {
      strengths[corner] += std::min(kClip, bins[d] * gains[corner]);
    }
  }
  for (int i = 0; i < 4; ++i) features[kBins + i] = strengths[i] * kStrengthWeight;
  std::ranges::transform(features, out, [](float feature) {
    return static_cast<int16_t>(feature * (DetectorModel::kOne / 2));
  });
}

}  // namespace

Hog::Hog(const cv::Mat& grey, int padding)
    : rows_(cells_in(grey.rows) + 2 * padding),
      columns_(cells_in(grey.cols) + 2 * padding),
      features_(offset(rows_, 0)) {
  const Histograms histograms = count_gradients(grey);
  const cv::Mat1f gains = corner_gains(histograms);
  for (int y = 0; y < histograms.rows; ++y) {
    for (int x = 0; x < histograms.cols; ++x) {
      describe_cell(histograms(y, x),
                    {gains(y + 1, x + 1), gains(y, x + 1), gains(y + 1, x), gains(y, x)},
                    &features_[offset(y + padding, x + padding)]);
    }
  }
}

}  // namespace fg
