#include "search/build.h"

#include <map>

#include "base/cancel.h"
#include "search/partition.h"
#include "search/recall_model.h"
#include "search/reservoir.h"

namespace fg {
namespace {

struct Sample {
  std::vector<Key> keys;  // that can be encoded, of the commonest kind, and in no order
  double rows = 0;        // how many rows they stand for
};

Sample draw_sample(const BuildHost& host) {
  Reservoir reservoir;
  std::vector<Key> keys;
  size_t bytes = 0;
  host.read_rows([&](RowId /*row*/, const std::function<Key()>& key) {
    const auto place = reservoir.place_for_next(bytes < host.memory / 2);
    if (place == keys.size()) {
      bytes += 2 * sizeof(Key) + keys.emplace_back(key()).kind.width;
    } else if (place) {
      keys[*place] = key();
    }
  });
  const double rows_per_key =
      static_cast<double>(reservoir.seen()) / static_cast<double>(keys.size());
  std::erase_if(keys, [](const Key& key) { return !Coder::can_encode(key); });
  if (keys.empty()) return {};

  std::map<KeyKind, size_t> counts;
  for (const Key& key : keys) ++counts[key.kind];
  const KeyKind commonest =
      std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })->first;
  std::erase_if(keys, [&](const Key& key) { return key.kind != commonest; });
  std::ranges::shuffle(keys, std::mt19937());
  const double rows = rows_per_key * static_cast<double>(keys.size());
  return {std::move(keys), rows};
}

// Writes a stream from its start, whole pages at a time.
class Appender {
 public:
  Appender(Store& store, Stream stream) : store_(store), stream_(stream) {}

  // To add to.
  std::vector<uint8_t>& bytes() {
    flush(pending_.size() / store_.page_bytes() * store_.page_bytes());
    return pending_;
  }
  void add(Bytes more) {
    std::vector<uint8_t>& own = bytes();
    own.insert(own.end(), more.begin(), more.end());
  }

  uint64_t finish() {
    flush(pending_.size());
    return written_;
  }

 private:
  void flush(size_t size) {
    if (size == 0) return;
    store_.write(stream_, written_, {pending_.data(), size});
    written_ += size;
    pending_.erase(pending_.begin(), pending_.begin() + static_cast<ptrdiff_t>(size));
  }

  Store& store_;
  Stream stream_;
  std::vector<uint8_t> pending_;
  uint64_t written_ = 0;
};

// Fills slots in order.
class BlockWriter {
 public:
  BlockWriter(Store& store, const Coder& coder, KeyKind kind)
      : coder_(coder),
        kind_(kind),
        rows_(store, Stream::rows),
        keys_(store, Stream::keys),
        block_(coder.empty_block()) {
    for (size_t layer = 0; layer < block_.size(); ++layer)
      layers_.emplace_back(store, codes_of(layer));
  }

  BlockIndex blocks() const { return slots_ / kBlockRows; }

  void begin_list(const KeyView& centre) { encode_ = coder_.encoder(centre); }

  void add(const Record& record) {
    encode_(record.key, slots_ % kBlockRows, block_);
    append_key(record.key, keys_.bytes());
    end_slot(record.row);
  }

  void end_list() {
    while (slots_ % kBlockRows != 0) {
      keys_.add(std::vector<uint8_t>(key_size(kind_)));
      end_slot(0);
    }
  }

  void finish() {
    rows_.finish();
    keys_.finish();
    for (Appender& layer : layers_) layer.finish();
  }

 private:
  void end_slot(RowId row) {
    rows_.add(bytes_of_one(row));
    if (++slots_ % kBlockRows != 0) return;
    for (size_t layer = 0; layer < block_.size(); ++layer) {
      layers_[layer].add(block_[layer]);
      std::ranges::fill(block_[layer], 0);
    }
    allow_cancel();
  }

  const Coder& coder_;
  KeyKind kind_;
  Appender rows_;
  Appender keys_;
  std::vector<Appender> layers_;
  CodeBlock block_;
  Coder::Encode encode_;
  size_t slots_ = 0;
};

class Builder {
 public:
  Builder(Store& store, const BuildHost& host) : store_(store), host_(host) {}

  void run() {
    place_centres();
    sort_rows();
    std::vector<uint8_t> rest = partition_ ? write_lists() : std::vector<uint8_t>();
    partition_.reset();
    const std::array<Store::Piece, 2> layout{
        {{0, bytes_of_one(grouping_)}, {sizeof grouping_, rest}}};
    store_.write_all(Stream::layout, layout);
    host_.enter(Phase::measuring);
    if (grouping_.rows > grouping_.loose_rows && grouping_.lists > 0)
      RecallModel::measure(Generation(store_, std::make_shared<Layout>(store_)));
  }

 private:
  void place_centres() {
    constexpr size_t kSamplesPerList = 8;
    host_.enter(Phase::sampling);
    Sample sample = draw_sample(host_);
    if (sample.keys.empty()) return;
    const KeyKind kind = sample.keys[0].kind;
    const size_t affordable = host_.memory / 2 / Partition::bytes_per_list(kind);
    grouping_.lists = Partition::lists_for(
        sample.rows, std::min(sample.keys.size() / kSamplesPerList, affordable));
    if (grouping_.lists == 0) return;

    host_.enter(Phase::clustering);
    grouping_.kind = kind;
    partition_.emplace(sample.keys, grouping_.lists);
    const auto median = sample.keys.begin() + std::ssize(sample.keys) / 2;
    std::ranges::nth_element(sample.keys, median, {},
                             [](const Key& key) { return key.scales.inverse_norm; });
    grouping_.usual_norm = 1 / median->scales.inverse_norm;
  }

  // Those that no list takes go straight to their logs.
  void sort_rows() {
    host_.enter(Phase::sorting);
    Appender loose(store_, Stream::loose);
    Appender nulls(store_, Stream::nulls);
    std::vector<RowId> rows;
    std::vector<Key> keys;
    const auto sort_batch = [&] {
      std::vector<uint8_t> bytes;
      for (size_t i = 0; const uint32_t list : partition_->lists_of(keys)) {
        bytes.clear();
        Record{rows[i], keys[i]}.append_to(bytes);
        host_.sorter.put({static_cast<double>(list), bytes});
        ++i;
      }
      rows.clear();
      keys.clear();
    };
    host_.read_rows([&](RowId row, const std::function<Key()>& get_key) {
      Key key = get_key();
      if (key.kind.width == 0) return Record{row, key}.append_to(nulls.bytes());
      ++grouping_.rows;
      if (!grouping_.has_list_for(key)) {
        ++grouping_.loose_rows;
        return Record{row, key}.append_to(loose.bytes());
      }
      rows.push_back(row);
      keys.push_back(std::move(key));
      if (keys.size() == partition_->batch_size()) sort_batch();
    });
    if (partition_) sort_batch();
    store_.write(Stream::counts, 0, bytes_of_one(Counts{0, loose.finish(), nulls.finish()}));
  }

  // Returns what follows the grouping in its stream.
  std::vector<uint8_t> write_lists() {
    host_.enter(Phase::writing);
    const Key mean = partition_->mean();
    const std::unique_ptr<Coder> coder =
        Coder::make(mean, static_cast<float>(grouping_.usual_norm));
    BlockWriter writer(store_, *coder, grouping_.kind);
    writer.begin_list(mean);
    for (size_t list = 0; list < grouping_.lists; ++list) writer.add({0, partition_->centre(list)});

    std::vector<Extent> lists;
    std::optional<Sorter::Item> item = host_.sorter.next();
    while (lists.size() < grouping_.lists) {
      const Key centre = partition_->centre(lists.size());
      const Query from_centre(centre);
      Extent list{writer.blocks(), 0, 0};
      writer.begin_list(centre);
      for (; item && item->key == static_cast<double>(lists.size()); item = host_.sorter.next()) {
        const Record record = Record::in(item->bytes.data());
        writer.add(record);
        list.radius = std::max(list.radius, from_centre.bound(record.key));
      }
      writer.end_list();
      list.blocks = writer.blocks() - list.first;
      lists.push_back(list);
    }
    writer.finish();
    grouping_.blocks = writer.blocks();
    lists.push_back({grouping_.blocks, 0, HUGE_VALF});

    const Bytes table = bytes_of<Extent>(lists);
    std::vector<uint8_t> bytes(table.begin(), table.end());
    append_key(mean, bytes);
    return bytes;
  }

  Store& store_;
  const BuildHost& host_;
  Grouping grouping_;
  std::optional<Partition> partition_;
};

}  // namespace

void build_generation(Store& store, const BuildHost& host) { Builder(store, host).run(); }

}  // namespace fg
