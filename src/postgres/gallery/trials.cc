// The functions that try a gallery's own photos against it.

#include "postgres/gallery/gallery.h"
#include "postgres/search.h"
#include "recognition/calibration.h"

namespace fg::pg {
namespace {

constexpr int64 kSamplePhotos = 2000;

// At most $1 rows, chosen by a hash so that every run agrees.
std::string sample_of(Call self, Oid table) {
  return fmt::format(
      "SELECT id, person, source, feature FROM {} ORDER BY hashint8(id), id LIMIT $1",
      Table(self, table).name());
}

// Calls visit(id, person, feature).
void for_sample(Call self, const Gallery& gallery, int64 photos, std::string_view condition,
                auto visit) {
  constexpr size_t kBatch = 256;
  const ExactSearch exactly;
  std::vector<std::pair<int64, std::string>> owners;
  std::vector<Feature> features;
  const auto visit_batch = [&] {
    const faceknn::ExpectedProbes expected = gallery.expect(features);
    for (size_t i = 0; const auto& [id, person] : std::exchange(owners, {})) {
      const Scratch scratch;
      visit(id, gallery.enrolled_name(person).value(), features[i++]);
    }
    features.clear();
  };
  read_rows(fmt::format("SELECT id::bigint, person::text, feature FROM ({}) AS photo WHERE {}",
                        sample_of(self, gallery.table().oid()), condition),
            {{INT8OID, to_datum(photos)}}, [&](const Row& row) {
              owners.emplace_back(row.get<int64>(0), row.get<std::string_view>(1));
              features.push_back(gallery.feature_in(row, 2));
              if (features.size() == kBatch) visit_batch();
            });
  visit_batch();
}

void report(const Gallery& gallery, const std::vector<NamePair>& duplicates) {
  constexpr size_t kMostListed = 10;
  if (duplicates.empty()) return;
  std::vector<std::string> pairs;
  for (const auto& [a, b] : std::span(duplicates).first(std::min(duplicates.size(), kMostListed))) {
    pairs.push_back(fmt::format("{} and {}", quoted_text(a), quoted_text(b)));
  }
  warn(Error(Fault::value,
             "calibrating {} left out {} pair{} of names that seem to share a face: {}",
             gallery.table().name(), duplicates.size(), duplicates.size() == 1 ? "" : "s",
             fmt::join(pairs, ", "))
           .with_hint("face_suspects lists their photos."));
}

std::optional<double> calibrate_gallery(Call self, std::optional<Oid> table,
                                        std::optional<double> asked) {
  if (!table) return std::nullopt;
  const Gallery gallery(self, table);
  const double false_accept = asked.value_or(gallery.settings().false_accept);
  require_within("false_accept", false_accept, kLeastFalseAccept, kMostFalseAccept);
  require_owner(*table);

  std::vector<Trial> trials;
  for_sample(self, gallery, std::max(kSamplePhotos, std::lround(10 / false_accept)), "true",
             [&](int64 /*id*/, const std::string& person, const Feature& feature) {
               const Neighbourhood found = gallery.search(feature, kNeighbours + 1);
               trials.emplace_back(gallery.judge(), composed(person), found,
                                   Gallery::index_of(found, person));
             });
  const Calibration fitted = calibrate(std::move(trials), gallery.count_people(), false_accept);
  report(gallery, fitted.duplicates);
  change_settings(self, *table, false, [&](Settings& settings) {
    settings.identify_threshold = std::nullopt;
    if (asked) settings.false_accept = *asked;
    settings.identify_calibration = fitted.identification;
    settings.verify_calibration = fitted.verification;
  });
  return fitted.distance;
}

// Of the photos whose person has another, the share that would not be named rightly without
// themselves.
std::optional<double> members_missed(Call self, Oid table) {
  const Gallery gallery(self, table);
  double tried = 0;
  double missed = 0;
  const std::string has_another =
      fmt::format("EXISTS (SELECT FROM {} WHERE person = photo.person AND id <> photo.id OFFSET 0)",
                  gallery.table().name());
  for_sample(self, gallery, kSamplePhotos, has_another,
             [&](int64 id, const std::string& person, const Feature& feature) {
               const Neighbourhood found = gallery.search(feature, kNeighbours, id);
               const std::optional<size_t> own = Gallery::index_of(found, person);
               const std::vector<Verdict> verdicts =
                   gallery.judge().identify(found, gallery.settings().identification());
               ++tried;
               if (!own || !verdicts[0].is_match || verdicts[0].person != found.people[*own].person)
                 ++missed;
             });
  return tried > 0 ? std::optional(missed / tried) : std::nullopt;
}

// The distance within which two people's photos are suspect, if it is known.
std::optional<double> radius(Call self, Oid table) {
  const Gallery gallery(self, table);
  const std::optional<double> threshold = gallery.settings().identify_threshold;
  return threshold ? threshold : gallery.judge().radius();
}

std::string distance_operator(Call self, Oid table) {
  const Gallery gallery(self, table);
  return gallery.table().distance_operator(gallery.settings().is_external);
}

}  // namespace
}  // namespace fg::pg

FG_FUNCTION(face_calibrate, calibrate_gallery);
FG_FUNCTION(face_gallery_sample, sample_of);
FG_FUNCTION(face_gallery_missed, members_missed);
FG_FUNCTION(face_gallery_radius, radius);
FG_FUNCTION(face_gallery_operator, distance_operator);
