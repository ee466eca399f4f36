#include "imaging/decoding/vips_loader.h"

#include <gmodule.h>
#include <stb_image.h>
#include <vips/vips8>

#include <cstdlib>
#include <stdexcept>

namespace fg {
namespace {

using vips::VImage;

// libvips would load all its plug-ins, ImageMagick and Poppler among them, unless it is told that
// it is installed somewhere else.
void start_vips() {
  setenv("VIPSHOME", "/nonexistent", 1);
  if (VIPS_INIT("face_gaussian") != 0) throw vips::VError();
  vips_concurrency_set(1);
}

// Where HEIF is built in there is no such plug-in, and no need of it.
void load_heif_plugin() {
  const std::string path =
      fmt::format("{}/vips-modules-{}.{}/vips-heif", VIPS_LIBDIR, vips_version(0), vips_version(1));
  g_module_open(path.c_str(), G_MODULE_BIND_LAZY);
}

// The loader is named, so libvips never picks another from the file's contents.
VImage open_with(const char* loader, Bytes photo, const HeaderCheck& check) {
  VImage image;
  VImage::call(loader,
               VImage::option()
                   ->set("source", vips::VSource::new_from_memory(photo.data(), photo.size()))
                   ->set("access", VIPS_ACCESS_SEQUENTIAL)
                   ->set("fail_on", VIPS_FAIL_ON_ERROR)
                   ->set("out", &image));
  check(image.width(), image.height());
  return image;
}

// libvips reads BMP only through ImageMagick, so stb does it.
VImage open_bmp(Bytes photo, const HeaderCheck& check) {
  int width = 0;
  int height = 0;
  if (stbi_info_from_memory(photo.data(), static_cast<int>(photo.size()), &width, &height,
                            nullptr) == 0) {
    throw std::runtime_error("the header is damaged, or the pixels are compressed");
  }
  check(width, std::abs(height));

  // From memory, stb would take missing bytes for zeros.
  const auto read = [](void* unread, char* data, int size) {
    Bytes& rest = *static_cast<Bytes*>(unread);
    if (rest.empty()) throw std::runtime_error("the file ends too soon");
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
  if (pixels == nullptr) throw std::runtime_error(stbi_failure_reason());
  return VImage::new_from_memory(pixels, size_t{3} * width * height, width, height, 3,
                                 VIPS_FORMAT_UCHAR);
}

// libvips leaves samples as they are, though the header may say that 1023 is white.
VImage open_pnm(Bytes photo, const HeaderCheck& check) {
  const VImage image = open_with("ppmload_source", photo, check);
  const double gain = vips_image_get_format_max(image.format()) / image.get_double("ppm-max-value");
  return gain == 1 ? image : (image * gain).cast(image.format());
}

VImage open(Format format, Bytes photo, const HeaderCheck& check) {
  switch (format) {
    case Format::png: return open_with("pngload_source", photo, check);
    case Format::webp: return open_with("webpload_source", photo, check);
    case Format::tiff: return open_with("tiffload_source", photo, check);
    case Format::pnm: return open_pnm(photo, check);
    case Format::heif: load_heif_plugin(); return open_with("heifload_source", photo, check);
    case Format::bmp: return open_bmp(photo, check);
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

}  // namespace

DecodedPhoto load_with_vips(Format format, Bytes photo, const HeaderCheck& check) {
  start_vips();
  const VImage stored = open(format, photo, check);
  const VImage image = as_opaque_srgb(stored);
  return {cv::Mat(image.height(), image.width(), CV_8UC3, image.write_to_memory(nullptr)),
          vips_image_get_orientation(stored.get_image())};
}

}  // namespace fg
