#include "postgres/gallery/gallery.h"

#include <map>
#include <set>

#include "postgres/types/search.h"

namespace fg::pg {

Gallery::Gallery(Call self, std::optional<Oid> table, std::optional<Datum> among)
    : self_(self),
      settings_(settings_of(self, table.value_or(InvalidOid))),
      table_(self, *table),
      condition_(table_.condition_for(among)),
      judge_(settings_.is_external ? "" : settings_.prefix) {}

Feature Gallery::feature_in(const Row& row, int column) const {
  if (settings_.has_recipe()) return row.get<Face>(column);
  return copy_of(row.get<VectorView>(column));
}

faceknn::ExpectedProbes Gallery::expect(std::span<const Feature> probes) const {
  const Scratch scratch;
  std::vector<Datum> values;
  for (const Feature& probe : probes)
    values.push_back(feature_parameter(self_, probe).value.value());
  return faceknn::ExpectedProbes(values);
}

Neighbourhood Gallery::search(const Feature& probe, size_t count,
                              std::optional<int64> except) const {
  if (!nearest_) nearest_.emplace(self_, table_, settings_.distance(), condition_);
  std::vector<std::string> names;
  // Each round is a search, so the first allows for people with several photos.
  for (auto wanted = static_cast<int64>(3 * count);; wanted *= 16) {
    std::set<std::string> seen;
    int64 rows = 0;
    names.clear();
    nearest_->find(feature_parameter(self_, probe), wanted, [&](const Row& row) {
      if (!row.optional<double>(2)) return;
      ++rows;
      const std::string name(row.get<std::string_view>(1));
      if (names.size() < count && seen.insert(name).second) names.push_back(name);
    });
    if (names.size() == count || rows < wanted) break;
  }
  std::vector<Candidate> people = people_named(probe, names, except);
  const int64 gallery_size =
      names.size() < count ? std::min(std::ssize(people), kManyPeople) : size();
  return {vector_of(probe).numbers, std::move(people), gallery_size};
}

// Counting more rows would take longer than the search.
int64 Gallery::size() const {
  if (size_) return *size_;
  read_rows(fmt::format(R"(
      WITH first AS MATERIALIZED (SELECT person FROM {0} WHERE {1} LIMIT {2})
      SELECT CASE count(*) WHEN {2} THEN {2} ELSE (SELECT count(*) FROM (SELECT DISTINCT person FROM first) AS people) END FROM first)",
                        table_.name(), condition_, kManyPeople),
            {}, [&](const Row& row) { size_ = row.get<int64>(0); });
  return size_.value();
}

bool Gallery::has_another_photo(const std::string& person, int64 id) const {
  bool has = false;
  read_rows(fmt::format("SELECT FROM {} WHERE {} AND id <> $2 LIMIT 1", table_.name(),
                        table_.is_any("person", "$1")),
            {spellings({&person, 1}), {INT8OID, to_datum(id)}},
            [&](const Row& /*row*/) { has = true; });
  return has;
}

int64 Gallery::count_people() const {
  int64 people = 0;
  read_rows(fmt::format("SELECT count(DISTINCT person) FROM {}", table_.name()), {},
            [&](const Row& row) { people = row.get<int64>(0); });
  return people;
}

std::optional<size_t> Gallery::index_of(const Neighbourhood& found, const std::string& person) {
  const auto own = std::ranges::find(found.people, composed(person),
                                     [](const Candidate& other) { return composed(other.person); });
  return own == found.people.end() ? std::nullopt : std::optional(own - found.people.begin());
}

std::vector<Candidate> Gallery::people_named(const Feature& probe,
                                             std::span<const std::string> names,
                                             std::optional<int64> except) const {
  // In the order of ids, so that sums do not depend on where the rows lie.
  const std::string query = fmt::format(
      R"(SELECT min(person::text COLLATE "C") OVER (PARTITION BY person), id::bigint, {}, feature
         FROM {} WHERE {} AND {} AND feature IS NOT NULL ORDER BY person, id)",
      table_.distance(settings_.distance()), table_.name(), table_.is_any("person", "$2"),
      condition_);
  std::map<std::string, Candidate> by_name;
  read_rows(query, {feature_parameter(self_, probe), spellings(names)}, [&](const Row& row) {
    if (row.get<int64>(1) == except) return;
    const auto name = row.get<std::string_view>(0);
    by_name[composed(name)].add(name, row.get<int64>(1), row.get<double>(2),
                                vector_of(feature_in(row, 3)).numbers);
  });
  std::vector<Candidate> people;
  people.reserve(by_name.size());
  for (auto& [name, person] : by_name) people.push_back(std::move(person));
  std::ranges::stable_sort(people, {}, &Candidate::distance);
  return people;
}

std::vector<Verdict> Gallery::identify(const Feature& probe, size_t k) const {
  const auto decide = [&] {
    return judge_.identify(search(probe, std::max(k, kNeighbours)), settings_.identification());
  };
  std::vector<Verdict> verdicts = decide();
  if (recall_setting < 1 && std::ranges::none_of(verdicts, &Verdict::is_match)) {
    const ExactSearch exactly;
    verdicts = decide();
  }
  explain_if_undecided(verdicts, settings_.identification());
  return verdicts;
}

bool Gallery::verify(const Feature& probe, const std::string& person) const {
  const std::vector<Candidate> claimed = people_named(probe, {&person, 1});
  if (claimed.empty()) return false;
  const Policy policy = settings_.verification();
  Neighbourhood found{vector_of(probe).numbers, claimed, 1};
  if (!judge_.knows_strangers() && !policy.threshold) {
    const ExactSearch exactly;
    found = search(probe, kNeighbours);
  }
  const std::optional<size_t> own = index_of(found, claimed[0].person);
  if (!own) return false;
  const Verdict verdict = judge_.verify(found, *own, policy);
  explain_if_undecided({&verdict, 1}, policy);
  return verdict.is_match;
}

std::optional<std::string> Gallery::enrolled_name(const std::string& person) const {
  std::optional<std::string> name;
  read_rows(fmt::format(R"(SELECT min(person::text COLLATE "C") FROM {} WHERE {})", table_.name(),
                        table_.is_any("person", "$1")),
            {spellings({&person, 1})},
            [&](const Row& row) { name = row.optional<std::string_view>(0); });
  return name;
}

void Gallery::explain_if_undecided(std::span<const Verdict> verdicts, const Policy& policy) const {
  if (verdicts.empty() || verdicts[0].false_match || policy.threshold) return;
  warn(Error(Fault::not_ready,
             "nobody is named, since {} has too few people to tell how near strangers come",
             table_.name())
           .with_hint("Enrol at least {} people, or set a threshold with face_configure.",
                      kNeighbours));
}

}  // namespace fg::pg
