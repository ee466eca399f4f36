// The recall setting, and face_within with its way into an index.

#include "postgres/search.h"

#include "postgres/operators.h"

extern "C" {
#include <access/htup_details.h>
#include <executor/executor.h>
#include <nodes/makefuncs.h>
#include <nodes/supportnodes.h>
#include <optimizer/optimizer.h>
#include <utils/guc.h>
#include <utils/lsyscache.h>
#include <utils/syscache.h>
// After the catalogues' macros.
#include <catalog/pg_amop.h>
#include <utils/catcache.h>
}

namespace fg::pg {

double recall_setting = 1;

void set_up_search() {
  call(DefineCustomRealVariable, "face_gaussian.recall",
       "The share of the true nearest rows that an index must put first.",
       "At 1, an index gives the order of a sequential scan. Less is faster.", &recall_setting, 1.0,
       0.0, 1.0, PGC_USERSET, GUC_EXPLAIN, nullptr, nullptr, nullptr);
}

std::optional<Ball> ball_of(Datum row) {
  auto* fields = reinterpret_cast<HeapTupleHeader>(detoasted(row));
  bool no_centre = false;
  bool no_radius = false;
  const Datum centre = call(GetAttributeByNum, fields, 1, &no_centre);
  const Datum radius = call(GetAttributeByNum, fields, 2, &no_radius);
  if (no_centre || no_radius) return std::nullopt;
  return Ball{centre, DatumGetFloat8(radius)};
}

namespace {

template <class Value>
bool within(Call self, const Value& a, const Value& b, double radius) {
  return is_within(kUsualOperator<Value>(self, a, b), radius);
}

template <class Value>
std::optional<bool> in_ball(Call self, const Value& value, Datum row) {
  const std::optional<Ball> ball = ball_of(row);
  if (!ball) return std::nullopt;
  return within(self, value, Sql<Value>::from(ball->centre), ball->radius);
}

// The family's <@, or none if it is not one of ours.
Oid within_operator(Oid family, Oid function) {
  Oid found = InvalidOid;
  CatCList* members = SearchSysCacheList1(AMOPSTRATEGY, ObjectIdGetDatum(family));
  for (int i = 0; i < members->n_members; ++i) {
    const auto* member = reinterpret_cast<Form_pg_amop>(GETSTRUCT(&members->members[i]->tuple));
    if (member->amopstrategy == kWithinStrategy &&
        get_func_support(get_opcode(member->amopopr)) == get_func_support(function)) {
      found = member->amopopr;
    }
  }
  ReleaseSysCacheList(members);
  return found;
}

// face_within(column, probe, radius) becomes column <@ ROW(probe, radius).
List* index_condition(SupportRequestIndexCondition* request) {
  if (!IsA(request->node, FuncExpr) || request->indexarg > 1) return NIL;
  List* arguments = reinterpret_cast<FuncExpr*>(request->node)->args;
  if (list_length(arguments) != 3) return NIL;
  RowExpr* ball = makeNode(RowExpr);
  ball->args = list_make2(list_nth(arguments, 1 - request->indexarg), lthird(arguments));
  const Oid within = within_operator(request->opfamily, request->funcid);
  if (within == InvalidOid ||
      !is_pseudo_constant_for_index(request->root, reinterpret_cast<Node*>(ball->args),
                                    request->index)) {
    return NIL;
  }
  Oid column_type = InvalidOid;
  op_input_types(within, &column_type, &ball->row_typeid);
  ball->row_format = COERCE_EXPLICIT_CAST;
  ball->location = -1;
  request->lossy = false;
  return list_make1(make_opclause(within, BOOLOID, false,
                                  static_cast<Expr*>(list_nth(arguments, request->indexarg)),
                                  reinterpret_cast<Expr*>(ball), InvalidOid, InvalidOid));
}

void* support(Node* request) {
  if (IsA(request, SupportRequestSelectivity)) {
    // What PostgreSQL assumes of any containment, and so of <@.
    reinterpret_cast<SupportRequestSelectivity*>(request)->selectivity = 0.001;
    return request;
  }
  if (!IsA(request, SupportRequestIndexCondition)) return nullptr;
  return call(index_condition, reinterpret_cast<SupportRequestIndexCondition*>(request));
}

}  // namespace
}  // namespace fg::pg

FG_FUNCTION(gaussian3_within, within<Gaussian>);
FG_FUNCTION(facefeature_within, within<Face>);
FG_FUNCTION(facevector_within, within<VectorView>);
FG_FUNCTION(gaussian3_in_ball, in_ball<Gaussian>);
FG_FUNCTION(facefeature_in_ball, in_ball<Face>);
FG_FUNCTION(facevector_in_ball, in_ball<VectorView>);
FG_FUNCTION(face_within_support, support);
