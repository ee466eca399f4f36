#pragma once

// What the two kinds of index share.

#include <optional>
#include <string>

#include "base/scoped_value.h"
#include "postgres/types.h"
#include "search/operator.h"

extern "C" {
#include <nodes/pathnodes.h>
}

namespace fg::pg {

// The strategy of `value <@ ball`, which face_within becomes. The others are Operator's.
inline constexpr uint16 kWithinStrategy = 8;

// face_gaussian.recall
extern double recall_setting;
void set_up_search();

// While it lives, that is 1.
class ExactSearch {
  ScopedValue<double> recall_{recall_setting, 1};
};

// As in SQL, every number is at most NaN.
inline bool is_within(double distance, double radius) { return !(distance > radius); }

// The fields of a (centre, radius, operator) row. It holds nothing if any is NULL.
struct Ball {
  Datum centre;
  double radius;
  Operator op;

  bool reaches(double distance) const { return is_within(distance, radius); }
};
std::optional<Ball> ball_of(Datum row);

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
