// Every format, as far as its pixels.

#include "imaging/photo.h"

#include "checks.h"
#include "imaging/recipes/recipes.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace fg;
  try {
    Photo photo(Bytes(data, size));
    describe_grid(photo);
    photo.sample({{2.5, 1}, {3, 4}}, {8, 8}, Photo::Channels::grey);
  } catch (const Error& error) {
    require(is_photos(error.fault()));
  }
  return 0;
}
