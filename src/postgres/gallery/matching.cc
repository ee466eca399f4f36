// The functions that say who is in a photo.

#include "postgres/faceknn/sweeps.h"
#include "postgres/gallery/gallery.h"
#include "postgres/photos/box.h"
#include "postgres/support/arrays.h"
#include "postgres/support/rows.h"
#include "postgres/types/stored.h"

namespace fg::pg {
namespace {

size_t count_of(int32 k) {
  if (k < 1) throw Error(Fault::argument, "k must be at least 1");
  return k;
}

std::vector<Verdict> first(const Gallery& gallery, const Feature& probe, size_t k) {
  std::vector<Verdict> verdicts = gallery.identify(probe, k);
  if (verdicts.size() > k) verdicts.resize(k);
  return verdicts;
}

Rows identify(Call self, Oid table, PhotoArgument photo, int32 k) {
  const Gallery gallery(self, table);
  const size_t count = count_of(k);
  const std::vector<Verdict> verdicts =
      first(gallery, subject_of(gallery.settings(), photo), count);
  Rows rows(self);
  if (verdicts.empty() || !verdicts[0].is_match) return rows;
  for (const Verdict& verdict : verdicts) rows.add(verdict.person, verdict.distance);
  return rows;
}

Feature probe_from(const Settings& settings, PhotoArgument photo) {
  return subject_of(settings, photo);
}
Feature probe_from(const Settings& settings, VectorView vector) {
  return adopted(settings, vector);
}

// Not STRICT, since a NULL among keeps every row.
template <class Input>
Rows match(Call self, std::optional<Oid> table, std::optional<Input> input, std::optional<int32> k,
           std::optional<Datum> among) {
  Rows rows(self);
  if (!table || !input || !k) return rows;
  const Gallery gallery(self, table, among);
  const size_t count = count_of(*k);
  for (const Verdict& verdict : first(gallery, probe_from(gallery.settings(), *input), count)) {
    rows.add(verdict.person, verdict.id, verdict.distance, verdict.false_match, verdict.is_match);
  }
  return rows;
}

Rows identify_all(Call self, std::optional<Oid> table, std::optional<PhotoArgument> photo,
                  std::optional<Datum> among) {
  Rows rows(self);
  if (!table || !photo) return rows;
  const Gallery gallery(self, table, among);
  const std::vector<SeenFace> faces = faces_in(gallery.settings(), *photo);
  std::vector<Feature> probes;
  std::ranges::transform(faces, std::back_inserter(probes), &SeenFace::feature);
  const faceknn::ExpectedProbes expected = gallery.expect(probes);
  std::vector<std::vector<Verdict>> choices(faces.size());
  std::ranges::transform(faces, choices.begin(),
                         [&](const SeenFace& face) { return gallery.identify(face.feature, 1); });

  for (size_t i = 0; const std::optional<Verdict>& verdict : one_face_each(choices)) {
    const bool is_named = verdict && verdict->is_match;
    rows.add(faces[i++].box, is_named ? std::optional(verdict->person) : std::nullopt,
             is_named ? std::optional(verdict->id) : std::nullopt,
             verdict ? std::optional(verdict->distance) : std::nullopt,
             verdict ? verdict->false_match : std::nullopt);
  }
  return rows;
}

// Never NULL, which IF NOT face_verify(…) would let through.
bool verify(Call self, std::optional<Oid> table, std::optional<std::string_view> person,
            std::optional<PhotoArgument> photo) {
  const Gallery gallery(self, table);
  if (!photo) return false;
  const Feature probe = subject_of(gallery.settings(), *photo);
  return person && gallery.verify(probe, std::string(*person));
}

// Of any table that has a gallery's columns.
Nearest search_of(Call self, const Table& table, std::string_view condition = "true") {
  return {self, table, find_settings(self, table.oid()).value_or(Settings{}).distance(), condition};
}

// The second argument.
Parameter as_given(Call self, Datum probe) {
  return {call(get_fn_expr_argtype, self.info->flinfo, 1), probe};
}

Visit adding_to(Rows& rows, auto... first_columns) {
  return [&rows, first_columns...](const Row& row) {
    rows.add(first_columns..., row.optional<int64>(0), row.optional<std::string_view>(1),
             row.optional<double>(2));
  };
}

Rows nearest(Call self, Oid table, Datum probe, int32 k) {
  Rows rows(self);
  search_of(self, Table(self, table)).find(as_given(self, probe), k, adding_to(rows));
  return rows;
}

Rows nearest_other(Call self, Oid gallery, Datum probe, std::string_view own) {
  const Table table(self, gallery);
  Rows rows(self);
  search_of(self, table,
            "NOT " + table.is_any("person", fmt::format("ARRAY[{}]", quoted_text(own))))
      .find(as_given(self, probe), 1, adding_to(rows));
  return rows;
}

Rows nearest_all(Call self, Oid table, Datum array, int32 k) {
  const Nearest nearest = search_of(self, Table(self, table));
  const Oid type = ARR_ELEMTYPE(array_without_nulls(array));
  const std::span<const Datum> probes = array_elements(array);
  const faceknn::ExpectedProbes expected(probes);
  Rows rows(self);
  for (int32 number = 1; const Datum probe : probes)
    nearest.find({type, probe}, k, adding_to(rows, number++));
  return rows;
}

}  // namespace
}  // namespace fg::pg

FG_FUNCTION(face_identify, identify);
FG_FUNCTION(face_identify_all, identify_all);
FG_FUNCTION(face_match, match<PhotoArgument>);
FG_FUNCTION(face_match_vector, match<VectorView>);
FG_FUNCTION(face_verify, verify);
FG_FUNCTION(face_nearest, nearest);
FG_FUNCTION(face_nearest_all, nearest_all);
FG_FUNCTION(face_gallery_other, nearest_other);
