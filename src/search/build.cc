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

Plan plan_from(const BuildHost& host) {
  constexpr size_t kSamplesPerList = 8;
  constexpr size_t kMostTrained = 1 << 15;
  host.enter(Phase::sampling);
  const Sample sample = draw_sample(host);
  if (sample.keys.empty()) return {};
  const KeyKind kind = sample.keys[0].kind;
  const size_t affordable = host.memory / 2 / Partition::bytes_per_list(kind);
  const auto lists = static_cast<uint32_t>(Partition::lists_for(
      sample.rows, std::min(sample.keys.size() / kSamplesPerList, affordable)));
  if (lists == 0) return {};

  host.enter(Phase::clustering);
  const Partition partition(sample.keys, lists);
  Plan plan{{kind, lists}, partition.centres(), {}};
  plan.centres.push_back(partition.mean());
  const auto some = std::span(sample.keys).first(std::min(sample.keys.size(), kMostTrained));
  plan.coder = Coder::train(
      {some, plan.centres, partition.lists_of(some), plan.centres.back(), sample.rows});
  plan.grouping.coder_bytes = plan.coder.size();
  return plan;
}

struct Output {
  Output(Store& store, size_t memory)
      : store(store),
        run(std::clamp<size_t>(memory / 64 / store.page_bytes(), 1, 64) * store.page_bytes()) {}

  Store& store;
  size_t run;  // in bytes
};

// Writes a stream from its start, in runs of pages. Those then lie together, on disk and in memory.
class Appender {
 public:
  Appender(const Output& output, Stream stream)
      : store_(output.store), run_(output.run), stream_(stream) {}

  // To add to.
  std::vector<uint8_t>& bytes() {
    flush(pending_.size() / run_ * run_);
    return pending_;
  }
  void add(Bytes more) { append(more, bytes()); }
  void pad_to(uint64_t size) { pending_.resize(size - written_); }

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
  size_t run_;
  Stream stream_;
  std::vector<uint8_t> pending_;
  uint64_t written_ = 0;
};

// Fills slots in order.
class BlockWriter {
 public:
  BlockWriter(const Output& output, const Coder& coder, KeyKind kind)
      : store_(output.store),
        coder_(coder),
        key_spacing_(Spacing::of_keys(kind, store_)),
        rows_(output, Stream::rows),
        keys_(output, Stream::keys),
        block_(coder.empty_block()) {
    for (size_t layer = 0; layer < block_.size(); ++layer)
      layers_.emplace_back(output, codes_of(layer));
  }

  BlockIndex blocks() const { return blocks_; }

  void add(const Record& record, const uint8_t* codes) {
    coder_.place(codes, filled_, block_);
    append_key(record.key, keys_.bytes());
    rows_.add(bytes_of_one(record.row));
    if (++filled_ == kBlockRows) end_block();
  }

  void end_block() {
    if (std::exchange(filled_, 0) == 0) return;
    ++blocks_;
    rows_.pad_to(blocks_ * sizeof(Column<RowId>));
    keys_.pad_to(key_spacing_.offset_of(blocks_));
    for (size_t layer = 0; layer < block_.size(); ++layer) {
      layers_[layer].add(block_[layer]);
      layers_[layer].pad_to(Spacing::of_codes(block_[layer].size(), store_).offset_of(blocks_));
      std::ranges::fill(block_[layer], 0);
    }
    allow_cancel();
  }

  void finish() {
    rows_.finish();
    keys_.finish();
    for (Appender& layer : layers_) layer.finish();
  }

 private:
  Store& store_;
  const Coder& coder_;
  Spacing key_spacing_;
  Appender rows_;
  Appender keys_;
  std::vector<Appender> layers_;
  CodeBlock block_;
  BlockIndex blocks_ = 0;
  size_t filled_ = 0;
};

// Writes the sorted rows.
class Writer {
 public:
  Writer(const Output& output, const Plan& plan, Sorter& sorter)
      : output_(output),
        plan_(plan),
        grouping_(plan.grouping),
        sorter_(sorter),
        item_(sorter.next()) {}

  Grouping run() {
    write_logs();
    const std::vector<Extent> lists = grouping_.lists > 0 ? write_lists() : std::vector<Extent>();
    Appender layout(output_, Stream::layout);
    layout.add(bytes_of_one(grouping_));
    layout.add(bytes_of<Extent>(lists));
    layout.add(plan_.coder);
    layout.finish();
    return grouping_;
  }

 private:
  void write_logs() {
    Appender loose(output_, Stream::loose);
    Appender nulls(output_, Stream::nulls);
    for (; item_ && item_->key == kUnlisted; item_ = sorter_.next()) {
      const bool is_null =
          Record::log_for(Record::in(item_->bytes.data()).key.kind) == Stream::nulls;
      (is_null ? nulls : loose).add(item_->bytes);
      grouping_.loose_rows += is_null ? 0 : 1;
    }
    grouping_.rows = grouping_.loose_rows;
    output_.store.write(Stream::counts, 0, bytes_of_one(Counts{0, loose.finish(), nulls.finish()}));
  }

  // They are coded about the mean, as the outliers will be.
  void write_centres(const Coder& coder, BlockWriter& writer) {
    const std::vector<Key> origins = coder.origins_of(plan_.centres);
    Appender stored(output_, Stream::origins);
    for (const Key& origin : origins) append_key(origin, stored.bytes());
    stored.finish();
    for (const Key& centre : std::span(plan_.centres).first(grouping_.lists))
      writer.add({0, centre},
                 coder.encode({&centre, 1}, std::array<KeyView, 1>{origins.back()}).data());
  }

  std::vector<Extent> write_lists() {
    const std::unique_ptr<Coder> coder = Coder::load(grouping_.kind, plan_.coder);
    BlockWriter writer(output_, *coder, grouping_.kind);
    write_centres(*coder, writer);
    std::vector<Extent> lists;
    while (lists.size() < grouping_.lists) {
      const Query from_centre(plan_.centres[lists.size()]);
      Extent list{writer.blocks(), 0, 0};
      for (; item_ && item_->key == static_cast<double>(lists.size()); item_ = sorter_.next()) {
        const Record record = Record::in(item_->bytes.data());
        writer.add(record, &item_->bytes[Record::size_for(grouping_.kind)]);
        list.radius = std::max(list.radius, from_centre.bound(record.key));
        ++grouping_.rows;
      }
      writer.end_block();
      list.blocks = writer.blocks() - list.first;
      lists.push_back(list);
    }
    writer.finish();
    grouping_.blocks = writer.blocks();
    lists.push_back({grouping_.blocks, 0, HUGE_VALF});
    return lists;
  }

  Output output_;
  const Plan& plan_;
  Grouping grouping_;
  Sorter& sorter_;
  std::optional<Sorter::Item> item_;
};

}  // namespace

BuildHost BuildHost::alone(const ReadRows& read_rows, Sorter& sorter, size_t memory) {
  const auto place_all = [read_rows, &sorter](Bytes plan) -> Sorter& {
    place_rows(plan, read_rows, sorter);
    return sorter;
  };
  return {read_rows, place_all, [](Phase) {}, memory};
}

void build_generation(Store& store, const BuildHost& host) {
  const Plan plan = plan_from(host);
  host.enter(Phase::sorting);
  Sorter& sorter = host.place_all(plan.bytes());
  host.enter(Phase::writing);
  const Grouping grouping = Writer({store, host.memory}, plan, sorter).run();
  host.enter(Phase::measuring);
  if (grouping.rows > grouping.loose_rows)
    RecallModel::measure(Generation(store, std::make_shared<Layout>(store)));
}

}  // namespace fg
