#include "recognition/decision.h"

#include <set>
#include <utility>

#include "recognition/stranger_model.h"

namespace fg {
namespace {

auto as_vector(std::span<const float> numbers) {
  return Eigen::VectorXf::Map(numbers.data(), std::ssize(numbers));
}

// Best first. Those beyond kNeighbours are left out, so that no answer depends on how many were
// asked for.
std::vector<double> ranked(std::vector<double> scores) {
  scores.resize(std::min(scores.size(), kNeighbours));
  std::ranges::sort(scores, std::greater());
  return scores;
}

Eigen::VectorXf mean_of(const Candidate& person) { return as_vector(person.sum) / person.photos; }

// How the best-scoring person scores against the probe's neighbours, themselves included.
std::vector<double> ranked_for_best(const Population& population, const Neighbourhood& found,
                                    std::span<const double> scores) {
  scores = scores.first(std::min(scores.size(), kNeighbours));
  Eigen::MatrixXf means(population.dimensions(), scores.size());
  for (int i = 0; i < means.cols(); ++i) means.col(i) = mean_of(found.people[i]);
  const Eigen::ArrayXf theirs =
      population.scores(means.col(std::ranges::max_element(scores) - scores.begin()), means);
  return ranked({theirs.begin(), theirs.end()});
}

// How far the tail must be moved to agree with a gallery's other people.
struct Shifts {
  double gallery;  // by a middling rank, which a few duplicates do not move
  double cluster;  // by the first ranks, which show a few who are alike, such as profiles
};

std::optional<Shifts> shifts_of(const StrangerModel& model, const Neighbourhood& found,
                                const std::vector<double>& scores) {
  const std::vector<double> probes = ranked(scores);
  const size_t middling = std::min<size_t>(12, (probes.size() - 1) / 2);
  if (middling < 2) return std::nullopt;
  const auto shift = [&](const std::vector<double>& best, size_t rank) {
    rank = std::min(rank, middling);
    return best[rank] -
           model.tail.score_at(static_cast<double>(rank) / static_cast<double>(found.gallery_size));
  };
  const auto excess = [&](const std::vector<double>& best) {
    return (shift(best, 2) + shift(best, 3) + shift(best, 4)) / 3 - shift(best, middling);
  };
  const std::vector<double> persons =
      model.population ? ranked_for_best(*model.population, found, scores) : probes;
  return Shifts{shift(probes, middling),
                shift(probes, middling) + excess(probes) + excess(persons)};
}

double chance_by_distance(const StrangerModel& model, const Candidate& person) {
  return model.plain_tail ? model.plain_tail->chance_above(nearness(person.distance)) : 0;
}

// In an exponential tail, the gap below the i-th best score is an exponential number divided by i.
// So the gaps tell how fast strangers thin out, and the power allows for how few gaps there are.
std::vector<double> by_gaps(std::vector<double> scores) {
  constexpr size_t kPassedOver = 3;  // the person, and two more names of theirs
  constexpr double kLeastGaps = 0.1;
  constexpr double kMargin = 0.8;  // real tails are thinner
  if (scores.size() < kNeighbours) return {};
  const std::vector<double> best = ranked(scores);
  double gaps = 0;
  for (size_t i = kPassedOver + 1; i < kNeighbours; ++i)
    gaps += static_cast<double>(i) * (best[i - 1] - best[i]);
  for (double& score : scores) {
    const double lead = (score - best[kPassedOver]) / std::max(gaps, kLeastGaps);
    score = kMargin * kPassedOver *
            std::pow(std::max(1 + lead, 0.5), -double{kNeighbours - kPassedOver - 1});
  }
  return scores;
}

Verdict verdict_on(const Neighbourhood& found, size_t index, const std::vector<double>& expected,
                   const Policy& policy) {
  const Candidate& candidate = found.people[index];
  Verdict verdict{candidate.person, candidate.id, candidate.distance, std::nullopt, false};
  if (!expected.empty()) verdict.false_match = -std::expm1(-policy.calibration * expected[index]);
  verdict.is_match = policy.threshold
                         ? candidate.distance <= *policy.threshold
                         : verdict.false_match && *verdict.false_match <= policy.false_accept;
  return verdict;
}

auto doubt(const Verdict& verdict) {
  return std::pair(verdict.false_match.value_or(1), verdict.distance);
}

}  // namespace

void Candidate::add(std::string_view name, int64_t row, double row_distance,
                    std::span<const float> numbers) {
  if (photos++ == 0 || row_distance < distance) {
    person = name;
    id = row;
    distance = row_distance;
    nearest.assign(numbers.begin(), numbers.end());
  }
  sum.resize(numbers.size());
  std::ranges::transform(sum, numbers, sum.begin(), std::plus());
}

Judge::Judge(std::string_view prefix) : model_(stranger_model_for(prefix)) {}

std::optional<double> Judge::radius() const {
  return knows_strangers() ? std::optional(model_->radius) : std::nullopt;
}

// A person is their mean photo, which is surer than any one. But one photo that is very like the
// probe is not outvoted by others, such as a wrong one; it only pays for there being several.
std::vector<double> Judge::scores(const Neighbourhood& found) const {
  const auto probe = as_vector(found.probe);
  const auto count = std::ssize(found.people);
  std::vector<double> scores(count);
  if (!knows_strangers()) {
    std::ranges::transform(found.people, scores.begin(), [&](const Candidate& person) {
      return probe.stableNormalized().dot(as_vector(person.sum).stableNormalized());
    });
    return scores;
  }

  Eigen::ArrayXf of_means = Eigen::ArrayXf::Constant(count, -HUGE_VALF);
  Eigen::ArrayXf of_nearest(count);
  if (const std::optional<Population>& population = model_->population) {
    Eigen::MatrixXf faces(probe.size(), 2 * count);
    for (int i = 0; const Candidate& person : found.people) {
      faces.col(i) = mean_of(person);
      faces.col(count + i++) = as_vector(person.nearest);
    }
    const Eigen::ArrayXf both = population->scores(probe, faces);
    of_means = both.head(count);
    of_nearest = both.tail(count);
  } else {
    for (int i = 0; i < count; ++i)
      of_nearest[i] = static_cast<float>(nearness(found.people[i].distance));
  }
  const Tail& tail = model_->tail;
  for (int i = 0; i < count; ++i) {
    const double tries = std::pow(found.people[i].photos, model_->population ? 2 : 1);
    const double penalty = tail.score_at(1e-6 / tries) - tail.score_at(1e-6);
    scores[i] = std::fmax(std::fmax(of_means[i], of_nearest[i] - penalty), -100);
  }
  return scores;
}

std::vector<double> Judge::false_matches(const Neighbourhood& found) const {
  if (found.people.empty()) return {};
  std::vector<double> expected = scores(found);
  if (!knows_strangers()) return by_gaps(expected);

  const auto people = static_cast<double>(found.gallery_size);
  const std::optional<Shifts> shifts = shifts_of(*model_, found, expected);
  // A small gallery cannot show its look-alikes, so it is taken for a studio's. A large one can.
  const auto [most_people, fading_size] = model_->studio;
  const double studio =
      model_->factors.studio * std::min(people, most_people) * std::min(1.0, fading_size / people);
  const double plain = found.gallery_size < int64_t{kNeighbours} ? people : 0;
  for (size_t i = 0; double& score : expected) {
    const auto chance = [&](double shift) { return model_->tail.chance_above(score - shift); };
    const double in_this_gallery =
        shifts ? people * std::max(model_->factors.gallery * chance(shifts->gallery),
                                   model_->factors.cluster * chance(shifts->cluster))
               : 0;
    score = std::max({in_this_gallery, studio * chance(0),
                      plain * chance_by_distance(*model_, found.people[i++])});
  }
  return expected;
}

std::vector<double> Judge::false_claims(const Neighbourhood& found) const {
  if (found.people.empty()) return {};
  std::vector<double> expected = knows_strangers() ? scores(found) : false_matches(found);
  for (size_t i = 0; double& number : expected) {
    number = knows_strangers()
                 ? std::max(model_->factors.studio * model_->tail.chance_above(number),
                            chance_by_distance(*model_, found.people[i++]))
                 : number / static_cast<double>(found.gallery_size);
  }
  return expected;
}

std::vector<Verdict> Judge::identify(const Neighbourhood& found, const Policy& policy) const {
  const std::vector<double> expected = false_matches(found);
  std::vector<Verdict> verdicts;
  for (size_t i = 0; i < found.people.size(); ++i) {
    verdicts.push_back(verdict_on(found, i, expected, policy));
    verdicts.back().is_match &= policy.threshold || i < kNeighbours;
  }
  const auto best = std::ranges::min_element(verdicts, {}, [](const Verdict& verdict) {
    return std::pair(!verdict.is_match, doubt(verdict));
  });
  if (!policy.threshold && best != verdicts.end() && best->is_match)
    std::rotate(verdicts.begin(), best, best + 1);
  return verdicts;
}

Verdict Judge::verify(const Neighbourhood& found, size_t claimed, const Policy& policy) const {
  return verdict_on(found, claimed, false_claims(found), policy);
}

std::vector<std::optional<Verdict>> one_face_each(const std::vector<std::vector<Verdict>>& faces) {
  std::vector<std::optional<Verdict>> chosen(faces.size());
  std::vector<std::pair<size_t, const Verdict*>> matches;
  for (size_t face = 0; face < faces.size(); ++face) {
    if (faces[face].empty()) continue;
    chosen[face] = faces[face][0];
    if (std::exchange(chosen[face]->is_match, false))
      matches.emplace_back(face, faces[face].data());
  }
  std::ranges::stable_sort(matches, {}, [](const auto& match) { return doubt(*match.second); });
  std::set<std::string_view> named;
  for (const auto& [face, verdict] : matches)
    chosen[face]->is_match = named.insert(verdict->person).second;
  return chosen;
}

}  // namespace fg
