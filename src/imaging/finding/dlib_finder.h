#pragma once

#include "imaging/finding/finder.h"
#include "imaging/models/model_file.h"
#include "imaging/networks/network.h"

namespace fg {

// dlib's HOG detector, with its 68 landmarks or its 5. The subject is the largest face.
template <class Landmarks>
class DlibFinder final : public Finder {
 public:
  // `turned_faces` gets a try at photos in which the detector finds nobody.
  explicit DlibFinder(const std::filesystem::path& models,
                      std::optional<Network> turned_faces = std::nullopt)
      : detector_(models), landmarks_(models), turned_faces_(std::move(turned_faces)) {}

  std::optional<Sighting> subject(Photo& photo) const override;
  std::vector<Sighting> faces(Photo& photo, const Wanted& wanted) const override;
  Quality quality(Photo& photo, const Sighting& face) const override;
  cv::Mat3b aligned(Photo& photo, const Sighting& face, int side) const override;
  std::vector<uint64_t> checksums() const override;

  Shape average_face() const { return mean_shape(&landmarks_.get()); }

 private:
  ModelFile<DetectorModel> detector_;
  ModelFile<Landmarks> landmarks_;
  std::optional<Network> turned_faces_;
};

}  // namespace fg
