#pragma once

#include <functional>

#include "imaging/decoding/other_formats.h"

namespace fg {

// Told a photo's size before any pixel is decoded. It throws to refuse the photo.
using HeaderCheck = std::function<void(int width, int height)>;

// Only for a child process that is about to end: it starts threads, and frees nothing.
DecodedPhoto load_with_vips(Format format, Bytes photo, const HeaderCheck& check);

}  // namespace fg
