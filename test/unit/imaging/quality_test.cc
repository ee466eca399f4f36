#include <opencv2/imgproc.hpp>

#include "fixture.h"
#include "imaging/finding/hog_search.h"
#include "imaging/finding/quality.h"

namespace fg {
namespace {

class FaceQuality : public WithPhotos {
 protected:
  // Each step must lower it, for each of a few people.
  static void expect_falls(const std::function<cv::Mat(const cv::Mat&, int step)>& spoil) {
    for (const auto* person : {"001", "026", "104"}) {
      const cv::Mat portrait = decode(photo(fmt::format("london/{}/neutral.jpg", person)));
      double last = detect(as_jpeg(portrait)).at(0).quality.overall;
      EXPECT_GT(last, 0.8) << person;
      EXPECT_LE(last, 1) << person;
      for (const int step : {1, 2}) {
        const double quality = detect(as_jpeg(spoil(portrait, step))).at(0).quality.overall;
        EXPECT_LT(quality, last) << person << ", step " << step;
        last = quality;
      }
      EXPECT_LT(last, 0.8) << person;
      EXPECT_GE(last, 0) << person;
    }
  }
};

TEST_F(FaceQuality, FallsWithSize) {
  expect_falls(
      [](const cv::Mat& portrait, int step) { return resized(portrait, step == 1 ? 0.5 : 0.33); });
}

TEST_F(FaceQuality, FallsWithBlur) {
  expect_falls([](const cv::Mat& portrait, int step) {
    cv::Mat blurred;
    cv::GaussianBlur(portrait, blurred, {}, 2.5 * step);
    return blurred;
  });
}

TEST_F(FaceQuality, FallsWithDarkness) {
  expect_falls([](const cv::Mat& portrait, int step) { return cv::Mat(portrait * (0.25 / step)); });
}

TEST_F(FaceQuality, FallsWithBurntOutHighlights) {
  expect_falls([](const cv::Mat& portrait, int step) {
    return cv::Mat(portrait * ((170.0 + 50 * step) / cv::mean(portrait({206, 206, 100, 100}))[1]));
  });
}

TEST_F(FaceQuality, FallsWhenTheFrameCutsTheFace) {
  expect_falls([](const cv::Mat& portrait, int step) {
    const double chin = detect(as_jpeg(portrait)).at(0).anchors.back().y;
    return portrait.rowRange(0, cvRound(chin) - 25 - 10 * step).clone();
  });
}

TEST_F(FaceQuality, FallsWithTurn) {
  const File file = photo("london/001/neutral.jpg");
  Photo portrait(file);
  ModelFile<DetectorModel> detector(MODEL_DIRECTORY);
  ModelFile<LandmarkModel> landmarks(MODEL_DIRECTORY);
  Shape shape = find_faces({detector.get(), &landmarks.get()}, portrait, 1).at(0).shape;
  const double frontal = quality_of(portrait, shape).overall;
  shape[33] += 0.3 * (shape[45] - shape[36]);
  EXPECT_LT(quality_of(portrait, shape).overall, 0.6 * frontal);
}

}  // namespace
}  // namespace fg
