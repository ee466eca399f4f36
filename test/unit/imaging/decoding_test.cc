#include <lcms2.h>

#include <cstdlib>
#include <opencv2/core.hpp>

#include "fixture.h"
#include "imaging/decoding/jpeg.h"

namespace fg {
namespace {

using Decoding = WithPhotos;

// sRGB's primaries, with linear light.
File linear_profile() {
  const cmsCIExyY white{0.3127, 0.3290, 1};
  const cmsCIExyYTRIPLE primaries{{0.64, 0.33, 1}, {0.30, 0.60, 1}, {0.15, 0.06, 1}};
  cmsToneCurve* curve = cmsBuildGamma(nullptr, 1);
  const std::array curves{curve, curve, curve};
  cmsHPROFILE profile = cmsCreateRGBProfile(&white, &primaries, curves.data());
  cmsUInt32Number size = 0;
  cmsSaveProfileToMem(profile, nullptr, &size);
  File icc(size);
  cmsSaveProfileToMem(profile, icc.data(), &size);
  cmsCloseProfile(profile);
  cmsFreeToneCurve(curve);
  return icc;
}

File with_profile(File jpeg, const File& icc) {
  using namespace std::string_literals;
  const size_t length = 16 + icc.size();
  const std::string segment = "\xFF\xE2"s + static_cast<char>(length >> 8) +
                              static_cast<char>(length) + "ICC_PROFILE\0\1\1"s +
                              std::string(icc.begin(), icc.end());
  jpeg.insert(jpeg.begin() + 2, segment.begin(), segment.end());
  return jpeg;
}

TEST(JpegProfile, IsAppliedUnlessItIsBroken) {
  const File grey = as_jpeg(cv::Mat(16, 16, CV_8UC3, cv::Scalar::all(55)));
  // 55/255 of the light is 128 in sRGB.
  EXPECT_NEAR(cv::mean(decode(with_profile(grey, linear_profile())))[1], 128, 1);
  EXPECT_NEAR(cv::mean(decode(with_profile(grey, File(200, 1))))[1], 55, 1);
}

TEST(Pnm, IsScaledToItsLargestValue) {
  const std::string text = "P2 1 1 15 3\n";
  EXPECT_EQ(decode(File(text.begin(), text.end())).at<cv::Vec3b>(0, 0), cv::Vec3b(51, 51, 51));
}

TEST_F(Decoding, APartOfAJpegEqualsThatPartOfTheWhole) {
  for (const char* name : {"13-megapixels.jpg", "progressive.jpg", "cmyk.jpg", "tilted.jpg"}) {
    const File file = read_file(path("forms/same") / name);
    const Jpeg jpeg(file);
    for (const int shrink : {1, 2, 4, 8}) {
      const cv::Size size = jpeg.size(shrink);
      const cv::Rect part(size.width / 3, size.height / 2 + 1, 32, 17);
      const cv::Mat whole = jpeg.decode(shrink, {{}, size});
      EXPECT_EQ(cv::norm(jpeg.decode(shrink, part), whole(part)), 0) << name << ' ' << shrink;
    }
  }
}

TEST_F(Decoding, LosslessFormatsGiveEqualPixels) {
  const cv::Mat clean = decode(photo("forms/same/clean.png"));
  for (const char* name : {"interlaced.png", "lossless.webp", "lzw.tiff", "plain.bmp"}) {
    EXPECT_EQ(cv::norm(decode(read_file(path("forms/same") / name)), clean), 0) << name;
  }
  EXPECT_EQ(cv::norm(decode(as_ppm(clean)), clean), 0);
}

}  // namespace
}  // namespace fg
