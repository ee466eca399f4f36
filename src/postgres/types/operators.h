#pragma once

// The distance operators of each type, which face_within shares.

#include "postgres/support/function.h"
#include "postgres/types/prefetch.h"
#include "postgres/types/probe_cache.h"
#include "postgres/types/stored.h"
#include "search/operator.h"

namespace fg::pg {

template <Measure kMeasure>
double gaussian_operator(Call /*self*/, const Gaussian& a, const Gaussian& b) {
  return distance(kMeasure, a, b);
}

struct TangentProbe {
  Face face;
  Vector tangent;

  explicit TangentProbe(const Face& probe) : face(probe), tangent(to_vector(probe)) {}
  bool is(const Face& other) const { return face == other; }
};

struct FaceProbes {
  ProbeCache<PreparedFace> prepared;
  ProbeCache<TangentProbe> tangent;
};

inline double fuzzy_face_operator(Call self, const Face& a, const Face& b) {
  require_same_recipe(a.recipe(), b.recipe());
  const auto [row, probe] = self.state<FaceProbes>().tangent.split(a, b);
  prefetch_coming_rows(row.bytes());
  return distance(VectorMeasure::fuzzy, to_vector(row), probe.tangent);
}

template <Measure kMeasure>
double face_operator(Call self, const Face& a, const Face& b) {
  const auto [row, probe] = self.state<FaceProbes>().prepared.split(a, b);
  prefetch_coming_rows(row.bytes());
  return distance(kMeasure, row, probe);
}

template <VectorMeasure kMeasure>
double vector_operator(Call /*self*/, const VectorView& a, const VectorView& b) {
  prefetch_coming_rows(a.bytes());
  return distance(kMeasure, a, b);
}

inline Error no_such_operator(Operator op) {
  return {Fault::argument, "this type has no operator numbered {}", static_cast<int>(op)};
}

// The operator, if a radius search of this type has it.
template <class Value>
Operator served(Operator op) {
  const auto operators = operators_of(std::is_same_v<Value, Face>);
  if (std::is_same_v<Value, Gaussian> ? op == Operator::usual
                                      : std::ranges::contains(operators, op))
    return op;
  throw no_such_operator(op);
}

inline double distance_by(Call self, Operator /*op*/, const Gaussian& a, const Gaussian& b) {
  return gaussian_operator<Measure::g>(self, a, b);
}

inline double distance_by(Call self, Operator op, const Face& a, const Face& b) {
  switch (op) {
    case Operator::h: return face_operator<Measure::h>(self, a, b);
    case Operator::wasserstein: return face_operator<Measure::wasserstein>(self, a, b);
    case Operator::diagonal: return face_operator<Measure::diagonal>(self, a, b);
    case Operator::fuzzy: return fuzzy_face_operator(self, a, b);
    default: return face_operator<Measure::g>(self, a, b);
  }
}

inline double distance_by(Call self, Operator op, const VectorView& a, const VectorView& b) {
  switch (op) {
    case Operator::fuzzy: return vector_operator<VectorMeasure::fuzzy>(self, a, b);
    case Operator::cosine: return vector_operator<VectorMeasure::cosine>(self, a, b);
    case Operator::cityblock: return vector_operator<VectorMeasure::cityblock>(self, a, b);
    case Operator::inner_product:
      return vector_operator<VectorMeasure::negative_inner_product>(self, a, b);
    default: return vector_operator<VectorMeasure::euclidean>(self, a, b);
  }
}

inline bool are_comparable(const Gaussian& /*a*/, const Gaussian& /*b*/) { return true; }
inline bool are_comparable(const Face& a, const Face& b) { return a.recipe() == b.recipe(); }

}  // namespace fg::pg
