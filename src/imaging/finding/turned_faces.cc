#include "imaging/finding/turned_faces.h"

#include <algorithm>

namespace fg {
namespace {

constexpr double kScaleStep = 1.2;
constexpr double kMostLevelPixels = 100'000;
constexpr int kMargin = 16;
constexpr double kBoxPixels = 80;

void scan_level(const Network& network, Photo& photo, double scale, std::vector<Hit>& hits) {
  const cv::Size size(cvRound(photo.size().width / scale) + 2 * kMargin,
                      cvRound(photo.size().height / scale) + 2 * kMargin);
  const auto to_photo = Similarity::taking({kMargin, kMargin}, 0, scale);
  const Tensor scores =
      network.run(tensor_of(photo.sample(to_photo, size, Photo::Channels::rgb), {})).at(0);
  const auto width = static_cast<int>(scores.shape.back());
  for (int i = 0; i < std::ssize(scores.numbers); ++i) {
    if (scores.numbers[i] <= 0) continue;
    const auto [row, column] = std::div(i, width);
    // Three layers each halve the picture, and drop two pixels from its edges.
    const Position centre = Position(column, row) * 8.0 + Position(14, 14);
    hits.push_back(
        {to_photo.after(Similarity::taking(kBoxCentre, centre, kBoxPixels)), scores.numbers[i]});
  }
}

}  // namespace

std::vector<Hit> scan_for_turned_faces(const Network& network, Photo& photo) {
  const cv::Size size = photo.size();
  const double least_scale = std::max(std::sqrt(size.area() / kMostLevelPixels), 0.7);
  std::vector<Hit> hits;
  for (double scale = kScaleStep * std::min(size.width, size.height) / kBoxPixels;
       scale >= least_scale;) {
    scan_level(network, photo, scale, hits);
    scale /= kScaleStep;
  }
  std::ranges::stable_sort(hits, std::greater(), &Hit::score);
  return hits;
}

}  // namespace fg
