#include "search/query.h"

#include <Eigen/Core>
#include <bit>
#include <utility>

#include "gaussian/formulas-inl.h"
#include "gaussian/tangent.h"
#include "search/bound_kernels.h"

namespace fg {
namespace {

Eigen::Matrix3d full(const Symmetric& matrix) {
  return Eigen::Matrix3d(covariance_matrix({{}, matrix}).data());
}

FaceProbe face_probe(const Face& face, std::span<const float> tangent) {
  const Reference& reference = reference_of(face.recipe());
  const Eigen::Matrix3d whiten = full(reference.inverse_root);
  const std::array<Eigen::Vector3d, 4> directions{
      Eigen::Vector3d::UnitX(), Eigen::Vector3d::UnitY(), Eigen::Vector3d::UnitZ(),
      Eigen::Vector3d::Ones().normalized()};

  FaceProbe probe{};
  for (size_t k = 0; k < directions.size(); ++k) {
    const Eigen::Vector3f image = (full(reference.root) * directions[k]).cast<float>();
    const Eigen::Vector3f unit = image.normalized();
    probe.directions[k] = {{unit[0], unit[1], unit[2]}, image.squaredNorm()};
  }
  auto& columns = probe.landmarks;
  std::memcpy(&columns.tangent, tangent.data(), tangent.size_bytes());
  for (int i = 0; i < kLandmarks; ++i) {
    const auto set = [i](auto& column, double value) { column[i] = static_cast<float>(value); };
    const Eigen::Matrix3d covariance = full(face.landmark(i).covariance);
    const Eigen::Matrix3d w = whiten * covariance * whiten;
    const Gaussian whitened{{}, {w(0, 0), w(0, 1), w(0, 2), w(1, 1), w(1, 2), w(2, 2)}};
    const auto factored = HWY_NAMESPACE::factor(whitened);
    set(columns.l21, factored.l21);
    set(columns.l31, factored.l31);
    set(columns.l32, factored.l32);
    for (int k = 0; k < 6; ++k) set(columns.covariance[k], whitened.covariance[k]);
    for (int k = 0; k < 3; ++k) set(columns.inverse_pivot[k], factored.inverse_pivot[k]);
    set(columns.sharpness, std::sqrt(HWY_NAMESPACE::sum(HWY_NAMESPACE::precisions(factored))));
    for (int k = 0; k < 4; ++k)
      set(columns.variance[k], directions[k].dot(covariance * directions[k]));
  }
  return probe;
}

}  // namespace

void KeyColumns::put(size_t slot, const KeyView& key) const {
  const auto numbers = std::bit_cast<std::array<float, kScales>>(key.scales);
  for (size_t i = 0; i < kScales; ++i) scales(i)[slot] = numbers[i];
  int8_t* code = codes(0) + slot;
  for (const int8_t value : std::span(key.codes, kind.width))
    *std::exchange(code, code + capacity) = value;
}

Query::Query(Operator op, KeyPoint point, size_t dimensions)
    : op_(op), point_(std::move(point)), dimensions_(dimensions), target_(point_.numbers) {
  if (!is_angular()) return;
  for (float& number : target_) number = static_cast<float>(number * point_.inverse_norm);
}

Query::Query(Operator op, const Face& probe) : Query(op, point_of(probe), kFaceNumbers) {
  if (point_.is_bounded && op != Operator::fuzzy) face_ = face_probe(probe, point_.numbers);
  target_error_ = static_cast<float>(kFaceTangentError * point_.inverse_norm);
}

Query::Query(Operator op, const VectorView& probe) : Query(op, point_of(probe), probe.size()) {}

Query::Query(KeyPoint point) : Query(Operator::usual, std::move(point), 0) {}

Query::Query(const KeyView& key) : Query(point_of(key)) {}

float Query::bound(const KeyView& key) const {
  return can_bound(key.kind) ? bound_one(*this, key) : 0;
}

void Query::bound_all(const KeyColumns& keys, size_t count, float* bounds) const {
  if (can_bound(keys.kind)) {
    bound_columns(*this, keys, count, bounds);
  } else {
    std::fill_n(bounds, count, 0.F);
  }
}

void Query::estimate_all(const KeyColumns& keys, size_t count, float* estimates) const {
  estimate_columns(face_.value(), keys, count, estimates);
}

}  // namespace fg
