#include "recognition/people.h"

#include <numeric>

namespace fg {
namespace {

// Small enough for a sum of floats to stay exact for thousands of faces.
constexpr float kOne = 2048;

constexpr size_t kMostProminent = 64;

auto direction_of(const FaceSum& sum) { return sum.head(sum.size() - 2).matrix(); }
float density_of(const FaceSum& sum) { return sum[sum.size() - 2] / (kOne * sum[sum.size() - 1]); }

}  // namespace

People::People(std::string_view prefix, RowMatrix<float> sample, size_t faces, Shelf& shelf)
    : faces_(faces), width_(sample.cols() + 2), likeness_(prefix, sample, faces), shelf_(shelf) {
  // So few are all compared, since they could not train a sketch.
  constexpr size_t kFewFaces = 2000;
  if (faces <= kFewFaces) return;
  likeness_.place(sample);
  sketch_.emplace(sample, std::sqrt(2 - 2 * likeness_.least_cosine()));
}

WholeFaces People::whole(RowMatrix<float> faces) const {
  const Eigen::ArrayXf densities = likeness_.place(faces);
  WholeFaces whole(faces.rows(), width_);
  whole << (kOne * faces.array()).rint().cast<int16_t>(), (kOne * densities).rint().cast<int16_t>(),
      WholeFaces::Ones(faces.rows(), 1);
  return whole;
}

FaceSum People::sum_of(uint32_t person) const {
  FaceSum sum(width_);
  shelf_.get(person, std::as_writable_bytes(std::span(sum.data(), sum.size())));
  return sum;
}

void People::add(uint32_t person, const FaceSum& faces) {
  const FaceSum sum = person < size_ ? (sum_of(person) + faces).eval() : faces;
  size_ = std::max(size_, person + 1);
  shelf_.put(person, std::as_bytes(std::span(sum.data(), sum.size())));
  changed_.insert(person);
  if (kMostProminent * static_cast<size_t>(sum[sum.size() - 1]) > faces_) prominent_.insert(person);
}

std::vector<uint32_t> People::near(const Eigen::RowVectorXf& direction) {
  std::vector<uint32_t> people(sketch_ ? 0 : size_);
  std::ranges::iota(people, 0);
  if (!sketch_) return people;
  for (const uint32_t person : std::exchange(changed_, {}))
    sketch_->set(person, direction_of(sum_of(person)).normalized());
  std::ranges::set_union(sketch_->near(direction), prominent_, std::back_inserter(people));
  return people;
}

std::optional<uint32_t> People::best_match(const FaceSum& faces,
                                           const std::function<bool(uint32_t)>& may_match) {
  const Eigen::RowVectorXf direction = direction_of(faces).normalized();
  std::optional<uint32_t> best;
  float best_lead = 0;
  for (const uint32_t person : near(direction)) {
    if (!may_match(person)) continue;
    const FaceSum other = sum_of(person);
    const float cosine = direction.dot(direction_of(other)) / (direction_of(other).norm() + 1e-9F);
    const float lead = likeness_.lead(cosine, density_of(faces), density_of(other));
    if (lead <= best_lead) continue;
    best = person;
    best_lead = lead;
  }
  return best;
}

}  // namespace fg
