// The bounds' formulas on one key: a face's with a landmark in each lane.

#include "base/scheduling.h"
// That had to come before any function.
#include "search/bound_kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "search/bound_kernels.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "gaussian/landmark_lanes-inl.h"
#include "search/bound_formulas-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fg::HWY_NAMESPACE {
namespace {

// Loads a column of the key's codes, and one of the probe's numbers.
struct ByLandmark {
  const KeyView& key;
  int group;

  HWY_INLINE Lanes codes(size_t number) const {
    return load_landmarks(key.codes + number * kLandmarks, group);
  }
  HWY_INLINE Lanes operator()(const std::array<float, kLandmarks>& column) const {
    return load_landmarks(column.data(), group);
  }
};

template <Operator kOperator>
HWY_INLINE Lanes softened(const ByLandmark& at, const FaceProbe& face,
                          const BasicScales<Lanes>& scales, const Slack& slack) {
  const auto& p = face.landmarks;
  ProbeLandmark<Lanes> probe{
      {},
      {at(p.covariance[0]), at(p.covariance[1]), at(p.covariance[2]), at(p.covariance[3]),
       at(p.covariance[4]), at(p.covariance[5])},
      at(p.l21),
      at(p.l31),
      at(p.l32),

      {at(p.inverse_pivot[0]), at(p.inverse_pivot[1]), at(p.inverse_pivot[2])},
      at(p.sharpness),
      {at(p.variance[0]), at(p.variance[1]), at(p.variance[2]), at(p.variance[3])}};
  BasicGaussian<Lanes> row;
#pragma GCC unroll 9
  for (int number = 0; number < Gaussian::kNumbers; ++number) {
    probe.tangent[number] = at(p.tangent[number]);
    row[number] = at.codes(number) * (number < 3 ? scales.step : scales.second);
  }
  return LandmarkPair{row, probe, slack, face}.softened<kOperator>();
}

// If it is asked for each landmark's term, it takes the key for the truth.
template <Operator kOperator>
HWY_FLATTEN HWY_NOINLINE float one_face(const FaceProbe& face, const KeyView& key, float* each) {
  const Scales& s = key.scales;
  const BasicScales<Lanes> scales{s.error, s.inverse_norm, s.step, s.second, s.slack};
  const Slack slack(each == nullptr ? s : Scales{});
  Floats logs = hn::Zero(FloatTag{});
  for (int group = 0; group < kGroups; ++group) {
    const Lanes terms = softened<kOperator>(ByLandmark{key, group}, face, scales, slack);
    if (each != nullptr) store_landmarks(log(terms), each, group);
    logs = hn::Add(logs, log_of_product(terms, group));
  }
  return face_bound(hn::GetLane(hn::SumOfLanes(FloatTag{}, logs)), s.error);
}

template <int kPower, class T>
HWY_INLINE T power(const T& gap) {
  using std::abs;
  return kPower == 1 ? abs(gap) : kPower == 2 ? gap * gap : gap * gap * abs(gap);
}

template <int kPower>
HWY_INLINE float sum_of_powers(const int8_t* codes, float step, float offset,
                               std::span<const float> target) {
  Lanes sums = 0;
  size_t i = 0;
  for (; i + Lanes::kCount <= target.size(); i += Lanes::kCount)
    sums = sums + power<kPower>(load_lanes(codes + i) * step + (offset - load_lanes(&target[i])));
  for (int part = 1; part < Lanes::kVectors; ++part) sums.part[0] += sums.part[part];
  float sum = hn::GetLane(hn::SumOfLanes(FloatTag{}, sums.part[0]));
  for (; i < target.size(); ++i)
    sum += power<kPower>(static_cast<float>(codes[i]) * step + (offset - target[i]));
  return sum;
}

template <int kPower>
HWY_FLATTEN float one_vector(const Query& query, const KeyView& key) {
  const float unit = query.is_angular() ? key.scales.inverse_norm : 1;
  const float step = key.scales.step * unit;
  const float second = key.scales.second * unit;
  const auto target = query.target();
  const float powers = key.kind.is_face == 0
                           ? sum_of_powers<kPower>(key.codes, step, second, target)
                           : sum_of_powers<kPower>(key.codes, step, 0, target.first(kMeanCodes)) +
                                 sum_of_powers<kPower>(key.codes + kMeanCodes, second, 0,
                                                       target.subspan(kMeanCodes));
  return vector_bound(query, powers, key.scales);
}

}  // namespace

float bound_one(const Query& query, const KeyView& key, float* each) {
  const FaceProbe* face = query.face();
  switch (query.op()) {
    case Operator::h: return one_face<Operator::h>(*face, key, each);
    case Operator::wasserstein: return one_face<Operator::wasserstein>(*face, key, each);
    case Operator::diagonal: return one_face<Operator::diagonal>(*face, key, each);
    case Operator::cityblock: return one_vector<1>(query, key);
    case Operator::fuzzy: return one_vector<3>(query, key);
    case Operator::inner_product:
      return product_bound(query, one_vector<2>(query, key), key.scales);
    default:
      return face != nullptr ? one_face<Operator::usual>(*face, key, each)
                             : one_vector<2>(query, key);
  }
}

HWY_FLATTEN void scale_codes(const int8_t* codes, float step, float offset,
                             std::span<float> numbers) {
  if (numbers.size() < Lanes::kCount) {
    for (float& number : numbers) number = offset + step * static_cast<float>(*codes++);
    return;
  }
  for (size_t next = 0; next < numbers.size(); next += Lanes::kCount) {
    const size_t i = std::min(next, numbers.size() - Lanes::kCount);
    store_lanes(load_lanes(codes + i) * step + offset, &numbers[i]);
  }
}

}  // namespace fg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fg {

HWY_EXPORT(bound_one);
HWY_EXPORT(scale_codes);

void scale_codes(const int8_t* codes, float step, float offset, std::span<float> numbers) {
  HWY_DYNAMIC_DISPATCH(scale_codes)(codes, step, offset, numbers);
}

float bound_one(const Query& query, const KeyView& key) {
  return HWY_DYNAMIC_DISPATCH(bound_one)(query, key, nullptr);
}

std::array<float, kLandmarks> softened_logs(const Query& query, const KeyView& key) {
  std::array<float, kLandmarks> logs{};
  HWY_DYNAMIC_DISPATCH(bound_one)(query, key, logs.data());
  return logs;
}

}  // namespace fg
#endif
