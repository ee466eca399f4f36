#include "search/cluster_keys.h"

#include <cmath>
#include <cstring>
#include <limits>

namespace fg {
namespace {

// The codes follow, and then a node's Spread.
struct Stored {
  TreeKeyHead head;
  KeyKind kind;
  Scales scales;
};

// Of the values under a node, about their centre.
struct Spread {
  float count = 1;
  float radius = 0;  // the root mean square
  float widest = 0;  // the standard deviation along the principal direction
};

KeyView view_of(KeyBytes key) {
  const auto& stored = part_of<Stored>(key);
  return {stored.kind, stored.scales, &part_of<int8_t>(key, sizeof(Stored))};
}

Spread spread_of(KeyBytes key) {
  Spread spread;
  if (part_of<TreeKeyHead>(key).height > 0) {
    std::memcpy(&spread, key.last(sizeof spread).data(), sizeof spread);
  }
  return spread;
}

Direction position(KeyBytes key) {
  Direction point(part_of<Stored>(key).kind.width);
  ClusterKeys::locate(key, {point.data(), static_cast<size_t>(point.size())});
  return point;
}

float separation(KeyBytes a, KeyBytes b) { return (position(a) - position(b)).norm(); }

// A node's centre stays put, since moving it would rewrite every ancestor for each insert. The node
// only widens to take in a stray.
OwnedKeyBytes widened(KeyBytes node, KeyBytes newcomer) {
  OwnedKeyBytes key(node.begin(), node.end());
  Spread spread = spread_of(node);
  if (const float radius = separation(node, newcomer) / 2; radius > spread.radius) {
    spread.radius = spread.widest = radius;
    std::memcpy(&key[key.size() - sizeof spread], &spread, sizeof spread);
  }
  return key;
}

Spread pooled(std::span<const KeyBytes> keys, const Points& offsets) {
  const Direction direction = principal_direction(offsets);
  double count = 0;
  double squares = 0;
  double widest_squares = 0;
  for (Eigen::Index i = 0; i < offsets.rows(); ++i) {
    const Spread part = spread_of(keys[i]);
    count += part.count;
    squares += part.count * (std::pow(part.radius, 2) + offsets.row(i).squaredNorm());
    widest_squares +=
        part.count * (std::pow(part.widest, 2) + std::pow(offsets.row(i).dot(direction), 2));
  }
  return {static_cast<float>(count), static_cast<float>(std::sqrt(squares / count)),
          static_cast<float>(std::sqrt(std::min(widest_squares, squares) / count))};
}

// How many standard deviations towards the probe a node's values are taken to reach. Much of a
// geodesic distance between faces is noise that lies across that line, so there they reach less
// far. The rest get what the hardest data that was tried needs: normal, in about 8 dimensions.
double deviations(const Query& query, uint8_t height, double recall) {
  double lowest_level = query.op() == Operator::diagonal ? 1.0 : 0.75;
  if (query.is_geodesic()) lowest_level = 0.42;
  return (height == 1 ? lowest_level : 1.1) * std::sqrt(-2 * std::log(1 - recall));
}

}  // namespace

OwnedKeyBytes ClusterKeys::packed(const TreeKeyHead& head, const KeyView& key) {
  const Stored stored{head, key.kind, key.scales};
  OwnedKeyBytes bytes;
  bytes.reserve(sizeof stored + key.kind.width + sizeof(Spread));
  append(bytes, &stored);
  append(bytes, key.codes, key.kind.width);
  return bytes;
}

OwnedKeyBytes ClusterKeys::merged(std::span<const KeyBytes> keys) {
  const KeyKind group = group_of(keys[0]);
  const bool has_centre = group.width > 0 && std::ranges::all_of(keys, [&](KeyBytes key) {
                            return group_of(key) == group;
                          });
  const uint8_t first_height = part_of<TreeKeyHead>(keys[0]).height;
  const bool is_insert = keys.size() == 2 && first_height > part_of<TreeKeyHead>(keys[1]).height;
  if (is_insert && has_centre) return widened(keys[0], keys[1]);

  // A node with no centre is always searched.
  Key centre{{},
             {.error = std::numeric_limits<float>::infinity(),
              .inverse_norm = 0,
              .step = 0,
              .second = 0,
              .slack = 0},
             {}};
  Spread spread;
  if (has_centre) {
    const Points points = positions<ClusterKeys>(keys);
    Eigen::RowVectorXf weights(keys.size());
    std::ranges::transform(keys, weights.begin(),
                           [](KeyBytes key) { return spread_of(key).count; });
    const Direction mean = weights / weights.sum() * points;
    centre = key_of(point_at(group, {mean.data(), group.width}));
    spread = pooled(keys, points.rowwise() - mean);
  }
  OwnedKeyBytes key = packed({.height = is_insert ? first_height : height_above(keys)}, centre);
  append(key, &spread);
  return key;
}

// A key that fits no node's group goes to a node that is always searched, rather than spoil
// another.
float ClusterKeys::penalty(KeyBytes node, KeyBytes newcomer) {
  const KeyKind group = group_of(node);
  if (group.width == 0) return 1e30F;
  return group == group_of(newcomer) ? separation(node, newcomer) : 1e31F;
}

KeyKind ClusterKeys::group_of(KeyBytes key) {
  const KeyView view = view_of(key);
  return view.is_bounded() ? view.kind : KeyKind{};
}

void ClusterKeys::locate(KeyBytes key, std::span<float> point) { view_of(key).decode(point); }

bool ClusterKeys::Search::is_foreign(KeyBytes key) const {
  return part_of<TreeKeyHead>(key).height == 0 && view_of(key).kind != query_.point().kind;
}

float ClusterKeys::Search::bound(KeyBytes key) const {
  return part_of<TreeKeyHead>(key).height == 0 ? query_.bound(view_of(key)) : 0;
}

// A guess at the distance of the node's nearest value: the centre's, shortened by the share of the
// way to the probe that the node's values reach.
float ClusterKeys::Search::priority(KeyBytes key, double recall) const {
  const KeyView view = view_of(key);
  const float to_centre = query_.bound(view);
  const uint8_t height = part_of<TreeKeyHead>(key).height;
  if (height == 0 || to_centre == 0) return to_centre;

  const Spread spread = spread_of(key);
  const Direction centre = position(key);
  const Eigen::Map<const Direction> target(query_.target().data(), centre.size());
  const double gap = (target * (query_.is_angular() ? centre.norm() : 1) - centre).norm();
  const double extent = deviations(query_, height, recall) * spread.widest;
  const double share = gap > extent ? 1 - extent / gap : 0;
  return static_cast<float>(to_centre * (query_.op() == Operator::cosine ? share * share : share));
}

}  // namespace fg
