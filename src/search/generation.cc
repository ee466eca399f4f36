#include "search/generation.h"

#include <utility>

#include "base/cancel.h"

namespace fg {
namespace {

constexpr size_t kRecordHead = sizeof(RowId) + sizeof(KeyKind);

}  // namespace

Spacing Spacing::of_codes(size_t block_size, const Store& store) {
  return {block_size, std::max(block_size, store.page_bytes())};
}

Spacing Spacing::of_keys(KeyKind kind, const Store& store) {
  const size_t size = kBlockRows * key_size(kind);
  return store.page_bytes() % size < store.page_bytes() / 32 ? of_codes(size, store)
                                                             : Spacing(size, size);
}

// So no row's id lies across two pages.
size_t Record::size_for(KeyKind kind) {
  return kRecordHead + rounded_up(key_size(kind), sizeof(RowId));
}

Record Record::in(const uint8_t* bytes) {
  return {value_at<RowId>(bytes),
          key_in(value_at<KeyKind>(bytes + sizeof(RowId)), bytes + kRecordHead)};
}

void Record::append_to(std::vector<uint8_t>& bytes) const {
  const size_t end = bytes.size() + size_for(key.kind);
  append(bytes_of_one(row), bytes);
  append(bytes_of_one(key.kind), bytes);
  append_key(key, bytes);
  bytes.resize(end);
}

// The stream has the grouping, the lists and the coder.
Layout::Layout(Store& store) : grouping(store.get<Grouping>(Stream::layout, 0)) {
  if (grouping.lists > 0) {
    lists.resize(grouping.lists + 1);
    added_blocks.resize(lists.size());
    const size_t size = lists.size() * sizeof(Extent) + grouping.coder_bytes;
    Unpacker stored({store.read(Stream::layout, sizeof grouping, size), size});
    stored.fill<Extent>(lists);
    coder = Coder::load(grouping.kind, stored.rest());
    spacings[static_cast<size_t>(Stream::keys)] = Spacing::of_keys(grouping.kind, store);
    for (auto stream = static_cast<size_t>(Stream::codes); const size_t size : coder->block_sizes())
      spacings[stream++] = Spacing::of_codes(size, store);
  }
  store.release();
}

Generation::Generation(Store& store, std::shared_ptr<Layout> layout)
    : store_(&store), layout_(std::move(layout)), key_size_(key_size(grouping().kind)) {
  refresh();
}

void Generation::refresh() {
  counts_ = store_->get<Counts>(Stream::counts, 0);
  for (size_t& known = layout_->added_count; known < counts_.added_blocks; ++known) {
    const auto list = store_->get<uint32_t>(Stream::owners, known * sizeof(uint32_t));
    layout_->added_blocks.at(list).push_back(grouping().blocks + known);
  }
  store_->release();
}

KeyView Generation::origin_of(uint32_t list) const {
  const KeyKind kind = layout_->coder->origin_kind();
  if (kind.width == 0) return {};
  return key_in(kind, store_->read(Stream::origins, list * key_size(kind), key_size(kind)));
}

void Generation::prefetch_origin(uint32_t list) const {
  const size_t size = key_size(layout_->coder->origin_kind());
  store_->prefetch(Stream::origins, list * size, size);
}

std::optional<Record> Generation::next_record(Stream log, uint64_t& offset) const {
  constexpr uint64_t kBetweenPauses = 1 << 16;
  if (offset >= Counts(counts_).end_of(log)) return std::nullopt;
  const size_t size = Record::size_for(store_->get<KeyKind>(log, offset + sizeof(RowId)));
  if (offset % kBetweenPauses + size >= kBetweenPauses) pause();
  store_->prefetch(log, offset + 4 * size, size);
  return Record::in(store_->read(log, std::exchange(offset, offset + size), size));
}

void Generation::pause() const {
  store_->release();
  allow_cancel();
}

}  // namespace fg
