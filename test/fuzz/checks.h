#pragma once

// What must hold for any value that a parser accepts. Only an Error may refuse one.

#include <cmath>
#include <cstdlib>

#include "gaussian/face_distance.h"
#include "gaussian/forms.h"
#include "search/query.h"
#include "subspace/vector.h"
#include "subspace/vector_distance.h"

namespace fg {

inline void require(bool holds) {
  if (!holds) std::abort();
}

template <class Parse, class Check>
void if_accepted(Parse parse, Check check) {
  std::optional<decltype(parse())> value;
  try {
    value = parse();
  } catch (const Error&) {
    return;
  }
  check(*value);
}

template <class Value, class Parse, class Read>
void check_round_trips(const Value& value, Parse parse, Read read) {
  require(compare(parse(to_text(value)), value) == 0);
  const std::vector<uint8_t> bytes = to_wire(value);
  WireBytes rest = bytes;
  require(compare(read(rest), value) == 0 && rest.empty());
}

inline void check_gaussian(const Gaussian& gaussian) {
  check_round_trips(gaussian, parse_gaussian, read_gaussian);
  require(distance(Measure::g, gaussian, {{}, {1, 0, 0, 1, 0, 1}}) >= 0);
}

inline void check_face(const Face& face) {
  check_round_trips(face, parse_face, read_face);
  Landmarks plain;
  plain.fill({{100, 100, 100}, {9, 0, 0, 9, 0, 9}});
  const Face probe(face.recipe(), plain);
  require(Query(Operator::usual, probe).bound(key_of(face)) <=
          distance(Measure::g, face, PreparedFace(probe)));
}

inline void check_vector(const Vector& vector) {
  check_round_trips(vector, parse_vector, read_vector);
  const Vector probe{vector.model, std::vector<float>(vector.numbers.size(), 1)};
  require(Query(Operator::usual, probe).bound(key_of(vector)) <=
          distance(VectorMeasure::euclidean, vector, probe));
}

}  // namespace fg
