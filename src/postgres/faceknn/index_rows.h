#pragma once

#include "postgres/faceknn/method.h"
#include "postgres/faceknn/walk.h"
#include "postgres/search.h"
#include "search/ranking.h"

namespace fg::pg::faceknn {

// An index's rows that may meet a scan's conditions, with their bounds for its first ordering.
class IndexRows final : public RowSource {
 public:
  explicit IndexRows(IndexScanDesc scan);

  float leap() const;
  BlockNumber blocks() const { return blocks_; }

  void read_blocks(BlockNumber first, BlockNumber end, const Visit& visit);
  void read_all(const Visit& visit) override { read_blocks(kMetaBlock + 1, blocks_, visit); }
  void read_loose(const Visit& visit) override;
  size_t lists() override;
  void read_lists(size_t first, size_t end, const Visit& visit) override;
  void glance_at_lists(size_t first, size_t end, const Glance& glance) override;
  bool can_glance() const override { return ordering_ && ordering_->is_geodesic(); }
  void read_pages(std::span<const uint32_t> pages, const Visit& visit) override;

  static ItemPointerData pointer_to(uint64_t row);

 private:
  struct Condition {
    Query query;
    Ball ball;
  };

  void show(const OpenPage& page, const Visit& visit);
  std::span<const BlockNumber> nearest_lists(size_t first, size_t end);
  void rank_more_lists();

  Relation index_;
  Meta meta_;
  BlockNumber blocks_;  // later ones hold only rows that are too new
  std::optional<Query> ordering_;
  std::vector<Condition> conditions_;
  bool is_hopeless_ = false;  // a condition is NULL

  // With their centres' distances. Only the first few are in order, and those are also in ranked_.
  std::vector<std::pair<float, BlockNumber>> lists_;
  std::vector<BlockNumber> ranked_;
};

}  // namespace fg::pg::faceknn
