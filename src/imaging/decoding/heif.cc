#include <libheif/heif.h>

#include <optional>

#include "imaging/decoding/gain_map.h"
#include "imaging/decoding/raster.h"

namespace fg {
namespace {

using vips::VImage;

void check(Format format, const heif_error& error) {
  if (error.code == heif_error_Ok) return;
  if (error.code == heif_error_Unsupported_feature || error.code == heif_error_Unsupported_filetype)
    throw unsupported_photo(format, error.message);
  if (error.code == heif_error_Memory_allocation_error &&
      error.subcode != heif_suberror_Security_limit_exceeded) {
    throw std::bad_alloc();
  }
  throw damaged_photo(format, error.message);
}

using Picture = std::shared_ptr<heif_image>;

Picture decode(Format format, const heif_image_handle* handle, heif_colorspace space,
               heif_chroma chroma) {
  heif_image* picture = nullptr;
  check(format, heif_decode_image(handle, &picture, space, chroma, nullptr));
  return {picture, heif_image_release};
}

std::optional<heif_color_profile_nclx> taken(heif_color_profile_nclx* found) {
  const std::unique_ptr<heif_color_profile_nclx, decltype(&heif_nclx_color_profile_free)> owner(
      found, heif_nclx_color_profile_free);
  return found == nullptr ? std::nullopt : std::optional(*found);
}

std::optional<heif_color_profile_nclx> colours_of(const heif_image_handle* handle) {
  heif_color_profile_nclx* found = nullptr;
  heif_image_handle_get_nclx_color_profile(handle, &found);
  return taken(found);
}

std::optional<heif_color_profile_nclx> colours_of(const Picture& picture) {
  heif_color_profile_nclx* found = nullptr;
  heif_image_get_nclx_color_profile(picture.get(), &found);
  return taken(found);
}

VImage plane_of(const Picture& picture, int bands) {
  constexpr heif_channel kAll = heif_channel_interleaved;
  int stride = 0;
  uint8_t* data = heif_image_get_plane(picture.get(), kAll, &stride);
  return image_of(
      {data, heif_image_get_width(picture.get(), kAll), heif_image_get_height(picture.get(), kAll),
       bands, heif_image_get_bits_per_pixel_range(picture.get(), kAll),
       static_cast<size_t>(stride)},
      picture);
}

// libheif 1.15 leaves a monochrome picture in video's range, from 16 to 235.
VImage in_full_range(Format format, const heif_image_handle* handle, const VImage& rgb) {
  const VImage middle = rgb.crop(0, rgb.height() / 2, rgb.width(), 1);
  if (((middle[0] != middle[1]) | (middle[1] != middle[2])).max() > 0) return rgb;
  const Picture stored = decode(format, handle, heif_colorspace_undefined, heif_chroma_undefined);
  const std::optional<heif_color_profile_nclx> colours = colours_of(stored);
  if (heif_image_get_colorspace(stored.get()) != heif_colorspace_monochrome || !colours ||
      colours->full_range_flag != 0) {
    return rgb;
  }
  const double level = vips_image_get_format_max(rgb.format()) / UINT8_MAX;
  const VImage grey = ((rgb[0] - 16 * level) * (255.0 / 219) + 0.5).cast(rgb.format());
  return with_usual_space(rgb.has_alpha() ? grey.bandjoin(rgb[3]) : grey);
}

// Converters drop HDR's mark. PQ has white at 0.58 and little that is dark, as hardly any other
// picture has.
bool looks_like_pq(const VImage& deep) {
  const double peak = deep.max() / UINT16_MAX;
  return peak > 0.55 && peak < 0.6 && deep.avg() / UINT16_MAX > 0.3;
}

File profile_of(Format format, const heif_image_handle* handle) {
  File icc(heif_image_handle_get_raw_color_profile_size(handle));
  if (!icc.empty()) check(format, heif_image_handle_get_raw_color_profile(handle, icc.data()));
  return icc;
}

}  // namespace

void start_heif() { heif_init(nullptr); }

// libheif crops, turns and mirrors, and the format says that EXIF's orientation is only a copy.
Raster decode_with_libheif(Format format, Bytes photo) {
  File file(photo.begin(), photo.end());
  constexpr uint32_t kFirstWithGainMaps = 0x01120200;  // 1.18.2
  if (heif_get_version_number() < kFirstWithGainMaps) hide_gain_map(file);
  const std::shared_ptr<heif_context> context(heif_context_alloc(), heif_context_free);
  heif_context_set_max_decoding_threads(context.get(), 0);
  check(format, heif_context_read_from_memory_without_copy(context.get(), file.data(), file.size(),
                                                           nullptr));
  heif_image_handle* handle = nullptr;
  check(format, heif_context_get_primary_image_handle(context.get(), &handle));
  const std::shared_ptr<heif_image_handle> owner(handle, heif_image_handle_release);

  const bool is_deep = heif_image_handle_get_luma_bits_per_pixel(handle) > 8;
  const bool has_alpha = heif_image_handle_has_alpha_channel(handle) != 0;
  const int bands = has_alpha ? 4 : 3;
  require_room(heif_image_handle_get_width(handle), heif_image_handle_get_height(handle),
               size_t{is_deep ? 6U : 3U} * bands);
  const heif_chroma shallow =
      has_alpha ? heif_chroma_interleaved_RGBA : heif_chroma_interleaved_RGB;
  const heif_chroma deep =
      has_alpha ? heif_chroma_interleaved_RRGGBBAA_LE : heif_chroma_interleaved_RRGGBB_LE;
  const Picture picture = decode(format, handle, heif_colorspace_RGB, is_deep ? deep : shallow);
  const VImage image = in_full_range(format, handle, plane_of(picture, bands));

  const File icc = profile_of(format, handle);
  Cicp cicp;
  if (const std::optional<heif_color_profile_nclx> colours = colours_of(handle)) {
    cicp = {colours->color_primaries, colours->transfer_characteristics};
  } else if (icc.empty() && is_deep && looks_like_pq(image)) {
    cicp = {Cicp::kBt2020, Cicp::kPq};
  }
  return {with_profile(image, icc), cicp};
}

}  // namespace fg
