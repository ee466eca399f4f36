#include "search/panel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "search/panel.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "gaussian/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fg::HWY_NAMESPACE {
namespace {

// Several points at once, so that each number loaded is used several times.
template <size_t kPoints>
HWY_INLINE void score_some(const Panel& panel, const Points& points, const uint32_t* rows,
                           Panel::Scores* scores) {
  const hn::RebindToUnsigned<FloatTag> ints;
  for (uint32_t first = 0; first < Panel::kCentres; first += Lanes::kCount) {
    std::array<Lanes, kPoints> sums;
    std::array<const float*, kPoints> numbers{};
#pragma GCC unroll 3
    for (size_t i = 0; i < kPoints; ++i) {
      sums[i] = load_lanes(&panel.half_squares[first]);
      numbers[i] = points.row(rows[i]).data();
    }
    for (size_t k = 0, width = panel.columns.size(); k < width; ++k) {
#pragma GCC unroll 3
      for (size_t i = 0; i < kPoints; ++i)
        sums[i] = sums[i] - load_lanes(&panel.columns[k][first]) * numbers[i][k];
    }
#pragma GCC unroll 3
    for (size_t i = 0; i < kPoints; ++i) {
#pragma GCC unroll 4
      for (uint32_t part = 0; part < Lanes::kVectors; ++part) {
        const auto high =
            hn::AndNot(hn::Set(ints, Panel::kNames - 1), hn::BitCast(ints, sums[i].part[part]));
        const uint32_t centre = first + part * kFloats;
        hn::StoreU(hn::BitCast(FloatTag{}, high | hn::Iota(ints, panel.first_name + centre)),
                   FloatTag{}, scores[i].data() + centre);
      }
    }
  }
}

}  // namespace

HWY_FLATTEN void score_points(const Panel& panel, const Points& points,
                              std::span<const uint32_t> rows, Panel::Scores* scores) {
  size_t i = 0;
  for (; i + 3 <= rows.size(); i += 3) score_some<3>(panel, points, &rows[i], scores + i);
  for (; i < rows.size(); ++i) score_some<1>(panel, points, &rows[i], scores + i);
}

}  // namespace fg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fg {

HWY_EXPORT(score_points);

std::vector<Panel> Panel::split(const Points& centres) {
  std::vector<Panel> panels;
  for (Eigen::Index row = 0; row < centres.rows(); ++row) {
    if (row % kCentres == 0) {
      panels.push_back(
          {{}, std::vector<Numbers>(centres.cols()), static_cast<uint32_t>(row % kNames)});
      panels.back().half_squares.fill(std::numeric_limits<float>::max());
    }
    Panel& panel = panels.back();
    panel.half_squares[row % kCentres] = centres.row(row).squaredNorm() / 2;
    for (Eigen::Index k = 0; k < centres.cols(); ++k)
      panel.columns[k][row % kCentres] = centres(row, k);
  }
  return panels;
}

std::vector<Panel::Scores> Panel::scores(const Points& points,
                                         std::span<const uint32_t> rows) const {
  std::vector<Scores> scores(rows.size());
  HWY_DYNAMIC_DISPATCH(score_points)(*this, points, rows, scores.data());
  return scores;
}

}  // namespace fg
#endif
