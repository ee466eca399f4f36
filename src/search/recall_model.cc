#include "search/recall_model.h"

#include <random>
#include <set>
#include <utility>

namespace fg {
namespace {

using Table = RecallTable;
constexpr size_t kDistances = Table::kDistances;
constexpr size_t kDepths = Table::kDepths;

constexpr float kDistanceStep = 1.02F;
constexpr size_t kProbes = 256;

// A share of a hundredth needs some hundreds of pairs to show.
constexpr double kLeastPairs = 200;

bool is_common(Operator op) { return op == Operator::usual || op == Operator::cosine; }

size_t depth_at(size_t step) {
  return std::lround(RecallModel::kFirstLists * std::exp2(static_cast<double>(step) / 4));
}

// Nothing if it is farther than any.
std::optional<size_t> bin_of(float distance, float farthest) {
  if (!(distance <= farthest)) return std::nullopt;
  const float steps = std::log(farthest / distance) / std::log(kDistanceStep);
  return steps < kDistances ? static_cast<size_t>(steps) : kDistances - 1;
}

// A probe and one of its neighbours.
struct Pair {
  uint32_t probe;
  uint32_t rank;   // of the neighbour's list
  float distance;  // by its key, and relative
  float excess;    // of its codes' score over its key's bound
};

class Trials {
 public:
  Trials(const Generation& generation, Operator op) : generation_(generation), op_(op) {
    std::mt19937 random;
    const Slot first = generation.centre_blocks() * kBlockRows;
    for (uint32_t probe = 0; probe < (is_common(op) ? kProbes : kProbes / 2);) {
      const Slot slot = first + random() % (generation.blocks() * kBlockRows - first);
      if (generation.row_at(slot) != 0) try_probe(probe++, slot);
    }
  }

  std::vector<Pair> pairs;
  std::vector<float> near_distances;  // of each probe, about its tenth neighbour's

 private:
  // A sample of the rows has the same pairs, but fewer near ones. Keys cost more, and get a
  // smaller, as do the operators that are seldom used.
  void try_probe(uint32_t probe, Slot own) {
    const Criteria criteria(Query(op_, generation_.key_at(own)));
    const std::unique_ptr<Scorer> scorer =
        scorer_for(generation_, criteria, Aim{Aim::estimate, 0.1});
    const bool has_codes = scorer->stream() != Stream::keys;
    const size_t stride = !has_codes ? 128 : is_common(op_) ? 8 : 32;
    const size_t wanted = std::clamp<size_t>(generation_.grouping().rows / stride / 32, 8, 128);
    const size_t tried = has_codes ? 8 * wanted : wanted;
    Pool<Slot> pool(4 * tried + 64, HUGE_VALF);
    Sweep(generation_, {{*scorer, pool}}).over_sample(stride, probe % stride);

    struct Neighbour {
      float bound;
      float score;
      Slot slot;
    };
    std::vector<Neighbour> found;
    while (found.size() < tried && !pool.is_empty()) {
      const auto [score, slot] = pool.take();
      if (slot != own) found.push_back({criteria.bound(generation_.key_at(slot)), score, slot});
    }
    std::ranges::sort(found, {}, &Neighbour::bound);
    found.resize(std::min(found.size(), wanted));

    ListOrder order(generation_, *scorer, *criteria.query());
    std::erase_if(found,
                  [&](const Neighbour& row) { return std::isinf(order.relative(row.bound)); });
    if (found.empty()) return;
    std::vector<uint32_t> ranks(generation_.grouping().lists);
    for (uint32_t rank = 0; const uint32_t list : order.first(ranks.size())) ranks[list] = rank++;
    for (const auto& [bound, score, slot] : found)
      pairs.push_back({probe, ranks[list_of(slot)], order.relative(bound), score - bound});
    near_distances.push_back(order.relative(found[std::min(10 / stride, found.size() - 1)].bound));
  }

  uint32_t list_of(Slot slot) const {
    const std::vector<Extent>& lists = generation_.layout().lists;
    return std::ranges::upper_bound(lists, slot / kBlockRows, {}, &Extent::first) - lists.begin() -
           1;
  }

  const Generation& generation_;
  Operator op_;
};

float quantile(std::vector<float>& values, double share) {
  const auto chosen =
      values.begin() + static_cast<ptrdiff_t>(share * static_cast<double>(values.size()));
  std::ranges::nth_element(values, chosen);
  return *chosen;
}

// The pairs at about one distance.
struct Bin {
  double pairs = 0;
  std::array<double, kDepths> within{};

  double deep_pairs() const { return pairs - within[0]; }
};

// One person's many photos must not outvote the rest, so a probe meets a list once in each bin.
std::array<Bin, kDistances> bins_of(const std::vector<Pair>& pairs, float farthest) {
  std::array<Bin, kDistances> bins{};
  std::set<std::pair<size_t, uint32_t>> met;
  for (size_t probe = 0; const Pair& pair : pairs) {
    if (std::exchange(probe, pair.probe) != pair.probe) met.clear();
    const std::optional<size_t> bin = bin_of(pair.distance, farthest);
    if (!bin || !met.emplace(*bin, pair.rank).second) continue;
    ++bins[*bin].pairs;
    for (size_t step = 0; step < kDepths; ++step)
      bins[*bin].within[step] += pair.rank < depth_at(step) ? 1 : 0;
  }
  return bins;
}

// A bin with few pairs borrows from farther ones, which are harder. It goes by the pairs beyond the
// first lists: a bin without those holds people whom the centres were fitted to, and says nothing
// of strangers or newcomers.
std::array<float, kDepths> share_found(std::span<const Bin> bins) {
  std::array<double, kDepths> weighted{};
  double pairs = 0;
  double deep_pairs = 0;
  for (auto bin = bins.rbegin(); bin != bins.rend() && deep_pairs < kLeastPairs; ++bin) {
    if (bin->deep_pairs() == 0) continue;
    pairs += bin->pairs;
    deep_pairs += bin->deep_pairs();
    for (size_t step = 0; step < kDepths; ++step)
      weighted[step] += bin->deep_pairs() * bin->within[step] / bin->pairs;
  }
  std::array<float, kDepths> found{};
  for (size_t step = 0; step < kDepths && pairs > 0; ++step)
    found[step] = static_cast<float>(weighted[step] / deep_pairs * pairs / (pairs + 1));
  return found;
}

Table table_of(Trials trials) {
  Table table{};
  if (trials.pairs.empty()) return table;
  std::vector<float> values(trials.pairs.size());
  std::ranges::transform(trials.pairs, values.begin(), &Pair::excess);
  for (size_t i = 0; i < table.excesses.size(); ++i)
    table.excesses[i] = quantile(values, 1 - std::exp2(-1.0 - static_cast<double>(i)));
  std::ranges::transform(trials.pairs, values.begin(), &Pair::distance);
  table.farthest = quantile(values, 0.995);
  table.usual_distance = quantile(trials.near_distances, 0.5);
  const std::array<Bin, kDistances> bins = bins_of(trials.pairs, table.farthest);
  for (size_t i = 0; i < kDistances; ++i)
    table.found[i] = share_found(std::span(bins).first(i + 1));
  return table;
}

uint64_t offset_of(Operator op) { return (static_cast<uint64_t>(op) - 1) * sizeof(Table); }

const Table& stored_table(const Generation& generation, Operator op) {
  std::map<Operator, Table>& tables = generation.layout().recall_tables;
  if (!tables.contains(op))
    tables.emplace(op, generation.store().get<Table>(Stream::recall, offset_of(op)));
  generation.pause();
  return tables.at(op);
}

}  // namespace

ListOrder::ListOrder(const Generation& generation, Scorer& scorer, const Query& query)
    : unranked_(generation.grouping().lists + 1, HUGE_VALF), is_product_(query.is_product()) {
  constexpr size_t kScaleRank = 32;
  scorer.take_aim({Aim::guess});
  Sweep(generation, {{scorer, unranked_}}).over_centres();
  first(std::min<size_t>(kScaleRank, generation.grouping().lists / 4));
  scale_ = unranked_.least();
}

// The greater a product, the nearer it is.
float ListOrder::relative(float distance) const {
  if (is_product_) return scale_ < 0 && distance < 0 ? scale_ / distance : HUGE_VALF;
  return scale_ > 0 ? std::max(distance, 0.F) / scale_ : HUGE_VALF;
}

std::span<const uint32_t> ListOrder::first(size_t count) {
  while (ranked_.size() < count && !unranked_.is_empty()) ranked_.push_back(unranked_.take().id);
  return std::span(ranked_).first(std::min(count, ranked_.size()));
}

void RecallModel::measure(const Generation& generation) {
  for (const Operator op : operators_of(generation.grouping().kind.is_face != 0)) {
    const Table table = table_of(Trials(generation, op));
    generation.store().write(Stream::recall, offset_of(op), bytes_of_one(table));
  }
}

RecallModel::RecallModel(const Generation& generation, Operator op)
    : table_(stored_table(generation, op)), lists_(generation.grouping().lists) {}

size_t RecallModel::lists_for(std::span<const float> distances, double missed) const {
  std::array<float, kDepths> found{};
  for (const float distance : distances) {
    if (const std::optional<size_t> bin = bin_of(distance, table_.farthest))
      std::ranges::transform(found, table_.found[*bin], found.begin(), std::plus());
  }
  const double wanted = (1 - missed) * static_cast<double>(distances.size());
  const size_t step = std::ranges::lower_bound(found, wanted) - found.begin();
  return step == found.size() ? lists_ : std::min(depth_at(step), lists_);
}

// Between two shares, it goes by their logarithms.
float RecallModel::excess(double missed) const {
  const double halvings = std::clamp(-std::log2(missed) - 1, 0.0, Table::kShares - 1.001);
  const auto whole = static_cast<size_t>(halvings);
  return std::lerp(table_.excesses[whole], table_.excesses[whole + 1],
                   static_cast<float>(halvings - std::floor(halvings)));
}

}  // namespace fg
