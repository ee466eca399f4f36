#include "search/query.h"

#include <Eigen/Eigenvalues>
#include <utility>

#include "gaussian/formulas-inl.h"
#include "gaussian/tangent.h"
#include "search/bound_kernels.h"

namespace fg {
namespace {

Eigen::Matrix3d full(const Symmetric& matrix) {
  return Eigen::Matrix3d(covariance_matrix({{}, matrix}).data());
}

// `covariance_of` gives a landmark's, in the channels' space.
FaceProbe face_probe(const Reference& reference, std::span<const float> tangent,
                     auto covariance_of) {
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
    const Eigen::Matrix3d covariance = covariance_of(i);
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

FaceProbe face_probe(const Face& face, std::span<const float> tangent) {
  return face_probe(reference_of(face.recipe()), tangent,
                    [&](int i) { return full(face.landmark(i).covariance); });
}

FaceProbe face_probe(Recipe recipe, std::span<const float> tangent) {
  const Eigen::Matrix3d root = full(reference_of(recipe).root);
  return face_probe(reference_of(recipe), tangent, [&](int i) -> Eigen::Matrix3d {
    Symmetric logarithm{};
    for (size_t k = 0; k < logarithm.size(); ++k)
      logarithm[k] = tangent[kMeanCodes + k * kLandmarks + i];
    for (const int k : {0, 3, 5}) logarithm[k] *= std::numbers::sqrt2;
    Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d> axes;
    axes.computeDirect(full(logarithm));
    const Eigen::Matrix3d turned = root * axes.eigenvectors();
    return turned * axes.eigenvalues().array().exp().matrix().asDiagonal() * turned.transpose();
  });
}

}  // namespace

Query::Query(Operator op, KeyPoint point, size_t dimensions)
    : op_(op), point_(std::move(point)), dimensions_(dimensions), target_(point_.numbers) {
  if (!is_angular()) return;
  if (point_.is_bounded && point_.inverse_norm > 0)
    norm_ = static_cast<float>(1 / point_.inverse_norm);
  for (float& number : target_) number = static_cast<float>(number * point_.inverse_norm);
}

Query::Query(Operator op, const Face& probe) : Query(op, point_of(probe), kFaceNumbers) {
  if (point_.is_bounded && op != Operator::fuzzy) face_ = face_probe(probe, point_.numbers);
  target_error_ = static_cast<float>(kFaceTangentError * point_.inverse_norm);
}

Query::Query(Operator op, const VectorView& probe, size_t most_width)
    : Query(op, point_of(probe, most_width), probe.size()) {}

Query::Query(Operator op, const KeyView& key) : Query(op, point_of(key), key.kind.width) {
  if (key.kind.is_face != 0 && op != Operator::fuzzy)
    face_ = face_probe(recipe_of(key.kind), point_.numbers);
}

Query::Query(const KeyView& key) : Query(Operator::usual, point_of(key), 0) {}

float Query::bound(const KeyView& key) const {
  return can_bound(key.kind) ? bound_one(*this, key) : least();
}

}  // namespace fg
