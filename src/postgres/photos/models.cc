// Which models there are.

#include "postgres/photos/worker.h"
#include "postgres/support/rows.h"

namespace fg::pg {
namespace {

struct Listing {
  std::optional<int32> dimensions;
  std::optional<std::string> licence;
  bool is_installed = false;
};

// A wrong model must not hide the others.
Listing listing_of(const std::string& model) try {
  const ModelInfo info = installation().info(model);
  Listing listing{info.dimensions, info.licence, installation().is_installed(model)};
  if (listing.is_installed && !listing.dimensions) {
    listing.dimensions = static_cast<int32>(ask(model, job::Origin(), {}).numbers.size());
  }
  return listing;
} catch (const Error& error) {
  if (error.fault() != Fault::missing_model) throw;
  warn(error);
  return {};
}

Rows models(Call self) {
  Rows rows(self);
  const std::string preferred = installation().default_model();
  for (const std::string& name : installation().model_names()) {
    const auto [dimensions, licence, is_installed] = listing_of(name);
    rows.add(name, dimensions, licence, is_installed, name == preferred);
  }
  return rows;
}

}  // namespace
}  // namespace fg::pg

FG_FUNCTION(face_models, models);
