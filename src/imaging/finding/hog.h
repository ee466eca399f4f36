#pragma once

#include <cstdint>
#include <opencv2/core/mat.hpp>
#include <vector>

#include "imaging/models/layout.h"

namespace fg {

// Histograms of oriented gradients (Felzenszwalb and others, 2010), in the form that dlib's
// detector was trained on: 31 features for each cell of 8 by 8 pixels.
class Hog {
 public:
  static constexpr int kCellPixels = 8;

  // `padding` empty cells surround the picture's own.
  Hog(const cv::Mat& grey, int padding);

  int rows() const { return rows_; }
  int columns() const { return columns_; }

  // The cells to its right follow it in memory.
  const int16_t* cell(int row, int column) const { return &features_[offset(row, column)]; }

 private:
  size_t offset(int row, int column) const {
    return (static_cast<size_t>(row) * columns_ + column) * DetectorModel::kCellFeatures;
  }

  int rows_;
  int columns_;
  std::vector<int16_t> features_;
};

}  // namespace fg
