#include <limits>
#include <opencv2/core.hpp>

#include "fixture.h"

namespace fg {
namespace {

// Level eyes, 80 pixels above the mouth.
constexpr Anchors kAnchors{
    {{60, 40}, {140, 40}, {132, 60}, {68, 60}, {100, 100}, {100, 140}, {100, 180}}};

Face extract_at(const cv::Mat& picture, const Anchors& anchors) {
  return fg::extract_at(as_ppm(picture), anchors, Recipe::colour);
}

// Red is x, green is y, and blue is 7.
cv::Mat ramps() {
  cv::Mat3b picture(220, 200);
  for (int y = 0; y < picture.rows; ++y) {
    for (int x = 0; x < picture.cols; ++x) picture(y, x) = cv::Vec3i(x, y, 7);
  }
  return picture;
}

TEST(ExtractAt, FitsElevenByElevenPatchesAlongTheAnchors) {
  const Face face = extract_at(ramps(), kAnchors);
  EXPECT_EQ(face.landmark(0).mean, (Vector3{60, 40, 7}));
  EXPECT_EQ(face.landmark(1).mean, (Vector3{80, 40, 7}));
  EXPECT_EQ(face.landmark(14).mean, (Vector3{84, 80, 7}));
  EXPECT_EQ(face.landmark(24).mean, (Vector3{100, 180, 7}));

  // Eleven consecutive numbers have a variance of 10, and the ridge adds 1.
  const std::array<double, 6> expected{11, 0, 0, 11, 0, 1};
  for (size_t i = 0; i < expected.size(); ++i) {
    EXPECT_NEAR(face.landmark(14).covariance.at(i), expected.at(i), 1e-5);
  }
}

TEST(ExtractAt, LowPassesBeforeShrinking) {
  const cv::Mat3b checks = cv::repeat(cv::Mat3b::eye(2, 2) * 200, 330, 300);
  Anchors thrice = kAnchors;
  for (Point& anchor : thrice) anchor = {3 * anchor.x, 3 * anchor.y};
  const Gaussian patch = extract_at(checks, thrice).landmark(5);
  EXPECT_NEAR(patch.mean[0], 100, 1);
  EXPECT_LT(patch.covariance[0], 2);
}

TEST(ExtractAt, ContinuesTheEdgeBeyondThePhoto) {
  Anchors anchors = kAnchors;
  anchors.back() = {100, 300};
  EXPECT_EQ(extract_at(ramps(), anchors).landmark(24).mean, (Vector3{100, 219, 7}));
}

TEST(ExtractAt, RefusesAnchorsThatAreNoFace) {
  const auto moving = [](int anchor, Point to) {
    return [=] {
      Anchors anchors = kAnchors;
      anchors.at(anchor) = to;
      extract_at(ramps(), anchors);
    };
  };
  const double nan = std::numeric_limits<double>::quiet_NaN();
  EXPECT_TRUE(fails_with(Fault::argument, "landmark 5 is not finite", moving(4, {nan, 0})));
  EXPECT_TRUE(fails_with(Fault::argument, "far outside", moving(0, {1e300, 0})));
  EXPECT_TRUE(fails_with(Fault::argument, "pixel apart", moving(2, kAnchors[3])));
  EXPECT_TRUE(fails_with(Fault::argument, "pixel apart", moving(5, {100, 60})));
  EXPECT_TRUE(fails_with(Fault::argument, "too large a face", [] {
    extract_at(cv::Mat::zeros(200, 70, CV_8UC3),
               {{{0, 0}, {9, 0}, {9, 9}, {0, 9}, {5, 99}, {5, 190}, {5, 199}}});
  }));
}

}  // namespace
}  // namespace fg
