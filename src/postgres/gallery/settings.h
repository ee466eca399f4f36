#pragma once

// A gallery's settings are the comment on its trigger. So they are renamed, dumped and dropped with
// it, only its owner can write them, and writing them waits for no enrolment.

#include <functional>
#include <optional>
#include <string>

#include "gaussian/face.h"
#include "postgres/support/function.h"
#include "recognition/decision.h"
#include "search/operator.h"

namespace fg::pg {

struct Settings {
  std::string method;
  std::string prefix;        // of its vectors
  bool is_external = false;  // they are computed elsewhere, and compared by angle

  std::optional<double> identify_threshold;
  std::optional<double> verify_threshold;
  double false_accept = 0.01;
  double identify_calibration = 1;
  double verify_calibration = 1;

  int32 tries_per_minute = 5;
  double min_quality = 0.3;
  double min_liveness = 0;

  bool has_recipe() const { return !is_external && std::ranges::contains(kRecipeNames, method); }
  Operator distance() const { return is_external ? Operator::cosine : Operator::usual; }
  Policy identification() const { return {identify_threshold, false_accept, identify_calibration}; }
  Policy verification() const { return {verify_threshold, false_accept / 10, verify_calibration}; }
};

void require_within(const char* name, std::optional<double> value, double least, double most);
void require_owner(Oid gallery);

// What a gallery's trigger is told: the method, the prefix, and "photos" or "external".
Settings settings_in_arguments(std::span<char*> arguments);

// Nothing if the table is no gallery. Throws unless the caller may read it.
std::optional<Settings> find_settings(Call self, Oid table);
Settings settings_of(Call self, Oid gallery);

// For the owner. It starts from the latest settings, whatever the transaction's snapshot, and
// others who change them then wait for its end. `may_restart` allows for a gallery that has none.
Settings change_settings(Call self, Oid gallery, bool may_restart,
                         const std::function<void(Settings&)>& change);

}  // namespace fg::pg
