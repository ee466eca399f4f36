// The <-> kernel against the same formula, written the obvious way with Eigen.

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>
#include <cmath>
#include <stdexcept>
#include <vector>

#include "gaussian/face_distance.h"
#include "report.h"
#include "suite.h"
#include "support/synthetic_gallery.h"

namespace fg {
namespace {

constexpr size_t kFaces = 5000;
constexpr int kRounds = 15;
constexpr double kTolerance = 1e-4;

struct PlainGaussian {
  Eigen::Vector3d mean;
  Eigen::Matrix3d covariance;
};
using PlainFace = std::array<PlainGaussian, kLandmarks>;

PlainFace plain_face(const Face& face) {
  PlainFace plain;
  for (int i = 0; i < kLandmarks; ++i) {
    const auto [m, s] = face.landmark(i);
    plain[i].mean << m[0], m[1], m[2];
    plain[i].covariance << s[0], s[1], s[2], s[1], s[3], s[4], s[2], s[4], s[5];
  }
  return plain;
}

double plain_g(const PlainGaussian& a, const PlainGaussian& b) {
  const Eigen::Vector3d d = a.mean - b.mean;
  const double mean_term = std::sqrt(d.dot(a.covariance.llt().solve(d))) / 2 +
                           std::sqrt(d.dot(b.covariance.llt().solve(d))) / 2;
  const Eigen::GeneralizedSelfAdjointEigenSolver<Eigen::Matrix3d> solver(
      b.covariance, a.covariance, Eigen::EigenvaluesOnly | Eigen::Ax_lBx);
  const double covariance_term = std::sqrt(solver.eigenvalues().array().log().square().sum() / 2);
  return (mean_term + covariance_term) / 2;
}

double plain_distance(const PlainFace& a, const PlainFace& b) {
  double sum = 0;
  for (int i = 0; i < kLandmarks; ++i) sum += std::log(plain_g(a[i], b[i]) + kSoftening);
  return std::exp(sum / kLandmarks) - kSoftening;
}

}  // namespace

void run_suite(const std::filesystem::path& data) {
  const SyntheticGallery gallery(data / "gallery-model");
  const auto faces = gallery.faces(kFaces);
  const auto probes = gallery.probes(kRounds, kFaces);
  std::vector<PlainFace> plain_faces(kFaces);
  std::ranges::transform(faces, plain_faces.begin(), plain_face);

  Eigen::ArrayXXd ours(kFaces, kRounds);
  Eigen::ArrayXXd plain(kFaces, kRounds);
  const Timings timings = race(
      kRounds,
      [&](int round) {
        const PreparedFace probe(probes[round].face);
        for (int i = 0; i < ours.rows(); ++i)
          ours(i, round) = distance(Measure::g, faces[i], probe);
      },
      [&](int round) {
        const PlainFace probe = plain_face(probes[round].face);
        for (int i = 0; i < plain.rows(); ++i)
          plain(i, round) = plain_distance(plain_faces[i], probe);
      });

  if (!((ours - plain).abs() <= kTolerance * plain).all()) {
    throw std::runtime_error("the kernel and the plain version disagree");
  }
  report_speedup("<-> kernel, one face", "plain Eigen", timings.per(kFaces), 50);
}

}  // namespace fg
