// The bounds' formulas on two layouts: one key with a landmark in each lane, and columns of keys
// with a key in each lane.

#include "base/scheduling.h"
// That had to come before any function.
#include "search/bound_kernels.h"

#include "subspace/vector_kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "search/bound_kernels.cc"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "gaussian/landmark_lanes-inl.h"
#include "search/bound_formulas-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fg::HWY_NAMESPACE {
namespace {

// Prefetching as it goes spreads the next page's cache misses over this page's arithmetic.
HWY_INLINE Lanes load_codes(const KeyColumns& keys, const int8_t* codes) {
  hwy::Prefetch(codes + keys.to_next);
  return load_lanes(codes);
}

// Each layout says how to load a column of the keys' codes, and one of the probe's numbers.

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

struct ByKey {
  const KeyColumns& keys;
  size_t slot;
  int landmark;

  HWY_INLINE Lanes codes(size_t number) const {
    return load_codes(keys, keys.codes(number * kLandmarks + landmark) + slot);
  }
  HWY_INLINE Lanes operator()(const std::array<float, kLandmarks>& column) const {
    return column[landmark];
  }
};

template <Operator kOperator, class Layout>
HWY_INLINE Lanes softened(const Layout& at, const FaceProbe& face, const BasicScales<Lanes>& scales,
                          const Slack& slack) {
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
  constexpr int kNumbers = kOperator == kEstimate ? kEstimateNumbers : Gaussian::kNumbers;
#pragma GCC unroll 9
  for (int number = 0; number < kNumbers; ++number) {
    probe.tangent[number] = at(p.tangent[number]);
    row[number] = at.codes(number) * (number < 3 ? scales.step : scales.second);
  }
  return LandmarkPair{row, probe, slack, face}.softened<kOperator>();
}

template <Operator kOperator>
HWY_FLATTEN float one_face(const FaceProbe& face, const KeyView& key) {
  const Scales& s = key.scales;
  const BasicScales<Lanes> scales{s.error, s.inverse_norm, s.step, s.second, s.slack};
  const Slack slack(scales);
  Floats logs = hn::Zero(FloatTag{});
  for (int group = 0; group < kGroups; ++group) {
    const Lanes terms = softened<kOperator>(ByLandmark{key, group}, face, scales, slack);
    logs = hn::Add(logs, log_of_product(terms, group));
  }
  return face_bound(hn::GetLane(hn::SumOfLanes(FloatTag{}, logs)), s.error);
}

HWY_INLINE BasicScales<Lanes> load_scales(const KeyColumns& keys, size_t slot) {
  return {load_lanes(keys.scales(0) + slot), load_lanes(keys.scales(1) + slot),
          load_lanes(keys.scales(2) + slot), load_lanes(keys.scales(3) + slot),
          load_lanes(keys.scales(4) + slot)};
}

template <Operator kOperator>
HWY_FLATTEN void many_faces(const FaceProbe& face, const KeyColumns& keys, size_t slot,
                            float* bounds) {
  constexpr int kTermsInProduct = 5;
  const BasicScales<Lanes> scales = load_scales(keys, slot);
  const Slack slack(scales);
  Lanes logs = 0;
  for (int first = 0; first < kLandmarks; first += kTermsInProduct) {
    Lanes product = 1;
#pragma GCC unroll 1
    for (int landmark = first; landmark < first + kTermsInProduct; ++landmark) {
      product = product * softened<kOperator>(ByKey{keys, slot, landmark}, face, scales, slack);
    }
    logs = logs + log(product) + 0 * product;
  }
  store_lanes(face_bound(logs, scales.error), bounds + slot);
}

template <int kPower>
HWY_INLINE Lanes add_powers(Lanes sum, const KeyColumns& keys, const int8_t* codes,
                            const Lanes& step, const Lanes& offset, std::span<const float> target) {
  for (const float number : target) {
    const Lanes gap = load_codes(keys, codes) * step + (offset - number);
    sum = sum + (kPower == 1 ? abs(gap) : kPower == 2 ? gap * gap : gap * gap * abs(gap));
    codes += keys.capacity;
  }
  return sum;
}

template <int kPower>
HWY_FLATTEN void many_vectors(const Query& query, const KeyColumns& keys, size_t slot,
                              float* bounds) {
  const BasicScales<Lanes> scales = load_scales(keys, slot);
  const Lanes unit = query.is_angular() ? scales.inverse_norm : Lanes(1);
  const Lanes step = scales.step * unit;
  const Lanes second = scales.second * unit;
  const auto target = query.target();
  const int8_t* codes = keys.codes(0) + slot;
  Lanes powers = 0;
  if (keys.kind.is_face == 0) {
    powers = add_powers<kPower>(powers, keys, codes, step, second, target);
  } else {
    powers = add_powers<kPower>(powers, keys, codes, step, 0, target.first(kMeanCodes));
    powers = add_powers<kPower>(powers, keys, keys.codes(kMeanCodes) + slot, second, 0,
                                target.subspan(kMeanCodes));
  }
  store_lanes(vector_bound(query, powers, scales), bounds + slot);
}

float one_vector(const Query& query, KeyView key) {
  if (query.is_angular()) {
    key.scales.step *= key.scales.inverse_norm;
    key.scales.second *= key.scales.inverse_norm;
  }
  std::array<float, kMaxKeyWidth> buffer;
  const auto point = std::span(buffer).first(key.kind.width);
  key.decode(point);
  const VectorSums& sums = sums_in_floats();
  const double powers =
      query.op() == Operator::cityblock ? sums.absolute_differences(point, query.target())
      : query.op() == Operator::fuzzy   ? sums.cubed_differences(point, query.target(), 1, 1)
                                        : sums.squared_differences(point, query.target());
  return vector_bound(query, static_cast<float>(powers), key.scales);
}

void one_step(const Query& query, const KeyColumns& keys, size_t slot, float* bounds) {
  const FaceProbe* face = query.face();
  switch (query.op()) {
    case Operator::h: return many_faces<Operator::h>(*face, keys, slot, bounds);
    case Operator::wasserstein: return many_faces<Operator::wasserstein>(*face, keys, slot, bounds);
    case Operator::diagonal: return many_faces<Operator::diagonal>(*face, keys, slot, bounds);
    case Operator::cityblock: return many_vectors<1>(query, keys, slot, bounds);
    case Operator::fuzzy: return many_vectors<3>(query, keys, slot, bounds);
    default:
      return face != nullptr ? many_faces<Operator::usual>(*face, keys, slot, bounds)
                             : many_vectors<2>(query, keys, slot, bounds);
  }
}

}  // namespace

float bound_one(const Query& query, const KeyView& key) {
  const FaceProbe* face = query.face();
  if (face == nullptr) return one_vector(query, key);
  switch (query.op()) {
    case Operator::h: return one_face<Operator::h>(*face, key);
    case Operator::wasserstein: return one_face<Operator::wasserstein>(*face, key);
    case Operator::diagonal: return one_face<Operator::diagonal>(*face, key);
    default: return one_face<Operator::usual>(*face, key);
  }
}

void bound_columns(const Query& query, const KeyColumns& keys, size_t count, float* bounds) {
  static_assert(Lanes::kCount <= KeyColumns::kColumnOverrun);
  for (size_t slot = 0; slot < count; slot += Lanes::kCount) one_step(query, keys, slot, bounds);
}

void estimate_columns(const FaceProbe& face, const KeyColumns& keys, size_t count,
                      float* estimates) {
  for (size_t slot = 0; slot < count; slot += Lanes::kCount)
    many_faces<kEstimate>(face, keys, slot, estimates);
}

}  // namespace fg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fg {

HWY_EXPORT(bound_one);
HWY_EXPORT(bound_columns);
HWY_EXPORT(estimate_columns);

float bound_one(const Query& query, const KeyView& key) {
  return HWY_DYNAMIC_DISPATCH(bound_one)(query, key);
}

void bound_columns(const Query& query, const KeyColumns& keys, size_t count, float* bounds) {
  HWY_DYNAMIC_DISPATCH(bound_columns)(query, keys, count, bounds);
}

void estimate_columns(const FaceProbe& face, const KeyColumns& keys, size_t count,
                      float* estimates) {
  HWY_DYNAMIC_DISPATCH(estimate_columns)(face, keys, count, estimates);
}

}  // namespace fg
#endif
