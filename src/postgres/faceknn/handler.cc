// The access method faceknn, as PostgreSQL sees it.

#include "postgres/faceknn/method.h"
#include "postgres/types/operators.h"
#include "postgres/types/search.h"

extern "C" {
#include <commands/vacuum.h>
#include <utils/lsyscache.h>
}

namespace fg::pg::faceknn {

const IndexedType& IndexedType::of(Relation index) {
  FmgrInfo* support = call(index_getprocinfo, index, 1, kSupportNumber);
  return *Sql<const IndexedType*>::from(call(FunctionCall1Coll, support, InvalidOid, 0));
}

namespace {

template <class Value>
const IndexedType* indexed_type() {
  static constexpr IndexedType kType{
      [](Datum value) { return key_of(Sql<Value>::from(value)); },
      [](Operator op, Datum probe) { return Query(served<Value>(op), Sql<Value>::from(probe)); },
      [](Datum a, Datum b) { return are_comparable(Sql<Value>::from(a), Sql<Value>::from(b)); },
      unseal<Value>};
  return &kType;
}

bytea* refuse_options(Datum options, bool validate) {
  if (validate && options != 0) {
    throw Error(Fault::argument, "a faceknn index takes no options")
        .with_hint("It sizes itself. To trade recall for speed, SET face_gaussian.recall.");
  }
  return nullptr;
}

bool has_property(Oid /*index*/, int column, IndexAMProperty property, const char* /*name*/,
                  bool* has, bool* /*is_null*/) {
  *has = true;
  return property == AMPROP_DISTANCE_ORDERABLE && column > 0;
}

bool is_valid_class(Oid operator_class) {
  const Oid family = call(get_opclass_family, operator_class);
  const Oid type = call(get_opclass_input_type, operator_class);
  return call(get_opfamily_proc, family, type, type, IndexedType::kSupportNumber) != InvalidOid &&
         call(get_opfamily_member, family, type, type, static_cast<int16>(Operator::usual)) !=
             InvalidOid;
}

IndexAmRoutine* routine() {
  auto* method = allocate<IndexAmRoutine>();
  method->type = T_IndexAmRoutine;
  method->amstrategies = kSymbols.size();
  method->amsupport = IndexedType::kSupportNumber;
  method->amcanorderbyop = true;
  method->amoptionalkey = true;
  method->amparallelvacuumoptions = VACUUM_OPTION_PARALLEL_BULKDEL;

  method->ambuild = entry<build>;
  method->ambuildempty = entry<build_empty>;
  method->ambuildphasename = build_phase_name;
  method->aminsert = entry<insert>;
  method->ambulkdelete = entry<bulk_delete>;
  method->amvacuumcleanup = entry<clean_up>;
  method->amcostestimate = estimate_cost;
  method->amoptions = entry<refuse_options>;
  method->amproperty = has_property;
  method->amvalidate = entry<is_valid_class>;
  method->ambeginscan = entry<begin_scan>;
  method->amrescan = entry<restart_scan>;
  method->amgettuple = entry<next_row>;
  method->amgetbitmap = entry<fill_bitmap>;
  method->amendscan = entry<end_scan>;
  return method;
}

}  // namespace
}  // namespace fg::pg::faceknn

FG_FUNCTION(faceknn_handler, faceknn::routine);
FG_FUNCTION(facefeature_faceknn_type, faceknn::indexed_type<Face>);
FG_FUNCTION(facevector_faceknn_type, faceknn::indexed_type<VectorView>);
