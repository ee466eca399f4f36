// The index measures rows in the table itself, and hands them out in their true order. So the
// executor has nothing to reorder, and checks only conditions again.

#include "postgres/faceknn/method.h"
#include "postgres/faceknn/sorter.h"
#include "postgres/faceknn/sweeps.h"
#include "postgres/faceknn/table.h"
#include "postgres/types/search.h"
#include "search/ranking.h"

extern "C" {
#include <pgstat.h>
}

namespace fg::pg::faceknn {
namespace {

bool is_null(const ScanKeyData& key) { return (key.sk_flags & SK_ISNULL) != 0; }

// Nothing if there is no ordering, or its probe is NULL.
std::optional<Order> order_of(IndexScanDesc scan, const IndexedType& type) {
  const ScanKeyData* key = scan->orderByData;
  if (scan->numberOfOrderBys == 0 || is_null(*key)) return std::nullopt;
  const Scratch scratch;
  const auto op = static_cast<Operator>(key->sk_strategy);
  if (op == Operator::sealed) return type.unseal(key->sk_argument);
  return Order{op, recall_setting, std::string(whole_datum(key->sk_argument))};
}

// The ranking needs a total order. As in SQL, NaN comes after infinity, and before NULL.
double rank_of(double distance) {
  constexpr double kLargest = std::numeric_limits<double>::max();
  return std::isnan(distance) ? kLargest : std::min(distance, kLargest / 2);
}

// Nothing if a condition is NULL. With no ordering, the first condition leads the search. It sets
// `plain` if the search is such a one.
std::optional<Criteria> criteria_of(IndexScanDesc scan, const std::optional<Order>& order,
                                    std::optional<PlainSearch>& plain) {
  const IndexedType& type = IndexedType::of(scan->indexRelation);
  const Scratch scratch;
  std::optional<std::pair<Operator, Datum>> lead;
  if (order) lead = {order->op, order->datum()};

  std::optional<double> cut_off;
  std::vector<Criteria::Condition> conditions;
  for (const ScanKeyData& key : std::span(scan->keyData, scan->numberOfKeys)) {
    const std::optional<Ball> ball = is_null(key) ? std::nullopt : ball_of(key.sk_argument);
    if (!ball) return std::nullopt;
    if (!lead) lead = {ball->op, ball->centre};
    if (!cut_off && ball->op == lead->first &&
        Sql<std::string_view>::from(ball->centre) == Sql<std::string_view>::from(lead->second)) {
      cut_off = ball->radius;
    } else {
      conditions.push_back({type.query(ball->op, ball->centre), ball->radius});
    }
  }
  if (lead && conditions.empty())
    plain = {scan->indexRelation, lead->first, std::string(whole_datum(lead->second)), cut_off};
  return Criteria(lead ? std::optional(type.query(lead->first, lead->second)) : std::nullopt,
                  cut_off, std::move(conditions));
}

// It lasts through rescans, and starts at the first fetch, since a scan may never be read.
class Scan final : public RankedTable {
 public:
  explicit Scan(IndexScanDesc scan)
      : scan_(scan), type_(IndexedType::of(scan->indexRelation)), context_(CurrentMemoryContext) {}

  static Scan& of(IndexScanDesc scan) { return *static_cast<Scan*>(scan->opaque); }

  std::optional<RowId> next() {
    if (!std::exchange(is_started_, true)) start();
    const std::optional<RowId> row = ranking_ ? ranking_->next() : std::nullopt;
    if (fetcher_) fetcher_->release();
    return row;
  }

  int64 fill(TIDBitmap* bitmap) {
    count_search();
    const std::optional<Criteria> criteria = criteria_of(scan_, std::nullopt, plain_);
    while (criteria) {
      try {
        int64 count = 0;
        for_each_within(open(), *criteria, [&](RowId row) {
          ItemPointerData pointer = pointer_to(row);
          call(tbm_add_tuples, bitmap, &pointer, 1, true);
          ++count;
        });
        return count;
      } catch (const Outdated&) {  // A bitmap takes a row twice as it does once.
      }
    }
    return 0;
  }

  void restart() {
    is_started_ = false;
    ranking_.reset();
    plain_.reset();
    if (sorter_) sorter_->end();
    sorter_.reset();
  }

  void end() {
    restart();
    if (fetcher_) fetcher_->end();
    fetcher_.reset();
  }

  const Generation& open() override {
    pages_.emplace(scan_->indexRelation);
    return generation_.emplace(pages_->generation());
  }

  void sweep_all(Tally& tally, const Limits& limits) override {
    const auto request = [&] { return SweepRequest{*plain_, *pages_, *generation_, limits}; };
    if (plain_ && ExpectedProbes::sweep(request(), tally)) return;
    const std::vector<uint32_t> lists = tally.order_of_lists();
    if (plain_ && sweep_in_parallel(request(), lists, tally)) return;
    Sweep(*generation_, {tally}).over_lists(lists);
  }

  std::optional<double> distance_of(RowId row) override {
    if (!order_) return 0;
    std::optional<double> distance;
    made(fetcher_, scan_).visit(row, [&](RowId, std::optional<Datum> value) {
      distance = measure(value);
    });
    return distance;
  }

  Sorter& sorted_rows() override {
    TupleSorter& sorter = made(sorter_, work_mem * size_t{1024});
    scan_visible(scan_, [&](RowId row, std::optional<Datum> value) {
      const auto holds = [&](ScanKeyData& key) {
        return value && DatumGetBool(call(FunctionCall2Coll, &key.sk_func, InvalidOid, *value,
                                          key.sk_argument));
      };
      if (std::ranges::all_of(std::span(scan_->keyData, scan_->numberOfKeys), holds))
        sorter.put({order_ ? measure(value) : 0, bytes_of_one(row)});
    });
    return sorter;
  }

 private:
  void count_search() {
    call([&] { pgstat_count_index_scan(scan_->indexRelation); });
#if PG_VERSION_NUM >= 180000
    if (scan_->instrument != nullptr) ++scan_->instrument->nsearches;
#endif
  }

  void start() {
    constexpr size_t kOwnMemory = 4 << 20;
    if (scan_->numberOfOrderBys > 1)
      throw std::logic_error("the planner left a second ordering to faceknn");
    count_search();
    order_ = order_of(scan_, type_);
    if (order_ && operator_.fn_oid == InvalidOid)
      call(fmgr_info_copy, &operator_, &scan_->orderByData[0].sk_func, context_);
    if (std::optional<Criteria> criteria = criteria_of(scan_, order_, plain_)) {
      ranking_.emplace(
          *this, std::move(*criteria),
          Ranking::Options{order_ ? order_->recall : 1, work_mem * size_t{1024} + kOwnMemory,
                           [this] { return blocks_in(scan_->heapRelation); }});
    }
  }

  // By the operator's own function, so that the order is that of a sort.
  double measure(std::optional<Datum> value) {
    if (!value) return HUGE_VAL;
    const Datum row = PointerGetDatum(detoasted(*value));
    const Datum probe = order_.value().datum();
    if (!type_.are_comparable(row, probe)) return -HUGE_VAL;  // first, as kForeign is
    const ScanKeyData& key = scan_->orderByData[0];
    const bool is_sealed = static_cast<Operator>(key.sk_strategy) == Operator::sealed;
    return rank_of(DatumGetFloat8(
        call(FunctionCall2Coll, &operator_, InvalidOid, row, is_sealed ? key.sk_argument : probe)));
  }

  // With what it allocates in the scan's own context.
  template <class T>
  T& made(std::optional<T>& object, auto argument) {
    if (!object) {
      MemoryContext outer = MemoryContextSwitchTo(context_);
      object.emplace(argument);
      MemoryContextSwitchTo(outer);
    }
    return *object;
  }

  IndexScanDesc scan_;
  const IndexedType& type_;
  MemoryContext context_;
  FmgrInfo operator_{};
  std::optional<Order> order_;
  std::optional<Fetcher> fetcher_;
  std::optional<Pages> pages_;
  std::optional<Generation> generation_;
  std::optional<TupleSorter> sorter_;
  std::optional<PlainSearch> plain_;
  std::optional<Ranking> ranking_;
  bool is_started_ = false;
};

}  // namespace

IndexScanDesc begin_scan(Relation index, int conditions, int orderings) {
  IndexScanDesc scan = call(RelationGetIndexScan, index, conditions, orderings);
  scan->opaque = make_in<Scan>(CurrentMemoryContext, scan);
  // The executor reads these only to reorder.
  scan->xs_orderbyvals = allocate<Datum>(orderings * sizeof(Datum));
  scan->xs_orderbynulls = allocate<bool>(orderings * sizeof(bool));
  return scan;
}

void restart_scan(IndexScanDesc scan, ScanKey conditions, int /*count*/, ScanKey orderings,
                  int /*count*/) {
  Scan::of(scan).restart();
  if (conditions != nullptr) std::copy_n(conditions, scan->numberOfKeys, scan->keyData);
  if (orderings != nullptr) std::copy_n(orderings, scan->numberOfOrderBys, scan->orderByData);
}

bool next_row(IndexScanDesc scan, ScanDirection /*direction*/) {
  const std::optional<RowId> row = Scan::of(scan).next();
  if (!row) return false;
  scan->xs_heaptid = pointer_to(*row);
  scan->xs_recheck = scan->numberOfKeys > 0;
  scan->xs_recheckorderby = false;
  return true;
}

int64 fill_bitmap(IndexScanDesc scan, TIDBitmap* bitmap) { return Scan::of(scan).fill(bitmap); }

void end_scan(IndexScanDesc scan) { Scan::of(scan).end(); }

}  // namespace fg::pg::faceknn
