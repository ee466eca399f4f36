// libvips 8.14 refuses some good files of this format, and does not tell HDR.

#include <jxl/decode_cxx.h>

#include <optional>

#include "imaging/decoding/raster.h"

namespace fg {
namespace {

void check(JxlDecoderStatus status, JxlDecoderStatus expected = JXL_DEC_SUCCESS) {
  if (status == expected) return;
  throw damaged_photo(Format::jpeg_xl, status == JXL_DEC_NEED_MORE_INPUT
                                           ? "the file ends too soon"
                                           : "libjxl cannot decode it");
}

// The format's numbers are H.273's, but for P3, whose white it gives apart.
std::optional<Cicp> cicp_of(const JxlDecoder* decoder) {
  JxlColorEncoding colours{};
  if (JxlDecoderGetColorAsEncodedProfile(decoder, nullptr, JXL_COLOR_PROFILE_TARGET_DATA,
                                         &colours) != JXL_DEC_SUCCESS) {
    return std::nullopt;
  }
  const int primaries = colours.primaries;
  const Cicp cicp{primaries == JXL_PRIMARIES_P3 ? Cicp::kDisplayP3 : primaries,
                  colours.transfer_function};
  const bool is_plain = primaries == JXL_PRIMARIES_SRGB && cicp.transfer == Cicp::kSrgb;
  return cicp.is_hdr() || is_plain ? std::optional(cicp) : std::nullopt;
}

File profile_of(const JxlDecoder* decoder) {
  size_t size = 0;
  check(JxlDecoderGetICCProfileSize(decoder, nullptr, JXL_COLOR_PROFILE_TARGET_DATA, &size));
  File icc(size);
  check(JxlDecoderGetColorAsICCProfile(decoder, nullptr, JXL_COLOR_PROFILE_TARGET_DATA, icc.data(),
                                       size));
  return icc;
}

}  // namespace

Raster decode_jpeg_xl(Bytes photo) {
  const JxlDecoderPtr owner = JxlDecoderMake(nullptr);
  JxlDecoder* decoder = owner.get();
  check(JxlDecoderSubscribeEvents(
      decoder, JXL_DEC_BASIC_INFO | JXL_DEC_COLOR_ENCODING | JXL_DEC_FULL_IMAGE));
  check(JxlDecoderSetUnpremultiplyAlpha(decoder, JXL_TRUE));
  check(JxlDecoderSetInput(decoder, photo.data(), photo.size()));
  check(JxlDecoderProcessInput(decoder), JXL_DEC_BASIC_INFO);
  JxlBasicInfo info{};
  check(JxlDecoderGetBasicInfo(decoder, &info));
  const uint32_t bands = info.num_color_channels + (info.alpha_bits > 0 ? 1 : 0);
  const int depth = info.bits_per_sample > 8 ? 16 : 8;
  const size_t pixel_bytes = bands * depth / 8;
  require_room(info.xsize, info.ysize, pixel_bytes + size_t{4} * bands);

  check(JxlDecoderProcessInput(decoder), JXL_DEC_COLOR_ENCODING);
  const std::optional<Cicp> cicp = cicp_of(decoder);
  const File icc = cicp ? File() : profile_of(decoder);

  check(JxlDecoderProcessInput(decoder), JXL_DEC_NEED_IMAGE_OUT_BUFFER);
  const JxlPixelFormat layout{bands, depth == 8 ? JXL_TYPE_UINT8 : JXL_TYPE_UINT16,
                              JXL_NATIVE_ENDIAN, 0};
  const auto pixels = std::make_shared<File>(pixel_bytes * info.xsize * info.ysize);
  check(JxlDecoderSetImageOutBuffer(decoder, &layout, pixels->data(), pixels->size()));
  check(JxlDecoderProcessInput(decoder), JXL_DEC_FULL_IMAGE);
  const vips::VImage image =
      image_of({pixels->data(), static_cast<int>(info.xsize), static_cast<int>(info.ysize),
                static_cast<int>(bands), depth, pixel_bytes * info.xsize},
               pixels);
  return {with_profile(image, icc), cicp.value_or(Cicp())};
}

}  // namespace fg
