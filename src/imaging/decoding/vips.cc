#include <cstdlib>

#include "imaging/decoding/raster.h"

namespace fg {
namespace {

using vips::VImage;

struct Loader {
  const char* name;
  size_t pictures;  // that it holds at once, at worst
  size_t more_bytes_per_pixel = 0;
};

Loader loader_for(Format format) {
  switch (format) {
    case Format::png: return {"pngload_source", 1};
    case Format::webp: return {"webpload_source", 0, 21};
    case Format::tiff: return {"tiffload_source", 1, 3};
    case Format::gif: return {"gifload_source", 0, 13};
    default: return {"ppmload_source", 1};
  }
}

// libvips leaves samples as they are, though the header may say that 1023 is white.
VImage with_full_range(const VImage& pnm) {
  const double gain = vips_image_get_format_max(pnm.format()) / pnm.get_double("ppm-max-value");
  return gain == 1 ? pnm : (pnm * gain).cast(pnm.format());
}

// libpng 1.6 passes over this chunk, which marks HDR.
Cicp cicp_of_png(Bytes png) {
  constexpr std::string_view kChunk("\0\0\0\4cICP", 8);
  const std::string_view text(reinterpret_cast<const char*>(png.data()), png.size());
  const size_t chunk = text.substr(0, text.find("IDAT")).find(kChunk);
  if (chunk == std::string_view::npos) return {};
  return {png[chunk + kChunk.size()], png[chunk + kChunk.size() + 1]};
}

}  // namespace

void start_vips() {
  // It would load all its plug-ins, ImageMagick and Poppler among them, unless it is told that it
  // is installed somewhere else. And it would spill a large photo to a file.
  setenv("VIPSHOME", "/nonexistent", 1);
  setenv("VIPS_DISC_THRESHOLD", "100g", 1);
  if (VIPS_INIT("face_gaussian") != 0) throw vips::VError();
  vips_concurrency_set(1);
  vips_cache_set_max(0);
}

// The loader is named, so libvips never picks another from the file's contents.
Raster decode_with_vips(Format format, Bytes photo) {
  const Loader loader = loader_for(format);
  if (vips_type_find("VipsOperation", loader.name) == 0) throw missing_decoder(format);
  VImage image;
  VImage::call(loader.name,
               VImage::option()
                   ->set("source", vips::VSource::new_from_memory(photo.data(), photo.size()))
                   ->set("access", VIPS_ACCESS_SEQUENTIAL)
                   ->set("fail_on", VIPS_FAIL_ON_ERROR)
                   ->set("out", &image));
  require_room(
      image.width(), image.height(),
      loader.pictures * VIPS_IMAGE_SIZEOF_PEL(image.get_image()) + loader.more_bytes_per_pixel);
  if (format == Format::png) return {image, cicp_of_png(photo)};
  return {format == Format::pnm ? with_full_range(image) : image};
}

}  // namespace fg
