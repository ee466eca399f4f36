#include "imaging/recipes/local_fit.h"

#include <Eigen/Core>

namespace fg {
namespace {

using Four = Eigen::Array4f;

// Along one axis. The weights add up to 1, and come in fours.
struct Bell {
  int length;
  int first;
  Eigen::ArrayXf weights;

  Bell(double centre, double sigma, int limit) : length(4 * cvCeil(1.25 * sigma)) {
    centre = std::clamp(centre, 0.0, limit - 1.0);
    first = std::clamp(cvRound(centre - (length - 1) / 2.0), 0, limit - length);
    const auto offsets = Eigen::ArrayXd::LinSpaced(length, first, first + length - 1) - centre;
    weights = (offsets.square() / (-2 * sigma * sigma)).cast<float>().exp();
    weights /= weights.sum();
  }
};

}  // namespace

Gaussian fit_near(const std::array<cv::Mat1f, 3>& planes, Position place, double sigma,
                  double ridge) {
  const Bell across(place.real(), sigma, planes[0].cols);
  const Bell down(place.imag(), sigma, planes[0].rows);
  // Moments about a nearby value keep their digits in floats.
  const cv::Point middle(across.first + across.length / 2, down.first + down.length / 2);
  const std::array origin{planes[0](middle), planes[1](middle), planes[2](middle)};

  std::array<Four, Gaussian::kNumbers> sums;
  sums.fill(Four::Zero());
  for (int row = 0; row < down.length; ++row) {
    for (int column = 0; column < across.length; column += 4) {
      const Four weight = down.weights[row] * across.weights.segment<4>(column);
      std::array<Four, 3> x;
      for (int i = 0; i < 3; ++i)
        x[i] = Four::Map(&planes[i](down.first + row, across.first + column)) - origin[i];
      for (int i = 0, k = 3; i < 3; ++i) {
        const Four weighted = weight * x[i];
        sums[i] += weighted;
        for (int j = i; j < 3; ++j) sums[k++] += weighted * x[j];
      }
    }
  }
  Gaussian fit{};
  for (int i = 0, k = 3; i < 3; ++i) {
    fit[i] = origin[i] + sums[i].sum();
    for (int j = i; j < 3; ++j, ++k)
      fit[k] = sums[k].sum() - sums[i].sum() * sums[j].sum() + (i == j ? ridge : 0);
  }
  return fit;
}

}  // namespace fg
