#include "search/regrouping.h"

#include <bit>

namespace fg {

void Regrouping::build(Store& store, Sorter& sorter, size_t memory) {
  const auto read_all = [this](const VisitRow& visit) {
    seen_.clear();
    read_ = {};
    read_new_rows(visit);
  };
  build_generation(store, BuildHost::alone(read_all, sorter, memory));
}

// After the first passes, writers wait for each batch, so that they cannot stay ahead.
void Regrouping::catch_up(Generation next, const Exclusively& exclusively,
                          const std::function<void()>& finish) {
  constexpr size_t kBatch = 32;
  constexpr int kFreePasses = 2;
  std::vector<std::pair<RowId, Key>> batch;
  const auto copy_batch = [&] {
    for (const auto& [row, key] : batch) add_row(next, {row, key}, place_for(next, key));
    batch.clear();
  };
  const auto copy_new_rows = [&](bool holds_writers_back) {
    size_t count = 0;
    read_new_rows([&](RowId row, const std::function<Key()>& key) {
      batch.emplace_back(row, key());
      if (++count % kBatch != 0) return;
      holds_writers_back ? exclusively(copy_batch) : copy_batch();
    });
    return count;
  };
  for (int pass = 0; copy_new_rows(pass >= kFreePasses) > 2 * kBatch; ++pass) {
  }
  exclusively([&] {
    copy_new_rows(false);
    copy_batch();
    finish();
  });
}

void Regrouping::read_new_rows(const VisitRow& visit) {
  old_.refresh();
  // Copies, so that no page is held during a visit.
  std::vector<std::pair<RowId, Key>> found;
  const auto visit_found = [&] {
    if (found.empty()) return;
    old_.pause();
    for (auto& [row, key] : found) visit(row, [&key = key] { return std::move(key); });
    found.clear();
  };
  seen_.resize(old_.blocks());
  old_.for_each_block([&](BlockIndex block, const Column<RowId>& rows) {
    RowMask filled = 0;
    for (size_t i = 0; i < kBlockRows; ++i) filled |= (rows[i] != 0 ? RowMask{1} : 0) << i;
    for (RowMask fresh = filled & ~seen_[block]; fresh != 0; fresh &= fresh - 1) {
      const int i = std::countr_zero(fresh);
      found.emplace_back(rows[i], Key::copy_of(old_.key_at(block * kBlockRows + i)));
    }
    seen_[block] = filled;
    visit_found();
  });
  for (const Stream log : kLogs) {
    while (const auto record = old_.next_record(log, read_.end_of(log))) {
      if (record->row != 0) found.emplace_back(record->row, Key::copy_of(record->key));
      if (found.size() == kBlockRows) visit_found();
    }
  }
  visit_found();
  old_.pause();
}

}  // namespace fg
