#include "imaging/decoding/vips_loader.h"

#include <gmodule.h>
#include <stb_image.h>
#include <vips/vips8>

#include <algorithm>
#include <cstdlib>
#include <mutex>
#include <stdexcept>

namespace fg {
namespace {

using vips::VImage;

// A decoder that runs short of memory fails in many ways, and the photo must not get the blame.
void require_room_to_decode(int64_t width, int64_t height) {
  constexpr size_t kForThreads = 128 << 20;
  constexpr size_t kBytesPerPixel = 8;
  require_allowed_size(width, height);
  void* volatile room = operator new(kForThreads + kBytesPerPixel * width * height);
  operator delete(room);
}

// The loader is named, so libvips never picks another from the file's contents.
VImage open_with(const char* loader, Bytes photo) {
  VImage image;
  VImage::call(loader,
               VImage::option()
                   ->set("source", vips::VSource::new_from_memory(photo.data(), photo.size()))
                   ->set("access", VIPS_ACCESS_SEQUENTIAL)
                   ->set("fail_on", VIPS_FAIL_ON_ERROR)
                   ->set("out", &image));
  require_room_to_decode(image.width(), image.height());
  return image;
}

// libvips reads BMP only through ImageMagick, so stb does it.
VImage open_bmp(Bytes photo) {
  int width = 0;
  int height = 0;
  if (stbi_info_from_memory(photo.data(), static_cast<int>(photo.size()), &width, &height,
                            nullptr) == 0) {
    throw vips::VError("the header is damaged, or the pixels are compressed");
  }
  require_room_to_decode(width, std::abs(height));

  // From memory, stb would take missing bytes for zeros.
  const auto read = [](void* unread, char* data, int size) {
    Bytes& rest = *static_cast<Bytes*>(unread);
    if (rest.empty()) throw vips::VError("the file ends too soon");
    const Bytes part = rest.first(std::min<size_t>(size, rest.size()));
    std::ranges::copy(part, data);
    rest = rest.subspan(part.size());
    return static_cast<int>(part.size());
  };
  const auto skip = [](void* unread, int size) {
    Bytes& rest = *static_cast<Bytes*>(unread);
    rest = rest.subspan(std::min<size_t>(size, rest.size()));
  };
  const auto at_end = [](void* unread) { return static_cast<Bytes*>(unread)->empty() ? 1 : 0; };
  const stbi_io_callbacks reader{read, skip, at_end};
  stbi_uc* pixels = stbi_load_from_callbacks(&reader, &photo, &width, &height, nullptr, 3);
  if (pixels == nullptr) throw vips::VError(stbi_failure_reason());
  return VImage::new_from_memory_steal(pixels, size_t{3} * width * height, width, height, 3,
                                       VIPS_FORMAT_UCHAR);
}

// libvips leaves samples as they are, though the header may say that 1023 is white.
VImage open_pnm(Bytes photo) {
  const VImage image = open_with("ppmload_source", photo);
  const double gain = vips_image_get_format_max(image.format()) / image.get_double("ppm-max-value");
  return gain == 1 ? image : (image * gain).cast(image.format());
}

VImage open(Format format, Bytes photo) {
  switch (format) {
    case Format::png: return open_with("pngload_source", photo);
    case Format::webp: return open_with("webpload_source", photo);
    case Format::tiff: return open_with("tiffload_source", photo);
    case Format::pnm: return open_pnm(photo);
    case Format::heif: return open_with("heifload_source", photo);
    case Format::bmp: return open_bmp(photo);
    case Format::jpeg: break;
  }
  throw std::logic_error("JPEG has a decoder of its own");
}

// As in a viewer, a profile that cannot be used is ignored.
VImage with_profile_applied(const VImage& image) try {
  if (image.get_typeof(VIPS_META_ICC_NAME) == 0) return image;
  return image.icc_transform("srgb", VImage::option()->set("embedded", true));
} catch (const vips::VError&) {
  vips_error_clear();
  return image;
}

VImage as_opaque_srgb(const VImage& stored) {
  constexpr double kWhite = 255;
  VImage image = with_profile_applied(stored).colourspace(VIPS_INTERPRETATION_sRGB);
  if (image.has_alpha()) image = image.flatten(VImage::option()->set("background", kWhite));
  return image.extract_band(0, VImage::option()->set("n", 3)).cast(VIPS_FORMAT_UCHAR);
}

// A decoder may quote the file, whose bytes need not be valid in the server's encoding.
std::string printable_first_line(std::string_view text) {
  constexpr size_t kLongest = 200;
  std::string line(text.substr(0, std::min(text.find('\n'), kLongest)));
  std::ranges::replace_if(
      line, [](char letter) { return letter < ' ' || letter > '~'; }, '?');
  return line;
}

}  // namespace

void start_vips() {
  static std::once_flag once;
  std::call_once(once, [] {
    // It would load all its plug-ins, ImageMagick and Poppler among them, unless it is told that it
    // is installed somewhere else. And it would spill a large photo to a file.
    setenv("VIPSHOME", "/nonexistent", 1);
    setenv("VIPS_DISC_THRESHOLD", "100g", 1);
    if (VIPS_INIT("face_gaussian") != 0) throw vips::VError();
    vips_concurrency_set(1);
    vips_cache_set_max(0);

    // Where HEIF is built in there is no such plug-in, and no need of it.
    const std::string heif = fmt::format("{}/vips-modules-{}.{}/vips-heif", VIPS_LIBDIR,
                                         vips_version(0), vips_version(1));
    g_module_open(heif.c_str(), G_MODULE_BIND_LAZY);
  });
}

DecodedPhoto load_with_vips(Format format, Bytes photo) {
  start_vips();
  vips_error_clear();
  try {
    const VImage stored = open(format, photo);
    const VImage image = as_opaque_srgb(stored);
    const cv::Mat pixels(image.height(), image.width(), CV_8UC3);
    image.write(VImage::new_from_memory(pixels.data, pixels.total() * pixels.elemSize(),
                                        pixels.cols, pixels.rows, 3, VIPS_FORMAT_UCHAR));
    return {pixels, vips_image_get_orientation(stored.get_image())};
  } catch (const vips::VError& error) {
    throw damaged_photo(format, printable_first_line(error.what()));
  }
}

}  // namespace fg
