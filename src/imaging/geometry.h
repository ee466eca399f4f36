#pragma once

#include <complex>
#include <numbers>
#include <numeric>
#include <span>

#include "imaging/imaging.h"

namespace fg {

// x + iy, with y downwards and pixel centres at whole numbers. A product turns and scales.
using Position = std::complex<double>;

// A turn, a scaling and a shift.
struct Similarity {
  Position factor = 1;
  Position shift = 0;

  // The one with this factor that takes `from` to `to`.
  static Similarity taking(Position from, Position to, Position factor) {
    return {factor, to - factor * from};
  }

  Position operator()(Position position) const { return factor * position + shift; }
  Similarity after(const Similarity& first) const {
    return {factor * first.factor, (*this)(first.shift)};
  }
  Similarity inverse() const { return taking(shift, 0, 1.0 / factor); }
  double scale() const { return std::abs(factor); }
};

// How often to turn a picture clockwise, for what has this frame in it to be upright.
inline int quarter_turns_to_upright(const Similarity& frame) {
  return static_cast<int>(-std::lround(std::arg(frame.factor) / (std::numbers::pi / 2)) & 3);
}
inline bool is_upright(const Similarity& frame) { return quarter_turns_to_upright(frame) == 0; }

inline Position centre_of(int width, int height) { return Position(width - 1, height - 1) / 2.0; }

inline Position centre_of(const Box& box) {
  return Position(box.low.x + box.high.x, box.low.y + box.high.y) / 2.0;
}

inline Box box_around(Position centre, double width, double height) {
  return {{centre.real() - width / 2, centre.imag() - height / 2},
          {centre.real() + width / 2, centre.imag() + height / 2}};
}

// Of things that have a box, the one that overlaps this place most, if either holds the other's
// middle.
template <class Faces>
const Faces::value_type* best_at(const Faces& faces, const Box& place) {
  const auto area = [](const Box& box) {
    return std::max(box.high.x - box.low.x, 0.0) * std::max(box.high.y - box.low.y, 0.0);
  };
  const auto holds = [](const Box& box, Position at) {
    return at.real() >= box.low.x && at.real() <= box.high.x && at.imag() >= box.low.y &&
           at.imag() <= box.high.y;
  };
  const typename Faces::value_type* best = nullptr;
  double most = -1;
  for (const auto& face : faces) {
    const Box& box = face.box;
    if (!holds(place, centre_of(box)) && !holds(box, centre_of(place))) continue;
    const double common =
        area({{std::max(box.low.x, place.low.x), std::max(box.low.y, place.low.y)},
              {std::min(box.high.x, place.high.x), std::min(box.high.y, place.high.y)}});
    const double overlap = common / (area(box) + area(place) - common);
    if (overlap > most) std::tie(best, most) = std::pair(&face, overlap);
  }
  return best;
}

inline Position mean_of(std::span<const Position> positions) {
  return std::reduce(positions.begin(), positions.end()) / static_cast<double>(positions.size());
}

// The similarity that takes `from` nearest to `to`, by least squares.
inline Similarity best_similarity(std::span<const Position> from, std::span<const Position> to) {
  const Position from_mean = mean_of(from);
  Position correlation = 0;
  double spread = 0;
  for (size_t i = 0; i < from.size(); ++i) {
    correlation += std::conj(from[i] - from_mean) * to[i];
    spread += std::norm(from[i] - from_mean);
  }
  return Similarity::taking(from_mean, mean_of(to), correlation / spread);
}

// A face's box is a similarity that takes the unit square to it.
inline constexpr Position kBoxCentre{0.5, 0.5};

// The box that a square picture has in its middle.
inline Similarity centred_box(int picture_side, double box_side) {
  return Similarity::taking(kBoxCentre, centre_of(picture_side, picture_side), box_side);
}

}  // namespace fg
