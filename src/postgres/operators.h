#pragma once

// The distance operators of each type, which face_within shares.

#include "postgres/function.h"
#include "postgres/prefetch.h"
#include "postgres/probe_cache.h"
#include "postgres/types.h"

namespace fg::pg {

template <Measure kMeasure>
double gaussian_operator(Call /*self*/, const Gaussian& a, const Gaussian& b) {
  return distance(kMeasure, a, b);
}

template <Measure kMeasure>
double face_operator(Call self, const Face& a, const Face& b) {
  const auto [row, probe] = self.state<ProbeCache<PreparedFace>>().split(a, b);
  prefetch_coming_rows(row.bytes());
  return distance(kMeasure, row, probe);
}

template <VectorMeasure kMeasure>
double vector_operator(Call /*self*/, const VectorView& a, const VectorView& b) {
  prefetch_coming_rows(a.bytes());
  return distance(kMeasure, a, b);
}

// `<->`
template <class Value>
inline constexpr auto kUsualOperator = gaussian_operator<Measure::g>;
template <>
inline constexpr auto kUsualOperator<Face> = face_operator<Measure::g>;
template <>
inline constexpr auto kUsualOperator<VectorView> = vector_operator<VectorMeasure::euclidean>;

}  // namespace fg::pg
