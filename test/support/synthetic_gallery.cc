#include "support/synthetic_gallery.h"

#include <Eigen/Eigenvalues>
#include <algorithm>
#include <deque>
#include <fstream>
#include <future>
#include <numbers>
#include <stdexcept>
#include <thread>

namespace fg {
namespace {

// Blocks are always whole, so that a row's rounding does not depend on the gallery's size.
constexpr size_t kBlockRows = 1000;

Eigen::MatrixXf read_matrix(const std::filesystem::path& path, int rows, int columns) {
  std::ifstream file(path);
  Eigen::MatrixXf matrix(rows, columns);
  for (float& number : matrix.reshaped<Eigen::RowMajor>()) file >> number;
  if (!file) throw std::runtime_error("cannot read a matrix from " + path.string());
  return matrix;
}

// The model holds Cholesky factors, whose zeros halve the work.
Eigen::MatrixXf read_lower_triangle(const std::filesystem::path& path) {
  Eigen::MatrixXf matrix = read_matrix(path, kFaceNumbers, kFaceNumbers);
  if (!matrix.isLowerTriangular()) throw std::runtime_error(path.string() + " is not triangular");
  return matrix;
}

Eigen::Matrix3d read_square_root(const std::filesystem::path& path) {
  const Eigen::Matrix3d matrix = read_matrix(path, 3, 3).cast<double>();
  return Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d>(matrix).operatorSqrt();
}

// A step of SplitMix64. Unlike the standard engines, it costs nothing to seed for each photo.
uint64_t random_bits(uint64_t key, uint64_t index) {
  uint64_t bits = key + (index + 1) * 0x9e3779b97f4a7c15;
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

// Box-Muller on arrays, which is several times faster than std::normal_distribution.
Eigen::Vector<float, kFaceNumbers> standard_normals(uint64_t key) {
  constexpr int kPairs = (kFaceNumbers + 1) / 2;
  Eigen::Array<float, kPairs, 1> radius;
  Eigen::Array<float, kPairs, 1> angle;
  for (int i = 0; i < kPairs; ++i) {
    const uint64_t bits = random_bits(key, i);
    radius[i] = static_cast<float>((bits >> 40) + 1) * 0x1p-24F;
    angle[i] = static_cast<float>(bits & 0xffffff) * 0x1p-23F * std::numbers::pi_v<float>;
  }
  radius = (-2 * radius.log()).sqrt();
  Eigen::Vector<float, kFaceNumbers> normals;
  normals << radius * angle.cos(), (radius * angle.sin()).head<kFaceNumbers - kPairs>();
  return normals;
}

}  // namespace

SyntheticGallery::SyntheticGallery(const std::filesystem::path& model, uint64_t seed)
    : seed_(random_bits(seed, 0)),
      mean_(read_matrix(model / "mean.txt", kFaceNumbers, 1)),
      between_(read_lower_triangle(model / "between.txt")),
      within_(read_lower_triangle(model / "within.txt")),
      reference_root_(read_square_root(model / "reference.txt")) {}

std::vector<Face> SyntheticGallery::faces(size_t rows) const {
  const size_t cores = std::max(1U, std::thread::hardware_concurrency());
  std::deque<std::future<std::vector<Face>>> pending;
  std::vector<Face> faces;
  faces.reserve(rows);
  for (size_t next_row = 0; faces.size() < rows; pending.pop_front()) {
    for (; next_row < rows && pending.size() < cores; next_row += kBlockRows) {
      pending.push_back(std::async(std::launch::async, &SyntheticGallery::block, this, next_row));
    }
    std::copy_n(pending.front().get().begin(), std::min(kBlockRows, rows - faces.size()),
                std::back_inserter(faces));
  }
  return faces;
}

std::vector<SyntheticGallery::Probe> SyntheticGallery::probes(size_t count, size_t rows) const {
  const size_t people = person_of(rows - 1) + 1;
  std::vector<Photo> photos;
  for (size_t i = 0; i < count; ++i) {
    const size_t person = i % 2 == 0 ? random_bits(~seed_, i) % people : people + i;
    photos.push_back({person, kPhotosPerPerson + i});
  }
  std::vector<Probe> probes;
  for (const Face& face : faces_in(photos)) probes.push_back({photos[probes.size()].person, face});
  return probes;
}

std::vector<Face> SyntheticGallery::block(size_t first_row) const {
  std::vector<Photo> photos;
  for (size_t row = first_row; row < first_row + kBlockRows; ++row) {
    photos.push_back({person_of(row), row % kPhotosPerPerson});
  }
  return faces_in(photos);
}

std::vector<Face> SyntheticGallery::faces_in(std::span<const Photo> photos) const {
  Eigen::MatrixXf coordinates(kFaceNumbers, photos.size());
  for (Eigen::Index i = 0; i < coordinates.cols(); ++i) {
    const uint64_t person_key = random_bits(seed_, photos[i].person);
    coordinates.col(i) = standard_normals(random_bits(~person_key, photos[i].number));
  }
  coordinates = within_.triangularView<Eigen::Lower>() * coordinates;

  std::vector<Face> faces;
  faces.reserve(photos.size());
  Eigen::VectorXf person;
  for (Eigen::Index i = 0; i < coordinates.cols(); ++i) {
    if (i == 0 || photos[i].person != photos[i - 1].person) {
      person = mean_ + between_.triangularView<Eigen::Lower>() *
                           standard_normals(random_bits(seed_, photos[i].person));
    }
    faces.push_back(face_at(person + coordinates.col(i)));
  }
  return faces;
}

// Each nine coordinates are a mean and a symmetric L, which stands for the covariance R exp(L) R.
Face SyntheticGallery::face_at(const Eigen::Ref<const Eigen::VectorXf>& coordinates) const {
  Landmarks landmarks;
  for (Eigen::Index i = 0; i < kLandmarks; ++i) {
    const float* x = coordinates.data() + i * Gaussian::kNumbers;
    Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d> logarithm;
    logarithm.computeDirect(
        Eigen::Matrix3d{{x[3], x[4], x[5]}, {x[4], x[6], x[7]}, {x[5], x[7], x[8]}});
    const Eigen::Matrix3d axes = reference_root_ * logarithm.eigenvectors();
    const Eigen::Matrix3d s =
        axes * logarithm.eigenvalues().array().exp().matrix().asDiagonal() * axes.transpose();
    landmarks[i] = {{x[0], x[1], x[2]}, {s(0, 0), s(0, 1), s(0, 2), s(1, 1), s(1, 2), s(2, 2)}};
  }
  return {Recipe::colour, landmarks};
}

}  // namespace fg
