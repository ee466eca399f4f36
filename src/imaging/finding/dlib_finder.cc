#include "imaging/finding/dlib_finder.h"

#include "imaging/finding/alignment.h"
#include "imaging/finding/hog_search.h"
#include "imaging/finding/quality.h"

namespace fg {

template <class Landmarks>
std::optional<Sighting> DlibFinder<Landmarks>::subject(Photo& photo) const {
  const std::vector<Sighting> largest = faces(photo, {.least_share = 1});
  return largest.empty() ? std::nullopt : std::optional(largest.front());
}

template <class Landmarks>
std::vector<Sighting> DlibFinder<Landmarks>::faces(Photo& photo, const Wanted& wanted) const {
  const FaceModels models{detector_.get(), &landmarks_.get(),
                          turned_faces_ ? &*turned_faces_ : nullptr};
  std::vector<Sighting> found;
  for (const LocatedFace& face : find_faces(models, photo, wanted.least_share)) {
    // The same square with level sides. Near an edge it may reach outside the photo.
    const double side = face.box.scale();
    if (side < wanted.min_face) continue;
    found.push_back({box_around(face.box(kBoxCentre), side, side), face.shape});
  }
  return found;
}

template <class Landmarks>
Quality DlibFinder<Landmarks>::quality(Photo& photo, const Sighting& face) const {
  return quality_of(photo, face.shape);
}

template <class Landmarks>
cv::Mat3b DlibFinder<Landmarks>::aligned(Photo& photo, const Sighting& face, int side) const {
  const Similarity inner = centred_box(side, side / 1.5);
  cv::Mat3b chip = photo.sample(inner_square(five_points_of(face.shape)).after(inner.inverse()),
                                {side, side}, Photo::Channels::rgb);

  // dlib's network was trained on few dim faces.
  constexpr double kLeastGreen = 90;
  const int margin = side * 7 / 30;
  brighten(chip, {margin, margin, side - 2 * margin, side - 2 * margin}, 1, kLeastGreen);
  return chip;
}

template <class Landmarks>
std::vector<uint64_t> DlibFinder<Landmarks>::checksums() const {
  return {detector_.checksum(), landmarks_.checksum(),
          turned_faces_ ? turned_faces_->checksum() : 0};
}

template class DlibFinder<LandmarkModel>;
template class DlibFinder<FivePointModel>;

}  // namespace fg
