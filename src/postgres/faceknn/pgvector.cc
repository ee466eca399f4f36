// What the extension face_gaussian_pgvector needs: pgvector's types, as faceknn and the casts read
// them. Distances are always pgvector's own, so that the order is that of its sequential scan.

#include <Eigen/Core>
#include <map>

#include "postgres/faceknn/method.h"
#include "postgres/types/search.h"

extern "C" {
#include <commands/defrem.h>
#include <utils/lsyscache.h>
}

namespace fg::pg {

// A vector of floats, or a halfvec of Eigen::half. The numbers follow.
template <class Number>
struct Pgvector {
  static constexpr size_t kMaxDimensions = 16000;

  int32 header;
  int16 dimensions;
  int16 unused;

  Vector floats() const {
    Vector vector{"", std::vector<float>(dimensions)};
    Eigen::ArrayXf::Map(vector.numbers.data(), dimensions) =
        Eigen::ArrayX<Number>::Map(reinterpret_cast<const Number*>(this + 1), dimensions)
            .template cast<float>();
    return vector;
  }
};

template <class Number>
struct Sql<Pgvector<Number>> {
  static const Pgvector<Number>& from(Datum datum) {
    return *reinterpret_cast<const Pgvector<Number>*>(detoasted(datum));
  }
};

template <class Number>
bool are_comparable(const Pgvector<Number>& a, const Pgvector<Number>& b) {
  return a.dimensions == b.dimensions;
}

namespace {

// Of the type of the running function's first argument.
Oid function_for(Call self, Operator op) {
  Oid* types = nullptr;
  int count = 0;
  call(get_func_signature, self.info->flinfo->fn_oid, &types, &count);
  const Oid family = call(get_opclass_family, call(GetDefaultOpClass, types[0],
                                                   call(get_index_am_oid, "faceknn", false)));
  const Oid member = call(get_opfamily_member, family, types[0], types[0], static_cast<int16>(op));
  if (member == InvalidOid) throw no_such_operator(op);
  return call(get_opcode, member);
}

}  // namespace

template <class Number>
double distance_by(Call self, Operator op, const Pgvector<Number>& a, const Pgvector<Number>& b) {
  FmgrInfo& function = self.state<std::map<Operator, FmgrInfo>>()[op];
  if (function.fn_oid == InvalidOid)
    call(fmgr_info_cxt, function_for(self, op), &function, self.info->flinfo->fn_mcxt);
  return DatumGetFloat8(
      call(FunctionCall2Coll, &function, InvalidOid, PointerGetDatum(&a), PointerGetDatum(&b)));
}

namespace {

template <class Value>
Vector to_facevector(const Value& value) {
  return value.floats();
}

Datum from_facevector(const VectorView& vector) {
  using Value = Pgvector<float>;
  if (vector.size() > Value::kMaxDimensions)
    throw Error(Fault::limit, "a vector cannot have more than {} dimensions",
                Value::kMaxDimensions);
  auto* value = allocate_varlena<Value>(sizeof(Value) + vector.bytes().size());
  value->dimensions = static_cast<int16>(vector.size());
  std::ranges::copy(vector.numbers, reinterpret_cast<float*>(value + 1));
  return PointerGetDatum(value);
}

template <class Value>
const faceknn::IndexedType* indexed_type() {
  static constexpr faceknn::IndexedType kType{
      [](Datum value) { return key_of(Sql<Value>::from(value).floats()); },
      [](Operator op, Datum probe) {
        return Query(served<Value>(op), Sql<Value>::from(probe).floats());
      },
      [](Datum a, Datum b) { return are_comparable(Sql<Value>::from(a), Sql<Value>::from(b)); },
      nullptr};
  return &kType;
}

using Floats = Pgvector<float>;
using Halves = Pgvector<Eigen::half>;

}  // namespace
}  // namespace fg::pg

FG_FUNCTION(vector_faceknn_type, indexed_type<Floats>);
FG_FUNCTION(halfvec_faceknn_type, indexed_type<Halves>);
FG_FUNCTION(vector_within, within<Floats>);
FG_FUNCTION(halfvec_within, within<Halves>);
FG_FUNCTION(vector_in_ball, in_ball<Floats>);
FG_FUNCTION(halfvec_in_ball, in_ball<Halves>);
FG_FUNCTION(facevector_from_vector, to_facevector<Floats>);
FG_FUNCTION(facevector_from_halfvec, to_facevector<Halves>);
FG_FUNCTION(facevector_to_vector, from_facevector);
