// How GiST searches our keys.

#include "postgres/gist/keys.h"
#include "postgres/types/operators.h"
#include "postgres/types/search.h"

namespace fg::pg {
namespace {

// GiST passes the probe with every key, and does not say when a rescan changes it.
template <class Value>
class Prepared {
 public:
  using Search = KeysOf<Value>::Search;

  void prepare(Datum argument, int32 strategy) {
    const auto bytes = Sql<std::string_view>::from(argument);
    if (strategy == strategy_ && bytes == bytes_) return;
    strategy_ = 0;
    search.reset();
    if (static_cast<Operator>(strategy) != Operator::within) {
      search.emplace(static_cast<Operator>(strategy), Sql<Value>::from(argument));
    } else if (ball = ball_of(argument); ball) {
      search.emplace(served<Value>(ball->op), Sql<Value>::from(ball->centre));
    }
    bytes_ = bytes;
    strategy_ = strategy;
  }

  std::optional<Search> search;
  std::optional<Ball> ball;

 private:
  int32 strategy_ = 0;
  std::string bytes_;
};

template <class Value>
bool may_be_within(Call self, GISTENTRY* entry, Datum ball, int32 strategy, Datum /*type*/,
                   bool* recheck) {
  auto& prepared = self.state<Prepared<Value>>();
  prepared.prepare(ball, strategy);
  *recheck = true;
  const KeyBytes key = key_in(*entry);
  return prepared.search &&
         (prepared.search->is_foreign(key) || prepared.ball->includes(prepared.search->bound(key)));
}

template <class Value>
double queue_distance(Call self, GISTENTRY* entry, Datum probe, int32 strategy, Datum /*type*/,
                      bool* recheck) {
  auto& prepared = self.state<Prepared<Value>>();
  prepared.prepare(probe, strategy);
  const KeyBytes key = key_in(*entry);
  // The recheck would raise the error before the WHERE could drop the row.
  *recheck = !prepared.search->is_foreign(key);
  return recall_setting < 1 ? prepared.search->priority(key, recall_setting)
                            : prepared.search->bound(key);
}

}  // namespace
}  // namespace fg::pg

FG_FUNCTION(gaussian3_gist_consistent, may_be_within<Gaussian>);
FG_FUNCTION(facefeature_gist_consistent, may_be_within<Face>);
FG_FUNCTION(facevector_gist_consistent, may_be_within<VectorView>);
FG_FUNCTION(gaussian3_gist_distance, queue_distance<Gaussian>);
FG_FUNCTION(facefeature_gist_distance, queue_distance<Face>);
FG_FUNCTION(facevector_gist_distance, queue_distance<VectorView>);
