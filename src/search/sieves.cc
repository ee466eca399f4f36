#include "search/sieves.h"

#include <Eigen/Eigenvalues>

#include "base/cancel.h"
#include "gaussian/face_distance.h"
#include "search/query.h"
#include "subspace/vector_distance.h"

namespace fg {
namespace {

// Whether the floats' rounding of a mean is far below the softening, along any axis.
bool has_precise_means(const FaceProbe& face) {
  const auto& [x, y, z] = face.landmarks.tangent.mean;
  for (int i = 0; i < kLandmarks; ++i) {
    if (std::hypot(x[i], y[i], z[i]) * face.landmarks.sharpness[i] > 8000) return false;
  }
  return true;
}

// A face with no bounds gets NaN, which no comparison rules out.
SieveFace sieve_face(const Face& face) {
  const Query query(Operator::usual, face);
  SieveFace landmarks;
  if (query.face() == nullptr || !has_precise_means(*query.face())) {
    landmarks.fill({{{NAN, NAN, NAN}, NAN, NAN}, NAN, NAN, NAN, {}});
    return landmarks;
  }
  const auto& columns = query.face()->landmarks;
  for (int i = 0; i < kLandmarks; ++i) {
    Gaussian whitened{};
    for (int k = 0; k < 6; ++k) whitened.covariance[k] = columns.covariance[k][i];
    Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d> axes;
    axes.computeDirect(Eigen::Matrix3d(covariance_matrix(whitened).data()), Eigen::EigenvaluesOnly);
    const auto& [mean, logarithm] = columns.tangent;
    landmarks[i] = {
        {{mean[0][i], mean[1][i], mean[2][i]},
         static_cast<float>(1 / std::sqrt(axes.eigenvalues()[2])),
         2 * (logarithm[0][i] + logarithm[3][i] + logarithm[5][i]) *
             std::numbers::inv_sqrt3_v<float>},
        columns.l21[i],
        columns.l31[i],
        columns.l32[i],
        {columns.inverse_pivot[0][i], columns.inverse_pivot[1][i], columns.inverse_pivot[2][i]}};
  }
  return landmarks;
}

}  // namespace

Sieve<Face>::Sieve(std::span<const Face> rows, double radius)
    : rows_(rows), radius_(radius), blocks_((rows.size() + kSieveRows - 1) / kSieveRows) {
  for (size_t row = 0; row < rows.size(); ++row) {
    allow_cancel();
    const SieveFace face = sieve_face(rows[row]);
    for (int i = 0; i < kLandmarks; ++i) {
      auto& columns = blocks_[row / kSieveRows][i];
      const size_t slot = row % kSieveRows;
      for (int k = 0; k < 3; ++k) columns.mean[k][slot] = face[i].outline.mean[k];
      columns.bluntness[slot] = face[i].outline.bluntness;
      columns.size[slot] = face[i].outline.size;
    }
  }
}

void Sieve<Face>::find_pairs(std::span<const Face> probes, size_t count, const IsWanted& is_wanted,
                             const TakePair& take) const {
  const float limit = sieve_limit(radius_);
  std::vector<SieveFace> outlines;
  std::ranges::transform(probes, std::back_inserter(outlines), sieve_face);
  const std::vector<PreparedFace> prepared(probes.begin(), probes.end());
  for (size_t first = 0; first < count; first += kSieveRows) {
    allow_cancel();
    const SieveBlock& block = blocks_[first / kSieveRows];
    for (size_t probe = 0; probe < probes.size(); ++probe) {
      for (uint32_t slots = sift(outlines[probe], block, limit); slots != 0; slots &= slots - 1) {
        const size_t row = first + std::countr_zero(slots);
        if (row < count && is_wanted(probe, row) &&
            distance(Measure::g, rows_[row], prepared[probe]) <= radius_)
          take(probe, row);
      }
    }
  }
}

Sieve<Vector>::Sieve(std::span<const Vector> rows, double radius)
    : rows_(rows), radius_(radius), centred_(centred(rows)) {}

// About the first row, so that an offset that all share costs no digits.
Sieve<Vector>::Centred Sieve<Vector>::centred(std::span<const Vector> vectors) const {
  const auto dimensions = std::ssize(rows_[0].numbers);
  const auto as_row = [&](const Vector& vector) {
    return Eigen::RowVectorXf::Map(vector.numbers.data(), dimensions);
  };
  RowMatrix<float> numbers(vectors.size(), dimensions);
  for (Eigen::Index i = 0; i < numbers.rows(); ++i)
    numbers.row(i) = as_row(vectors[i]) - as_row(rows_[0]);
  const float rounding = static_cast<float>(dimensions + 16) * 0x1p-22F;
  const Eigen::ArrayXf squares = numbers.rowwise().squaredNorm();
  // Where a product could overflow, nothing is ruled out.
  return {std::move(numbers), (squares < 1e36F).select(squares * ((1 - rounding) / 2), -HUGE_VALF)};
}

// ‖a − b‖² ≤ r² when a·b − ‖b‖²/2 ≥ ‖a‖²/2 − r²/2.
void Sieve<Vector>::find_pairs(std::span<const Vector> probes, size_t count,
                               const IsWanted& is_wanted, const TakePair& take) const {
  constexpr size_t kRowsAtOnce = 96;
  const Centred batch = centred(probes);
  const auto half_squared_radius =
      static_cast<float>(radius_ * radius_ / 2 * (1 + kBoundMargin) + 1e-30);
  RowMatrix<float> nearness;
  for (size_t first = 0; first < count; first += kRowsAtOnce) {
    const auto begin = static_cast<Eigen::Index>(first);
    const auto rows = static_cast<Eigen::Index>(std::min(kRowsAtOnce, count - first));
    nearness.resize(std::ssize(probes), rows);
    nearness.rowwise() = -centred_.half_squares.segment(begin, rows).transpose();
    add_dot_products(batch.numbers, centred_.numbers.middleRows(begin, rows), nearness);
    for (Eigen::Index probe = 0; probe < nearness.rows(); ++probe) {
      const float least = batch.half_squares[probe] - half_squared_radius;
      if (nearness.row(probe).maxCoeff<Eigen::PropagateNaN>() < least) continue;
      for (Eigen::Index i = 0; i < rows; ++i) {
        const size_t row = first + i;
        if (!(nearness(probe, i) < least) && is_wanted(probe, row) &&
            distance(VectorMeasure::euclidean, rows_[row], probes[probe]) <= radius_)
          take(probe, row);
      }
    }
  }
}

}  // namespace fg
