#include "imaging/finding/turned_faces.h"

#include <algorithm>

#include "imaging/network/convolution.h"

namespace fg {
namespace {

constexpr double kScaleStep = 1.2;
constexpr double kMostLevelPixels = 100'000;
constexpr int kMargin = 16;

void scan_level(const TurnedFaceModel& model, Photo& photo, double scale, std::vector<Hit>& hits) {
  const cv::Size size(cvRound(photo.size().width / scale) + 2 * kMargin,
                      cvRound(photo.size().height / scale) + 2 * kMargin);
  const auto to_photo = Similarity::taking({kMargin, kMargin}, 0, scale);
  Activations x(photo.sample(to_photo, size, Photo::Channels::rgb), model.mean_colour);
  for (Layers layers(model); !layers.is_done();) {
    x = layers.apply_next(x);
    if (!layers.is_done()) x.rectify();
  }
  for (int row = 0; row < x.size().height; ++row) {
    for (int column = 0; column < x.size().width; ++column) {
      if (*x.at(row, column) <= 0) continue;
      // Three layers each halve the picture, and drop two pixels from its edges.
      const Position centre = Position(column, row) * 8.0 + Position(14, 14);
      hits.push_back(
          {to_photo.after(Similarity::taking(kBoxCentre, centre, TurnedFaceModel::kBoxPixels)),
           *x.at(row, column)});
    }
  }
}

}  // namespace

std::vector<Hit> scan_for_turned_faces(const TurnedFaceModel& model, Photo& photo) {
  const cv::Size size = photo.size();
  const double least_scale = std::max(std::sqrt(size.area() / kMostLevelPixels), 0.7);
  std::vector<Hit> hits;
  for (double scale = kScaleStep * std::min(size.width, size.height) / TurnedFaceModel::kBoxPixels;
       scale >= least_scale;) {
    scan_level(model, photo, scale, hits);
    scale /= kScaleStep;
  }
  std::ranges::stable_sort(hits, std::greater(), &Hit::score);
  return hits;
}

}  // namespace fg
