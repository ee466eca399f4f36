#include "imaging/decoding/jpeg.h"

// clang-format off
#include <cstdio>
#include <jpeglib.h>
// clang-format on
#include <lcms2.h>

#include <opencv2/core.hpp>
#include <opencv2/imgproc.hpp>

#include "fixture.h"

namespace fg {
namespace {

using Choose = std::function<void(jpeg_compress_struct&)>;

// Grey, RGB or CMYK, by its channels.
File encode(const cv::Mat& picture, const Choose& choose, Bytes icc = {}) {
  jpeg_error_mgr errors{};
  jpeg_compress_struct state{};
  state.err = jpeg_std_error(&errors);
  jpeg_create_compress(&state);
  uint8_t* data = nullptr;
  size_t size = 0;
  jpeg_mem_dest(&state, &data, &size);
  state.image_width = picture.cols;
  state.image_height = picture.rows;
  state.input_components = picture.channels();
  state.in_color_space =
      std::array{JCS_GRAYSCALE, JCS_UNKNOWN, JCS_RGB, JCS_CMYK}.at(picture.channels() - 1);
  jpeg_set_defaults(&state);
  choose(state);
  jpeg_start_compress(&state, TRUE);
  if (!icc.empty()) jpeg_write_icc_profile(&state, icc.data(), icc.size());
  for (int y = 0; y < picture.rows; ++y) {
    uint8_t* row = picture.data + y * picture.step;
    jpeg_write_scanlines(&state, &row, 1);
  }
  jpeg_finish_compress(&state);
  jpeg_destroy_compress(&state);
  File file(data, data + size);
  std::free(data);
  return file;
}

void baseline(jpeg_compress_struct& /*state*/) {}
void progressive(jpeg_compress_struct& state) { jpeg_simple_progression(&state); }
void restarting(jpeg_compress_struct& state) { state.restart_in_rows = 1; }
void arithmetic(jpeg_compress_struct& state) { state.arith_code = TRUE; }

cv::Mat noise(cv::Size size) {
  cv::Mat picture(size, CV_8UC3);
  cv::RNG(1).fill(picture, cv::RNG::UNIFORM, 0, 256);
  return picture;
}

// With linear light, and sRGB's primaries unless it is grey.
File linear_profile(bool is_grey) {
  const cmsCIExyY white{0.3127, 0.3290, 1};
  const cmsCIExyYTRIPLE primaries{{0.64, 0.33, 1}, {0.30, 0.60, 1}, {0.15, 0.06, 1}};
  cmsToneCurve* curve = cmsBuildGamma(nullptr, 1);
  const std::array curves{curve, curve, curve};
  cmsHPROFILE profile = is_grey ? cmsCreateGrayProfile(cmsD50_xyY(), curve)
                                : cmsCreateRGBProfile(&white, &primaries, curves.data());
  cmsUInt32Number size = 0;
  cmsSaveProfileToMem(profile, nullptr, &size);
  File icc(size);
  cmsSaveProfileToMem(profile, icc.data(), &size);
  cmsCloseProfile(profile);
  cmsFreeToneCurve(curve);
  return icc;
}

bool is_damaged(const File& file) {
  return fails_with(Fault::damaged_photo, "", [&] { decode(file); });
}

TEST(JpegProfile, IsAppliedUnlessItIsBrokenOrForOtherChannels) {
  const auto level = [](int channels, const File& icc) {
    const cv::Mat flat(16, 16, CV_8UC(channels), cv::Scalar::all(55));
    return cv::mean(decode(encode(flat, baseline, icc)))[1];
  };
  // 55/255 of the light is 128 in sRGB.
  EXPECT_NEAR(level(3, linear_profile(false)), 128, 1);
  EXPECT_NEAR(level(1, linear_profile(true)), 128, 1);
  EXPECT_NEAR(level(3, linear_profile(true)), 55, 1);
  EXPECT_NEAR(level(3, File(200, 1)), 55, 1);
}

TEST(JpegPart, EqualsThatPartOfTheWholeAtEverySampling) {
  const std::vector<cv::Size> samplings{{1, 1}, {2, 1}, {1, 2}, {2, 2}, {3, 1},
                                        {4, 1}, {1, 4}, {3, 2}, {4, 2}, {2, 4}};
  for (const cv::Size sampling : samplings) {
    const File file = encode(noise({701, 531}), [&](jpeg_compress_struct& state) {
      state.comp_info[0].h_samp_factor = sampling.width;
      state.comp_info[0].v_samp_factor = sampling.height;
    });
    const Jpeg jpeg(file);
    for (const int shrink : {1, 2, 4, 8}) {
      const cv::Size size = jpeg.size(shrink);
      const cv::Mat whole = jpeg.decode(shrink, {{}, size});
      for (int top = 0; top < 40; top += 7) {
        const cv::Rect part(size.width / 3 + top / 2, top, 32, 17);
        EXPECT_EQ(cv::norm(jpeg.decode(shrink, part), whole(part)), 0) << sampling << shrink;
      }
    }
  }
}

TEST(JpegEnd, MayLackItsMarkerAndNothingElse) {
  for (const Choose& choose : std::vector<Choose>{baseline, progressive, restarting}) {
    File file = encode(noise({32, 32}), choose);
    const cv::Mat whole = decode(file);
    file.resize(file.size() - 2);
    EXPECT_EQ(cv::norm(decode(file), whole), 0);
    while (file.size() > 3) {
      file.pop_back();
      EXPECT_TRUE(is_damaged(file)) << file.size();
    }
  }
}

TEST(ArithmeticJpeg, IsRefusedWhenCutOrCorrupt) {
  const File file = encode(noise({160, 160}), arithmetic);
  EXPECT_EQ(cv::norm(decode(file), decode(encode(noise({160, 160}), baseline))), 0);
  EXPECT_TRUE(is_damaged({file.begin(), file.end() - 100}));
  int noticed = 0;
  for (int i = 0; i < 20; ++i) {
    File corrupt = file;
    corrupt.at(1000 + 200 * i) ^= 0x55;
    noticed += is_damaged(corrupt) ? 1 : 0;
  }
  // The code has no redundancy, so some damage cannot show.
  EXPECT_GE(noticed, 18);
}

TEST(CmykJpeg, WithoutAdobesMarkerIsReadEitherWay) {
  cv::Mat inks(32, 32, CV_8UC4, cv::Scalar(200, 210, 220, 0));
  inks({0, 0, 16, 16}) = cv::Scalar(30, 80, 110, 0);
  for (const cv::Mat& stored : {inks, cv::Mat(~inks)}) {
    const File file =
        encode(stored, [](jpeg_compress_struct& state) { state.write_Adobe_marker = FALSE; });
    EXPECT_LE(cv::norm(decode(file).at<cv::Vec3b>(4, 4), cv::Vec3b(225, 175, 145), cv::NORM_INF),
              2);
  }
}

TEST(JpegOfTwelveBits, IsNotCalledDamaged) {
  File file = encode(noise({8, 8}), baseline);
  std::ranges::search(file, File{0xFF, 0xC0}).begin()[4] = 12;
  EXPECT_TRUE(fails_with(Fault::unsupported_format, "precision 12", [&] { decode(file); }));
}

}  // namespace
}  // namespace fg
