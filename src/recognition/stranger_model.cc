#include "recognition/stranger_model.h"

#include <map>

#include "base/error.h"
#include "base/methods.h"

// They are part of the library, so that no decision depends on a file.
#define FG_EMBED(name)                                                                       \
  asm(".pushsection .rodata\n.balign 64\n" #name "_statistics:\n.incbin \"" STATISTICS #name \
      ".bin\"\n" #name "_statistics_end:\n.popsection");                                     \
  extern "C" [[gnu::visibility("hidden")]] const float name##_statistics[], name##_statistics_end[]

// NOLINTBEGIN(modernize-avoid-c-arrays,bugprone-macro-parentheses)
FG_EMBED(mbf);
FG_EMBED(resnet);
FG_EMBED(gaussian);
// NOLINTEND(modernize-avoid-c-arrays,bugprone-macro-parentheses)

namespace fg {
namespace {

// The file has these, then the tail's scores, the mean, the centres and the whitening.
enum Field { kDimensions, kWhitens, kCentres, kLeastDensity, kTail, kMean = kTail + 6 };

constexpr int kNearestCentres = 3;

Eigen::Index count_in(std::span<const float> file, Field field) { return std::lround(file[field]); }

// From the distances within which 1 in 100, 1 in 1,000… pairs come.
Tail tail_of(std::initializer_list<double> distances) {
  std::vector<double> scores;
  std::vector<double> chances;
  for (const double distance : distances) {
    scores.push_back(nearness(distance));
    chances.push_back(chances.empty() ? 0.01 : chances.back() / 10);
  }
  return {scores, chances};
}

StrangerModel by_population(std::span<const float> file, StrangerModel::Factors factors,
                            StrangerModel::Studio studio, double radius,
                            std::optional<Tail> plain_tail = std::nullopt) {
  const Population population(file);
  return {population, population.tail(), factors, studio, std::move(plain_tail), radius};
}

// The distances are those of the most crowded set that was measured.
StrangerModel by_distances(std::initializer_list<double> distances) {
  return {std::nullopt,         tail_of(distances), {1, 1, 1},
          {HUGE_VAL, HUGE_VAL}, std::nullopt,       distances.begin()[3]};
}

}  // namespace

Population::Population(std::span<const float> file)
    : least_density_(file[kLeastDensity]),
      tail_({&file[kTail], &file[kMean]}, {0.9, 0.5, 1e-1, 1e-2, 1e-3, 1e-4}),
      mean_(&file[kMean], count_in(file, kDimensions)),
      centres_(mean_.data() + mean_.size(), count_in(file, kCentres), dimensions()),
      whitening_(Matrix(centres_.data() + centres_.size(), dimensions() * count_in(file, kWhitens),
                        dimensions())
                     .transpose()) {}

Eigen::ArrayXf Population::place(RowMatrix<float>& faces) const {
  if (faces.cols() != dimensions()) {
    throw Error(Fault::mismatch, "the model's vectors have {} dimensions, not {}", dimensions(),
                faces.cols());
  }
  faces.rowwise() -= mean_.transpose();
  if (whitening_.size() > 0) faces = dot_products<float>(faces, whitening_);
  for (auto face : faces.rowwise()) face.stableNormalize();

  RowMatrix<float> likenesses = dot_products<float>(faces, centres_);
  Eigen::ArrayXf densities(faces.rows());
  for (Eigen::Index i = 0; i < faces.rows(); ++i) {
    auto own = likenesses.row(i);
    std::partial_sort(own.begin(), own.begin() + kNearestCentres, own.end(), std::greater());
    densities[i] = std::max(own.head<kNearestCentres>().mean(), least_density_);
  }
  return densities;
}

Eigen::ArrayXf Population::scores(const Eigen::VectorXf& probe,
                                  const Eigen::MatrixXf& faces) const {
  RowMatrix<float> own = probe.transpose();
  const float own_density = place(own)[0];
  RowMatrix<float> others = faces.transpose();
  const Eigen::ArrayXf densities = place(others);
  return Eigen::ArrayXf::NullaryExpr(others.rows(), [&](Eigen::Index i) {
    return score(others.row(i).dot(own.row(0)), densities[i], own_density);
  });
}

double nearness(double distance) { return -std::log(distance + 1e-6); }

const StrangerModel* stranger_model_for(std::string_view prefix) {
  static const std::map<std::string_view, StrangerModel> models{
      {kMbfPrefix,
       by_population({mbf_statistics, mbf_statistics_end}, {0.55, 0.1, 200}, {40, 40}, 1.0)},
      {kResnet, by_population({resnet_statistics, resnet_statistics_end}, {0.4, 0.03, 800},
                              {2.5, 160}, 0.365)},
      {kGaussian, by_population({gaussian_statistics, gaussian_statistics_end}, {1.5, 1.5, 1e4},
                                {4, 12.5}, 0.72, tail_of({0.85, 0.78, 0.70, 0.62}))},
      {kTexture, by_distances({0.74, 0.68, 0.65, 0.62, 0.58, 0.54, 0.50})},
      {kColour, by_distances({1.45, 1.25, 1.06, 0.88, 0.72, 0.60, 0.50})}};
  const auto found = models.find(prefix);
  return found == models.end() ? nullptr : &found->second;
}

}  // namespace fg
