#include <algorithm>
#include <random>

#include "fixture.h"

namespace fg {
namespace {

using Refusal = WithPhotos;

constexpr std::array kOneOfEachFormat{
    "same/exif-6.jpg",     "same/progressive.jpg", "same/13-megapixels.jpg", "same/clean.png",
    "same/interlaced.png", "same/lossless.webp",   "same/exif-6.webp",       "same/lzw.tiff",
    "same/phone.heic",     "same/plain.bmp",       "grey/grey.pgm"};

testing::AssertionResult is_refused(const File& file, Fault fault, std::string_view words) {
  return fails_with(fault, words, [&] { extract(file); });
}

TEST_F(Refusal, NamesTheCause) {
  const auto refused = [](const char* name) { return read_file(path("forms/refused") / name); };
  EXPECT_TRUE(is_refused(refused("900-megapixels.png"), Fault::photo_too_large, "30000 by 30000"));
  EXPECT_TRUE(is_refused(refused("empty.jpg"), Fault::damaged_photo, "empty"));
  EXPECT_TRUE(is_refused(refused("no-face.jpg"), Fault::no_face, "no face"));
  EXPECT_TRUE(is_refused(refused("one-pixel.png"), Fault::no_face, "no face found in the 1 by 1"));
  EXPECT_TRUE(
      is_refused(refused("truncated.jpg"), Fault::damaged_photo, "JPEG photo is truncated"));
  EXPECT_TRUE(is_refused(refused("truncated.png"), Fault::damaged_photo, "PNG photo is truncated"));
  EXPECT_TRUE(is_refused(refused("web-page.jpg"), Fault::unsupported_format, "HTML"));
}

TEST_F(Refusal, OfEveryFormatWhenCutShort) {
  for (const char* name : kOneOfEachFormat) {
    const File whole = read_file(path("forms") / name);
    for (const size_t size : {size_t{16}, whole.size() / 2, whole.size() * 99 / 100}) {
      File part = whole;
      part.resize(size);
      EXPECT_TRUE(is_refused(part, Fault::damaged_photo, "truncated")) << name << " at " << size;
    }
  }
}

// Not every change can be noticed, so a face is as good an answer as an error.
TEST_F(Refusal, OfScrambledBytesBlamesThePhoto) {
  std::mt19937 random(1);
  for (const char* name : kOneOfEachFormat) {
    for (const size_t reach : {size_t{64}, size_t{600}, size_t{40'000}}) {
      File file = read_file(path("forms") / name);
      for (int i = 0; i < 4; ++i) file.at(random() % reach) = static_cast<uint8_t>(random());
      try {
        decode(file);
      } catch (const Error& error) {
        EXPECT_TRUE(is_photos(error.fault())) << name << ": " << error.what();
      }
    }
  }
}

TEST(Limits, PixelsAreCountedFromTheHeader) {
  File jpeg = as_jpeg(cv::Mat::zeros(8, 8, CV_8UC3));
  const File marker{0xFF, 0xC0};
  const auto frame_header = std::ranges::search(jpeg, marker).begin();
  std::fill_n(frame_header + 5, 4, 0x39);
  EXPECT_TRUE(is_refused(jpeg, Fault::photo_too_large, "14649 by 14649"));
  EXPECT_TRUE(
      is_refused(file_of("P5 21000 10001 255 x"), Fault::photo_too_large, "210 megapixels"));
}

TEST(Limits, BytesAreCounted) {
  EXPECT_TRUE(is_refused(File(kMaxPhotoBytes + 1), Fault::photo_too_large, "128 MB"));
}

TEST(OtherFormats, AreNamed) {
  EXPECT_TRUE(is_refused(file_of("8BPS"), Fault::unsupported_format, "Photoshop"));
  EXPECT_TRUE(is_refused(file_of("%PDF-1.7"), Fault::unsupported_format, "PDF"));
  EXPECT_TRUE(is_refused(file_of("<svg/>"), Fault::unsupported_format, "SVG"));
  EXPECT_TRUE(is_refused(file_of("/9j/4AAQ"), Fault::unsupported_format, "base64"));
  EXPECT_TRUE(
      is_refused(file_of("?"), Fault::unsupported_format, "not in a supported image format"));
}

}  // namespace
}  // namespace fg
