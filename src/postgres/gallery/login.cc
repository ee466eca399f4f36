// Who has logged in. It is kept in the backend's memory, where no SQL can write it.

#include <map>

#include "postgres/gallery/catalogue.h"
#include "postgres/gallery/gallery.h"
#include "postgres/gallery/tries.h"
#include "postgres/photos/worker.h"

extern "C" {
#include <access/parallel.h>
#include <access/xact.h>
#include <mb/pg_wchar.h>
#include <utils/json.h>
}

namespace fg::pg {
namespace {

std::map<Oid, std::string> people;

void forget_people(XactEvent event, void* /*argument*/) {
  if (event == XACT_EVENT_COMMIT || event == XACT_EVENT_ABORT || event == XACT_EVENT_PREPARE)
    people.clear();
}

// JSON's quoting keeps a name from forging a line. The statement would hold the photo.
void log_try(Oid gallery, std::string_view person, const char* outcome) {
  constexpr int kLongestName = 200;
  call([&] {
    const auto quoted = [](const char* text) {
      StringInfo json = makeStringInfo();
      escape_json(json, text == nullptr ? "" : text);
      return json->data;
    };
    const std::string_view name = person.substr(
        0, pg_mbcliplen(person.data(), static_cast<int>(person.size()), kLongestName));
    ereport(LOG_SERVER_ONLY,
            (errmsg("face login: gallery %s, person %s, user %s: %s", quoted(get_rel_name(gallery)),
                    quoted(pnstrdup(name.data(), name.size())),
                    quoted(GetUserNameFromId(GetSessionUserId(), true)), outcome),
             errhidestmt(true), errhidecontext(true)));
  });
}

void require_live(const Settings& settings, PhotoArgument photo, const Box& face) {
  if (settings.min_liveness == 0) return;
  // The score is not told, since it would guide a forger.
  if (ask(kLiveness, job::Liveness{face}, photo.bytes()) >= settings.min_liveness) return;
  throw Error(Fault::not_live, "the face is not live")
      .with_hint("Look into the camera, in good light.");
}

// The person's name as the gallery has it, if the photo shows them.
std::optional<std::string> prove(Call self, Oid table, const std::string& claim,
                                 std::optional<PhotoArgument> photo) {
  const Gallery gallery(self, table);
  const Settings& settings = gallery.settings();
  const std::optional<std::string> person = gallery.enrolled_name(claim);
  const Tries tries(table, composed(person.value_or(claim)), person.has_value());
  tries.require_unlocked();
  if (!photo) throw Error(Fault::damaged_photo, "the photo is NULL");
  const SeenFace face = portrait_of(settings, *photo);
  try {
    require_live(settings, *photo, face.box);
  } catch (const Error& error) {
    if (error.fault() == Fault::not_live) tries.record(false, settings.tries_per_minute);
    throw;
  }
  const bool is_match = gallery.verify(face.feature, claim);
  tries.record(is_match, settings.tries_per_minute);
  return is_match ? person : std::nullopt;
}

// Never NULL, which IF NOT face_login(…) would let through. No gallery holds an empty name.
bool login(Call self, std::optional<Oid> given_gallery,
           std::optional<std::string_view> given_person, std::optional<PhotoArgument> photo) {
  [[maybe_unused]] static const bool is_registered =
      (call(RegisterXactCallback, forget_people, nullptr), true);
  const Oid gallery = given_gallery.value_or(InvalidOid);
  const std::string_view person = given_person.value_or("");
  people.erase(gallery);
  std::optional<std::string> proved;
  try {
    proved = prove(self, gallery, std::string(person), photo);
  } catch (const Error& error) {
    log_try(gallery, person,
            error.fault() == Fault::locked_out ? "locked out"
            : error.fault() == Fault::not_live ? "not live"
            : is_photos(error.fault())         ? "bad photo"
                                               : "error");
    throw;
  } catch (const ServerError&) {
    // Nothing may read the catalogues until the transaction has been aborted.
    call([&] {
      ereport(LOG_SERVER_ONLY, (errmsg("face login: gallery %u: error", gallery), errhidestmt(true),
                                errhidecontext(true)));
    });
    throw;
  }
  log_try(gallery, person, proved ? "accepted" : "mismatch");
  if (proved) people.emplace(gallery, *proved);
  return proved.has_value();
}

std::optional<std::string_view> current_person(Oid gallery) {
  if (IsParallelWorker()) {
    throw Error(Fault::argument, "a parallel worker cannot know who has logged in")
        .with_hint("Declare functions that call face_current_person as PARALLEL RESTRICTED.");
  }
  const auto found = people.find(gallery);
  if (found == people.end()) return std::nullopt;
  return found->second;
}

}  // namespace
}  // namespace fg::pg

FG_FUNCTION(face_login, login);
FG_FUNCTION(face_current_person, current_person);
