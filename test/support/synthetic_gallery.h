#pragma once

#include <Eigen/Core>
#include <cstdint>
#include <filesystem>
#include <span>
#include <vector>

#include "gaussian/face.h"

namespace fg {

// Any number of made-up `colour` faces, whose neighbours lie as those of real photos do.
class SyntheticGallery {
 public:
  static constexpr size_t kPhotosPerPerson = 5;

  struct Photo {
    size_t person;
    size_t number;  // Those below kPhotosPerPerson are in the gallery.
  };

  struct Probe {
    size_t person;
    Face face;
  };

  // `model` is FACE_DATA's gallery-model folder.
  explicit SyntheticGallery(const std::filesystem::path& model, uint64_t seed = 1);

  static size_t person_of(size_t row) { return row / kPhotosPerPerson; }

  // The gallery's first rows, made on every core.
  std::vector<Face> faces(size_t rows) const;

  // By turns, a new photo of someone in the first `rows` rows, and a stranger.
  std::vector<Probe> probes(size_t count, size_t rows) const;

 private:
  std::vector<Face> block(size_t first_row) const;
  std::vector<Face> faces_in(std::span<const Photo> photos) const;
  Face face_at(const Eigen::Ref<const Eigen::VectorXf>& coordinates) const;

  uint64_t seed_;
  Eigen::VectorXf mean_;
  Eigen::MatrixXf between_;
  Eigen::MatrixXf within_;
  Eigen::Matrix3d reference_root_;
};

}  // namespace fg
