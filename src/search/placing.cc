#include "search/placing.h"

#include "search/partition.h"

namespace fg {
namespace {

class Placer {
 public:
  Placer(const Plan& plan, Sorter& sorter)
      : partition_(std::span(plan.centres).first(plan.grouping.lists), plan.centres.back()),
        coder_(Coder::load(plan.grouping.kind, plan.coder)),
        origins_(coder_->origins_of(plan.centres)),
        sorter_(sorter) {}

  void add(RowId row, Key key) {
    rows_.push_back(row);
    keys_.push_back(std::move(key));
    if (keys_.size() == Partition::kBatch) flush();
  }

  void flush() {
    if (keys_.empty()) return;
    const std::vector<uint32_t> lists = partition_.lists_of(keys_);
    std::vector<KeyView> origins(lists.size());
    std::ranges::transform(lists, origins.begin(),
                           [&](uint32_t list) -> KeyView { return origins_[list]; });
    const RowMatrix<uint8_t> codes = coder_->encode(keys_, origins);
    std::vector<uint8_t> bytes;
    for (Eigen::Index i = 0; i < codes.rows(); ++i) {
      bytes.clear();
      Record{rows_[i], keys_[i]}.append_to(bytes);
      append(Bytes(codes.row(i).data(), codes.cols()), bytes);
      sorter_.put({static_cast<double>(lists[i]), bytes});
    }
    rows_.clear();
    keys_.clear();
  }

 private:
  Partition partition_;
  std::unique_ptr<Coder> coder_;
  std::vector<Key> origins_;
  Sorter& sorter_;
  std::vector<RowId> rows_;
  std::vector<Key> keys_;
};

}  // namespace

Plan Plan::in(Bytes bytes) {
  Unpacker stored(bytes);
  const auto grouping = stored.value<Grouping>();
  if (grouping.lists == 0) return {};
  std::vector<Key> centres = stored.keys(grouping.kind, grouping.lists + 1);
  return {grouping, std::move(centres), {stored.rest().begin(), stored.rest().end()}};
}

std::vector<uint8_t> Plan::bytes() const {
  std::vector<uint8_t> bytes;
  append(bytes_of_one(grouping), bytes);
  for (const Key& centre : centres) append_key(centre, bytes);
  append(coder, bytes);
  return bytes;
}

void place_rows(Bytes plan_bytes, const ReadRows& read_rows, Sorter& sorter) {
  const Plan plan = Plan::in(plan_bytes);
  std::optional<Placer> placer;
  if (plan.grouping.lists > 0) placer.emplace(plan, sorter);
  read_rows([&](RowId row, const std::function<Key()>& get_key) {
    Key key = get_key();
    if (plan.grouping.has_list_for(key)) return placer->add(row, std::move(key));
    std::vector<uint8_t> bytes;
    Record{row, key}.append_to(bytes);
    sorter.put({kUnlisted, bytes});
  });
  if (placer) placer->flush();
}

}  // namespace fg
