// libvips reads BMP only through ImageMagick, and takes the missing end of a plain PNM for black.

#include <gdk-pixbuf/gdk-pixbuf.h>

#include <cstring>

#include "imaging/decoding/raster.h"

namespace fg {
namespace {

// What the loader's signals have told.
struct Progress {
  std::exception_ptr refusal;
  std::vector<bool> has_row;
};

void on_size(GdkPixbufLoader* loader, int width, int height, Progress* progress) try {
  require_room(width, height, 4);
  progress->has_row.resize(height);
} catch (...) {
  progress->refusal = std::current_exception();
  gdk_pixbuf_loader_set_size(loader, 0, 0);  // stops it
}

void on_rows(GdkPixbufLoader* /*loader*/, int /*left*/, int top, int /*width*/, int height,
             Progress* progress) {
  const auto end = std::min<ptrdiff_t>(top + height, std::ssize(progress->has_row));
  for (int row = std::max(top, 0); row < end; ++row) progress->has_row[row] = true;
}

// The loader calls some valid kinds of BMP bogus, and misreads one with a gap before its pixels.
void tidy_bmp(File& bmp) {
  enum Field {
    kPixels = 10,
    kHeader = 14,
    kDepth = 28,
    kCompression = 30,
    kColours = 46,
    kEnd = 54
  };
  constexpr uint32_t kBitFields = 3;
  constexpr uint32_t kLastCompression = 6;
  const auto number = [&](Field field) {
    uint32_t value = 0;
    std::memcpy(&value, &bmp[field], sizeof value);
    return GUINT32_FROM_LE(value);
  };
  if (bmp.size() < kEnd || number(kHeader) < kEnd - kHeader) return;
  const uint32_t depth = bmp[kDepth];
  const uint32_t compression = number(kCompression);
  if (depth == 2 || (compression == kBitFields && depth == 1) ||
      (compression > kBitFields && compression <= kLastCompression)) {
    throw unsupported_photo(Format::bmp,
                            fmt::format("compression {} with {} bits a pixel", compression, depth));
  }
  const size_t colours = depth > 8 ? 0 : number(kColours) > 0 ? number(kColours) : 1 << depth;
  const size_t masks = compression == kBitFields && number(kHeader) == kEnd - kHeader ? 3 : 0;
  const size_t gap = size_t{kHeader} + number(kHeader) + 4 * (colours + masks);
  if (gap > number(kPixels) || number(kPixels) > bmp.size()) return;
  bmp.erase(bmp.begin() + static_cast<ptrdiff_t>(gap), bmp.begin() + number(kPixels));
  const uint32_t pixels = GUINT32_TO_LE(gap);
  std::memcpy(&bmp[kPixels], &pixels, sizeof pixels);
}

std::shared_ptr<GdkPixbufLoader> open_loader(Format format) {
  GdkPixbufLoader* loader =
      gdk_pixbuf_loader_new_with_type(format == Format::bmp ? "bmp" : "pnm", nullptr);
  if (loader == nullptr) return nullptr;
  return {loader, [](GdkPixbufLoader* done) {
            gdk_pixbuf_loader_close(done, nullptr);
            g_object_unref(done);
          }};
}

}  // namespace

void start_pixbuf() {
  open_loader(Format::bmp);
  open_loader(Format::plain_pnm);
}

Raster decode_with_pixbuf(Format format, Bytes photo) {
  File file(photo.begin(), photo.end());
  if (format == Format::bmp) {
    tidy_bmp(file);
  } else {
    file.push_back('\n');  // or the last number is not taken
  }
  Progress progress;
  const std::shared_ptr<GdkPixbufLoader> loader = open_loader(format);
  if (!loader) throw missing_decoder(format);
  g_signal_connect(loader.get(), "size-prepared", G_CALLBACK(on_size), &progress);
  g_signal_connect(loader.get(), "area-updated", G_CALLBACK(on_rows), &progress);

  g_autoptr(GError) error = nullptr;
  if (gdk_pixbuf_loader_write(loader.get(), file.data(), file.size(), &error) != 0)
    gdk_pixbuf_loader_close(loader.get(), &error);
  if (progress.refusal) std::rethrow_exception(progress.refusal);
  if (error != nullptr) throw_decoding_error(format, error->message);
  if (progress.has_row.empty() || std::ranges::contains(progress.has_row, false))
    throw damaged_photo(format, "the file ends too soon");

  GdkPixbuf* pixels = gdk_pixbuf_loader_get_pixbuf(loader.get());
  const vips::VImage image = image_of(
      {gdk_pixbuf_get_pixels(pixels), gdk_pixbuf_get_width(pixels), gdk_pixbuf_get_height(pixels),
       gdk_pixbuf_get_n_channels(pixels), 8, static_cast<size_t>(gdk_pixbuf_get_rowstride(pixels))},
      loader);
  // Many programs leave a BMP's alpha at zero.
  return {image.extract_band(0, vips::VImage::option()->set("n", 3))};
}

}  // namespace fg
