#include "imaging/finding/detector.h"

#include <algorithm>
#include <numbers>

#include "imaging/finding/hog.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "imaging/finding/detector.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fg::HWY_NAMESPACE {

// Every pose's filter on the window whose first cell is given, in fixed point.
std::array<int32_t, DetectorModel::kPoses> correlate(const DetectorModel& model, const Hog& hog,
                                                     int top, int left) {
  std::array<int32_t, DetectorModel::kPoses> sums{};
  for (int row = 0; row < DetectorModel::kWindowCells; ++row) {
    const int16_t* features = hog.cell(top + row, left);
    const auto& filters = model.weights[row];
    // The compiler turns this into each target's multiply-and-add of pairs.
    for (int i = 0; i < DetectorModel::kRowFeatures; ++i) {
      for (int pose = 0; pose < DetectorModel::kPoses; ++pose) {
        sums[pose] += features[i] * filters[pose][i];
      }
    }
  }
  return sums;
}

}  // namespace fg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fg {

HWY_EXPORT(correlate);

namespace {

// Frontal, turned each way, and tilted each way.
constexpr double kTrainedTilt = 27 * std::numbers::pi / 180;
constexpr std::array<double, DetectorModel::kPoses> kPoseTilts{0, 0, 0, -kTrainedTilt,
                                                               kTrainedTilt};

Similarity box_of_window(int top, int left, int pose) {
  constexpr Position kCentreInWindow{41, 41};
  const Position corner(left * Hog::kCellPixels, top * Hog::kCellPixels);
  return Similarity::taking(kBoxCentre, corner + kCentreInWindow,
                            std::polar(kDetectorBoxPixels, kPoseTilts[pose]));
}

}  // namespace

std::vector<Hit> scan(const DetectorModel& model, const cv::Mat& grey, int overhang,
                      float least_score) {
  constexpr float kUnit = 1 / (DetectorModel::kOne * DetectorModel::kOne);
  const Hog hog(grey, overhang);
  std::vector<Hit> hits;
  for (int top = 0; top + DetectorModel::kWindowCells <= hog.rows(); ++top) {
    for (int left = 0; left + DetectorModel::kWindowCells <= hog.columns(); ++left) {
      const auto sums = HWY_DYNAMIC_DISPATCH(correlate)(model, hog, top, left);
      for (int pose = 0; pose < DetectorModel::kPoses; ++pose) {
        const float score = static_cast<float>(sums[pose]) * kUnit - model.thresholds[pose];
        if (score < least_score) continue;
        hits.push_back({box_of_window(top - overhang, left - overhang, pose), score});
      }
    }
  }
  std::ranges::stable_sort(hits, std::greater(), &Hit::score);
  return hits;
}

}  // namespace fg
#endif
