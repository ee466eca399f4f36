#include "recognition/likeness.h"

#include "search/bit_budget.h"

namespace fg {
namespace {

// That a pair of strangers match. Few faces get no more, since they may be a family's or a
// studio's.
double chance_among(size_t faces) { return std::min(1e-6, 0.02 / static_cast<double>(faces)); }

void normalise(RowMatrix<float>& faces) {
  for (auto face : faces.rowwise()) face.stableNormalize();
}

// After Fisher's transformation, strangers' cosines are about normal. The lower half shows their
// spread, whatever share of the pairs are of one person. With too few, only copies match.
float learnt_cosine(RowMatrix<float> sample, double chance) {
  constexpr Eigen::Index kLeastRows = 16;
  constexpr float kOfCopies = 0.9999F;
  constexpr float kHeavierTail = 2;  // in deviations
  if (sample.rows() < kLeastRows) return kOfCopies;
  normalise(sample);
  const RowMatrix<float> products = dot_products<float>(sample, sample);
  std::vector<float> cosines;
  for (Eigen::Index i = 1; i < products.rows(); ++i)
    cosines.insert(cosines.end(), &products(i, 0), &products(i, i));
  std::ranges::sort(cosines);
  const auto at = [&](size_t place) {
    return std::atanh(std::clamp(cosines[place], -kOfCopies, kOfCopies));
  };
  const float median = at(cosines.size() / 2);
  const float deviation = (median - at(cosines.size() / 10)) / deviations_for(0.1);
  return std::min(std::tanh(median + (deviations_for(chance) + kHeavierTail) * deviation),
                  kOfCopies);
}

}  // namespace

Likeness::Likeness(std::string_view prefix, const RowMatrix<float>& sample, size_t faces) {
  constexpr Eigen::Index kMostRows = 512;
  const StrangerModel* model = stranger_model_for(prefix);
  if (model != nullptr && model->population) {
    population_ = &*model->population;
    least_score_ = static_cast<float>(model->tail.score_at(chance_among(faces)));
  } else {
    least_score_ =
        learnt_cosine(sample.topRows(std::min(sample.rows(), kMostRows)), chance_among(faces));
  }
}

Eigen::ArrayXf Likeness::place(RowMatrix<float>& faces) const {
  if (population_ != nullptr) return population_->place(faces);
  normalise(faces);
  return Eigen::ArrayXf::Zero(faces.rows());
}

float Likeness::lead(float cosine, float density, float other_density) const {
  return Population::score(cosine, density, other_density) - least_score_;
}

float Likeness::least_cosine() const {
  const float density = population_ != nullptr ? population_->least_density() : 0;
  return density + least_score_ * std::sqrt(1 - density);
}

}  // namespace fg
