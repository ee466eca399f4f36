#pragma once

// What the two kinds of index share.

#include <optional>
#include <string>

#include "base/scoped_value.h"
#include "postgres/types/operators.h"

extern "C" {
#include <nodes/pathnodes.h>
}

namespace fg::pg {

// face_gaussian.recall
extern double recall_setting;
void set_up_search();

// While it lives, that is 1.
class ExactSearch {
  ScopedValue<double> recall_{recall_setting, 1};
};

// As in SQL, NaN is above every number.
inline bool is_within(double distance, double radius) {
  return distance <= radius || std::isnan(radius);
}

// The fields of a (centre, radius, operator) row. It holds nothing if any is NULL.
struct Ball {
  Datum centre;
  double radius;
  Operator op;

  bool includes(double distance) const { return is_within(distance, radius); }
};
std::optional<Ball> ball_of(Datum row);

template <class Value>
bool within(Call self, const Value& a, const Value& b, double radius) {
  return is_within(distance_by(self, Operator::usual, a, b), radius);
}

// A value of another kind is let through, so that only a row which the whole WHERE keeps is an
// error.
template <class Value>
std::optional<bool> in_ball(Call self, const Value& value, Datum row) {
  const std::optional<Ball> ball = ball_of(row);
  if (!ball) return std::nullopt;
  const Value& centre = Sql<Value>::from(ball->centre);
  return !are_comparable(value, centre) ||
         ball->includes(distance_by(self, served<Value>(ball->op), value, centre));
}

// The same as expressions, with the column that is compared.
struct BallClause {
  Node* column;
  Node* centre;
  Node* radius;
  Operator op;
};

// `column <@ ROW(centre, radius, operator)` in one of our families, or null if the ball depends on
// the row. It calls PostgreSQL with no guard.
Expr* ball_condition(PlannerInfo* root, IndexOptInfo* index, Oid family, const BallClause& clause);

}  // namespace fg::pg
