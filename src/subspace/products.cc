#include "subspace/products.h"

#include "base/cancel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "subspace/products.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fg::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Eigen::Index;

template <class T>
struct Operands {
  const RowsRef<T>& a;
  const RowsRef<T>& b;
  Eigen::Ref<RowMatrix<T>>& sums;
};

// kRows × kColumns products at once, so that each number loaded is used several times.
template <int kRows, int kColumns, class T>
void add_tile(const Operands<T>& m, Index row, Index column) {
  const hn::ScalableTag<T> tag;
  const auto lanes = static_cast<Index>(hn::Lanes(tag));
  const Index length = m.a.cols();
  const Index whole = length - length % lanes;
  const T* a = m.a.row(row).data();
  const T* b = m.b.row(column).data();
  const Index a_stride = m.a.outerStride();
  const Index b_stride = m.b.outerStride();

  decltype(hn::Zero(tag)) totals[kRows * kColumns];  // NOLINT(modernize-avoid-c-arrays)
#pragma GCC unroll 12
  for (auto& total : totals) total = hn::Zero(tag);
  for (Index k = 0; k < whole; k += lanes) {
#pragma GCC unroll 12
    for (int t = 0; t < kRows * kColumns; ++t) {
      totals[t] = hn::MulAdd(hn::LoadU(tag, a + t / kColumns * a_stride + k),
                             hn::LoadU(tag, b + t % kColumns * b_stride + k), totals[t]);
    }
  }
#pragma GCC unroll 12
  for (int t = 0; t < kRows * kColumns; ++t) {
    T total = hn::GetLane(hn::SumOfLanes(tag, totals[t]));
    for (Index k = whole; k < length; ++k) {
      total += a[t / kColumns * a_stride + k] * b[t % kColumns * b_stride + k];
    }
    m.sums(row + t / kColumns, column + t % kColumns) += total;
  }
}

template <int kRows, class T>
void add_strip(const Operands<T>& m, Index row, Index column, Index end) {
  constexpr int kColumns = kRows == 1 ? 4 : 3;
  for (; column + kColumns <= end; column += kColumns) add_tile<kRows, kColumns>(m, row, column);
  for (; column < end; ++column) add_tile<kRows, 1>(m, row, column);
}

template <class T>
void add_all(const Operands<T>& m) {
  constexpr Index kPanel = 48;  // rows of b, which stay in cache while all of a goes by
  const bool symmetric = m.a.data() == m.b.data() && m.a.rows() == m.b.rows();
  for (Index column = 0; column < m.b.rows(); column += kPanel) {
    allow_cancel();
    const Index end = std::min(column + kPanel, m.b.rows());
    Index row = symmetric ? column : 0;
    for (; row + 3 <= m.a.rows(); row += 3) add_strip<3>(m, row, column, end);
    for (; row < m.a.rows(); ++row) add_strip<1>(m, row, column, end);
  }
}

}  // namespace

void add_floats(const RowsRef<float>& a, const RowsRef<float>& b,
                Eigen::Ref<RowMatrix<float>>& sums) {
  add_all<float>({a, b, sums});
}

void add_doubles(const RowsRef<double>& a, const RowsRef<double>& b,
                 Eigen::Ref<RowMatrix<double>>& sums) {
  add_all<double>({a, b, sums});
}

}  // namespace fg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fg {

HWY_EXPORT(add_floats);
HWY_EXPORT(add_doubles);

// NOLINTBEGIN(performance-unnecessary-value-param): a Ref is a view, and these write through it
void add_dot_products(const RowsRef<float>& a, const RowsRef<float>& b,
                      Eigen::Ref<RowMatrix<float>> sums) {
  HWY_DYNAMIC_DISPATCH(add_floats)(a, b, sums);
}

void add_dot_products(const RowsRef<double>& a, const RowsRef<double>& b,
                      Eigen::Ref<RowMatrix<double>> sums) {
  HWY_DYNAMIC_DISPATCH(add_doubles)(a, b, sums);
}
// NOLINTEND(performance-unnecessary-value-param)

}  // namespace fg
#endif
