#include <opencv2/core.hpp>

#include "fixture.h"
#include "support/random_values.h"

namespace fg {
namespace {

using Grid = WithPhotos;

// Parts of portraits, many of which are much alike.
TEST_F(Grid, RanksTheOriginalFirstAmongAThousandPictures) {
  constexpr size_t kPictures = 1000;
  std::vector<cv::Mat> pictures;
  for (const auto& person : london()) {
    const cv::Mat portrait = decode(read_file(person / "neutral.jpg"));
    for (int i = 0; i < 10; ++i)
      pictures.push_back(portrait({100 + 56 * (i % 3), 40 + 80 * (i / 3), 200, 160}).clone());
  }
  pictures.resize(kPictures);
  std::vector<Face> originals;
  originals.reserve(kPictures);
  for (const cv::Mat& picture : pictures) originals.push_back(describe_whole(as_jpeg(picture)));

  RandomValues random(1);
  size_t found = 0;
  for (size_t i = 0; i < kPictures; ++i) {
    const auto margin = [&](int side) { return cvRound(side * random.uniform(0, 0.03)); };
    const cv::Mat cropped = pictures[i](cv::Rect(cv::Point(margin(200), margin(160)),
                                                 cv::Point(200 - margin(200), 160 - margin(160))));
    const PreparedFace copy(
        describe_whole(as_jpeg(resized(cropped, random.uniform(0.5, 1.5)), 60 + random.below(30))));
    const auto nearest = std::ranges::min_element(
        originals, {}, [&](const Face& face) { return distance(Measure::g, face, copy); });
    found += &*nearest == &originals[i] ? 1 : 0;
  }
  EXPECT_GE(found, 950);
  RecordProperty("found", static_cast<int>(found));
}

}  // namespace
}  // namespace fg
