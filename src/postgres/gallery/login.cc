// Who has logged in. It is kept in the backend's memory, where no SQL can write it.

#include <map>

#include "postgres/gallery/catalogue.h"
#include "postgres/gallery/probe.h"
#include "postgres/gallery/tries.h"

extern "C" {
#include <access/parallel.h>
#include <access/xact.h>
#include <catalog/pg_collation_d.h>
#include <executor/executor.h>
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
    const int length = pg_mbcliplen(person.data(), static_cast<int>(person.size()), kLongestName);
    ereport(LOG_SERVER_ONLY,
            (errmsg("face login: gallery %s, person %s, user %s: %s", quoted(get_rel_name(gallery)),
                    quoted(pnstrdup(person.data(), length)),
                    quoted(GetUserNameFromId(GetSessionUserId(), true)), outcome),
             errhidestmt(true), errhidecontext(true)));
  });
}

class Settings {
 public:
  // This also checks that the caller may read the gallery.
  Settings(Call self, Oid gallery)
      : row_(reinterpret_cast<HeapTupleHeader>(detoasted(call(
            OidFunctionCall1Coll, own_function<1>(self, "face_gallery_settings", {REGCLASSOID}),
            DEFAULT_COLLATION_OID, gallery)))) {}

  template <class T>
  T get(const char* name) const {
    bool is_null = false;
    const Datum value = call(GetAttributeByName, row_, name, &is_null);
    if (is_null) throw Error(Fault::value, "the gallery has no setting \"{}\"", name);
    return Sql<T>::from(value);
  }

  Datum row() const { return PointerGetDatum(row_); }

 private:
  HeapTupleHeader row_;
};

bool prove(Call self, Oid gallery, std::string_view person, std::optional<PhotoArgument> photo) {
  const Settings settings(self, gallery);
  const Tries tries(gallery, person);
  tries.require_unlocked();
  if (!photo) throw Error(Fault::damaged_photo, "the photo is NULL");
  const std::string probe = portrait_text(*photo, settings.get<std::string_view>("method"),
                                          settings.get<double>("min_quality"));
  const Oid matches =
      own_function<4>(self, "face_gallery_matches",
                      {REGCLASSOID, own_type(self, "face_settings"), TEXTOID, TEXTOID});
  const bool is_match =
      Sql<bool>::from(call(OidFunctionCall4Coll, matches, DEFAULT_COLLATION_OID, gallery,
                           settings.row(), to_datum(person), to_datum(probe)));
  tries.record(is_match, settings.get<int32>("tries_per_minute"));
  return is_match;
}

// Never NULL, which IF NOT face_login(…) would let through. No gallery holds an empty name.
bool login(Call self, std::optional<Oid> given_gallery,
           std::optional<std::string_view> given_person, std::optional<PhotoArgument> photo) {
  [[maybe_unused]] static const bool is_registered =
      (call(RegisterXactCallback, forget_people, nullptr), true);
  const Oid gallery = given_gallery.value_or(InvalidOid);
  const std::string_view person = given_person.value_or("");
  people.erase(gallery);
  bool is_match = false;
  try {
    is_match = prove(self, gallery, person, photo);
  } catch (const Error& error) {
    log_try(gallery, person,
            error.fault() == Fault::locked_out ? "locked out"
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
  log_try(gallery, person, is_match ? "accepted" : "mismatch");
  if (is_match) people.emplace(gallery, person);
  return is_match;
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
