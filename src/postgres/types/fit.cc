// The aggregates pca_fit and lda_fit.

#include "subspace/fit.h"

#include "postgres/support/function.h"
#include "postgres/types/labels.h"
#include "postgres/types/stored.h"
#include "subspace/model_format.h"

namespace fg::pg {
namespace {

// Empty until a group's first row.
using State = std::optional<Fit*>;

Fit* add(Call self, State state, Model::Kind kind, const FitOptions& options, const VectorView& row,
         std::string_view label) {
  Fit* fit =
      state ? *state : self.new_aggregate_state<Fit>(kind, options, row, maintenance_memory());
  if (options != fit->options()) {
    throw Error(Fault::argument, "components and shrinkage must be the same in every row");
  }
  fit->add(row, label);
  return fit;
}

State add_to_pca(Call self, State state, std::optional<VectorView> row) {
  if (!row) return state;
  return add(self, state, Model::Kind::pca, {self.optional_argument<int32>(2), {}}, *row, "");
}

State add_to_lda(Call self, State state, std::optional<VectorView> row,
                 std::optional<std::string_view> label) {
  if (!row || !label) return state;
  return add(self, state, Model::Kind::lda,
             {self.optional_argument<int32>(3), self.optional_argument<double>(4)}, *row,
             label_to_model(*label));
}

Datum finish(Fit* fit) {
  const std::vector<uint8_t> bytes = serialise(fit->finish());
  // Its text is twice as long, and has to fit in a dump.
  constexpr size_t kLargestModel = 500 << 20;
  if (bytes.size() > kLargestModel) {
    throw Error(Fault::limit, "the model would take {} MB, and the limit is {} MB",
                bytes.size() >> 20, kLargestModel >> 20)
        .with_hint("Keep fewer components.");
  }
  return to_datum(std::span(bytes));
}

}  // namespace
}  // namespace fg::pg

FG_FUNCTION(pca_fit_add, add_to_pca);
FG_FUNCTION(lda_fit_add, add_to_lda);
FG_FUNCTION(facemodel_fit_result, finish);
