// The functions that try a gallery's own photos against it.

#include "postgres/gallery/gallery.h"
#include "postgres/support/rows.h"
#include "postgres/types/search.h"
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
void for_sample(Call self, const Gallery& gallery, int64 photos, auto visit) {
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
  read_rows(fmt::format("SELECT id::bigint, person::text, feature FROM ({}) AS photo",
                        sample_of(self, gallery.table().oid())),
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
  for_sample(self, gallery, std::max(kSamplePhotos, std::lround(10 / false_accept)),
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

struct Share {
  void count(bool is_so) {
    ++all;
    some += is_so ? 1 : 0;
  }
  std::optional<double> value() const { return all > 0 ? std::optional(some / all) : std::nullopt; }

  double all = 0;
  double some = 0;
};

// The share of photos that would not be named rightly without themselves, of those whose person has
// another. And the share that would be named without their person.
Datum mistakes(Call self, Oid table) {
  const Gallery gallery(self, table);
  const Policy policy = gallery.settings().identification();
  Share missed;
  Share named;
  const auto first_match = [&](const Neighbourhood& found) -> std::optional<std::string> {
    const std::vector<Verdict> verdicts = gallery.judge().identify(found, policy);
    return verdicts.empty() || !verdicts[0].is_match ? std::nullopt
                                                     : std::optional(verdicts[0].person);
  };
  const auto try_photo = [&](int64 id, const std::string& person, const Feature& feature) {
    Neighbourhood found = gallery.search(feature, kNeighbours + 1, id);
    const std::optional<size_t> own = Gallery::index_of(found, person);
    if (gallery.has_another_photo(person, id))
      missed.count(!own || first_match(found) != found.people[*own].person);
    if (own) found.people.erase(found.people.begin() + static_cast<ptrdiff_t>(*own));
    named.count(first_match(found).has_value());
  };
  for_sample(self, gallery, kSamplePhotos, try_photo);
  return row(self, missed.value(), named.value());
}

// The distance within which two people's photos are suspect, if it is known.
std::optional<double> radius(Call self, Oid table) {
  const Gallery gallery(self, table);
  const std::optional<double> threshold = gallery.settings().identify_threshold;
  return threshold ? threshold : gallery.judge().radius();
}

std::string distance_operator(Call self, Oid table) {
  const Gallery gallery(self, table);
  return gallery.table().sql_for(gallery.settings().distance());
}

}  // namespace
}  // namespace fg::pg

FG_FUNCTION(face_calibrate, calibrate_gallery);
FG_FUNCTION(face_gallery_sample, sample_of);
FG_FUNCTION(face_gallery_mistakes, mistakes);
FG_FUNCTION(face_gallery_radius, radius);
FG_FUNCTION(face_gallery_operator, distance_operator);
