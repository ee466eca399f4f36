// Sums, differences, means and norms of facevectors. A result keeps their prefix.

#include <Eigen/Core>

#include "postgres/support/function.h"
#include "postgres/types/stored.h"

namespace fg::pg {
namespace {

auto numbers_of(const VectorView& vector) {
  return Eigen::ArrayXf::Map(vector.numbers.data(), std::ssize(vector.numbers));
}

Datum result(std::string_view prefix, const Eigen::ArrayXf& numbers) {
  if (!numbers.allFinite()) throw Error(Fault::value, "the result is too large for a facevector");
  return to_datum(VectorView{prefix, {numbers.data(), static_cast<size_t>(numbers.size())}});
}

template <class Operation>
Datum combined(const VectorView& a, const VectorView& b) {
  require_comparable(a, b);
  return result(a.model, Operation()(numbers_of(a), numbers_of(b)));
}

double norm_of(const VectorView& vector) { return norm(vector.numbers); }

Datum normalised(const VectorView& vector) {
  return result(vector.model,
                (numbers_of(vector).cast<double>() * inverse_norm(vector.numbers)).cast<float>());
}

// An aggregate's state. It is one varlena, so that a hash of many groups can spill, and a parallel
// worker can hand it over as it is. The totals follow it, and then the first vector.
struct Sum {
  int32 header;
  int32 dimensions;
  int64 count;

  static Sum* start(Call self, const VectorView& vector) {
    const varlena* first = detoasted(to_datum(vector));
    const size_t bytes = sizeof(Sum) + vector.size() * sizeof(double) + VARSIZE(first);
    auto* sum = static_cast<Sum*>(call(MemoryContextAllocZero, self.aggregate_context(), bytes));
    SET_VARSIZE(sum, bytes);
    sum->dimensions = static_cast<int32>(vector.size());
    std::memcpy(sum->totals().data() + sum->dimensions, first, VARSIZE(first));
    return sum;
  }

  Eigen::Map<Eigen::ArrayXd> totals() { return {reinterpret_cast<double*>(this + 1), dimensions}; }
  VectorView first() {
    return Sql<VectorView>::from(PointerGetDatum(totals().data() + dimensions));
  }
};

Sum* add_to(Call self, std::optional<Sum*> state, const VectorView& like, const auto& totals,
            int64 count) {
  Sum* sum = state ? *state : Sum::start(self, like);
  require_comparable(sum->first(), like);
  sum->totals() += totals;
  sum->count += count;
  return sum;
}

std::optional<Sum*> add(Call self, std::optional<Sum*> state, std::optional<VectorView> vector) {
  return vector ? add_to(self, state, *vector, numbers_of(*vector).cast<double>(), 1) : state;
}

std::optional<Sum*> merge(Call self, std::optional<Sum*> state, std::optional<Sum*> other) {
  return other ? add_to(self, state, (*other)->first(), (*other)->totals(), (*other)->count)
               : state;
}

// The copy is aligned for doubles.
varlena* copied(varlena* sum) { return call(pg_detoast_datum_copy, sum); }

Datum total(Sum* sum) { return result(sum->first().model, sum->totals().cast<float>()); }

Datum mean(Sum* sum) {
  return result(sum->first().model,
                (sum->totals() / static_cast<double>(sum->count)).cast<float>());
}

}  // namespace
}  // namespace fg::pg

FG_FUNCTION(facevector_add, combined<std::plus<>>);
FG_FUNCTION(facevector_subtract, combined<std::minus<>>);
FG_FUNCTION(facevector_norm, norm_of);
FG_FUNCTION(facevector_normalize, normalised);
FG_FUNCTION(facevector_sum_add, add);
FG_FUNCTION(facevector_sum_merge, merge);
FG_FUNCTION(facevector_sum_copy, copied);
FG_FUNCTION(facevector_sum_total, total);
FG_FUNCTION(facevector_sum_mean, mean);
