#include "search/scorers.h"

#include <bit>
#include <queue>

#include "search/face_screen.h"

namespace fg {
namespace {

// Infinite for a slot that was never filled.
float bound_in(const uint8_t* block, size_t row, KeyKind kind, const Criteria& criteria) {
  const KeyView key = key_in(kind, block + row * key_size(kind));
  return key.scales.step > 0 ? criteria.bound(key) : HUGE_VALF;
}

class KeyScorer final : public Scorer {
 public:
  KeyScorer(KeyKind kind, const Criteria& criteria) : kind_(kind), criteria_(criteria) {}

  bool take_aim(Aim /*aim*/) override { return true; }
  Stream stream() const override { return Stream::keys; }
  double doubtful_share() const override { return 0; }

  RowMask score(const uint8_t* block, const Ahead& coming, float limit,
                Column<float>& scores) override {
    const size_t size = key_size(kind_);
    RowMask near = 0;
    for (size_t row = 0; row < kBlockRows; ++row) {
      coming.fetch(row * size, size);
      scores[row] = bound_in(block, row, kind_, criteria_);
      near |= static_cast<RowMask>(scores[row] < limit) << row;
    }
    return near;
  }

 private:
  KeyKind kind_;
  const Criteria& criteria_;
};

// A row that the screen leaves among the nearest so far gets its key's own bound at once, while the
// key is at hand.
class ScreenedScorer final : public Scorer {
 public:
  ScreenedScorer(KeyKind kind, const Criteria& criteria, std::unique_ptr<FaceScreen> screen)
      : kind_(kind), criteria_(criteria), screen_(std::move(screen)) {}

  bool take_aim(Aim /*aim*/) override { return true; }
  Stream stream() const override { return Stream::keys; }
  double doubtful_share() const override { return 1.0 / 32; }

  RowMask score(const uint8_t* block, const Ahead& coming, float limit,
                Column<float>& scores) override {
    screen_->bound(block, coming, scores);
    RowMask near = 0;
    for (size_t row = 0; row < kBlockRows; ++row)
      near |= static_cast<RowMask>(scores[row] < limit) << row;
    for (RowMask left = near; left != 0; left &= left - 1) {
      const int row = std::countr_zero(left);
      if (scores[row] >= nearest_.top()) continue;
      scores[row] = bound_in(block, row, kind_, criteria_);
      if (scores[row] >= limit) near &= ~(RowMask{1} << row);
      if (scores[row] >= nearest_.top()) continue;
      nearest_.pop();
      nearest_.push(scores[row]);
    }
    return near;
  }

 private:
  static constexpr size_t kNearest = 384;

  KeyKind kind_;
  const Criteria& criteria_;
  std::unique_ptr<FaceScreen> screen_;
  std::priority_queue<float> nearest_{{}, std::vector(kNearest, HUGE_VALF)};
};

}  // namespace

std::unique_ptr<Scorer> scorer_for(const Generation& generation, const Criteria& criteria,
                                   std::optional<Aim> aim) {
  const Grouping& grouping = generation.grouping();
  const std::optional<Query>& query = criteria.query();
  const bool is_listed = grouping.lists > 0 && query && query->can_bound(grouping.kind);
  if (is_listed && aim) {
    std::unique_ptr<Scorer> by_codes = generation.layout().coder->scorer(*query);
    if (by_codes && by_codes->take_aim(*aim)) return by_codes;
    if (query->op() == Operator::usual && query->face() != nullptr) {
      if (std::unique_ptr<FaceScreen> screen = FaceScreen::make(*query->face()))
        return std::make_unique<ScreenedScorer>(grouping.kind, criteria, std::move(screen));
    }
  }
  return std::make_unique<KeyScorer>(grouping.kind, criteria);
}

}  // namespace fg
