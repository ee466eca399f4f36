#include "imaging/finding/landmarks.h"

#include <algorithm>
#include <limits>
#include <numbers>
#include <opencv2/imgproc.hpp>

namespace fg {
namespace {

// The cascade works on a chip that has the rough box in its middle.
constexpr int kChipBoxPixels = 112;
constexpr int kChipPixels = 2 * kChipBoxPixels;

constexpr int kRoughStarts = 2;
constexpr int kFineStarts = 5;

// A face scores higher once it is level and fills the window, and runs of the cascade agree on it
// to a hundredth of its box. A chance pattern fails one test or the other.
constexpr double kLeastScore = -0.2;
constexpr double kDisagreementCost = 25;

// The cascade compares differences of brightness with fixed thresholds, which a dim face never
// reaches.
constexpr double kLeastBrightness = 100;

// One run of the cascade is off by a pixel or two, at random. Runs from a ring of slightly
// different boxes average that out.
std::vector<Similarity> jittered(const Similarity& box, int count) {
  constexpr double kShift = 0.03;
  constexpr double kTurnAndScale = 0.04;
  std::vector<Similarity> boxes;
  for (int i = 0; i < count; ++i) {
    const double angle = 2 * std::numbers::pi * i / count;
    boxes.push_back(box.after(Similarity::taking(kBoxCentre, kBoxCentre + std::polar(kShift, angle),
                                                 1.0 + std::polar(kTurnAndScale, 3 * angle))));
  }
  return boxes;
}

// The detector's best window of this size and tilt, within about a fifth of the box.
Hit best_hit_near(const DetectorModel& model, Photo& photo, const Similarity& box) {
  constexpr int kPixels = 112;
  const Similarity to_photo = box.after(centred_box(kPixels, kDetectorBoxPixels).inverse());
  const cv::Mat view = photo.sample(to_photo, {kPixels, kPixels}, Photo::Channels::grey);
  const Hit best = scan(model, view, 0, std::numeric_limits<float>::lowest()).front();
  return {to_photo.after(best.box), best.score};
}

// A search from large to small first meets a face in a window that is too large for the cascade.
Hit tightened(const DetectorModel& model, Photo& photo, Hit hit) {
  constexpr int kMostSteps = 4;
  constexpr double kStep = 0.87;
  const auto shrink = Similarity::taking(kBoxCentre, kBoxCentre, kStep);
  for (int step = 0; step < kMostSteps; ++step) {
    const Hit next = best_hit_near(model, photo, hit.box.after(shrink));
    if (next.score <= hit.score) break;
    hit = next;
  }
  return hit;
}

// Fits landmarks in a box, and then the box to them.
class Fitter {
 public:
  Fitter(Cascade cascade, Photo& photo, const Similarity& rough_box)
      : cascade_(cascade),
        to_photo_(rough_box.after(box_.inverse())),
        chip_(photo.sample(to_photo_, {kChipPixels, kChipPixels}, Photo::Channels::grey)) {
    constexpr int kMargin = (kChipPixels - kChipBoxPixels) / 2;
    brighten(chip_, {kMargin, kMargin, kChipBoxPixels, kChipBoxPixels}, 0, kLeastBrightness);
  }

  // In the photo's pixels.
  ShapeFit refit(int starts) {
    ShapeFit fit = fit_shape(cascade_, chip_, jittered(box_, starts));
    box_ = best_similarity(mean_shape(cascade_), fit.shape);
    std::ranges::transform(fit.shape, fit.shape.begin(), to_photo_);
    return fit;
  }
  Similarity box() const { return to_photo_.after(box_); }

 private:
  Cascade cascade_;
  Similarity box_ = centred_box(kChipPixels, kChipBoxPixels);
  Similarity to_photo_;
  cv::Mat chip_;
};

}  // namespace

std::optional<LocatedFace> locate_face(const FaceModels& models, Photo& photo, const Hit& hit) {
  Fitter fitter(models.landmarks, photo, tightened(models.detector, photo, hit).box);
  fitter.refit(kRoughStarts);
  const double score = best_hit_near(models.detector, photo, fitter.box()).score;
  if (score <= kLeastScore) return std::nullopt;

  const auto [shape, disagreement] = fitter.refit(kFineStarts);
  const double confidence = score - kLeastScore - kDisagreementCost * disagreement;
  if (confidence <= 0) return std::nullopt;
  return LocatedFace{shape, fitter.box(), confidence};
}

LocatedFace locate_sure_face(Cascade cascade, Photo& photo, const Hit& hit) {
  return {Fitter(cascade, photo, hit.box).refit(kFineStarts).shape, hit.box, hit.score};
}

}  // namespace fg
