#include "imaging/recipes/chip.h"

#include "fixture.h"

namespace fg {
namespace {

TEST(Chip, DescribesABlackFaceAgainstAWhiteWall) {
  cv::Mat3b picture(300, 300, cv::Vec3b::all(255));
  picture({100, 100, 100, 110}) = cv::Vec3b::all(0);
  const File file = as_jpeg(picture, 100);
  Photo photo(file);
  const Chip chip(
      photo,
      {{{125, 115}, {175, 115}, {175, 130}, {125, 130}, {150, 155}, {150, 180}, {150, 210}}});
  std::array<Twins, kLandmarks> places{};
  for (int i = 0; i < kLandmarks; ++i) places[i] = {{90.0 + i, 150}, {210.0 - i, 150}};
  EXPECT_GT(chip.describe(chip.colour(), places, 0.05).landmark(10).covariance[0], 1000);
  EXPECT_GT(chip.describe(chip.texture(), places, 0.05).landmark(10).covariance[0], 100);
}

}  // namespace
}  // namespace fg
