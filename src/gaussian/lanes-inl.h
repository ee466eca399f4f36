// Lanes, a number type that holds many floats, and the few operations that a formula needs to be
// written once for it and for plain numbers.

// Highway includes this file once for each vector target.
#if defined(FG_GAUSSIAN_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FG_GAUSSIAN_LANES_INL_H
#undef FG_GAUSSIAN_LANES_INL_H
#else
#define FG_GAUSSIAN_LANES_INL_H
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <concepts>
#include <limits>
#include <numbers>

HWY_BEFORE_NAMESPACE();
namespace fg::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::CappedTag<float, 16>;
using Floats = hn::Vec<FloatTag>;
inline constexpr int kFloats = hn::MaxLanes(FloatTag{});

// Several vectors that go through a formula in step. One alone would leave the processor waiting
// on each result in turn.
struct Lanes {
  static constexpr int kVectors = std::min(4, 32 / kFloats);
  static constexpr int kCount = kVectors * kFloats;

  Floats part[kVectors];  // NOLINT(modernize-avoid-c-arrays): std::array drops the alignment

  Lanes() = default;
  ~Lanes() = default;
  // GCC would copy the bytes 16 at a time, which stalls the wider loads that follow.
  Lanes(const Lanes& other) { *this = other; }
  Lanes& operator=(const Lanes& other) {  // NOLINT(bugprone-unhandled-self-assignment)
#pragma GCC unroll 4
    for (int i = 0; i < kVectors; ++i) part[i] = other.part[i];
    return *this;
  }
  HWY_INLINE Lanes(float value) {  // NOLINT(google-explicit-constructor): for formulas' constants
#pragma GCC unroll 4
    for (Floats& vector : part) vector = hn::Set(FloatTag{}, value);
  }
};

template <auto kOperation, class... Operands>
HWY_INLINE Lanes each(const Operands&... operands) {
  Lanes result;
#pragma GCC unroll 4
  for (int i = 0; i < Lanes::kVectors; ++i) result.part[i] = kOperation(operands.part[i]...);
  return result;
}

namespace vector_ops {

HWY_INLINE Floats add(Floats a, Floats b) { return hn::Add(a, b); }
HWY_INLINE Floats subtract(Floats a, Floats b) { return hn::Sub(a, b); }
HWY_INLINE Floats multiply(Floats a, Floats b) { return hn::Mul(a, b); }
HWY_INLINE Floats divide(Floats a, Floats b) { return hn::Div(a, b); }
HWY_INLINE Floats negate(Floats a) { return hn::Neg(a); }
HWY_INLINE Floats magnitude(Floats a) { return hn::Abs(a); }
HWY_INLINE Floats nearest_whole(Floats a) { return hn::Round(a); }
HWY_INLINE Floats root(Floats a) { return hn::Sqrt(a); }
HWY_INLINE Floats greater(Floats a, Floats b) { return hn::Max(a, b); }
HWY_INLINE Floats lesser(Floats a, Floats b) { return hn::Min(a, b); }

HWY_INLINE Floats if_less(Floats a, Floats b, Floats yes, Floats no) {
  return hn::IfThenElse(hn::Lt(a, b), yes, no);
}

HWY_INLINE Floats minus_product(Floats c, Floats a, Floats b) {
#if HWY_NATIVE_FMA
  return hn::NegMulAdd(a, b, c);
#else
  std::array<std::array<float, kFloats>, 3> lanes{};
  hn::StoreU(c, FloatTag{}, lanes[0].data());
  hn::StoreU(a, FloatTag{}, lanes[1].data());
  hn::StoreU(b, FloatTag{}, lanes[2].data());
  for (int i = 0; i < kFloats; ++i) {
    lanes[0][i] = static_cast<float>(lanes[0][i] - double{lanes[1][i]} * lanes[2][i]);
  }
  return hn::LoadU(FloatTag{}, lanes[0].data());
#endif
}

// The k with x / 2ᵏ between √½ and √2, and that quotient.
HWY_INLINE auto octave_bits(Floats x) {
  const hn::RebindToSigned<FloatTag> ints;
  const auto root_half = hn::BitCast(ints, hn::Set(FloatTag{}, std::numbers::sqrt2_v<float> / 2));
  return hn::ShiftRight<23>(hn::Sub(hn::BitCast(ints, x), root_half));
}
HWY_INLINE Floats octave(Floats x) { return hn::ConvertTo(FloatTag{}, octave_bits(x)); }
HWY_INLINE Floats within_octave(Floats x) {
  const auto bits = hn::BitCast(hn::RebindToSigned<FloatTag>{}, x);
  return hn::BitCast(FloatTag{}, hn::Sub(bits, hn::ShiftLeft<23>(octave_bits(x))));
}

// x · 2ᵏ, for a whole k.
HWY_INLINE Floats shift_octaves(Floats x, Floats k) {
  const hn::RebindToSigned<FloatTag> ints;
  return hn::BitCast(FloatTag{},
                     hn::Add(hn::BitCast(ints, x), hn::ShiftLeft<23>(hn::NearestInt(k))));
}

HWY_INLINE Floats load(const float* numbers) { return hn::LoadU(FloatTag{}, numbers); }
template <std::integral Code>
HWY_INLINE Floats load(const Code* codes) {
  const auto bytes = hn::LoadU(hn::Rebind<Code, FloatTag>{}, codes);
  return hn::ConvertTo(FloatTag{}, hn::PromoteTo(hn::RebindToSigned<FloatTag>{}, bytes));
}

}  // namespace vector_ops

template <class Number>
HWY_INLINE Lanes load_lanes(const Number* numbers) {
  Lanes lanes;
#pragma GCC unroll 4
  for (ptrdiff_t i = 0; i < Lanes::kVectors; ++i)
    lanes.part[i] = vector_ops::load(numbers + i * kFloats);
  return lanes;
}

HWY_INLINE void store_lanes(const Lanes& lanes, float* numbers) {
#pragma GCC unroll 4
  for (ptrdiff_t i = 0; i < Lanes::kVectors; ++i)
    hn::StoreU(lanes.part[i], FloatTag{}, numbers + i * kFloats);
}

HWY_INLINE Lanes operator+(const Lanes& a, const Lanes& b) { return each<vector_ops::add>(a, b); }
HWY_INLINE Lanes operator-(const Lanes& a, const Lanes& b) {
  return each<vector_ops::subtract>(a, b);
}
HWY_INLINE Lanes operator*(const Lanes& a, const Lanes& b) {
  return each<vector_ops::multiply>(a, b);
}
HWY_INLINE Lanes operator/(const Lanes& a, const Lanes& b) {
  return each<vector_ops::divide>(a, b);
}
HWY_INLINE Lanes operator-(const Lanes& a) { return each<vector_ops::negate>(a); }
HWY_INLINE Lanes abs(const Lanes& a) { return each<vector_ops::magnitude>(a); }
HWY_INLINE Lanes sqrt(const Lanes& a) { return each<vector_ops::root>(a); }
HWY_INLINE Lanes max(const Lanes& a, const Lanes& b) { return each<vector_ops::greater>(a, b); }
HWY_INLINE Lanes min(const Lanes& a, const Lanes& b) { return each<vector_ops::lesser>(a, b); }

using std::exp;
using std::log;
using std::log1p;
using std::max;
using std::min;
using std::sqrt;

struct LessThan {
  Lanes left, right;
};
HWY_INLINE LessThan operator<(const Lanes& a, const Lanes& b) { return {a, b}; }

HWY_INLINE Lanes where(const LessThan& condition, const Lanes& yes, const Lanes& no) {
  return each<vector_ops::if_less>(condition.left, condition.right, yes, no);
}
template <std::floating_point T>
T where(bool condition, T yes, T no) {
  return condition ? yes : no;
}

// The type of one lane.
template <class T>
using Lane = std::conditional_t<std::floating_point<T>, T, float>;

template <class T>
HWY_INLINE T reciprocal(int n) {
  return Lane<T>{1} / static_cast<Lane<T>>(n);
}

template <class T>
HWY_INLINE T tiniest() {
  return std::numeric_limits<Lane<T>>::min();
}

// Coefficients come highest first. Even and odd powers are summed apart, to halve the latency.
HWY_INLINE Lanes polynomial(const std::array<float, 8>& c, const Lanes& x) {
  const Lanes x2 = x * x;
  return (((c[0] * x2 + c[2]) * x2 + c[4]) * x2 + c[6]) * x +
         (((c[1] * x2 + c[3]) * x2 + c[5]) * x2 + c[7]);
}

// For positive normal numbers only, and with no division, which makes it half the work of
// Highway's.
HWY_INLINE Lanes log(const Lanes& x) {
  // A Chebyshev fit of ln(1 + t) / t, good to 10⁻⁷.
  constexpr std::array kFit{-0.0989535074F, 0.161262479F, -0.172782061F, 0.199133479F,
                            -0.24968907F,   0.33334606F,  -0.500003751F, 0.999999968F};
  const Lanes t = each<vector_ops::within_octave>(x) - 1;
  return each<vector_ops::octave>(x) * std::numbers::ln2_v<float> + t * polynomial(kFit, t);
}
HWY_INLINE Lanes log1p(const Lanes& x) { return log(x + 1); }

// Good to 10⁻⁴ only, for x between -80 and 80.
HWY_INLINE Lanes exp(const Lanes& x) {
  const Lanes octaves = x * std::numbers::log2e_v<float>;
  const Lanes whole = each<vector_ops::nearest_whole>(octaves);
  const Lanes t = octaves - whole;
  return each<vector_ops::shift_octaves>(
      0.999924557F + t * (0.693136734F + t * (0.242639479F + t * 0.0558382829F)), whole);
}

// c − a·b. Floats do not round the product; wider types have digits to spare.
HWY_INLINE Lanes minus_product(const Lanes& c, const Lanes& a, const Lanes& b) {
  return each<vector_ops::minus_product>(c, a, b);
}
template <std::floating_point T>
T minus_product(T c, T a, T b) {
  return c - a * b;
}

// cos(arccos(x) / 3), with x clamped to ±1.
HWY_INLINE Lanes trisect(const Lanes& x) {
  // A Chebyshev fit in the cosine of the half angle, good to 10⁻⁷.
  constexpr std::array kFit{0.00112763624F, -0.00608934568F, 0.0160472804F, -0.0302353976F,
                            0.0528414091F,  -0.111038511F,   0.577346917F,  0.500000026F};
  return polynomial(kFit, sqrt(min(max(x * 0.5F + 0.5F, 0), 1)));
}
template <std::floating_point T>
T trisect(T x) {
  return std::cos(std::acos(std::clamp<T>(x, -1, 1)) / 3);
}

// A difference of terms as large as `scale`, or NaN if too few of its digits are left and a wider
// type would keep more.
template <class T>
HWY_INLINE T unless_cancelled(const T& difference, const T& scale) {
  if constexpr (std::same_as<T, long double>) {
    return max(difference, T(0));
  } else {
    constexpr Lane<T> kLeast = std::same_as<T, double> ? 0x1p-22 : 0x1p-9;
    return where(difference < scale * kLeast, T(std::numeric_limits<Lane<T>>::quiet_NaN()),
                 difference);
  }
}

}  // namespace fg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
