// The recall setting, and face_within with its way into an index.

#include "postgres/types/search.h"

#include "base/names.h"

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
  std::array<Datum, 3> values{};
  for (size_t i = 0; i < values.size(); ++i) {
    bool is_null = false;
    values[i] = call(GetAttributeByNum, fields, i + 1, &is_null);
    if (is_null) return std::nullopt;
  }
  return Ball{values[0], DatumGetFloat8(values[1]),
              static_cast<Operator>(DatumGetInt16(values[2]))};
}

namespace {

// None if the family has no such strategy.
Oid within_operator(Oid family) {
  Oid found = InvalidOid;
  CatCList* members = SearchSysCacheList1(AMOPSTRATEGY, ObjectIdGetDatum(family));
  for (int i = 0; i < members->n_members; ++i) {
    const auto* member = reinterpret_cast<Form_pg_amop>(GETSTRUCT(&members->members[i]->tuple));
    if (static_cast<Operator>(member->amopstrategy) == Operator::within) {
      found = member->amopopr;
    }
  }
  ReleaseSysCacheList(members);
  return found;
}

// face_within stays as a filter.
List* index_condition(SupportRequestIndexCondition* request) {
  if (!IsA(request->node, FuncExpr) || request->indexarg > 1) return NIL;
  List* arguments = reinterpret_cast<FuncExpr*>(request->node)->args;
  const Oid within = within_operator(request->opfamily);
  if (list_length(arguments) != 3 || within == InvalidOid ||
      get_func_support(get_opcode(within)) != get_func_support(request->funcid)) {
    return NIL;
  }
  const auto argument = [&](int i) { return static_cast<Node*>(list_nth(arguments, i)); };
  Expr* condition = ball_condition(
      request->root, request->index, request->opfamily,
      {argument(request->indexarg), argument(1 - request->indexarg), argument(2), Operator::usual});
  return condition == nullptr ? NIL : list_make1(condition);
}

int32 strategy_of(std::string_view symbol) {
  return named<int32>("operator", kSymbols, symbol) + 1;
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

Expr* ball_condition(PlannerInfo* root, IndexOptInfo* index, Oid family, const BallClause& clause) {
  RowExpr* ball = makeNode(RowExpr);
  ball->args = list_make3(clause.centre, clause.radius,
                          makeConst(INT2OID, -1, InvalidOid, sizeof(int16),
                                    static_cast<Datum>(clause.op), false, true));
  if (!is_pseudo_constant_for_index(root, reinterpret_cast<Node*>(ball->args), index))
    return nullptr;
  const Oid within = within_operator(family);
  Oid column_type = InvalidOid;
  op_input_types(within, &column_type, &ball->row_typeid);
  ball->row_format = COERCE_EXPLICIT_CAST;
  ball->location = -1;
  // Or else the row would be made again for each that is checked.
  const bool is_constant = IsA(clause.centre, Const) && IsA(clause.radius, Const);
  Expr* operand =
      is_constant ? evaluate_expr(&ball->xpr, ball->row_typeid, -1, InvalidOid) : &ball->xpr;
  return make_opclause(within, BOOLOID, false, reinterpret_cast<Expr*>(clause.column), operand,
                       InvalidOid, InvalidOid);
}

}  // namespace fg::pg

FG_FUNCTION(gaussian3_within, within<Gaussian>);
FG_FUNCTION(facefeature_within, within<Face>);
FG_FUNCTION(facevector_within, within<VectorView>);
FG_FUNCTION(gaussian3_in_ball, in_ball<Gaussian>);
FG_FUNCTION(facefeature_in_ball, in_ball<Face>);
FG_FUNCTION(facevector_in_ball, in_ball<VectorView>);
FG_FUNCTION(face_within_support, support);
FG_FUNCTION(face_gaussian_strategy, strategy_of);
