#include <algorithm>
#include <opencv2/core.hpp>

#include "fixture.h"

namespace fg {
namespace {

double width_of(const FoundFace& face) { return face.box.high.x - face.box.low.x; }
cv::Point2d nose_of(const FoundFace& face) { return {face.anchors[4].x, face.anchors[4].y}; }

class Detect : public WithPhotos {
 protected:
  static Montage montage() {
    std::vector<cv::Mat> portraits;
    for (const auto& person : london())
      portraits.push_back(decode(read_file(person / "neutral.jpg")));
    return make_montage(portraits);
  }
};

TEST_F(Detect, FindsTheFacesOfAMontageAndNothingElse) {
  const auto [picture, portraits] = montage();
  const File file = as_jpeg(picture);
  const std::vector<FoundFace> faces = detect(file);

  const auto has_its_face = [&](const cv::Rect2d& portrait) {
    const cv::Point2d centre = (portrait.tl() + portrait.br()) / 2;
    return std::ranges::any_of(faces, [&](const FoundFace& face) {
      return cv::norm(nose_of(face) - centre) < portrait.width / 4;
    });
  };
  const size_t found = std::ranges::count_if(portraits, has_its_face);
  ASSERT_GE(found, 29U);
  EXPECT_EQ(faces.size(), found);
  EXPECT_TRUE(std::ranges::is_sorted(faces, std::greater(), width_of));
  EXPECT_EQ(extract(file), faces.front().feature);
  for (const FoundFace& face : {faces.front(), faces.at(15), faces.back()}) {
    EXPECT_EQ(extract_at(file, face.anchors, Recipe::colour), face.feature);
  }
}

TEST_F(Detect, AgreesWithBothWaysToExtract) {
  for (const char* name : {"bystander.jpg", "exif-7.jpg", "13-megapixels.jpg", "alpha.png",
                           "sideways-no-exif.jpg", "small-in-frame.jpg"}) {
    const File file = read_file(path("forms/same") / name);
    const FoundFace face = detect(file).at(0);
    EXPECT_EQ(extract(file), face.feature) << name;
    EXPECT_EQ(extract_at(file, face.anchors, Recipe::colour), face.feature) << name;
  }
}

TEST_F(Detect, GivesPixelsOfTheUprightPhoto) {
  const cv::Point2d nose = nose_of(detect(photo("forms/same/clean.png")).at(0));
  for (int code = 2; code <= 8; ++code) {
    const FoundFace face = detect(photo(fmt::format("forms/same/exif-{}.jpg", code))).at(0);
    EXPECT_LT(cv::norm(nose_of(face) - nose), 1) << code;
  }
}

TEST_F(Detect, FindsTightCrops) {
  for (const auto& person : people_in(path("orl"))) {
    EXPECT_EQ(detect(read_file(person / "1.pgm")).size(), 1U) << person;
  }
}

TEST_F(Detect, FindsTheSameLandmarksInADimPhoto) {
  const File bright = photo("london/003/neutral.jpg");
  const File dim = as_jpeg(decode(bright) / 16);
  EXPECT_LT(cv::norm(nose_of(detect(dim).at(0)) - nose_of(detect(bright).at(0))), 3);
}

TEST(DetectNothing, InNoiseOfAnyShape) {
  for (const cv::Size size : {cv::Size(1, 1), {1, 3000}, {40, 40}, {3000, 41}, {641, 479}}) {
    cv::Mat noise(size, CV_8UC3);
    cv::RNG(1).fill(noise, cv::RNG::UNIFORM, 0, 256);
    EXPECT_TRUE(detect(as_jpeg(noise)).empty()) << size;
  }
}

}  // namespace
}  // namespace fg
