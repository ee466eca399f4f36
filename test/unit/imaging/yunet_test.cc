// Finding faces, and judging them, with the default model.

#include <opencv2/imgproc.hpp>

#include "fixture.h"

namespace fg {
namespace {

// One person's photos from one sitting are about 0.6 apart, and strangers 1.4.
constexpr double kSamePhoto = 0.45;

class Yunet : public WithPhotos {
 protected:
  void SetUp() override {
    WithPhotos::SetUp();
    REQUIRE_MODEL("mbf");
  }

  static const Embedder& model() {
    static const Embedder shared(built(), "mbf");
    return shared;
  }
  static cv::Mat portrait(std::string_view person) {
    return decode(photo(fmt::format("london/{}/neutral.jpg", person)));
  }
  static std::vector<EmbeddedFace> faces_in(const cv::Mat& picture, const Wanted& wanted = {}) {
    return model().embed_all(as_jpeg(picture), wanted);
  }
  static double gap(const Vector& found, const cv::Mat& expected) {
    return cv::norm(found.numbers, model().embed(as_jpeg(expected)).numbers);
  }
  static double subject_gap(const cv::Mat& picture, const cv::Mat& expected) {
    return gap(model().embed(as_jpeg(picture)), expected);
  }
};

cv::Mat turned(const cv::Mat& picture, double degrees) {
  cv::Mat result;
  const cv::Point2f centre(cv::Size2f(picture.size()) / 2.F);
  cv::warpAffine(picture, result, cv::getRotationMatrix2D(centre, degrees, 1), picture.size(),
                 cv::INTER_LINEAR, cv::BORDER_REPLICATE);
  return result;
}

TEST_F(Yunet, FindsAFaceAtAnyAngle) {
  for (int degrees = 0; degrees < 360; degrees += 30) {
    EXPECT_LT(subject_gap(turned(portrait("003"), degrees), portrait("003")), kSamePhoto)
        << degrees;
  }
}

TEST_F(Yunet, FindsEachOfAGroupWhicheverWayUp) {
  const std::array people{"001", "026", "104", "034"};
  std::vector<cv::Mat> row;
  for (size_t i = 0; i < people.size(); ++i)
    row.push_back(turned(portrait(people[i]), 90.0 * static_cast<double>(i)));
  cv::Mat group;
  cv::hconcat(row, group);
  const std::vector<EmbeddedFace> faces = faces_in(group);
  ASSERT_EQ(faces.size(), people.size());
  for (const EmbeddedFace& face : faces) {
    const char* person = people.at(cvFloor(face.box.low.x / row[0].cols));
    EXPECT_LT(gap(face.embedding, portrait(person)), kSamePhoto) << person;
  }
}

TEST_F(Yunet, FindsEveryFaceOfAMontageOnceLargestFirst) {
  std::vector<cv::Mat> portraits;
  for (const auto& person : london()) portraits.push_back(portrait(person.filename().native()));
  const Montage montage = make_montage(portraits);
  const std::vector<EmbeddedFace> faces = faces_in(montage.picture);
  EXPECT_EQ(faces.size(), montage.portraits.size());
  for (const cv::Rect2d place : montage.portraits) {
    EXPECT_TRUE(std::ranges::any_of(faces, [&](const EmbeddedFace& face) {
      return place.contains({centre_of(face.box).real(), centre_of(face.box).imag()});
    })) << place;
  }
  EXPECT_TRUE(std::ranges::is_sorted(
      faces, std::greater(), [](const EmbeddedFace& face) { return face.box.longer_side(); }));
}

TEST_F(Yunet, FindsASmallFaceWhereTilesMeet) {
  const cv::Mat small = resized(portrait("001"), 0.2);
  for (int left = 1800; left <= 2100; left += 75) {
    EXPECT_EQ(faces_in(framed(small, {4000, 600}, {left, 250})).size(), 1U) << left;
  }
}

TEST_F(Yunet, HeedsTheLeastSize) {
  const cv::Mat picture = framed(resized(portrait("001"), 0.085), {300, 200}, {100, 100});
  EXPECT_TRUE(faces_in(picture).empty());
  EXPECT_EQ(faces_in(picture, {.min_face = 12}).size(), 1U);
  EXPECT_TRUE(faces_in(portrait("001"), {.min_face = 300}).empty());
}

TEST_F(Yunet, TakesTheMiddleFaceOverALargerOneAtTheEdge) {
  cv::Mat picture = framed(resized(portrait("001"), 0.8), {1100, 512}, {345, 50});
  portrait("026").colRange(130, 380).copyTo(picture.colRange(0, 250));
  EXPECT_LT(subject_gap(picture, portrait("001")), kSamePhoto);
  EXPECT_LT(gap(faces_in(picture).at(0).embedding, portrait("026")), kSamePhoto);
}

TEST_F(Yunet, TakesALargeFaceOverASmallOneInTheMiddle) {
  cv::Mat picture = framed(resized(portrait("001"), 0.3), {1100, 512}, {475, 180});
  portrait("026").colRange(60, 450).copyTo(picture.colRange(70, 460));
  EXPECT_LT(subject_gap(picture, portrait("026")), kSamePhoto);
}

TEST_F(Yunet, BrightensADimPhoto) {
  EXPECT_LT(subject_gap(portrait("003") / 16, portrait("003")), 0.6);
}

TEST_F(Yunet, FindsTightCrops) {
  for (const auto& person : people_in(path("orl"))) {
    EXPECT_EQ(model().embed_all(read_file(person / "1.pgm"), {}).size(), 1U) << person;
  }
}

TEST_F(Yunet, FindsNothingInNoiseOfAnyShape) {
  EXPECT_TRUE(model().embed_all(photo("reported/refused/texture.jpg"), {}).empty());
  for (const cv::Size size :
       {cv::Size(1, 1), {1, 3000}, {13, 13}, {30000, 13}, {40, 40}, {641, 479}}) {
    cv::Mat noise(size, CV_8UC3);
    cv::RNG(1).fill(noise, cv::RNG::UNIFORM, 0, 256);
    for (const int min_face : {0, 24, 100, INT_MAX}) {
      EXPECT_TRUE(faces_in(noise, {.min_face = min_face}).empty()) << size;
    }
    EXPECT_TRUE(fails_with(Fault::no_face, "no face", [&] { model().embed(as_jpeg(noise)); }));
  }
}

TEST_F(Yunet, QualityFallsForBlurAndCover) {
  for (const char* person : {"001", "026", "034", "104", "127"}) {
    EXPECT_GT(faces_in(portrait(person)).at(0).quality.overall, 0.8) << person;
  }
  for (const auto& [name, flaw] : {std::pair{"blur-6", Flaw::blurred},
                                   {"mask", Flaw::covered},
                                   {"sunglasses", Flaw::covered}}) {
    for (const char* twin : {"", "stranger-"}) {
      const File file = photo(fmt::format("reported/covered/{}{}.jpg", twin, name));
      const Quality quality = model().embed_all(file, {}).at(0).quality;
      EXPECT_LT(quality.overall, 0.3) << twin << name;
      EXPECT_EQ(quality.worst_flaw, flaw) << twin << name;
    }
  }
}

}  // namespace
}  // namespace fg
