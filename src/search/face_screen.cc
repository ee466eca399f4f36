#include "search/face_screen.h"

#include <Eigen/LU>
#include <bit>

#include "gaussian/face_distance.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "search/face_screen.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "search/bound_formulas-inl.h"

#ifndef FG_SEARCH_FACE_SCREEN_UNITS
#define FG_SEARCH_FACE_SCREEN_UNITS
namespace fg {
namespace {

constexpr size_t kLanes = FaceScreen::kLanes;
constexpr size_t kKeySize = key_size({0, kFaceNumbers, 1});

// How many of each kind of whole number make 1. A product is divided by kFixedOne.
constexpr float kFixedOne = 1 << 15;
constexpr float kMeanOne = 256;
constexpr float kWhiteningOne = 4096;
// The sum of three magnitudes and their greatest is at most √6 times their length.
constexpr float kTermOne = kMeanOne * kWhiteningOne / kFixedOne * 2.45F;
constexpr float kSharpnessOne = 2048;

// Within these nothing overflows.
constexpr float kLargestStep = 0.49F;
constexpr float kLargestRowSum = 8;

// The rounding of a key's logarithm and of the probe's, in the units of measure_logs, and its own.
constexpr int16_t kLostLog = 6;

// What the means and the whitening lose to fixed points, before and after it.
constexpr float kLostMean = 2.7F / kMeanOne;
constexpr float kLostWhitening = 0.0003F;  // for each unit of the gap's length
constexpr int16_t kLostTerm = 8;

constexpr auto kSoftTerm = static_cast<int16_t>(4 * kSoftening * kTermOne);

}  // namespace
}  // namespace fg
#endif

HWY_BEFORE_NAMESPACE();
namespace fg::HWY_NAMESPACE {
namespace {

using ByteTag = hn::CappedTag<uint8_t, kLanes>;
using WordTag = hn::CappedTag<int16_t, kLanes>;
using Words = hn::Vec<WordTag>;

HWY_INLINE Words all(int16_t number) { return hn::Set(WordTag{}, number); }
HWY_INLINE Words load_words(const int16_t* words) { return hn::LoadU(WordTag{}, words); }

template <class Byte>
HWY_INLINE Words widened(const Byte* bytes) {
  return hn::PromoteTo(WordTag{}, hn::LoadU(hn::Rebind<Byte, WordTag>{}, bytes));
}

// Not below 0. Neither may be negative.
HWY_INLINE Words less(Words a, Words b) {
  const hn::RebindToUnsigned<WordTag> tag;
  return hn::BitCast(WordTag{}, hn::SaturatedSub(hn::BitCast(tag, a), hn::BitCast(tag, b)));
}

HWY_INLINE const int8_t* column_of(const uint8_t* key, size_t number) {
  return reinterpret_cast<const int8_t*>(key + sizeof(Scales) - FaceScreen::kSpareLanes) +
         number * kLandmarks;
}

// Half the sum of the six gaps and their greatest. That is at most 1.5 times their length, plus 2.
HWY_INLINE void measure_logs(const FaceScreen::Columns<int8_t, 6>& probe, const uint8_t* key,
                             uint8_t* gaps) {
  const ByteTag bytes;
  const hn::RebindToSigned<ByteTag> codes;
  for (size_t lane = 0; lane < kLanes; lane += hn::Lanes(bytes)) {
    auto sum = hn::Zero(bytes);
    auto greatest = sum;
    const auto gap = [&](size_t k) HWY_ATTR {
      return hn::BitCast(bytes,
                         hn::Abs(hn::SaturatedSub(hn::LoadU(codes, column_of(key, 3 + k) + lane),
                                                  hn::LoadU(codes, &probe[k][lane]))));
    };
#pragma GCC unroll 3
    for (size_t k = 0; k < 6; k += 2) {
      sum = hn::SaturatedAdd(sum, hn::AverageRound(gap(k), gap(k + 1)));
      greatest = hn::Max(greatest, hn::Max(gap(k), gap(k + 1)));
    }
    hn::StoreU(hn::SaturatedAdd(sum, hn::AverageRound(greatest, hn::Zero(bytes))), bytes,
               gaps + lane);
  }
}

struct RowFactors {
  Column<int16_t> step;
  Column<int16_t> lost_mean;
  Column<int16_t> log_step;
};

// At most 4·(g + the softening): a + 2c + min(a·exp(−c/√2), 2√2), where a is the means' gap under
// the probe's covariance, and c the covariances' distance.
HWY_INLINE void measure_terms(const FaceScreen& probe, const uint8_t* key, const uint8_t* log_gaps,
                              const RowFactors& rows, size_t slot, int16_t* terms) {
  using hn::MulFixedPoint15;
  using hn::SaturatedAdd;
  // The tangent of exp(−c/√2) at c = 1.5.
  constexpr int16_t kSlope = 52;
  constexpr int16_t kMostShare = 23'350;
#pragma GCC unroll 2
  for (size_t lane = 0; lane < kLanes; lane += hn::Lanes(WordTag{})) {
    const auto gap = [&](size_t axis) HWY_ATTR {
      return MulFixedPoint15(hn::ShiftLeft<8>(widened(column_of(key, axis) + lane)),
                             all(rows.step[slot])) -
             load_words(&probe.means[axis][lane]);
    };
    const auto part = [&](size_t entry, Words number) HWY_ATTR {
      return MulFixedPoint15(number, load_words(&probe.whitening[entry][lane]));
    };
    const Words x = gap(0);
    const Words y = gap(1);
    const Words u = hn::Abs(part(0, x));
    const Words v = hn::Abs(part(1, x) + part(2, y));
    const Words w = hn::Abs(part(3, x) + part(4, y) + part(5, gap(2)));
    const Words a =
        less(SaturatedAdd(SaturatedAdd(u, v), SaturatedAdd(w, hn::Max(u, hn::Max(v, w)))),
             MulFixedPoint15(load_words(&probe.sharpness[lane]), all(rows.lost_mean[slot])) +
                 all(kLostTerm));
    const Words c =
        less(MulFixedPoint15(hn::ShiftLeft<7>(less(widened(log_gaps + lane), all(kLostLog))),
                             all(rows.log_step[slot])),
             load_words(&probe.log_slack[lane]));
    const Words share = all(kMostShare) - hn::Min(c, all(kMostShare / kSlope)) * all(kSlope);
    const Words rest =
        hn::Min(MulFixedPoint15(a, share), all(static_cast<int16_t>(2.82F * kTermOne)));
    hn::StoreU(SaturatedAdd(a, c + rest + all(kSoftTerm)), WordTag{}, terms + lane);
  }
}

// A float's bits are at most its logarithm, from that of 1.
HWY_INLINE float octaves_of(const int16_t* terms) {
  const hn::RebindToSigned<FloatTag> ints;
  Floats octaves = hn::Zero(FloatTag{});
  for (size_t lane = 0; lane < kLanes; lane += Lanes::kCount) {
    Lanes factors = load_lanes(terms + lane);
#pragma GCC unroll 4
    for (int part = 1; part < Lanes::kVectors; ++part) factors.part[0] *= factors.part[part];
    octaves +=
        hn::ConvertTo(FloatTag{}, hn::BitCast(ints, factors.part[0]) - hn::Set(ints, 127 << 23));
  }
  return hn::GetLane(hn::SumOfLanes(FloatTag{}, octaves)) * 0x1p-23F;
}

}  // namespace

// In several passes, since the processor overlaps short ones best. Each fetches its share ahead.
HWY_FLATTEN void screen_faces(const FaceScreen& probe, const uint8_t* keys, Ahead coming,
                              Column<float>& bounds) {
  constexpr size_t kLine = Ahead::kLine;
  alignas(64) Column<std::array<uint8_t, kLanes>> log_gaps;
  alignas(64) Column<std::array<int16_t, kLanes>> terms;
  RowFactors rows;
  for (size_t slot = 0; slot < kBlockRows; ++slot) {
    coming.fetch(slot * kLine);
    const auto scales = value_at<Scales>(keys + slot * kKeySize);
    const uint32_t step =
        (std::bit_cast<uint32_t>(scales.second) >> FaceScreen::kStepShift) - FaceScreen::kFirstStep;
    const bool is_in_range = step < FaceScreen::kSteps && scales.step < kLargestStep;
    const float mean_step = is_in_range ? scales.step : 0;
    rows.step[slot] = static_cast<int16_t>(std::lrint(mean_step * kFixedOne));
    rows.lost_mean[slot] = static_cast<int16_t>(
        (kMeanSlackInSteps * mean_step + kLostMean) * (kTermOne * kFixedOne / kSharpnessOne) + 1);
    rows.log_step[slot] = static_cast<int16_t>(
        is_in_range ? scales.second * (kTermOne * kFixedOne / 128 * 2 / 1.5F) : 0);
    measure_logs(probe.logs[step % FaceScreen::kSteps], keys + slot * kKeySize,
                 log_gaps[slot].data());
  }
  for (size_t slot = 0; slot < kBlockRows; ++slot) {
    coming.fetch((kBlockRows + 2 * slot) * kLine);
    coming.fetch((kBlockRows + 2 * slot + 1) * kLine);
    measure_terms(probe, keys + slot * kKeySize, log_gaps[slot].data(), rows, slot,
                  terms[slot].data());
  }
  for (size_t slot = 0; slot < kBlockRows; ++slot) {
    if (const size_t offset = (3 * kBlockRows + slot) * kLine; offset < kBlockRows * kKeySize)
      coming.fetch(offset);
    bounds[slot] = octaves_of(terms[slot].data());
  }
  static const float kSpare =
      FaceScreen::kSpareLanes * std::log(float{kSoftTerm}) + kLandmarks * std::log(4 * kTermOne);
  for (size_t slot = 0; slot < kBlockRows; slot += Lanes::kCount) {
    const auto bound =
        face_bound<Lanes>(load_lanes(&bounds[slot]) * std::numbers::ln2_v<float> - kSpare, 0);
    store_lanes(where(0 < load_lanes(&rows.log_step[slot]), bound, 0), &bounds[slot]);
  }
}

}  // namespace fg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fg {

HWY_EXPORT(screen_faces);

namespace {

int16_t whole(float number) { return static_cast<int16_t>(std::lrint(number)); }

// One that stretches lengths too much is scaled down, which only lowers the bound. It is also
// lowered by what its own rounding could add.
void set_whitening(const FaceProbe& face, int landmark, FaceScreen& screen) {
  const auto& probe = face.landmarks;
  const float l21 = probe.l21[landmark];
  const float l32 = probe.l32[landmark];
  const Eigen::Vector3f pivots{probe.inverse_pivot[0][landmark], probe.inverse_pivot[1][landmark],
                               probe.inverse_pivot[2][landmark]};
  Eigen::Matrix3f matrix =
      pivots.cwiseSqrt().asDiagonal() *
      Eigen::Matrix3f{{1, 0, 0}, {-l21, 1, 0}, {l21 * l32 - probe.l31[landmark], -l32, 1}};
  matrix *= std::min(1.F, 0.999F * kLargestRowSum / matrix.rowwise().lpNorm<1>().maxCoeff());
  matrix *= std::max(0.F, 0.999F - kLostWhitening * matrix.inverse().norm());
  const size_t lane = FaceScreen::kSpareLanes + landmark;
  for (int row = 0, entry = 0; row < 3; ++row) {
    for (int column = 0; column <= row; ++column)
      screen.whitening[entry++][lane] = whole(matrix(row, column) * kWhiteningOne);
  }
  screen.sharpness[lane] = whole(matrix.norm() * kSharpnessOne + 2);
}

// A key's step is within a 32nd of the one that stands for it. Clamping only shrinks a gap.
void set_logs(const FaceProbe& face, int landmark, FaceScreen& screen) {
  const size_t lane = FaceScreen::kSpareLanes + landmark;
  float squares = 0;
  for (int k = 0; k < 6; ++k) {
    const float number = face.landmarks.tangent.covariance[k][landmark];
    squares += number * number;
    for (uint32_t i = 0; i < FaceScreen::kSteps; ++i) {
      const auto step = std::bit_cast<float>((2 * (FaceScreen::kFirstStep + i) + 1)
                                             << (FaceScreen::kStepShift - 1));
      screen.logs[i][k][lane] =
          static_cast<int8_t>(whole(std::clamp(number / step, -127.F, 127.F)));
    }
  }
  screen.log_slack[lane] = whole(2 * kTermOne * (std::sqrt(squares) / 32 + 2 * kTangentError) + 2);
}

}  // namespace

std::unique_ptr<FaceScreen> FaceScreen::make(const FaceProbe& probe) {
  auto screen = std::make_unique<FaceScreen>();
  std::fill_n(screen->log_slack.begin(), kSpareLanes, INT16_MAX);
  for (int i = 0; i < kLandmarks; ++i) {
    for (int axis = 0; axis < 3; ++axis) {
      const float mean = probe.landmarks.tangent.mean[axis][i];
      if (std::abs(mean) > INT8_MAX * kLargestStep) return nullptr;
      screen->means[axis][kSpareLanes + i] = whole(mean * kMeanOne);
    }
    set_whitening(probe, i, *screen);
    set_logs(probe, i, *screen);
  }
  return screen;
}

void FaceScreen::bound(const uint8_t* keys, const Ahead& coming, Column<float>& bounds) const {
  HWY_DYNAMIC_DISPATCH(screen_faces)(*this, keys, coming, bounds);
}

}  // namespace fg
#endif
