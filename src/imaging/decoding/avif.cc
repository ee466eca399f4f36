#include <avif/avif.h>

#include <array>
#include <cmath>

#include "imaging/decoding/raster.h"

namespace fg {
namespace {

using vips::VImage;

void check(avifResult result, const avifDecoder& decoder) {
  if (result == AVIF_RESULT_OK) return;
  if (result == AVIF_RESULT_OUT_OF_MEMORY) throw std::bad_alloc();
  const std::string_view cause =
      decoder.diag.error[0] != '\0' ? decoder.diag.error : avifResultToString(result);
  if (result == AVIF_RESULT_NOT_IMPLEMENTED || result == AVIF_RESULT_UNSUPPORTED_DEPTH ||
      result == AVIF_RESULT_REFORMAT_FAILED) {
    throw unsupported_photo(Format::avif, cause);
  }
  throw damaged_photo(Format::avif, cause);
}

// libavif's own conversion refuses fractions of a pixel, which encoders do write.
VImage cropped(const VImage& image, const avifCleanApertureBox& box) {
  const auto pixels = [](double value, int most) {
    if (!(value > -1 && value < most + 1)) throw damaged_photo(Format::avif, "the crop is invalid");
    return std::clamp(static_cast<int>(std::lround(value)), 0, most);
  };
  const auto fraction = [](uint32_t over, uint32_t under) {
    return static_cast<int32_t>(over) / static_cast<double>(under);
  };
  const int width = pixels(fraction(box.widthN, box.widthD), image.width());
  const int height = pixels(fraction(box.heightN, box.heightD), image.height());
  const int spare_x = image.width() - width;
  const int spare_y = image.height() - height;
  return image.crop(pixels(spare_x / 2.0 + fraction(box.horizOffN, box.horizOffD), spare_x),
                    pixels(spare_y / 2.0 + fraction(box.vertOffN, box.vertOffD), spare_y), width,
                    height);
}

VImage upright(VImage image, const avifImage& frame) {
  constexpr std::array kAnticlockwise{VIPS_ANGLE_D0, VIPS_ANGLE_D270, VIPS_ANGLE_D180,
                                      VIPS_ANGLE_D90};
  if ((frame.transformFlags & AVIF_TRANSFORM_CLAP) != 0) image = cropped(image, frame.clap);
  if ((frame.transformFlags & AVIF_TRANSFORM_IROT) != 0)
    image = image.rot(kAnticlockwise.at(frame.irot.angle));
  if ((frame.transformFlags & AVIF_TRANSFORM_IMIR) != 0)
    image = frame.imir.mode == 0 ? image.flipver() : image.fliphor();
  return image;
}

}  // namespace

Raster decode_avif(Bytes photo) {
  const std::shared_ptr<avifDecoder> decoder(avifDecoderCreate(), avifDecoderDestroy);
  decoder->strictFlags = AVIF_STRICT_DISABLED;
  decoder->ignoreExif = decoder->ignoreXMP = AVIF_TRUE;
  decoder->imageDimensionLimit = 0;
  check(avifDecoderSetIOMemory(decoder.get(), photo.data(), photo.size()), *decoder);
  // libheif forgives the misplaced boxes of early encoders, but reads no sequence.
  const avifResult parsed = avifDecoderParse(decoder.get());
  if (parsed == AVIF_RESULT_BMFF_PARSE_FAILED) return decode_with_libheif(Format::avif, photo);
  check(parsed, *decoder);
  const avifImage& frame = *decoder->image;
  const int bands = decoder->alphaPresent != 0 ? 4 : 3;
  require_room(frame.width, frame.height, (frame.depth > 8 ? 4 : 2) * bands + 2);
  check(avifDecoderNextImage(decoder.get()), *decoder);

  const Cicp cicp{frame.colorPrimaries, frame.transferCharacteristics};
  const auto rgb = std::shared_ptr<avifRGBImage>(new avifRGBImage, [](avifRGBImage* pixels) {
    avifRGBImageFreePixels(pixels);
    delete pixels;
  });
  avifRGBImageSetDefaults(rgb.get(), &frame);
  rgb->format = bands == 4 ? AVIF_RGB_FORMAT_RGBA : AVIF_RGB_FORMAT_RGB;
  avifRGBImageAllocatePixels(rgb.get());
  check(avifImageYUVToRGB(&frame, rgb.get()), *decoder);
  const VImage image =
      image_of({rgb->pixels, static_cast<int>(rgb->width), static_cast<int>(rgb->height), bands,
                static_cast<int>(rgb->depth), rgb->rowBytes},
               rgb);
  return {with_profile(upright(image, frame), {frame.icc.data, frame.icc.size}), cicp};
}

}  // namespace fg
