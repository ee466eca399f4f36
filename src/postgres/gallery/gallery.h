#pragma once

#include "postgres/faceknn/sweeps.h"
#include "postgres/gallery/nearest.h"
#include "postgres/gallery/probes.h"

namespace fg::pg {

// The rows of a gallery that the caller may see, and that `among` keeps. No other has a say.
class Gallery {
 public:
  Gallery(Call self, std::optional<Oid> table, std::optional<Datum> among = std::nullopt);

  const Settings& settings() const { return settings_; }
  const Table& table() const { return table_; }
  const Judge& judge() const { return judge_; }

  // While the result lives, searches for these share their reading.
  faceknn::ExpectedProbes expect(std::span<const Feature> probes) const;

  // So many of the nearest people, if there are. The row `except` is left out of its person.
  Neighbourhood search(const Feature& probe, size_t count,
                       std::optional<int64> except = std::nullopt) const;

  // Where a person is, by their enrolled name.
  static std::optional<size_t> index_of(const Neighbourhood& found, const std::string& person);

  // At least the k nearest. It searches exactly before it calls the probe a stranger.
  std::vector<Verdict> identify(const Feature& probe, size_t k) const;

  bool verify(const Feature& probe, const std::string& person) const;

  // The one spelling that stands for all that the gallery takes as this person's.
  std::optional<std::string> enrolled_name(const std::string& person) const;

  bool has_another_photo(const std::string& person, int64 id) const;
  int64 count_people() const;

  Feature feature_in(const Row& row, int column) const;

 private:
  std::vector<Candidate> people_named(const Feature& probe, std::span<const std::string> names,
                                      std::optional<int64> except = std::nullopt) const;
  int64 size() const;
  void explain_if_undecided(std::span<const Verdict> verdicts, const Policy& policy) const;

  Call self_;
  Settings settings_;
  Table table_;
  std::string condition_;
  Judge judge_;
  mutable std::optional<Nearest> nearest_;
  mutable std::optional<int64> size_;
};

}  // namespace fg::pg
