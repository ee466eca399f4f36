#include "search/rotation.h"

#include <algorithm>
#include <numeric>

#include "subspace/eigensystem.h"

namespace fg {

Rotation::Rotation(size_t dimensions) : places_(dimensions) {
  constexpr size_t kMostNumbers = 1 << 20;
  const size_t parts = (dimensions * dimensions + kMostNumbers - 1) / kMostNumbers;
  for (size_t part = 0; part < parts; ++part) {
    const size_t size = dimensions * (part + 1) / parts - dimensions * part / parts;
    parts_.emplace_back(size, size);
  }
}

Rotation::Rotation(const Points& sample, Eigen::ArrayXf& variances) : Rotation(sample.cols()) {
  Eigen::ArrayXf unsorted(sample.cols());
  for (Eigen::Index first = 0; Points& axes : parts_) {
    const Points columns = sample.middleCols(first, axes.cols()).transpose();
    const Eigensystem found = eigensystem(dot_products<float>(columns, columns).cast<double>());
    axes = found.vectors.cast<float>();
    unsorted.segment(first, axes.cols()) =
        (found.values / static_cast<double>(sample.rows())).cast<float>().cwiseMax(0);
    first += axes.cols();
  }
  std::vector<uint32_t> order(places_.size());
  std::ranges::iota(order, 0);
  std::ranges::stable_sort(order, std::greater{}, [&](uint32_t axis) { return unsorted[axis]; });
  for (uint32_t place = 0; const uint32_t axis : order) places_[axis] = place++;
  variances = unsorted(order);
}

Rotation::Rotation(size_t dimensions, Unpacker& stored) : Rotation(dimensions) {
  stored.fill<uint32_t>(places_);
  for (Points& axes : parts_) stored.fill(std::span(axes.data(), axes.size()));
}

void Rotation::append_to(std::vector<uint8_t>& bytes) const {
  append(bytes_of<uint32_t>(places_), bytes);
  for (const Points& axes : parts_) append(bytes_of(std::span(axes.data(), axes.size())), bytes);
}

Points Rotation::axes(Eigen::Index count) const {
  Points all = Points::Zero(count, std::ssize(places_));
  for (Eigen::Index first = 0; const Points& part : parts_) {
    for (Eigen::Index i = 0; i < part.rows(); ++i) {
      if (std::cmp_less(places_[first + i], count))
        all.row(places_[first + i]).segment(first, part.cols()) = part.row(i);
    }
    first += part.cols();
  }
  return all;
}

Points Rotation::turn(const Points& points, size_t width) const {
  Points turned = Points::Zero(points.rows(), static_cast<Eigen::Index>(width));
  for (Eigen::Index first = 0; const Points& axes : parts_) {
    turned(Eigen::all, std::span(places_).subspan(first, axes.cols())) =
        dot_products<float>(points.middleCols(first, axes.cols()), axes);
    first += axes.cols();
  }
  return turned;
}

}  // namespace fg
