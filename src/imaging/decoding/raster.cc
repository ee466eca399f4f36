#include "imaging/decoding/raster.h"

namespace fg {

using vips::VImage;

VImage with_usual_space(const VImage& image) {
  const bool is_deep = image.format() == VIPS_FORMAT_USHORT;
  const VipsInterpretation grey = is_deep ? VIPS_INTERPRETATION_GREY16 : VIPS_INTERPRETATION_B_W;
  const VipsInterpretation rgb = is_deep ? VIPS_INTERPRETATION_RGB16 : VIPS_INTERPRETATION_sRGB;
  return image.copy(VImage::option()->set("interpretation", image.bands() < 3 ? grey : rgb));
}

VImage image_of(const PixelBuffer& pixels, std::shared_ptr<void> owner) {
  const bool is_deep = pixels.depth > 8;
  const VipsBandFormat format = is_deep ? VIPS_FORMAT_USHORT : VIPS_FORMAT_UCHAR;
  const auto samples = static_cast<int>(pixels.stride / vips_format_sizeof(format));
  const VImage rows = VImage::new_from_memory(pixels.data, pixels.stride * pixels.height, samples,
                                              pixels.height, 1, format);
  g_object_set_data_full(G_OBJECT(rows.get_image()), "owner", new auto(std::move(owner)),
                         [](void* kept) { delete static_cast<std::shared_ptr<void>*>(kept); });

  VImage image = rows.crop(0, 0, pixels.width * pixels.bands, pixels.height)
                     .bandfold(VImage::option()->set("factor", pixels.bands));
  if (is_deep && pixels.depth < 16)
    image = (image * (double{UINT16_MAX} / ((1 << pixels.depth) - 1))).cast(format);
  return with_usual_space(image);
}

VImage with_profile(const VImage& image, Bytes icc) {
  if (icc.empty()) return image;
  VImage tagged = image.copy();
  vips_image_set_blob_copy(tagged.get_image(), VIPS_META_ICC_NAME, icc.data(), icc.size());
  return tagged;
}

void require_room(int64_t width, int64_t height, size_t decoder_bytes_per_pixel) {
  constexpr size_t kForThreads = 128 << 20;
  constexpr size_t kForEachColumn = 4096;  // of the rows that libvips keeps at each step
  require_allowed_size(width, height);
  void* volatile room = operator new(kForThreads +
                                     kForEachColumn * std::min<int64_t>(width, 1 << 17) +
                                     decoder_bytes_per_pixel * width * height);
  operator delete(room);
}

}  // namespace fg
