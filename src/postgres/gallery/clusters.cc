// The window functions face_cluster and face_map.

#include "search/clusters.h"

#include "base/memory_limit.h"
#include "postgres/support/window.h"
#include "postgres/types/stored.h"
#include "search/reservoir.h"
#include "subspace/scaling.h"

extern "C" {
#include <utils/geo_decls.h>
}

namespace fg::pg {
namespace {

struct Faces {
  using View = Face;
  using Owned = Face;
  using Prepared = PreparedFace;
  static Face own(const Face& face) { return face; }
  static double between(const Face& a, const PreparedFace& b) { return distance(Measure::g, a, b); }
};

struct Vectors {
  using View = VectorView;
  using Owned = Vector;
  using Prepared = VectorView;
  static Vector own(const VectorView& vector) { return copy_of(vector); }
  static double between(const VectorView& a, const VectorView& b) {
    return distance(VectorMeasure::euclidean, a, b);
  }
};

struct Clusters {
  std::optional<double> radius;
  std::optional<int32> least_size;
  std::vector<int32_t> numbers;
};

template <class Kind>
std::optional<int32> cluster(Call self) {
  const Window window(self);
  const auto radius = window.current<double>(1);
  const auto least_size = window.current<int32>(2);
  auto& clusters = self.state<Clusters>();
  if (window.position() == 0) {
    clusters = {radius, least_size, {}};
    if (!radius || !least_size) return std::nullopt;
    const ReadRow<typename Kind::Owned> read =
        [&](size_t row) -> std::optional<typename Kind::Owned> {
      const Scratch scratch;
      const auto value = window.at<typename Kind::View>(0, static_cast<int64>(row));
      return value ? std::optional(Kind::own(*value)) : std::nullopt;
    };
    clusters.numbers =
        find_clusters(window.rows(), read, {*radius, *least_size, 0.8 * maintenance_memory()});
  }
  if (radius != clusters.radius || least_size != clusters.least_size) {
    throw Error(Fault::argument,
                "radius and min_faces must be the same for all rows of a partition");
  }
  if (clusters.numbers.empty() || clusters.numbers[window.position()] == 0) return std::nullopt;
  return clusters.numbers[window.position()];
}

// Up to a thousand rows are all landmarks, which makes the map their exact classical scaling. Many
// rows get fewer, since each is compared with them all.
size_t landmarks_for(size_t rows) { return std::clamp<size_t>(10'000'000 / rows, 128, 1000); }

template <class Kind>
class Map {
 public:
  explicit Map(const Window& window)
      : landmarks_(draw_landmarks(window)), scaling_(distances_between_landmarks()) {}

  Eigen::Vector2d place(const Kind::View& value) const {
    return scaling_.place(squared_distances(value, landmarks_.size()));
  }

 private:
  static std::vector<typename Kind::Owned> draw_landmarks(const Window& window) {
    std::vector<typename Kind::Owned> landmarks;
    Reservoir reservoir;
    const size_t most = landmarks_for(window.rows());
    window.for_each<typename Kind::View>(0, [&](int64 /*row*/, const Kind::View& value) {
      const auto slot = reservoir.place_for_next(landmarks.size() < most);
      if (slot == landmarks.size()) {
        landmarks.push_back(Kind::own(value));
        require_memory("a map of such long vectors",
                       static_cast<double>(landmarks.size() * value.bytes().size()),
                       maintenance_memory());
      } else if (slot) {
        landmarks[*slot] = Kind::own(value);
      }
    });
    return landmarks;
  }

  // From the first `count` landmarks.
  Eigen::VectorXd squared_distances(const Kind::View& value, size_t count) const {
    allow_cancel();
    const typename Kind::Prepared prepared(value);
    Eigen::VectorXd squares(count);
    for (Eigen::Index i = 0; i < squares.size(); ++i)
      squares[i] = std::pow(Kind::between(landmarks_[i], prepared), 2);
    return squares;
  }

  RowMatrix<double> distances_between_landmarks() const {
    RowMatrix<double> squares(landmarks_.size(), landmarks_.size());
    for (Eigen::Index i = 0; i < squares.rows(); ++i)
      squares.row(i).head(i + 1) = squared_distances(landmarks_[i], i + 1);
    return squares.selfadjointView<Eigen::Lower>();
  }

  std::vector<typename Kind::Owned> landmarks_;
  Scaling scaling_;
};

template <class Kind>
std::optional<Point*> place_on_map(Call self) {
  const Window window(self);
  auto& map = self.state<std::optional<Map<Kind>>>();
  if (window.position() == 0) map.reset();
  if (!map && window.current<Datum>(0)) map.emplace(window);
  const auto value = window.current<typename Kind::View>(0);
  if (!value) return std::nullopt;
  const Eigen::Vector2d place = map->place(*value);
  auto* point = allocate<Point>();
  *point = {place.x() + 0.0, place.y() + 0.0};
  return point;
}

}  // namespace
}  // namespace fg::pg

FG_FUNCTION(facefeature_cluster, cluster<Faces>);
FG_FUNCTION(facevector_cluster, cluster<Vectors>);
FG_FUNCTION(facefeature_map, place_on_map<Faces>);
FG_FUNCTION(facevector_map, place_on_map<Vectors>);
