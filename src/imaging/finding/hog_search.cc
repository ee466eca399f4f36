#include "imaging/finding/hog_search.h"

#include <algorithm>
#include <functional>
#include <opencv2/imgproc.hpp>

#include "imaging/finding/detector.h"
#include "imaging/finding/pyramid.h"
#include "imaging/finding/turned_faces.h"

namespace fg {
namespace {

constexpr int kOverhangCells = 2;

// Below dlib's threshold, because each hit then gets a closer look.
constexpr float kLeastHitScore = -0.5F;

// A face this clear settles which way is up.
constexpr double kClearConfidence = 0.9;

// A face counts only when a window of at least this share of its size finds it. So the search for
// the largest knows when to stop.
constexpr double kLeastWindowShare = 0.8;

// Every turn is tried on levels up to this size before any is tried on the costly rest.
constexpr double kQuickLevelPixels = 500'000;

// From the largest faces to the smallest. Empty if the photo is too small for any face.
std::vector<double> scales_for(cv::Size photo) {
  constexpr double kStep = 1.2;
  constexpr double kSmallestBoxPixels = 50;
  constexpr double kMaxLevelPixels = 26e6;
  // In a tight crop, the face's box is wider than the photo.
  constexpr double kLargestBoxShare = 1.25;

  const double largest =
      kLargestBoxShare * std::min(photo.width, photo.height) / kDetectorBoxPixels;
  double scale =
      std::max(kSmallestBoxPixels / kDetectorBoxPixels, std::sqrt(photo.area() / kMaxLevelPixels));
  std::vector<double> scales;
  while (scale <= largest) {
    scales.insert(scales.begin(), scale);
    scale *= kStep;
  }
  return scales;
}

bool overlap(const Similarity& a, const Similarity& b) {
  return std::abs(a(kBoxCentre) - b(kBoxCentre)) < std::max(a.scale(), b.scale()) / 2;
}

bool is_among(const std::vector<LocatedFace>& faces, const Similarity& box) {
  return std::ranges::any_of(faces, [&](const auto& face) { return overlap(face.box, box); });
}

// A face has a few strong edges and smooth skin between. In a random texture the gradient is
// normal, so that its mean size is 0.89 of its root mean square. No face that was tried passed
// 0.83.
bool is_mere_texture(Photo& photo, const Similarity& box) {
  constexpr int kPixels = 72;
  constexpr double kLeastEvenness = 0.86;
  cv::Mat1f view = photo.sample(box.after(centred_box(kPixels, kPixels / 1.5).inverse()),
                                {kPixels, kPixels}, Photo::Channels::grey);
  cv::GaussianBlur(view, view, {}, 0.8);
  cv::Mat across;
  cv::Mat down;
  cv::Sobel(view, across, CV_32F, 1, 0);
  cv::Sobel(view, down, CV_32F, 0, 1);
  cv::magnitude(across, down, view);
  return cv::norm(view, cv::NORM_L1) > kLeastEvenness * kPixels * cv::norm(view);
}

void sort_by_size(std::vector<LocatedFace>& faces) {
  std::ranges::stable_sort(faces, std::greater(), [](auto& face) { return face.box.scale(); });
}

// Searches the photo in one quarter turn, from large faces to small, and can be resumed.
class Search {
 public:
  Search(const FaceModels& models, Photo& photo, Pyramid& pyramid, int quarter_turns)
      : models_(models),
        photo_(photo),
        pyramid_(pyramid),
        quarter_turns_(quarter_turns),
        scales_(scales_for(photo.size())) {}

  // Stops once the largest face is known, or before a level of more pixels than this.
  void find_largest(double max_level_pixels) {
    while (has_next_level() && !has_all_down_to(1) && next_level_pixels() <= max_level_pixels) {
      scan_next_level();
    }
  }

  void find_down_to(double share) {
    while (has_next_level() && !has_all_down_to(share)) scan_next_level();
  }

  // Largest first.
  const std::vector<LocatedFace>& faces() const { return faces_; }

  double confidence() const {
    return faces_.empty() ? 0 : std::ranges::max(faces_, {}, &LocatedFace::confidence).confidence;
  }

 private:
  bool has_next_level() const { return next_level_ < scales_.size(); }
  double next_scale() const { return scales_[next_level_]; }
  double next_level_pixels() const { return photo_.size().area() / std::pow(next_scale(), 2); }
  double largest_findable() const { return next_scale() * kDetectorBoxPixels / kLeastWindowShare; }
  bool has_all_down_to(double share) const {
    return !faces_.empty() && share * faces_.front().box.scale() >= largest_findable();
  }

  void scan_next_level() {
    const Pyramid::Level level = pyramid_.level(next_scale(), quarter_turns_);
    std::vector<Similarity> tried;
    for (const Hit& hit : scan(models_.detector, level.pixels, kOverhangCells, kLeastHitScore)) {
      const Similarity box = level.to_photo.after(hit.box);
      if (std::ranges::any_of(tried, std::bind_front(overlap, box)) || is_among(faces_, box))
        continue;
      tried.push_back(box);
      const std::optional<LocatedFace> face = locate_face(models_, photo_, {box, hit.score});
      if (face && face->box.scale() <= largest_findable() && !is_among(faces_, face->box) &&
          (face->confidence >= kClearConfidence || !is_mere_texture(photo_, face->box))) {
        faces_.push_back(*face);
      }
    }
    sort_by_size(faces_);
    ++next_level_;
  }

  const FaceModels& models_;
  Photo& photo_;
  Pyramid& pyramid_;
  int quarter_turns_;
  std::vector<double> scales_;
  size_t next_level_ = 0;
  std::vector<LocatedFace> faces_;
};

// The search that has the photo the right way up, run as far as its largest face.
Search search_right_way_up(const FaceModels& models, Photo& photo, Pyramid& pyramid) {
  std::vector<Search> searches;
  for (const int turns : {0, 1, 3, 2}) searches.emplace_back(models, photo, pyramid, turns);

  for (const double max_level_pixels : {kQuickLevelPixels, HUGE_VAL}) {
    for (Search& search : searches) {
      search.find_largest(max_level_pixels);
      if (search.confidence() < kClearConfidence) continue;
      search.find_largest(HUGE_VAL);
      return search;
    }
  }
  return *std::ranges::max_element(searches, {}, &Search::confidence);
}

std::vector<LocatedFace> find_turned_faces(const FaceModels& models, Photo& photo) {
  std::vector<LocatedFace> faces;
  for (const Hit& hit : scan_for_turned_faces(*models.turned_faces, photo)) {
    if (!is_among(faces, hit.box) && !is_mere_texture(photo, hit.box))
      faces.push_back(locate_sure_face(models.landmarks, photo, hit));
  }
  sort_by_size(faces);
  return faces;
}

}  // namespace

std::vector<LocatedFace> find_faces(const FaceModels& models, Photo& photo, double least_share) {
  Pyramid pyramid(photo, Photo::Channels::grey);
  Search search = search_right_way_up(models, photo, pyramid);
  search.find_down_to(least_share);
  std::vector<LocatedFace> faces = search.faces();
  if (faces.empty() && models.turned_faces != nullptr) faces = find_turned_faces(models, photo);
  const double least = faces.empty() ? 0 : least_share * faces.front().box.scale();
  std::erase_if(faces, [&](const LocatedFace& face) { return face.box.scale() < least; });
  return faces;
}

}  // namespace fg
