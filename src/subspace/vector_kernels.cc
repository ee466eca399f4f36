#include "subspace/vector_kernels.h"

#include <array>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "subspace/vector_kernels.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fg::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Numbers = std::span<const float>;

template <class T>
struct Kernels {
  using Tag = hn::CappedTag<T, 8>;
  using V = hn::Vec<Tag>;
  static constexpr size_t kLanes = hn::MaxLanes(Tag{});

  static HWY_INLINE V load(const float* numbers) {
    if constexpr (std::is_same_v<T, float>) {
      return hn::LoadU(Tag{}, numbers);
    } else {
      return hn::PromoteTo(Tag{}, hn::LoadU(hn::Rebind<float, Tag>{}, numbers));
    }
  }

  // The numbers that do not fill a vector, with zeros in the other lanes.
  static HWY_INLINE V load_rest(Numbers x) {
    if (x.size() >= kLanes) {
      return hn::IfThenZeroElse(hn::FirstN(Tag{}, kLanes - x.size() % kLanes),
                                load(x.last(kLanes).data()));
    }
    std::array<float, kLanes> padded{};
    std::copy(x.begin(), x.end(), padded.begin());
    return load(padded.data());
  }

  static HWY_INLINE double sum(V x) { return hn::GetLane(hn::SumOfLanes(Tag{}, x)); }

  struct Sum {
    V total = hn::Zero(Tag{});  // NEON leaves V{} unset
    HWY_INLINE double with(const Sum& other) const { return sum(hn::Add(total, other.total)); }
  };

  // Two accumulators take turns, so that neither waits for its last addition.
  template <class Accumulator>
  static HWY_INLINE auto fold(Numbers a, Numbers b, Accumulator even) {
    Accumulator odd = even;
    size_t i = 0;
    for (; i + 2 * kLanes <= a.size(); i += 2 * kLanes) {
      even.add(load(&a[i]), load(&b[i]));
      odd.add(load(&a[i + kLanes]), load(&b[i + kLanes]));
    }
    if (i + kLanes <= a.size()) even.add(load(&a[i]), load(&b[i]));
    if (a.size() % kLanes != 0) odd.add(load_rest(a), load_rest(b));
    return even.with(odd);
  }

  struct Squared : Sum {
    HWY_INLINE void add(V a, V b) {
      this->total = hn::MulAdd(hn::Sub(a, b), hn::Sub(a, b), this->total);
    }
  };

  struct Absolute : Sum {
    HWY_INLINE void add(V a, V b) { this->total = hn::Add(hn::Abs(hn::Sub(a, b)), this->total); }
  };

  struct Cubed : Sum {
    T scale_a, scale_b;
    HWY_INLINE void add(V a, V b) {
      const V gap =
          hn::Sub(hn::Mul(a, hn::Set(Tag{}, scale_a)), hn::Mul(b, hn::Set(Tag{}, scale_b)));
      this->total = hn::MulAdd(hn::Mul(gap, gap), hn::Abs(gap), this->total);
    }
  };

  struct Relative : Sum {
    HWY_INLINE void add(V a, V b) {
      const V size =
          hn::Max(hn::Add(hn::Abs(a), hn::Abs(b)), hn::Set(Tag{}, std::numeric_limits<T>::min()));
      this->total = hn::Add(hn::Div(hn::Abs(hn::Sub(a, b)), size), this->total);
    }
  };

  struct Largest {
    V largest = hn::Zero(Tag{});
    HWY_INLINE void add(V a, V b) { largest = hn::Max(hn::Abs(hn::Sub(a, b)), largest); }
    HWY_INLINE double with(const Largest& other) const {
      return hn::GetLane(hn::MaxOfLanes(Tag{}, hn::Max(largest, other.largest)));
    }
  };

  struct Products {
    Sum ab, aa, bb;
    HWY_INLINE void add(V a, V b) {
      ab.total = hn::MulAdd(a, b, ab.total);
      aa.total = hn::MulAdd(a, a, aa.total);
      bb.total = hn::MulAdd(b, b, bb.total);
    }
    HWY_INLINE VectorSums::Products with(const Products& other) const {
      return {ab.with(other.ab), aa.with(other.aa), bb.with(other.bb)};
    }
  };

  template <class Accumulator, class Result = double>
  static Result folded(Numbers a, Numbers b) {
    return fold(a, b, Accumulator{});
  }

  static double cubed(Numbers a, Numbers b, double scale_a, double scale_b) {
    return fold(a, b, Cubed{{}, static_cast<T>(scale_a), static_cast<T>(scale_b)});
  }

  static constexpr VectorSums kTable{folded<Squared>,
                                     folded<Absolute>,
                                     folded<Largest>,
                                     folded<Relative>,
                                     folded<Products, VectorSums::Products>,
                                     cubed};
};

const VectorSums& sums_in_floats() { return Kernels<float>::kTable; }
const VectorSums& sums_in_doubles() { return Kernels<double>::kTable; }

}  // namespace fg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fg {

HWY_EXPORT(sums_in_floats);
HWY_EXPORT(sums_in_doubles);

const VectorSums& sums_in_floats() { return HWY_DYNAMIC_DISPATCH(sums_in_floats)(); }
const VectorSums& sums_in_doubles() { return HWY_DYNAMIC_DISPATCH(sums_in_doubles)(); }

}  // namespace fg
#endif
