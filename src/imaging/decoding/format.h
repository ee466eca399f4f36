#pragma once

#include <cstdint>
#include <string_view>

#include "base/error.h"
#include "imaging/imaging.h"

namespace fg {

#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
inline constexpr int64_t kMaxPhotoPixels = 1'000'000;  // more only takes longer
#else
inline constexpr int64_t kMaxPhotoPixels = 210'000'000;
#endif

enum class Format { jpeg, png, webp, tiff, heic, avif, jpeg_xl, gif, bmp, pnm, plain_pnm };

// Goes by the first bytes. Throws for any other format, and for more than kMaxPhotoBytes.
Format format_of(Bytes photo);

// Decoders call this with the size in the header, before they allocate anything for pixels.
void require_allowed_size(int64_t width, int64_t height);

// `cause` is in the decoder's words.
Error damaged_photo(Format format, std::string_view cause);
Error unsupported_photo(Format format, std::string_view cause);
Error missing_decoder(Format format);

// For a decoder that tells whose fault it is only in words.
[[noreturn]] void throw_decoding_error(Format format, std::string_view cause);

}  // namespace fg
