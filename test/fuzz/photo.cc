// The choice of format, and all that we do with a JPEG. Other formats go whole to libvips.

#include "imaging/photo.h"

#include "checks.h"
#include "imaging/decoding/format.h"
#include "imaging/recipes/recipes.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace fg;
  constexpr int kMostPixels = 1'000'000;  // More only takes longer.
  try {
    const Bytes bytes(data, size);
    if (format_of(bytes) != Format::jpeg || Jpeg(bytes).size().area() > kMostPixels) return 0;
    Photo photo(bytes);
    describe_grid(photo);
    photo.sample({{2.5, 1}, {3, 4}}, {8, 8}, Photo::Channels::grey);
  } catch (const Error& error) {
    require(is_photos(error.fault()));
  }
  return 0;
}
