// How GiST builds and maintains a tree of our keys.

#include "postgres/gist/keys.h"
#include "search/tree_order.h"

extern "C" {
#include <utils/sortsupport.h>
}

namespace fg::pg {
namespace {

// GiST shows a sort only two keys at a time, so the keys that it compresses are sampled for it. Any
// order gives a correct index, so it does no harm if a key is seen by the wrong sort.
template <class Keys>
class SortedBuild {
 public:
  SortedBuild() : order_(maintenance_memory() / 2) { running.push_back(this); }
  SortedBuild(const SortedBuild&) = delete;
  SortedBuild& operator=(const SortedBuild&) = delete;
  ~SortedBuild() { std::erase(running, this); }

  static void show(KeyBytes key) {
    for (SortedBuild* build : running) build->order_.see(key);
  }

  static int compare(Datum a, Datum b, SortSupport sort) {
    const auto order =
        static_cast<SortedBuild*>(sort->ssup_extra)->order_.compare(bytes_of(a), bytes_of(b));
    return std::is_lt(order) ? -1 : static_cast<int>(std::is_gt(order));
  }

 private:
  // In the sort's own copy of the tuple.
  static std::span<uint8_t> bytes_of(Datum key) {
    const KeyBytes bytes = Sql<KeyBytes>::from(key);
    return {const_cast<uint8_t*>(bytes.data()), bytes.size()};
  }

  static inline std::vector<SortedBuild*> running;
  TreeOrder<Keys> order_;
};

template <class Keys>
Datum support_sort(SortSupport sort) {
  sort->ssup_extra = make_in<SortedBuild<Keys>>(sort->ssup_cxt);
  sort->comparator = entry<SortedBuild<Keys>::compare>;
  return 0;
}

template <class Value>
GISTENTRY* compress(GISTENTRY* entry) {
  if (!entry->leafkey) return entry;
  const OwnedKeyBytes key = KeysOf<Value>::leaf(Sql<Value>::from(entry->key));
  SortedBuild<KeysOf<Value>>::show(key);
  auto* compressed = allocate<GISTENTRY>();
  gistentryinit(*compressed, to_datum(KeyBytes(key)), entry->rel, entry->page, entry->offset,
                false);
  return compressed;
}

std::vector<KeyBytes> keys_in(const GistEntryVector* entries, int first) {
  std::vector<KeyBytes> keys(entries->n - first);
  std::transform(entries->vector + first, entries->vector + entries->n, keys.begin(), key_in);
  return keys;
}

template <class Keys>
Datum merge(GistEntryVector* entries) {
  return to_datum(KeyBytes(Keys::merged(keys_in(entries, 0))));
}

template <class Keys>
float* penalty(GISTENTRY* node, GISTENTRY* newcomer, float* result) {
  *result = Keys::penalty(key_in(*node), key_in(*newcomer));
  return result;
}

template <class Keys>
GIST_SPLITVEC* pick_split(GistEntryVector* entries, GIST_SPLITVEC* result) {
  const std::vector<KeyBytes> keys = keys_in(entries, FirstOffsetNumber);
  const auto fill_side = [&](std::span<const int> side, OffsetNumber*& offsets, int& count) {
    offsets = allocate<OffsetNumber>(entries->n * sizeof(OffsetNumber));
    count = 0;
    std::vector<KeyBytes> members;
    for (const int i : side) {
      offsets[count++] = FirstOffsetNumber + i;
      members.push_back(keys[i]);
    }
    return to_datum(KeyBytes(Keys::merged(members)));
  };
  const PageSplit split = split_page<Keys>(keys);
  const std::span order = split.order;
  result->spl_ldatum = fill_side(order.first(split.count), result->spl_left, result->spl_nleft);
  result->spl_rdatum = fill_side(order.subspan(split.count), result->spl_right, result->spl_nright);
  return result;
}

bool* same(KeyBytes a, KeyBytes b, bool* result) {
  *result = std::ranges::equal(a, b);
  return result;
}

// Keys are trusted, so none may come from outside.
Datum refuse_input() { throw Error(Fault::argument, "an index key cannot be written as text"); }

}  // namespace
}  // namespace fg::pg

FG_FUNCTION(face_gist_key_in, refuse_input);
FG_FUNCTION(face_gist_same, same);
FG_FUNCTION(gaussian3_gist_compress, compress<Gaussian>);
FG_FUNCTION(facefeature_gist_compress, compress<Face>);
FG_FUNCTION(facevector_gist_compress, compress<VectorView>);
FG_FUNCTION(face_box_union, merge<BoxKeys>);
FG_FUNCTION(face_box_penalty, penalty<BoxKeys>);
FG_FUNCTION(face_box_picksplit, pick_split<BoxKeys>);
FG_FUNCTION(face_box_sortsupport, support_sort<BoxKeys>);
FG_FUNCTION(face_cluster_union, merge<ClusterKeys>);
FG_FUNCTION(face_cluster_penalty, penalty<ClusterKeys>);
FG_FUNCTION(face_cluster_picksplit, pick_split<ClusterKeys>);
FG_FUNCTION(face_cluster_sortsupport, support_sort<ClusterKeys>);
