#include "imaging/decoding/format.h"

#include <algorithm>
#include <array>

namespace fg {
namespace {

using namespace std::string_view_literals;

constexpr std::array kFormatNames{"JPEG", "PNG", "WebP", "TIFF", "HEIC or AVIF", "BMP", "PNM"};
constexpr std::string_view kFormatsHint =
    "Pass the bytes of a JPEG, PNG, WebP, TIFF, HEIC, AVIF, BMP or PNM file.";

// In a signature, ? stands for any byte.
template <class Meaning>
struct Signature {
  std::string_view start;
  Meaning meaning;
};

constexpr auto kAccepted = std::to_array<Signature<Format>>({
    {"\xFF\xD8\xFF", Format::jpeg},
    {"\x89PNG\r\n\x1A\n", Format::png},
    {"RIFF????WEBP", Format::webp},
    {"II*\0"sv, Format::tiff},
    {"MM\0*"sv, Format::tiff},
    {"II+\0"sv, Format::tiff},
    {"MM\0+"sv, Format::tiff},
    {"????ftyphei", Format::heif},
    {"????ftyphev", Format::heif},
    {"????ftypmif1", Format::heif},
    {"????ftypmsf1", Format::heif},
    {"????ftypavi", Format::heif},
    {"BM", Format::bmp},
    {"P2", Format::pnm},
    {"P3", Format::pnm},
    {"P5", Format::pnm},
    {"P6", Format::pnm},
});

// What people pass by mistake.
constexpr auto kMistakes = std::to_array<Signature<std::string_view>>({
    {"GIF8", "a GIF"},
    {"%PDF", "a PDF"},
    {"<", "HTML, XML or SVG text"},
    {"????ftyp", "a video"},
    {"/9j/", "base64 text"},
    {"iVBORw", "base64 text"},
    {"data:", "a data URL"},
    {"http", "a URL"},
    {"/", "a file name"},
});

template <class Meaning, size_t kCount>
const Meaning* look_up(const std::array<Signature<Meaning>, kCount>& signatures, Bytes photo) {
  const auto agrees = [](char wanted, uint8_t byte) {
    return wanted == '?' || static_cast<uint8_t>(wanted) == byte;
  };
  for (const auto& [start, meaning] : signatures) {
    if (std::ranges::mismatch(start, photo, agrees).in1 == start.end()) return &meaning;
  }
  return nullptr;
}

}  // namespace

Format format_of(Bytes photo) {
  if (photo.empty())
    throw Error(Fault::damaged_photo, "photo is empty").with_hint("{}", kFormatsHint);
  require_photo_size(photo.size());
  if (const Format* format = look_up(kAccepted, photo)) return *format;

  const std::string_view* mistake = look_up(kMistakes, photo);
  throw Error(Fault::unsupported_format, "photo is not in a supported image format{}",
              mistake != nullptr ? fmt::format(": it looks like {}", *mistake) : "")
      .with_hint("{}", kFormatsHint);
}

void require_allowed_size(int64_t width, int64_t height) {
  if (width * height <= kMaxPhotoPixels) return;
  throw Error(Fault::photo_too_large,
              "photo is too large: {} by {} pixels, and the limit is {} megapixels", width, height,
              kMaxPhotoPixels / 1'000'000)
      .with_hint("Shrink the photo, or crop it to the face.");
}

Error damaged_photo(Format format, std::string_view cause) {
  return Error(Fault::damaged_photo, "{} photo is truncated or corrupt: {}",
               kFormatNames.at(static_cast<size_t>(format)), cause)
      .with_hint("Check that the whole file arrived, or save it again from an image viewer.");
}

}  // namespace fg
