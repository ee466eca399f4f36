#pragma once

#include "recognition/decision.h"

namespace fg {

// One of a gallery's photos, taken for a stranger to its other people.
struct Trial {
  // `found` may hold the photo's own person, at `own`.
  Trial(const Judge& judge, std::string person, Neighbourhood found, std::optional<size_t> own);

  std::string person;
  std::string likest;   // of the others
  double distance = 0;  // of the nearest of them
  std::optional<double> false_matches;
  std::vector<std::pair<std::string, double>> false_claims;  // for each of the nearest
};

using NamePair = std::pair<std::string, std::string>;

struct Calibration {
  double identification;  // factors for a Policy
  double verification;
  double distance;                   // within which that share of the trials have another person
  std::vector<NamePair> duplicates;  // who are too alike to be strangers, and were left out
};

// So that the share `false_accept` of the trials is named, and a tenth of it of their claims
// passes. `people` is how many the gallery has. Throws if there are too few.
Calibration calibrate(std::vector<Trial> trials, int64_t people, double false_accept);

}  // namespace fg
