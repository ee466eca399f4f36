#include "recognition/people.h"

#include <numeric>

#include "search/bit_budget.h"

namespace fg {
namespace {

// Small enough for a sum of floats to stay exact for thousands of faces.
constexpr float kOne = 2048;

constexpr size_t kMostProminent = 64;

auto direction_of(const FaceSum& sum) { return sum.head(sum.size() - 2).matrix(); }
float density_of(const FaceSum& sum) { return sum[sum.size() - 2] / (kOne * sum[sum.size() - 1]); }

}  // namespace

FaceSpace::FaceSpace(std::string_view prefix, RowMatrix<float> sample, size_t faces)
    : faces_(faces), likeness_(prefix, sample, faces) {
  const auto width = static_cast<Eigen::Index>(rounded_up(sample.cols(), kBandAxes));
  likeness_.place(sample);
  const Direction mean = sample.colwise().mean();
  Eigen::ArrayXf variances;
  if (faces > kFewFaces) rotation_.emplace(sample.rowwise() - mean, variances);
  mean_ = rotation_ ? Direction(rotation_->turn(mean, width)) : mean;
  variances_.setZero(width);
  variances_.head(variances.size()) = variances;
}

WholeFaces FaceSpace::place(RowMatrix<float> faces) const {
  const Eigen::ArrayXf densities = likeness_.place(faces);
  if (rotation_) faces = rotation_->turn(faces, mean_.size());
  WholeFaces whole(faces.rows(), width());
  whole << (kOne * faces.array()).rint().cast<int16_t>(), (kOne * densities).rint().cast<int16_t>(),
      WholeFaces::Ones(faces.rows(), 1);
  return whole;
}

People::People(const FaceSpace& space, Shelf& shelf) : space_(space), shelf_(shelf) {
  if (space.rotation_)
    sketch_.emplace(space.variances_, std::sqrt(2 - 2 * space.likeness_.least_cosine()));
}

FaceSum People::sum_of(uint32_t person) const {
  FaceSum sum(space_.width());
  shelf_.get(person, std::as_writable_bytes(std::span(sum.data(), sum.size())));
  return sum;
}

Direction People::point_of(const FaceSum& faces) const {
  return direction_of(faces).normalized() - space_.mean_;
}

void People::add(uint32_t person, const FaceSum& faces) {
  const FaceSum sum = person < size_ ? (sum_of(person) + faces).eval() : faces;
  size_ = std::max(size_, person + 1);
  shelf_.put(person, std::as_bytes(std::span(sum.data(), sum.size())));
  if (!sketch_) return;
  sketch_->set(person, point_of(sum));
  if (kMostProminent * static_cast<size_t>(sum[sum.size() - 1]) > space_.faces_)
    prominent_.insert(person);
}

std::optional<uint32_t> People::best_match(const FaceSum& faces,
                                           const std::function<bool(uint32_t)>& may_match) const {
  std::vector<uint32_t> near(sketch_ ? 0 : size_);
  std::iota(near.begin(), near.end(), 0);
  if (sketch_)
    std::ranges::set_union(sketch_->near(point_of(faces)), prominent_, std::back_inserter(near));

  const Direction direction = direction_of(faces).normalized();
  std::optional<uint32_t> best;
  float best_lead = 0;
  for (const uint32_t person : near) {
    if (!may_match(person)) continue;
    const FaceSum other = sum_of(person);
    const float cosine = direction.dot(direction_of(other)) / (direction_of(other).norm() + 1e-9F);
    const float lead = space_.likeness_.lead(cosine, density_of(faces), density_of(other));
    if (lead <= best_lead) continue;
    best = person;
    best_lead = lead;
  }
  return best;
}

}  // namespace fg
