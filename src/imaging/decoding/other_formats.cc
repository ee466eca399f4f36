#include "imaging/decoding/other_formats.h"

#include <algorithm>
#include <array>
#include <string>

#include "imaging/decoding/child_process.h"
#include "imaging/decoding/vips_loader.h"

namespace fg {
namespace {

// The child sends a header, and then either pixels or a failure.
struct Message {
  enum class Kind { header, pixels, failure } kind;
  int width = 0;
  int height = 0;
  int exif_orientation = 1;
  std::array<char, 200> cause{};
};

void send(const Message& message) { ChildProcess::send(&message, sizeof message); }

void send_failure(std::string_view text) {
  Message message{.kind = Message::Kind::failure};
  const std::string_view line = text.substr(0, std::min(text.find('\n'), message.cause.size() - 1));
  // A decoder may quote the file, whose bytes need not be valid in the server's encoding.
  std::ranges::replace_copy_if(
      line, message.cause.begin(), [](char letter) { return letter < ' ' || letter > '~'; }, '?');
  send(message);
}

void send_photo(Format format, Bytes photo) try {
  const auto on_header = [](int width, int height) {
    send({.kind = Message::Kind::header, .width = width, .height = height});
    require_allowed_size(width, height);
  };
  const DecodedPhoto decoded = load_with_vips(format, photo, on_header);
  const cv::Mat& pixels = decoded.pixels;
  send({Message::Kind::pixels, pixels.cols, pixels.rows, decoded.exif_orientation});
  ChildProcess::send(pixels.data, pixels.total() * pixels.elemSize());
} catch (const std::exception& error) {
  send_failure(error.what());
}

// A decoder that is short of memory fails in many ways, and the photo must not get the blame. The
// child had the same limits as this process has.
void require_room_to_decode(const Message& header) {
  constexpr size_t kForThreads = 256 << 20;
  void* volatile room = operator new (kForThreads + size_t{6} * header.width * header.height);
  operator delete(room);
}

}  // namespace

DecodedPhoto decode_in_child(Format format, Bytes photo) {
  ChildProcess child([&] { send_photo(format, photo); });
  Message header{};
  std::string cause = "the decoder crashed";
  for (Message message{}; child.receive(&message, sizeof message); header = message) {
    if (message.kind == Message::Kind::failure) {
      cause = message.cause.data();
      break;
    }
    require_allowed_size(message.width, message.height);
    if (message.kind == Message::Kind::header) continue;

    const cv::Mat pixels(message.height, message.width, CV_8UC3);
    if (!child.receive(pixels.data, pixels.total() * pixels.elemSize())) break;
    return {pixels, message.exif_orientation};
  }
  require_room_to_decode(header);
  throw damaged_photo(format, cause);
}

}  // namespace fg
