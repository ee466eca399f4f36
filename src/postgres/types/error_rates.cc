// The aggregate face_error_rates.

#include "subspace/error_rates.h"

#include "postgres/support/rows.h"

namespace fg::pg {
namespace {

std::optional<Trials*> add(Call self, std::optional<Trials*> state, std::optional<double> distance,
                           std::optional<bool> same_person) {
  if (!distance || !same_person) return state;
  Trials* trials = state ? *state : self.new_aggregate_state<Trials>(maintenance_memory());
  trials->add(*distance, *same_person);
  return trials;
}

Datum finish(Call self, Trials* trials) {
  const ErrorRates rates = trials->error_rates();
  const auto& [first, second, third] = rates.verification;
  return row(self, rates.equal, rates.least_half_total, first.rate, first.threshold, second.rate,
             second.threshold, third.rate, third.threshold);
}

}  // namespace
}  // namespace fg::pg

FG_FUNCTION(face_error_rates_add, add);
FG_FUNCTION(face_error_rates_result, finish);
