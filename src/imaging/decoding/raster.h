#pragma once

// What the decoders of all formats but JPEG return.

#include <memory>
#include <vips/vips8>

#include "imaging/decoding/cicp.h"
#include "imaging/decoding/format.h"

namespace fg {

struct Raster {
  vips::VImage image;  // as stored, with any ICC profile and EXIF orientation
  Cicp cicp = {};
};

Raster decode_with_vips(Format format, Bytes photo);
Raster decode_with_pixbuf(Format format, Bytes photo);
Raster decode_with_libheif(Format format, Bytes photo);
Raster decode_avif(Bytes photo);
Raster decode_jpeg_xl(Bytes photo);

// These open the files that decoding needs.
void start_vips();
void start_pixbuf();
void start_heif();

// Interleaved pixels that a decoder holds.
struct PixelBuffer {
  void* data;
  int width;
  int height;
  int bands;
  int depth;      // in bits: more than 8 take two bytes
  size_t stride;  // in bytes
};

// An image of them, which keeps their owner alive.
vips::VImage image_of(const PixelBuffer& pixels, std::shared_ptr<void> owner);

// Marks 8 or 16 bits as grey or RGB.
vips::VImage with_usual_space(const vips::VImage& image);

vips::VImage with_profile(const vips::VImage& image, Bytes icc);

// Throws if the size is over the limit, or if the worker lacks the memory to decode it. A decoder
// that runs short fails in many ways, and the photo must not get the blame.
void require_room(int64_t width, int64_t height, size_t decoder_bytes_per_pixel);

}  // namespace fg
