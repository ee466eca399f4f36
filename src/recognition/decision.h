#pragma once

// Who matches whom. docs/deciding.md explains the rule.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace fg {

struct StrangerModel;

// How many of the nearest people a decision takes, and how many it needs if nothing else is known.
inline constexpr size_t kNeighbours = 32;

// Counting a gallery may stop here.
inline constexpr int64_t kManyPeople = 8192;

inline constexpr double kLeastFalseAccept = 1e-6;
inline constexpr double kMostFalseAccept = 0.99;

// A person's photos, as seen from a probe.
struct Candidate {
  void add(std::string_view name, int64_t row, double row_distance, std::span<const float> numbers);

  // Of the nearest photo.
  std::string person;  // one spelling stands for all
  int64_t id = 0;
  double distance = 0;
  std::vector<float> nearest;

  int64_t photos = 0;
  std::vector<float> sum;
};

// A probe, and what a search found for it.
struct Neighbourhood {
  std::vector<float> probe;
  std::vector<Candidate> people;  // nearest first
  int64_t gallery_size;           // in people, up to kManyPeople
};

struct Policy {
  std::optional<double> threshold;  // a distance that was set by hand, and overrules the rest
  double false_accept;
  double calibration = 1;
};

struct Verdict {
  std::string person;
  int64_t id;
  double distance;
  std::optional<double> false_match;  // nothing if too little is known of strangers
  bool is_match;
};

class Judge {
 public:
  // For vectors or features with this prefix. If it knows nothing of them, it learns from each
  // probe's neighbours.
  explicit Judge(std::string_view prefix);

  bool knows_strangers() const { return model_ != nullptr; }
  std::optional<double> radius() const;

  // For each person, how many a stranger would be expected to do as well against: among all of
  // them, or taken alone. Empty if it cannot tell.
  std::vector<double> false_matches(const Neighbourhood& found) const;
  std::vector<double> false_claims(const Neighbourhood& found) const;

  // Nearest first, except that the best match comes before all.
  std::vector<Verdict> identify(const Neighbourhood& found, const Policy& policy) const;

  // Of the claim to be `found.people[claimed]`. It needs no others if it knows strangers.
  Verdict verify(const Neighbourhood& found, size_t claimed, const Policy& policy) const;

 private:
  std::vector<double> scores(const Neighbourhood& found) const;

  const StrangerModel* model_;
};

// One verdict for each face of a photo, from identify's. A person goes to the face that matches
// best.
std::vector<std::optional<Verdict>> one_face_each(const std::vector<std::vector<Verdict>>& faces);

}  // namespace fg
