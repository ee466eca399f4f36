#include "search/box_keys.h"

#include <Eigen/Dense>
#include <cmath>
#include <limits>
#include <numbers>

namespace fg {
namespace {

using Box = BoxKeys::Box;
using Corner = BoxKeys::Corner;

constexpr size_t kMeans = 0;
constexpr size_t kLogPivots = 3;
constexpr size_t kSigmas = 6;
constexpr double kRoot2 = std::numbers::sqrt2;
constexpr float kInfinity = std::numeric_limits<float>::infinity();

// Colours vary nearly independently along these axes, so boxes fit them well. Any data is bounded.
const Eigen::Matrix3d& axes() {
  static const Eigen::Matrix3d kAxes =
      Eigen::Matrix3d{{1, 1, 1}, {1, 0, -1}, {1, -2, 1}}.rowwise().normalized();
  return kAxes;
}

Eigen::Matrix3d turned_covariance(const Gaussian& gaussian) {
  return axes() * Eigen::Matrix3d(covariance_matrix(gaussian).data()) * axes().transpose();
}

// Infinite if floats or doubles could not hold it accurately.
Corner coordinates(const Gaussian& gaussian) {
  const Eigen::Matrix3d covariance = turned_covariance(gaussian);
  const Eigen::LLT<Eigen::Matrix3d> factor(covariance);
  Eigen::Array<double, BoxKeys::kWidth, 1> numbers;
  numbers << axes() * Eigen::Vector3d(gaussian.mean.data()),
      2 * factor.matrixLLT().diagonal().array().log(), covariance.diagonal().cwiseSqrt();
  const double condition = covariance.trace() * factor.solve(Eigen::Matrix3d::Identity()).trace();
  Corner corner{};
  corner.fill(kInfinity);
  if (factor.info() == Eigen::Success && condition < 0x1p28 && (numbers.abs() < 0x1p100).all() &&
      numbers.segment<3>(kLogPivots).minCoeff() > -120) {
    std::ranges::copy(numbers.cast<float>().eval(), corner.begin());
  }
  return corner;
}

// Wide enough for the rounding of the coordinates, and of the distance.
Box around(const Corner& point) {
  Box box{};
  if (std::isinf(point[0])) {
    box.low.fill(-kInfinity);
    box.high.fill(kInfinity);
    return box;
  }
  for (size_t first = 0; first < point.size(); first += 3) {
    const float size =
        std::abs(point[first]) + std::abs(point[first + 1]) + std::abs(point[first + 2]);
    const float margin =
        0x1p-22F * size + (first == kLogPivots ? 0x1p-20F : std::numeric_limits<float>::min());
    for (size_t i = first; i < first + 3; ++i) {
      box.low[i] = point[i] - margin;
      box.high[i] = point[i] + margin;
    }
  }
  return box;
}

Box box_of(KeyBytes key) {
  return part_of<TreeKeyHead>(key).height == 0 ? around(part_of<Corner>(key, sizeof(TreeKeyHead)))
                                               : part_of<Box>(key, sizeof(TreeKeyHead));
}

bool is_finite(const Box& box) { return std::isfinite(box.low[0]); }

double gap(const Box& a, const Box& b, size_t i) {
  return std::max({double{a.low[i]} - b.high[i], double{b.low[i]} - a.high[i], 0.0});
}

double squared_gaps(const Box& a, const Box& b, size_t first) {
  return Eigen::Vector3d(gap(a, b, first), gap(a, b, first + 1), gap(a, b, first + 2))
      .squaredNorm();
}

// How much a unit of a coordinate adds to g, for Gaussians of the given spread.
double weight(size_t i, double sigma) { return i < kLogPivots ? 1 / sigma : 1 / kRoot2; }

template <class Body>
OwnedKeyBytes packed(uint8_t height, const Body& body) {
  const TreeKeyHead head{.height = height};
  OwnedKeyBytes key;
  append(key, &head);
  append(key, &body);
  return key;
}

// The least of length·exp(−c/√2) + c, for c from `least` up. A covariance that is c away from the
// probe's shortens a Mahalanobis length by that factor at most.
double cheapest_trade(double length, double least) {
  const double c = length > kRoot2 ? std::max(least, kRoot2 * std::log(length / kRoot2)) : least;
  return length * std::exp(-c / kRoot2) + c;
}

}  // namespace

OwnedKeyBytes BoxKeys::leaf(const Gaussian& value) { return packed(0, coordinates(value)); }

OwnedKeyBytes BoxKeys::merged(std::span<const KeyBytes> keys) {
  Box all = box_of(keys[0]);
  for (const KeyBytes key : keys) {
    const Box box = box_of(key);
    for (size_t i = 0; i < kWidth; ++i) {
      all.low[i] = std::min(all.low[i], box.low[i]);
      all.high[i] = std::max(all.high[i], box.high[i]);
    }
  }
  return packed(1, all);
}

// The growth of the box's sides, and then their length.
float BoxKeys::penalty(KeyBytes node, KeyBytes newcomer) {
  const Box box = box_of(node);
  const Box added = box_of(newcomer);
  if (!is_finite(box)) return 1e30F;
  if (!is_finite(added)) return 1e31F;
  double total = 0;
  for (size_t i = 0; i < kSigmas; ++i) {
    total += weight(i, added.high[kSigmas + i % 3]) *
             (gap(box, added, i) + 0.01 * (box.high[i] - box.low[i]));
  }
  return static_cast<float>(std::min(total, 1e29));
}

KeyKind BoxKeys::group_of(KeyBytes key) {
  const bool has_position = std::isfinite(part_of<float>(key, sizeof(TreeKeyHead)));
  return {.width = static_cast<uint16_t>(has_position ? kWidth : 0)};
}

void BoxKeys::locate(KeyBytes key, std::span<float> point) {
  const Box box = box_of(key);
  for (size_t i = 0; i < kWidth; ++i) point[i] = std::midpoint(box.low[i], box.high[i]);
}

// One coordinate, or the boxes would overlap.
Direction BoxKeys::direction(const Points& points) {
  const Eigen::ArrayXXd numbers = points.cast<double>();
  Eigen::Array<double, kSigmas, 1> extents;
  for (Eigen::Index i = 0; i < extents.size(); ++i) {
    const double sigma = numbers.col(Eigen::Index{kSigmas} + i % 3).mean();
    extents[i] = weight(i, sigma) * (numbers.col(i) - numbers.col(i).mean()).matrix().norm();
  }
  Eigen::Index longest = 0;
  extents.maxCoeff(&longest);
  return Direction::Unit(kWidth, longest);
}

BoxKeys::Search::Search(Operator op, const Gaussian& probe)
    : op_(op), box_(around(coordinates(probe))) {
  if (!is_finite(box_)) return;
  Eigen::Map<Eigen::Matrix3d>(precision_[0].data()) =
      turned_covariance(probe).llt().solve(Eigen::Matrix3d::Identity());
}

// Of any offset in a box. Coordinate descent finds a good one, and the plane that touches the
// probe's ellipsoid there gives a bound that holds however good it is.
double BoxKeys::Search::least_mahalanobis(const Vector3& low, const Vector3& high) const {
  const Eigen::Map<const Eigen::Matrix3d> precision(precision_[0].data());
  Eigen::Vector3d offset;
  for (int i = 0; i < 3; ++i) offset[i] = std::clamp(0.0, low[i], high[i]);
  for (int step = 0; step < 6; ++step) {
    const int i = step % 3;
    offset[i] =
        std::clamp(offset[i] - precision.col(i).dot(offset) / precision(i, i), low[i], high[i]);
  }
  const Eigen::Vector3d normal = precision * offset;
  double least = 0;
  for (int i = 0; i < 3; ++i) least += std::min(normal[i] * low[i], normal[i] * high[i]);
  return least > 0 ? least / std::sqrt(normal.dot(offset)) : 0;
}

float BoxKeys::Search::bound(KeyBytes key) const {
  const Box box = box_of(key);
  if (!is_finite(box) || !is_finite(box_)) return 0;
  double bound = 0;
  if (op_ == Operator::wasserstein) {
    bound = std::sqrt(squared_gaps(box, box_, kMeans) + squared_gaps(box, box_, kSigmas));
  } else {
    Vector3 low{};
    Vector3 high{};
    for (size_t i = 0; i < 3; ++i) {
      low[i] = double{box.low[i]} - box_.high[i];
      high[i] = double{box.high[i]} - box_.low[i];
    }
    const double length = least_mahalanobis(low, high);
    // The pivots' ratios are majorised by the eigenvalues.
    const double covariance = std::sqrt(squared_gaps(box, box_, kLogPivots) / 2);
    bound = op_ == Operator::h ? cheapest_trade(length, covariance) / 2
                               : (length / 2 + cheapest_trade(length / 2, covariance)) / 2;
  }
  // Tiny floats round by more than the margin.
  return bound < 1e-30 ? 0 : static_cast<float>(std::min(bound, 1e38) * (1 - kBoundMargin));
}

}  // namespace fg
