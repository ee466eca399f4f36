#include "imaging/decoding/jpeg.h"

// jpeglib.h needs FILE, and jerror.h needs jpeglib.h.
// clang-format off
#include <cstdio>
#include <jpeglib.h>
#include <jerror.h>
// clang-format on
#include <libexif/exif-data.h>

#include <algorithm>
#include <cstdlib>
#include <new>
#include <opencv2/core.hpp>

#include "imaging/decoding/format.h"

namespace fg {
namespace {

constexpr int kExifMarker = JPEG_APP0 + 1;
constexpr int kIccMarker = JPEG_APP0 + 2;

// libjpeg expects its handlers to jump out of it, and an exception does that as well as longjmp.
[[noreturn]] void fail(j_common_ptr state) {
  std::array<char, JMSG_LENGTH_MAX> message{};
  state->err->format_message(state, message.data());
  switch (state->err->msg_code) {
    case JERR_OUT_OF_MEMORY: throw std::bad_alloc();
    case JERR_BAD_PRECISION:
    case JERR_SOF_UNSUPPORTED:
    case JERR_FRACT_SAMPLE_NOTIMPL:
    case JERR_CONVERSION_NOTIMPL:
    case JERR_IMAGE_TOO_BIG: throw unsupported_photo(Format::jpeg, message.data());
    default: throw damaged_photo(Format::jpeg, message.data());
  }
}

// Whether the scans so far have brought every coefficient in full.
bool has_all_scans(const jpeg_decompress_struct& state) {
  if (state.comp_info == nullptr) return false;
  for (int i = 0; i < state.num_components; ++i) {
    if (state.comp_info[i].quant_table == nullptr) return false;
    if (state.coef_bits != nullptr && std::ranges::count(state.coef_bits[i], 0) < DCTSIZE2)
      return false;
  }
  return true;
}

// After these warnings libjpeg would invent pixels. Cameras cause the others all the time.
void fail_if_pixels_are_lost(j_common_ptr common, int /*level*/) {
  const auto& state = *reinterpret_cast<j_decompress_ptr>(common);
  switch (common->err->msg_code) {
    case JWRN_HIT_MARKER:
    case JWRN_HUFF_BAD_CODE:
    case JWRN_ARITH_BAD_CODE:
    case JWRN_MUST_RESYNC:
    case JWRN_BOGUS_PROGRESSION: fail(common);
    // The file may lack only its end marker. If a Huffman scan is cut, another warning follows.
    case JWRN_JPEG_EOF:
      if (state.arith_code != 0 || !has_all_scans(state)) fail(common);
      return;
    // Any bytes are a valid arithmetic code, so this may be the only sign of damage.
    case JWRN_EXTRANEOUS_DATA:
      if (state.arith_code != 0 && state.input_scan_number > 0) fail(common);
      return;
    default: return;
  }
}

// One pass over a file.
class Reader {
 public:
  explicit Reader(Bytes bytes) {
    state_.err = jpeg_std_error(&errors_);
    errors_.error_exit = fail;
    errors_.emit_message = fail_if_pixels_are_lost;
    jpeg_create_decompress(&state_);
    jpeg_mem_src(&state_, bytes.data(), bytes.size());
  }
  Reader(const Reader&) = delete;
  Reader& operator=(const Reader&) = delete;
  ~Reader() { jpeg_destroy_decompress(&state_); }

  jpeg_decompress_struct* state() { return &state_; }

 private:
  jpeg_error_mgr errors_{};
  jpeg_decompress_struct state_{};
};

int read_exif_orientation(const jpeg_decompress_struct& state) {
  for (const auto* marker = state.marker_list; marker != nullptr; marker = marker->next) {
    if (marker->marker != kExifMarker) continue;
    const std::unique_ptr<ExifData, decltype(&exif_data_unref)> exif(
        exif_data_new_from_data(marker->data, marker->data_length), exif_data_unref);
    if (!exif) throw std::bad_alloc();
    const ExifEntry* entry = exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
    if (entry != nullptr && entry->size >= sizeof(ExifShort)) {
      return exif_get_short(entry->data, exif_data_get_byte_order(exif.get()));
    }
  }
  return 1;
}

ColourProfile read_profile(jpeg_decompress_struct* state) {
  JOCTET* icc = nullptr;
  unsigned size = 0;
  jpeg_read_icc_profile(state, &icc, &size);
  const std::unique_ptr<JOCTET, decltype(&std::free)> owner(icc, std::free);
  return {Bytes(icc, size), state->num_components};
}

// Returns the first column that will be decoded. A margin is added, because chroma is
// interpolated differently at the edge of a crop.
int crop_columns(jpeg_decompress_struct* state, cv::Rect area) {
  constexpr int kMargin = 8;
  // libjpeg-turbo 2.1 reads uninitialised memory when it crops these.
  if (state->max_h_samp_factor > 2 || state->max_v_samp_factor > 2) return 0;
  JDIMENSION first = std::max(area.x - kMargin, 0);
  JDIMENSION count = std::min<JDIMENSION>(area.br().x + kMargin, state->output_width) - first;
  jpeg_crop_scanline(state, &first, &count);
  return static_cast<int>(first);
}

}  // namespace

void Jpeg::read_rows(int shrink, cv::Rect area, const auto& visit) const {
  Reader reader(bytes_);
  jpeg_decompress_struct* state = reader.state();
  jpeg_read_header(state, TRUE);
  state->out_color_space = state->num_components == 4 ? JCS_CMYK : JCS_RGB;
  state->scale_num = 1;
  state->scale_denom = shrink;
  jpeg_start_decompress(state);
  const int left = area.x - crop_columns(state, area);
  jpeg_skip_scanlines(state, area.y);

  cv::Mat row(1, static_cast<int>(state->output_width), CV_8UC(state->output_components));
  const cv::Mat wanted = row.colRange(left, left + area.width);
  for (int y = 0; y < area.height; ++y) {
    jpeg_read_scanlines(state, &row.data, 1);
    visit(wanted, y);
  }
  if (state->arith_code != 0 && area.size() == size(shrink)) jpeg_finish_decompress(state);
}

// Adobe's programs store 255 for no ink, and say so. Without their marker it may be either way. But
// no picture has all four inks in full, so the right way has less ink where there is most.
bool Jpeg::has_inverted_inks() const {
  constexpr int kAllInks = 4 * UINT8_MAX;
  int least = kAllInks;
  int most = 0;
  read_rows(kMaxShrink, {{}, size(kMaxShrink)}, [&](const cv::Mat4b& row, int /*y*/) {
    for (const cv::Vec4b& inks : row) {
      const int total = inks[0] + inks[1] + inks[2] + inks[3];
      least = std::min(least, total);
      most = std::max(most, total);
    }
  });
  return kAllInks - least <= most;
}

Jpeg::Jpeg(Bytes bytes) : bytes_(bytes) {
  constexpr unsigned kWholeMarker = 0xFFFF;
  Reader reader(bytes);
  jpeg_decompress_struct* state = reader.state();
  jpeg_save_markers(state, kExifMarker, kWholeMarker);
  jpeg_save_markers(state, kIccMarker, kWholeMarker);
  jpeg_read_header(state, TRUE);
  require_allowed_size(state->image_width, state->image_height);

  size_ = cv::Size_<JDIMENSION>(state->image_width, state->image_height);
  exif_orientation_ = read_exif_orientation(*state);
  profile_ = read_profile(state);
  inverts_inks_ =
      state->num_components == 4 && state->saw_Adobe_marker == 0 && !has_inverted_inks();
}

cv::Size Jpeg::size(int shrink) const {
  return {(size_.width + shrink - 1) / shrink, (size_.height + shrink - 1) / shrink};
}

cv::Mat Jpeg::decode(int shrink, cv::Rect area) const {
  cv::Mat pixels(area.size(), CV_8UC3);
  read_rows(shrink, area, [&](const cv::Mat& row, int y) {
    profile_.convert(inverts_inks_ ? ~row : row, pixels.row(y));
  });
  return pixels;
}

}  // namespace fg
