#include <avif/avif.h>

#include <opencv2/core.hpp>
#include <vips/vips8>

#include "fixture.h"
#include "imaging/decoding/jpeg.h"
#include "imaging/decoding/whole_photo.h"

namespace fg {
namespace {

using Decoding = WithPhotos;

cv::Vec3b corner_of(const File& file) { return decode(file).at<cv::Vec3b>(0, 0); }

testing::AssertionResult has_corner(const File& file, const cv::Vec3b& colour) {
  const cv::Vec3b found = corner_of(file);
  return testing::AssertionResult(cv::norm(found, colour, cv::NORM_INF) <= 1) << found;
}

// Lossless, and 32 by 16 unless it is changed. `paint` gives each pixel's luma.
File avif_of(int depth, const std::function<int(int, int)>& paint,
             const std::function<void(avifImage&)>& choose, int frames = 1) {
  const std::shared_ptr<avifImage> image(avifImageCreate(32, 16, depth, AVIF_PIXEL_FORMAT_YUV400),
                                         avifImageDestroy);
  choose(*image);
  avifImageAllocatePlanes(image.get(), AVIF_PLANES_YUV);
  cv::Mat1w levels(16, 32);
  levels.forEach([&](uint16_t& level, const int* at) { level = paint(at[1], at[0]); });
  const int type = depth > 8 ? CV_16U : CV_8U;
  levels.convertTo(cv::Mat(16, 32, type, image->yuvPlanes[0], image->yuvRowBytes[0]), type);
  const std::shared_ptr<avifEncoder> encoder(avifEncoderCreate(), avifEncoderDestroy);
  encoder->codecChoice = AVIF_CODEC_CHOICE_AOM;
  for (int i = 0; i < frames; ++i) avifEncoderAddImage(encoder.get(), image.get(), 1, 0);
  avifRWData data{};
  avifEncoderFinish(encoder.get(), &data);
  File file(data.data, data.data + data.size);
  avifRWDataFree(&data);
  return file;
}

File flat_avif(int depth, int level, const std::function<void(avifImage&)>& choose) {
  return avif_of(depth, [=](int, int) { return level; }, choose);
}

File tiff_of(const std::vector<double>& pixel, VipsBandFormat format) {
  start_decoders();
  void* data = nullptr;
  size_t size = 0;
  (vips::VImage::black(4, 4) + pixel).cast(format).write_to_buffer(".tiff", &data, &size);
  File file(static_cast<uint8_t*>(data), static_cast<uint8_t*>(data) + size);
  g_free(data);
  return file;
}

// Two pixels in a row, after a 40-byte header and these tables.
File bmp_of(uint32_t depth, uint32_t compression, uint32_t colours, std::vector<uint32_t> tables,
            uint32_t pixels) {
  const uint32_t offset = 54 + 4 * tables.size();
  tables.insert(tables.begin(), {offset + 4, 0, offset, 40, 2, 1, 1 | depth << 16, compression, 4,
                                 0, 0, colours, 0});
  tables.push_back(pixels);
  File file = file_of("BM");
  for (const std::byte byte : std::as_bytes(std::span(tables)))
    file.push_back(static_cast<uint8_t>(byte));
  return file;
}

TEST(Pnm, IsScaledToItsLargestValue) {
  EXPECT_EQ(corner_of(file_of("P2 1 1 15 3")), cv::Vec3b(51, 51, 51));
  EXPECT_EQ(corner_of(file_of("P5 1 1 15 \3")), cv::Vec3b(51, 51, 51));
}

TEST(Pnm, NeedsAllItsNumbers) {
  for (const char* text : {"P2 2 2 255 1 2 3\n", "P3 1 1 255 1 2", "P1 2 1 0"})
    EXPECT_TRUE(fails_with(Fault::damaged_photo, "truncated", [&] { decode(file_of(text)); }));
}

TEST(Bmp, HasItsPixelsWhereItSays) {
  EXPECT_EQ(corner_of(bmp_of(8, 0, 2, {0, 0x102030, 7, 7}, 1)), cv::Vec3b(0x10, 0x20, 0x30));
  EXPECT_EQ(corner_of(bmp_of(16, 3, 2, {0xF800, 0x7E0, 0x1F, 7, 7}, 0xF800)), cv::Vec3b(255, 0, 0));
  EXPECT_TRUE(fails_with(Fault::unsupported_format, "compression 5",
                         [] { decode(bmp_of(0, 5, 0, {}, 0)); }));
}

TEST(Tiff, HasTheSameCurveWhateverItsNumbers) {
  EXPECT_TRUE(has_corner(tiff_of({0.2, 0.4, 0.6}, VIPS_FORMAT_FLOAT), {51, 102, 153}));
  EXPECT_TRUE(has_corner(tiff_of({0.4}, VIPS_FORMAT_FLOAT), {102, 102, 102}));
  EXPECT_TRUE(has_corner(tiff_of({0.4 * UINT32_MAX}, VIPS_FORMAT_UINT), {102, 102, 102}));
}

TEST(Avif, IsStretchedFromVideosRange) {
  const auto limited = [](avifImage& image) { image.yuvRange = AVIF_RANGE_LIMITED; };
  EXPECT_TRUE(has_corner(flat_avif(8, 16, limited), {0, 0, 0}));
  EXPECT_TRUE(has_corner(flat_avif(10, 4 * 235, limited), {255, 255, 255}));
}

// ITU-R BT.2408 gives these signals for white, and for the grey of 26 nits, which is 100 in sRGB.
TEST(Avif, HasHdrsReferenceWhiteAsWhite) {
  for (const auto& [transfer, white, grey] : {std::tuple(16, 0.58, 0.38), {18, 0.75, 0.38}}) {
    const auto hdr = [transfer = transfer](avifImage& image) {
      image.colorPrimaries = AVIF_COLOR_PRIMARIES_BT2020;
      image.transferCharacteristics = transfer;
    };
    EXPECT_TRUE(has_corner(flat_avif(10, cvRound(1023 * white), hdr), {255, 255, 255}));
    EXPECT_TRUE(has_corner(flat_avif(10, cvRound(1023 * grey), hdr), {100, 100, 100}));
  }
}

TEST(Avif, IsCroppedThenTurnedThenMirrored) {
  const auto ramp = [](int x, int y) { return x + 10 * y; };
  const cv::Mat upright = decode(avif_of(8, ramp, [](avifImage& image) {
    image.transformFlags = AVIF_TRANSFORM_CLAP | AVIF_TRANSFORM_IROT | AVIF_TRANSFORM_IMIR;
    image.clap = {8, 1, 4, 1, 2, 1, 0, 1};
    image.irot.angle = 1;
    image.imir.mode = 1;
  }));
  EXPECT_EQ(upright.size(), cv::Size(4, 8));
  EXPECT_EQ(upright.at<cv::Vec3b>(0, 0)[0], ramp(21, 9));
}

TEST(Avif, GivesTheFirstFrameOfASequence) {
  EXPECT_TRUE(
      has_corner(avif_of(8, [](int, int) { return 77; }, [](avifImage&) {}, 3), {77, 77, 77}));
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
