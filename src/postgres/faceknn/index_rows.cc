#include "postgres/faceknn/index_rows.h"

extern "C" {
#include <access/relscan.h>
}

namespace fg::pg::faceknn {
namespace {

constexpr int kOffsetBits = 16;

class PageBatch final : public RowSource::Batch {
 public:
  PageBatch(std::span<const float> page_bounds, std::span<ItemPointerData> rows) : rows_(rows) {
    bounds = page_bounds;
  }

  std::optional<uint64_t> row(size_t slot) const override {
    ItemPointerData* pointer = &rows_[slot];
    if (!ItemPointerIsValid(pointer)) return std::nullopt;
    return uint64_t{ItemPointerGetBlockNumber(pointer)} << kOffsetBits |
           ItemPointerGetOffsetNumber(pointer);
  }

 private:
  std::span<ItemPointerData> rows_;
};

bool is_null(const ScanKeyData& key) { return (key.sk_flags & SK_ISNULL) != 0; }

}  // namespace

IndexRows::IndexRows(IndexScanDesc scan)
    : index_(scan->indexRelation), meta_(Meta::read(index_)), blocks_(blocks_in(index_)) {
  const IndexedType& type = IndexedType::of(index_);
  const Scratch scratch;
  if (scan->numberOfOrderBys > 0 && !is_null(scan->orderByData[0])) {
    const ScanKeyData& key = scan->orderByData[0];
    ordering_ = type.query(static_cast<Operator>(key.sk_strategy), key.sk_argument);
  }
  for (const ScanKeyData& key : std::span(scan->keyData, scan->numberOfKeys)) {
    const std::optional<Ball> ball = is_null(key) ? std::nullopt : ball_of(key.sk_argument);
    if (ball) conditions_.push_back({type.query(Operator::usual, ball->centre), *ball});
    is_hopeless_ = is_hopeless_ || !ball;
  }
}

// The bound of g falls about a tenth short, but evenly, so it ranks near rows almost as g does.
float IndexRows::leap() const {
  return ordering_ && ordering_->is_geodesic() && ordering_->op() == Operator::usual ? 1.08F : 1;
}

ItemPointerData IndexRows::pointer_to(uint64_t row) {
  ItemPointerData pointer;
  ItemPointerSet(&pointer, row >> kOffsetBits, static_cast<OffsetNumber>(row));
  return pointer;
}

void IndexRows::show(const OpenPage& page, const Visit& visit) {
  const bool holds_nulls = page.keys.head().kind.width == 0;
  if (is_hopeless_ || (holds_nulls && !conditions_.empty())) return;
  Bounds room;
  const std::span bounds(room.data(), page.keys.head().used);
  if (ordering_ && !holds_nulls) {
    page.bounds(*ordering_, room);
  } else {
    std::ranges::fill(bounds, HUGE_VALF);
  }
  for (const Condition& condition : conditions_) {
    Bounds other_room;
    const auto distances = page.bounds(condition.query, other_room);
    for (size_t i = 0; i < bounds.size(); ++i) {
      if (!condition.ball.reaches(distances[i])) bounds[i] = NAN;
    }
  }
  visit(PageBatch(bounds, page.keys.rows()));
}

void IndexRows::read_blocks(BlockNumber first, BlockNumber end, const Visit& visit) {
  walk_blocks(index_, first, end, [&](const OpenPage& page) { show(page, visit); });
}

void IndexRows::read_loose(const Visit& visit) {
  walk_chain(index_, meta_.loose, [&](const OpenPage& page) { show(page, visit); });
}

size_t IndexRows::lists() {
  return ordering_ && conditions_.empty() && ordering_->can_bound(meta_.listed_kind) ? meta_.lists
                                                                                     : 0;
}

std::span<const BlockNumber> IndexRows::nearest_lists(size_t first, size_t end) {
  if (lists_.empty()) {
    // For g and h, the cheaper Euclidean distance ranks the lists as well.
    lists_.reserve(meta_.lists);
    walk_centres(index_, meta_, ordering_->is_geodesic() ? Query(ordering_->point()) : *ordering_,
                 [&](float distance, BlockNumber list) { lists_.emplace_back(distance, list); });
  }
  while (ranked_.size() < end) rank_more_lists();
  return std::span(ranked_).subspan(first, end - first);
}

// Sorts those up to the nearest of a sample: a thirtieth of the rest, for one pass over them.
void IndexRows::rank_more_lists() {
  const auto rest = std::span(lists_).subspan(ranked_.size());
  float limit = HUGE_VALF;
  for (size_t i = 0; i < rest.size(); i += rest.size() / 32 + 1)
    limit = std::min(limit, rest[i].first);
  const auto last = std::partition(rest.begin(), rest.end(),
                                   [&](const auto& list) { return list.first <= limit; });
  std::sort(rest.begin(), last);
  for (const auto& list : std::span(rest.begin(), last)) ranked_.push_back(list.second);
}

void IndexRows::read_lists(size_t first, size_t end, const Visit& visit) {
  walk_chains(index_, nearest_lists(first, end), [&](const OpenPage& page) { show(page, visit); });
}

void IndexRows::glance_at_lists(size_t first, size_t end, const Glance& glance) {
  Bounds room;
  walk_chains(index_, nearest_lists(first, end), [&](const OpenPage& page) {
    if (page.keys.head().live == 0) return;
    glance(page.block, std::ranges::min(page.estimates(*ordering_, room)));
  });
}

void IndexRows::read_pages(std::span<const uint32_t> pages, const Visit& visit) {
  walk_pages(index_, pages, [&](const OpenPage& page) { show(page, visit); });
}

}  // namespace fg::pg::faceknn
