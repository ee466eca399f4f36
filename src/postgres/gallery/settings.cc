// The JSON library must come before PostgreSQL renames snprintf.
// clang-format off
#include <nlohmann/json.hpp>
#include "postgres/gallery/settings.h"
// clang-format on

#include "postgres/gallery/catalogue.h"
#include "postgres/gallery/table.h"
#include "postgres/photos/worker.h"
#include "postgres/support/rows.h"

extern "C" {
#include <access/relation.h>
#include <access/xact.h>
#include <catalog/pg_trigger.h>
#include <commands/comment.h>
#include <commands/trigger.h>
#include <storage/lmgr.h>
#include <tcop/utility.h>
#include <utils/acl.h>
#include <utils/rel.h>
#include <utils/snapmgr.h>
}

namespace fg::pg {
namespace {

using Json = nlohmann::json;

constexpr std::string_view kMarker = "face_gaussian settings: ";
constexpr double kDefaultMinLiveness = 0.4;

// Calls visit(key, member) for each that is stored.
void for_each_setting(Settings& settings, auto visit) {
  visit("method", settings.method);
  visit("prefix", settings.prefix);
  visit("is_external", settings.is_external);
  visit("identify_threshold", settings.identify_threshold);
  visit("verify_threshold", settings.verify_threshold);
  visit("false_accept", settings.false_accept);
  visit("identify_calibration", settings.identify_calibration);
  visit("verify_calibration", settings.verify_calibration);
  visit("tries_per_minute", settings.tries_per_minute);
  visit("min_quality", settings.min_quality);
  visit("min_liveness", settings.min_liveness);
}

template <class T>
void read_value(const Json& value, T& member) {
  value.get_to(member);
}
void read_value(const Json& value, std::optional<double>& member) { member = value.get<double>(); }

template <class T>
Json value_of(const T& member) {
  return member;
}
Json value_of(const std::optional<double>& member) { return member ? Json(*member) : Json(); }

Settings overlaid(Settings settings, std::string_view text) try {
  const Json stored = Json::parse(text);
  for_each_setting(settings, [&](const char* key, auto& member) {
    if (stored.contains(key) && !stored[key].is_null()) read_value(stored[key], member);
  });
  return settings;
} catch (const Json::exception& error) {
  throw Error(Fault::value, "a gallery's settings are damaged: {}", error.what());
}

std::string comment_for(Settings settings) {
  Json stored;
  for_each_setting(settings,
                   [&](const char* key, const auto& member) { stored[key] = value_of(member); });
  return std::string(kMarker) + stored.dump();
}

struct Holder {
  Oid trigger;
  Settings settings;
  bool is_complete;  // or else it has only what the trigger's arguments tell
};

// Format 1 has its settings as the second argument, where anyone who may make triggers can write.
Holder from_arguments(const Trigger& trigger) {
  const std::span arguments(trigger.tgargs, trigger.tgnargs);
  const Settings settings = settings_in_arguments(arguments);
  const bool is_format_1 = arguments.size() == 2;
  return {trigger.tgoid, is_format_1 ? overlaid(settings, arguments[1]) : settings, is_format_1};
}

std::optional<Holder> find_holder(Call self, Oid table) {
  Relation relation = call(try_relation_open, table, AccessShareLock);
  if (relation == nullptr) return std::nullopt;
  // A copy, since reading the catalogues may rebuild the original.
  const TriggerDesc* all = call(CopyTriggerDesc, relation->trigdesc);
  call(relation_close, relation, NoLock);
  if (all == nullptr) return std::nullopt;

  const std::span triggers(all->triggers, all->numtriggers);
  for (const Trigger& trigger : triggers) {
    const char* comment = call(GetComment, trigger.tgoid, TriggerRelationId, 0);
    if (comment == nullptr || !std::string_view(comment).starts_with(kMarker)) continue;
    return Holder{trigger.tgoid, overlaid({}, comment + kMarker.size()), true};
  }
  const Oid function = own_function<0>(self, "face_gallery_trigger", {});
  for (const Trigger& trigger : triggers) {
    if (trigger.tgfoid == function && trigger.tgnargs >= 2) return from_arguments(trigger);
  }
  return std::nullopt;
}

Settings complete(const Holder& holder, Oid gallery) {
  if (holder.is_complete) return holder.settings;
  throw Error(Fault::not_ready, "gallery \"{}\" has lost its settings", call(get_rel_name, gallery))
      .with_hint(
          "They are the comment on its trigger. Restore that, or start again from the defaults "
          "with face_configure and reset_thresholds => true.");
}

Settings restarted(Settings settings) {
  if (!settings.is_external && installation().is_installed(kLiveness))
    settings.min_liveness = kDefaultMinLiveness;
  return settings;
}

Datum configure(Call self, std::optional<Oid> given, std::optional<double> identify_threshold,
                std::optional<double> verify_threshold, std::optional<int32> tries_per_minute,
                std::optional<double> min_quality, std::optional<bool> reset_thresholds,
                std::optional<double> false_accept, std::optional<double> min_liveness) {
  require_within("identify_threshold", identify_threshold, 0, 1e30);
  require_within("verify_threshold", verify_threshold, 0, 1e30);
  require_within("tries_per_minute", tries_per_minute, 1, 10000);
  require_within("min_quality", min_quality, 0, 1);
  require_within("min_liveness", min_liveness, 0, 1);
  require_within("false_accept", false_accept, kLeastFalseAccept, kMostFalseAccept);
  const bool resets = reset_thresholds.value_or(false);
  const auto change = [&](Settings& settings) {
    if (resets) {
      settings.identify_threshold = settings.verify_threshold = std::nullopt;
      settings.identify_calibration = settings.verify_calibration = 1;
    }
    if (identify_threshold) settings.identify_threshold = identify_threshold;
    if (verify_threshold) settings.verify_threshold = verify_threshold;
    settings.tries_per_minute = tries_per_minute.value_or(settings.tries_per_minute);
    settings.min_quality = min_quality.value_or(settings.min_quality);
    settings.false_accept = false_accept.value_or(settings.false_accept);
    settings.min_liveness = min_liveness.value_or(settings.min_liveness);
  };
  const Oid gallery = given.value_or(InvalidOid);
  const bool changes = resets || identify_threshold || verify_threshold || tries_per_minute ||
                       min_quality || false_accept || min_liveness;
  const Settings now =
      changes ? change_settings(self, gallery, resets, change) : settings_of(self, gallery);
  return row(self, now.method, now.identify_threshold, now.verify_threshold,
             now.identify_calibration, now.tries_per_minute, now.min_quality, now.false_accept,
             now.min_liveness);
}

Datum kind_of(Call self, Oid gallery) {
  const Settings settings = settings_of(self, gallery);
  return row(self, settings.method, settings.prefix, settings.is_external);
}

}  // namespace

void require_within(const char* name, std::optional<double> value, double least, double most) {
  if (!value || (*value >= least && *value <= most)) return;
  throw Error(Fault::argument, "{} must be between {} and {}", name, least, most);
}

void require_owner(Oid gallery) {
  if (call(has_privs_of_role, GetUserId(), owner_of(gallery))) return;
  throw Error(Fault::denied, "must be owner of gallery {}", table_text(gallery));
}

Settings settings_in_arguments(std::span<char*> arguments) {
  Settings settings;
  settings.method = arguments[0];
  settings.prefix = arguments[arguments.size() > 2 ? 1 : 0];
  settings.is_external = arguments.size() > 2 && std::string_view(arguments[2]) == "external";
  return settings;
}

std::optional<Settings> find_settings(Call self, Oid table) {
  const std::optional<Holder> holder = find_holder(self, table);
  if (!holder) return std::nullopt;
  if (call(pg_class_aclcheck, table, GetUserId(), ACL_SELECT) != ACLCHECK_OK &&
      call(pg_attribute_aclcheck, table, call(get_attnum, table, "feature"), GetUserId(),
           ACL_SELECT) != ACLCHECK_OK) {
    throw Error(Fault::denied, "permission denied for gallery {}", table_text(table));
  }
  return complete(*holder, table);
}

Settings settings_of(Call self, Oid gallery) {
  if (std::optional<Settings> settings = find_settings(self, gallery)) return *settings;
  throw not_a_gallery(gallery);
}

Settings change_settings(Call self, Oid gallery, bool may_restart,
                         const std::function<void(Settings&)>& change) {
  call(PreventCommandIfReadOnly, "face_configure");
  const std::optional<Holder> seen = find_holder(self, gallery);
  if (!seen) throw not_a_gallery(gallery);
  require_owner(gallery);
  call(LockDatabaseObject, TriggerRelationId, seen->trigger, 0, ShareUpdateExclusiveLock);
  call(InvalidateCatalogSnapshot);

  const Holder latest = find_holder(self, gallery).value();
  Settings settings =
      may_restart && !latest.is_complete ? restarted(latest.settings) : complete(latest, gallery);
  change(settings);
  call(CreateComments, latest.trigger, TriggerRelationId, 0, to_cstring(comment_for(settings)));
  call(CommandCounterIncrement);
  return settings;
}

}  // namespace fg::pg

FG_FUNCTION(face_configure, configure);
FG_FUNCTION(face_gallery_kind, kind_of);
