#include "search/key.h"

#include <Eigen/Core>
#include <cmath>
#include <limits>

#include "base/checksum.h"
#include "base/error.h"
#include "gaussian/formulas-inl.h"
#include "gaussian/tangent.h"
#include "search/bound_kernels.h"
#include "subspace/vector_distance.h"

namespace fg {
namespace {

constexpr float kLargestCode = 127;

// Within these, no step of a bound overflows, and tangent coordinates are good to kTangentError.
constexpr float kLargestMean = 0x1p16F;
constexpr float kLargestLogNorm = 12;
constexpr float kLargestNumber = 0x1p56F;

using Numbers = Eigen::Map<const Eigen::ArrayXf>;
using Codes = Eigen::Array<int8_t, Eigen::Dynamic, 1>;

Numbers as_array(std::span<const float> numbers) { return {numbers.data(), std::ssize(numbers)}; }

KeyKind kind_of(std::string_view name, size_t length, size_t width, bool is_face) {
  return {static_cast<uint32_t>(checksum(std::as_bytes(std::span(name)), length)),
          static_cast<uint16_t>(width), static_cast<uint16_t>(is_face)};
}

// The Frobenius norm of the most extreme landmark's logarithm.
float largest_log_norm(std::span<const float> tangent) {
  const Eigen::Map<const Eigen::Matrix<float, kLandmarks, 6>> logs(&tangent[kMeanCodes]);
  return std::sqrt(2 * logs.rowwise().squaredNorm().maxCoeff());
}

// Returns the step.
float round_to_codes(std::span<const float> numbers, float offset, int8_t* codes) {
  const auto offsets = as_array(numbers) - offset;
  const float step = std::max(offsets.abs().maxCoeff() / kLargestCode, 0x1p-100F);
  Eigen::Map<Codes>(codes, offsets.size()) = (offsets / step).rint().cast<int8_t>();
  return step;
}

float mean_slack(const Face& face, const Key& key, std::span<const float> tangent) {
  const Reference& reference = reference_of(face.recipe());
  double largest = 0;
  for (int i = 0; i < kLandmarks; ++i) {
    const auto landmark = HWY_NAMESPACE::factor(face.landmark(i));
    Vector3 rounded{};
    for (int axis = 0; axis < 3; ++axis) {
      rounded[axis] = double{key.scales.step} * key.codes[axis * kLandmarks + i];
    }
    const Vector3 lost =
        HWY_NAMESPACE::difference(HWY_NAMESPACE::difference(landmark.mean, reference.gaussian.mean),
                                  HWY_NAMESPACE::times(reference.root, rounded));
    largest = std::max(largest, HWY_NAMESPACE::mahalanobis_squared(landmark, lost));
  }
  // The bound's own rounding of the means, along the thinnest axis that any landmark could have.
  const double rounding =
      0x1p-19 * (kLargestCode * key.scales.step + 64) * std::exp(largest_log_norm(tangent) / 2);
  return static_cast<float>(std::sqrt(largest) + rounding);
}

}  // namespace

bool KeyView::is_bounded() const { return std::isfinite(scales.error); }

void KeyView::decode(std::span<float> point) const {
  if (kind.is_face == 0) return scale_codes(codes, scales.step, scales.second, point);
  scale_codes(codes, scales.step, 0, point.first(kMeanCodes));
  scale_codes(codes + kMeanCodes, scales.second, 0, point.subspan(kMeanCodes));
}

KeyPoint point_at(KeyKind kind, std::span<const float> numbers) {
  const bool is_bounded =
      kind.is_face == 0 ? as_array(numbers).abs().maxCoeff() <= kLargestNumber
                        : as_array(numbers.first(kMeanCodes)).abs().maxCoeff() <= kLargestMean &&
                              largest_log_norm(numbers) <= kLargestLogNorm;
  return {kind, {numbers.begin(), numbers.end()}, inverse_norm(numbers), 1, is_bounded};
}

Recipe recipe_of(KeyKind kind) {
  for (const std::string_view name : kRecipeNames) {
    if (kind_of(name, 0, kFaceNumbers, true) == kind) return recipe_named(name);
  }
  throw Error(Fault::binary, "an index has a key of an unknown recipe");
}

KeyPoint point_of(const Face& face) {
  const auto tangent = std::bit_cast<std::array<float, kFaceNumbers>>(tangent_of(face));
  return point_at(kind_of(name_of(face.recipe()), 0, kFaceNumbers, true), tangent);
}

KeyPoint point_of(const VectorView& vector, size_t most_width) {
  const size_t run = (vector.size() + most_width - 1) / most_width;
  const KeyKind kind = kind_of(vector.model, vector.size(), (vector.size() + run - 1) / run, false);
  std::vector<float> sums;
  for (size_t first = 0; run > 1 && first < vector.size(); first += run) {
    const auto part = vector.numbers.subspan(first, std::min(run, vector.size() - first));
    sums.push_back(static_cast<float>(as_array(part).cast<double>().sum() / std::sqrt(run)));
  }
  KeyPoint point = point_at(kind, run > 1 ? std::span<const float>(sums) : vector.numbers);
  if (run > 1) point.inverse_norm = inverse_norm(vector.numbers);
  point.run = run;
  // Where the squares underflow, pgvector's cosine may be anything.
  point.is_bounded = point.is_bounded && point.inverse_norm <= kLargestNumber;
  return point;
}

KeyPoint point_of(const KeyView& key) {
  KeyPoint point{key.kind, std::vector<float>(key.kind.width), key.scales.inverse_norm, 1,
                 key.is_bounded()};
  key.decode(point.numbers);
  return point;
}

Key key_of(const KeyPoint& point) {
  Key key{point.kind, {}, std::vector<int8_t>(point.numbers.size())};
  Scales& scales = key.scales;
  if (!point.is_bounded) {
    scales.error = std::numeric_limits<float>::infinity();
    return key;
  }
  const std::span numbers = point.numbers;
  if (point.kind.is_face == 0) {
    scales.second = (as_array(numbers).minCoeff() + as_array(numbers).maxCoeff()) / 2;
    scales.step = round_to_codes(numbers, scales.second, key.codes.data());
  } else {
    scales.step = round_to_codes(numbers.first(kMeanCodes), 0, key.codes.data());
    scales.second = round_to_codes(numbers.subspan(kMeanCodes), 0, &key.codes[kMeanCodes]);
  }
  scales.inverse_norm = static_cast<float>(point.inverse_norm);

  std::vector<float> rounded(numbers.size());
  KeyView(key).decode(rounded);
  const double lost = distance(VectorMeasure::euclidean, {"", numbers}, {"", rounded});
  const double arithmetic = 0x1p-20 * ((point.inverse_norm > 0 ? 1 / point.inverse_norm : 0) +
                                       std::sqrt(numbers.size()) * std::abs(scales.second));
  const double tangents = point.kind.is_face == 0 ? 0 : kFaceTangentError;
  scales.error = static_cast<float>((1 + 1e-4) * lost + arithmetic + tangents);
  return key;
}

Key key_of(const VectorView& vector, size_t most_width) {
  return key_of(point_of(vector, most_width));
}

Key key_of(const Face& face) {
  const KeyPoint point = point_of(face);
  Key key = key_of(point);
  if (point.is_bounded) key.scales.slack = mean_slack(face, key, point.numbers);
  return key;
}

}  // namespace fg
