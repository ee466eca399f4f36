#pragma once

// An index and its table with no server.

#include <list>
#include <map>

#include "search/ranking.h"
#include "search/regrouping.h"
#include "subspace/vector_distance.h"

namespace fg {

struct Crash {};

class MemoryStore final : public Store {
 public:
  size_t page_bytes() const override { return 1024; }
  void release() override {}

  const uint8_t* read(Stream stream, uint64_t offset, size_t size) override {
    if (is_outdated) throw Outdated();
    return reaching(stream, offset + size) + offset;
  }

  void write_all(Stream stream, std::span<const Piece> pieces) override {
    if (writes_left-- == 0) throw Crash();
    for (const auto& [offset, bytes] : pieces)
      std::ranges::copy(bytes, reaching(stream, offset + bytes.size()) + offset);
  }

  Generation generation() { return {*this, std::make_shared<Layout>(*this)}; }

  bool is_outdated = false;
  size_t writes_left = SIZE_MAX;

 private:
  uint8_t* reaching(Stream stream, size_t size) {
    std::vector<uint8_t>& bytes = streams_[stream];
    if (bytes.size() < size) bytes.resize(size);
    return bytes.data();
  }

  std::map<Stream, std::vector<uint8_t>> streams_;
};

class MemorySorter final : public Sorter {
 public:
  void put(const Item& item) override {
    items_.emplace(item.key, std::vector(item.bytes.begin(), item.bytes.end()));
  }

  std::optional<Item> next() override {
    if (items_.empty()) return std::nullopt;
    last_ = items_.extract(items_.begin());
    return Item{last_.key(), last_.mapped()};
  }

 private:
  std::multimap<double, std::vector<uint8_t>> items_;
  decltype(items_)::node_type last_;
};

inline constexpr size_t kPlentyOfMemory = 64 << 20;

class MemoryIndex final : public RankedTable {
 public:
  explicit MemoryIndex(const std::vector<Vector>& vectors) {
    for (const Vector& vector : vectors) rows[++last_row_] = vector;
    const auto read_rows = [&](const VisitRow& visit) {
      for (const auto& row : rows) visit(row.first, [&] { return key_of(row.second); });
    };
    MemorySorter sorter;
    build_generation(store(), BuildHost::alone(read_rows, sorter, kPlentyOfMemory));
  }

  MemoryStore& store() { return stores_.back(); }

  void add(const Vector& vector) {
    Generation generation = store().generation();
    const Key key = key_of(vector);
    add_row(generation, {++last_row_, key}, place_for(generation, key));
    rows[last_row_] = vector;
  }

  void remove_if(const std::function<bool(RowId)>& is_dead) {
    remove_rows(store().generation(), is_dead, [](const auto& work) { work(); });
    std::erase_if(rows, [&](const auto& row) { return is_dead(row.first); });
  }

  bool needs_regrouping() {
    return fg::needs_regrouping(store().generation(), Census(store().generation()));
  }

  // `meanwhile` runs whenever another writer could.
  void regroup(const std::function<void()>& meanwhile) {
    Regrouping regrouping(store().generation());
    std::list<MemoryStore> next(1);
    MemorySorter sorter;
    regrouping.build(next.back(), sorter, kPlentyOfMemory);
    const auto exclusively = [&](const std::function<void()>& work) {
      meanwhile();
      work();
    };
    meanwhile();
    regrouping.catch_up(next.back().generation(), exclusively, [&] {
      store().is_outdated = true;
      stores_.splice(stores_.end(), next);
    });
  }

  // One at a time.
  Ranking search(const Vector& probe, double recall = 1, size_t memory = kPlentyOfMemory) {
    probe_ = probe;
    return {*this, Criteria(Query(Operator::usual, probe), std::nullopt, {}), {recall, memory, [] {
                                                                                 return SIZE_MAX;
                                                                               }}};
  }

  std::vector<double> distances(Ranking& ranking, size_t most = SIZE_MAX) {
    std::vector<double> found;
    for (std::optional<RowId> row; found.size() < most && (row = ranking.next());)
      found.push_back(distance_of(*row).value());
    return found;
  }

  std::vector<double> true_distances(size_t most = SIZE_MAX) {
    std::vector<double> all;
    for (const auto& row : rows) all.push_back(distance_of(row.first).value());
    std::ranges::sort(all);
    all.resize(std::min(all.size(), most));
    return all;
  }

  const Generation& open() override { return generation_.emplace(store().generation()); }

  // In two shares, as two processes would.
  void sweep_all(Tally& tally, const Limits& limits) override {
    const std::vector<uint32_t> lists = tally.order_of_lists();
    Tally other(*generation_, tally.criteria, limits);
    Sweep(*generation_, {tally}).over_lists(std::span(lists).first(lists.size() / 2));
    Sweep(*generation_, {other}).over_lists(std::span(lists).subspan(lists.size() / 2));
    tally.pool.merge(other.pool.take_all(), other.pool.limit());
  }

  std::optional<double> distance_of(RowId row) override {
    ++measured;
    return distance(VectorMeasure::euclidean, rows.at(row), probe_);
  }

  Sorter& sorted_rows() override {
    ++sorts;
    sorter_ = {};
    for (const auto& row : rows)
      sorter_.put({distance_of(row.first).value(), bytes_of_one(row.first)});
    return sorter_;
  }

  std::map<RowId, Vector> rows;
  size_t measured = 0;
  size_t sorts = 0;

 private:
  std::list<MemoryStore> stores_{1};
  std::optional<Generation> generation_;
  MemorySorter sorter_;
  Vector probe_;
  RowId last_row_ = 0;
};

}  // namespace fg
