#pragma once

#include <cstdint>
#include <string_view>

#include "base/error.h"
#include "imaging/imaging.h"

namespace fg {

inline constexpr int64_t kMaxPhotoPixels = 120'000'000;

enum class Format { jpeg, png, webp, tiff, heif, bmp, pnm };

// Goes by the first bytes. Throws for any other format, and for more than kMaxPhotoBytes.
Format format_of(Bytes photo);

// Decoders call this with the size in the header, before they allocate anything for pixels.
void require_allowed_size(int64_t width, int64_t height);

// `cause` is in the decoder's words.
Error damaged_photo(Format format, std::string_view cause);

}  // namespace fg
