#include "imaging/decoding/format.h"

#include <avif/avif.h>

#include <algorithm>
#include <array>
#include <cctype>

namespace fg {
namespace {

using namespace std::string_view_literals;

constexpr std::array kFormatNames{"JPEG",    "PNG", "WebP", "TIFF", "HEIC", "AVIF",
                                  "JPEG XL", "GIF", "BMP",  "PNM",  "PNM"};
constexpr std::string_view kFormatsHint =
    "Pass the bytes of a JPEG, PNG, WebP, TIFF, HEIC, AVIF, JPEG XL, GIF, BMP or PNM file.";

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
    {"????ftyphei", Format::heic},
    {"????ftyphev", Format::heic},
    {"????ftypmif1", Format::heic},
    {"????ftypmsf1", Format::heic},
    {"????ftypmiaf", Format::heic},
    {"????ftypavi", Format::avif},
    {"\xFF\x0A", Format::jpeg_xl},
    {"????JXL \r\n\x87\n", Format::jpeg_xl},
    {"GIF8", Format::gif},
    {"BM", Format::bmp},
    {"P1", Format::plain_pnm},
    {"P2", Format::plain_pnm},
    {"P3", Format::plain_pnm},
    {"P5", Format::pnm},
    {"P6", Format::pnm},
});

// What people pass by mistake.
constexpr auto kMistakes = std::to_array<Signature<std::string_view>>({
    {"8BPS", "a Photoshop file"},
    {"????jP  ", "JPEG 2000"},
    {"\xFF\x4F\xFF\x51", "JPEG 2000"},
    {"P4", "a PBM"},
    {"P7", "a PAM"},
    {"????ftypcrx", "a camera's raw file"},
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

std::string_view name_of(Format format) { return kFormatNames.at(static_cast<size_t>(format)); }

// A decoder may quote the file, whose bytes need not be valid in the server's encoding.
std::string printable_first_line(std::string_view text) {
  constexpr size_t kLongest = 200;
  std::string line(text.substr(0, std::min(text.find('\n'), kLongest)));
  std::ranges::replace_if(line, [](char letter) { return letter < ' ' || letter > '~'; }, '?');
  return line;
}

}  // namespace

Format format_of(Bytes photo) {
  if (photo.empty())
    throw Error(Fault::damaged_photo, "photo is empty").with_hint("{}", kFormatsHint);
  require_photo_size(photo.size());
  // It may name AVIF only among its further brands.
  const avifROData data{photo.data(), photo.size()};
  if (avifPeekCompatibleFileType(&data) != 0) return Format::avif;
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
  return Error(Fault::damaged_photo, "{} photo is truncated or corrupt{}{}", name_of(format),
               cause.empty() ? "" : ": ", printable_first_line(cause))
      .with_hint("Check that the whole file arrived, or save it again from an image viewer.");
}

Error unsupported_photo(Format format, std::string_view cause) {
  return Error(Fault::unsupported_format, "this kind of {} is not supported: {}", name_of(format),
               printable_first_line(cause))
      .with_hint("Save it as an ordinary JPEG or PNG.");
}

Error missing_decoder(Format format) {
  return Error(Fault::worker, "the server has no decoder for {}", name_of(format))
      .with_hint("Install the packages that face_gaussian depends on.");
}

void throw_decoding_error(Format format, std::string_view cause) {
  std::string words(cause);
  std::ranges::transform(words, words.begin(), [](uint8_t letter) { return std::tolower(letter); });
  const auto says = [&](std::initializer_list<std::string_view> phrases) {
    return std::ranges::any_of(phrases,
                               [&](std::string_view phrase) { return words.contains(phrase); });
  };
  if (says({"out of memory", "insufficient memory", "enough memory"})) throw std::bad_alloc();
  if (says({"thread"})) throw std::runtime_error(printable_first_line(cause));
  if (says({"unsupported", "not supported", "not implemented", "not configured",
            "samples out of range", "oversize palette"}))
    throw unsupported_photo(format, cause);
  throw damaged_photo(format, cause);
}

}  // namespace fg
