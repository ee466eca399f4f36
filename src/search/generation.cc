#include "search/generation.h"

#include <utility>

#include "base/cancel.h"

namespace fg {
namespace {

constexpr size_t kRecordHead = sizeof(RowId) + sizeof(KeyKind);

size_t rounded_up(size_t size, size_t multiple) {
  return (size + multiple - 1) / multiple * multiple;
}

void append(Bytes more, std::vector<uint8_t>& bytes) {
  bytes.insert(bytes.end(), more.begin(), more.end());
}

}  // namespace

size_t key_size(KeyKind kind) {
  return kind.width == 0 ? 0 : sizeof(Scales) + rounded_up(kind.width, sizeof(float));
}

void append_key(const KeyView& key, std::vector<uint8_t>& bytes) {
  const size_t end = bytes.size() + key_size(key.kind);
  append(bytes_of_one(key.scales), bytes);
  append(bytes_of<int8_t>({key.codes, key.kind.width}), bytes);
  bytes.resize(end);
}

KeyView key_in(KeyKind kind, const uint8_t* bytes) {
  if (kind.width == 0) return {};
  return {kind, value_at<Scales>(bytes), reinterpret_cast<const int8_t*>(bytes + sizeof(Scales))};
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

// The stream has the grouping, the lists and the mean.
Layout::Layout(Store& store) : grouping(store.get<Grouping>(Stream::layout, 0)) {
  if (grouping.lists > 0) {
    lists.resize(grouping.lists + 1);
    added_blocks.resize(lists.size());
    const size_t size = lists.size() * sizeof(Extent);
    const uint8_t* bytes =
        store.read(Stream::layout, sizeof grouping, size + key_size(grouping.kind));
    std::memcpy(lists.data(), bytes, size);
    mean = Key::copy_of(key_in(grouping.kind, bytes + size));
    coder = Coder::make(mean, static_cast<float>(grouping.usual_norm));
    block_sizes = coder->block_sizes();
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
