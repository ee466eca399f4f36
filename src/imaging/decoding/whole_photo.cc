#include "imaging/decoding/whole_photo.h"

#include <mutex>

#include "imaging/decoding/raster.h"

namespace fg {
namespace {

using vips::VImage;

Raster decode(Format format, Bytes photo) {
  switch (format) {
    case Format::heic: return decode_with_libheif(format, photo);
    case Format::jpeg_xl: return decode_jpeg_xl(photo);
    case Format::avif: return decode_avif(photo);
    case Format::bmp:
    case Format::plain_pnm: return decode_with_pixbuf(format, photo);
    default: return decode_with_vips(format, photo);
  }
}

// libvips takes floats for linear light. But they have the same curve as whole numbers would, and a
// profile says if that is linear.
VImage with_usual_samples(const VImage& image) {
  const VipsInterpretation space = image.interpretation();
  if (image.format() == VIPS_FORMAT_UCHAR || image.format() == VIPS_FORMAT_USHORT ||
      space == VIPS_INTERPRETATION_LAB || space == VIPS_INTERPRETATION_LABS ||
      space == VIPS_INTERPRETATION_XYZ) {
    return image;
  }
  const double white =
      vips_band_format_isint(image.format()) != 0 ? vips_image_get_format_max(image.format()) : 1;
  const VImage deep = image.linear(UINT16_MAX / white, 0.5).cast(VIPS_FORMAT_USHORT);
  return space == VIPS_INTERPRETATION_CMYK ? deep : with_usual_space(deep);
}

Bytes profile_of(const VImage& image) {
  size_t size = 0;
  if (image.get_typeof(VIPS_META_ICC_NAME) == 0) return {};
  const void* icc = image.get_blob(VIPS_META_ICC_NAME, &size);
  return {static_cast<const uint8_t*>(icc), size};
}

VImage bands_of(const VImage& image, int first, int count) {
  return image.extract_band(first, VImage::option()->set("n", count));
}

VImage by_code_points(const VImage& stored, const Cicp& cicp) {
  const bool is_deep = stored.format() == VIPS_FORMAT_USHORT;
  const VImage rgb =
      stored.colourspace(is_deep ? VIPS_INTERPRETATION_RGB16 : VIPS_INTERPRETATION_sRGB);
  VImage srgb = cicp.to_srgb(bands_of(rgb, 0, 3));
  if (!rgb.has_alpha()) return srgb;
  return srgb.bandjoin(rgb[3].cast(VIPS_FORMAT_UCHAR, VImage::option()->set("shift", true)));
}

// As in a viewer, a profile that cannot be used is ignored.
VImage by_profile(const VImage& image) try {
  return image.icc_transform("srgb", VImage::option()->set("embedded", true));
} catch (const vips::VError&) {
  vips_error_clear();
  return image;
}

VImage as_srgb(const Raster& raster) {
  const VImage image = with_usual_samples(raster.image);
  const Bytes icc = profile_of(image);
  const Cicp cicp = icc.empty() || raster.cicp.is_hdr() ? raster.cicp : Cicp::of_profile(icc);
  if (!cicp.is_srgb()) return by_code_points(image, cicp);
  return (icc.empty() ? image : by_profile(image)).colourspace(VIPS_INTERPRETATION_sRGB);
}

VImage over_white(const VImage& srgb) {
  constexpr double kWhite = 255;
  const VImage opaque =
      srgb.has_alpha() ? srgb.flatten(VImage::option()->set("background", kWhite)) : srgb;
  return bands_of(opaque, 0, 3).cast(VIPS_FORMAT_UCHAR);
}

}  // namespace

void start_decoders() {
  static std::once_flag once;
  std::call_once(once, [] {
    start_vips();
    start_pixbuf();
    start_heif();
  });
}

DecodedPhoto decode_whole(Format format, Bytes photo) {
  start_decoders();
  vips_error_clear();
  try {
    const Raster raster = decode(format, photo);
    const VImage image = over_white(as_srgb(raster));
    const cv::Mat pixels(image.height(), image.width(), CV_8UC3);
    require_room(image.width(), 1, 0);
    image.write(VImage::new_from_memory(pixels.data, pixels.total() * pixels.elemSize(),
                                        pixels.cols, pixels.rows, 3, VIPS_FORMAT_UCHAR));
    return {pixels, vips_image_get_orientation(raster.image.get_image())};
  } catch (const vips::VError& error) {
    throw_decoding_error(format, error.what());
  }
}

}  // namespace fg
