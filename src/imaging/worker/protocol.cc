#include "imaging/worker/protocol.h"

#include "gaussian/forms.h"

#include "subspace/vector.h"

namespace fg {
namespace {

void append(File& bytes, Bytes more) { bytes.insert(bytes.end(), more.begin(), more.end()); }

// For plain data, of which any bytes are a value.
template <class T>
void write_plain(File& bytes, const T& value) {
  append(bytes, {reinterpret_cast<const uint8_t*>(&value), sizeof value});
}

Error garbled() { return {Fault::worker, "the photo worker's answer is garbled"}; }

template <class T>
T read_plain(WireBytes& bytes) {
  if (bytes.size() < sizeof(T)) throw garbled();
  T value;
  std::memcpy(&value, bytes.data(), sizeof value);
  bytes = bytes.subspan(sizeof value);
  return value;
}

// The hint follows the message.
File error_reply(const Error& error) {
  File body;
  write_plain(body, error.fault());
  const std::string text = fmt::format("{}{}{}", error.what(), '\0', error.hint());
  body.insert(body.end(), text.begin(), text.end());
  return reply_with(Reply::Kind::error, body);
}

}  // namespace

File reply_with(Reply::Kind kind, Bytes body) {
  File reply;
  write_plain(reply, Reply{kind, static_cast<uint32_t>(body.size())});
  append(reply, body);
  return reply;
}

File reply_to_current_exception() {
  try {
    throw;
  } catch (const Error& error) {
    return error_reply(error);
  } catch (const std::bad_alloc&) {
    return error_reply(Error(Fault::out_of_memory, "the photo worker is out of memory")
                           .with_hint("Shrink the photo, or raise face_gaussian.worker_memory."));
  } catch (const std::exception& error) {
    return error_reply({Fault::worker, "the photo worker failed: {}", error.what()});
  }
}

Error read_error(WireBytes bytes) {
  const auto fault = read_plain<Fault>(bytes);
  const std::string text(bytes.begin(), bytes.end());
  const size_t end = text.find('\0');
  return Error(fault, "{}", text.substr(0, end)).with_hint("{}", text.substr(end + 1));
}

void write(File& bytes, const Face& face) { append(bytes, to_wire(face)); }
template <>
Face read_answer(WireBytes bytes) {
  return read_face(bytes);
}

void write(File& bytes, const Vector& vector) { append(bytes, to_wire(vector)); }
template <>
Vector read_answer(WireBytes bytes) {
  return read_vector(bytes);
}

void write(File& bytes, double number) { write_plain(bytes, number); }
template <>
double read_answer(WireBytes bytes) {
  return read_plain<double>(bytes);
}

void write(File& bytes, const File& file) { append(bytes, file); }
template <>
File read_answer(WireBytes bytes) {
  return {bytes.begin(), bytes.end()};
}

void write(File& bytes, const std::vector<FoundFace>& faces) {
  for (const FoundFace& face : faces) {
    write_plain(bytes, face.box);
    write_plain(bytes, face.anchors);
    write_plain(bytes, face.quality);
    write(bytes, face.feature);
  }
}
template <>
std::vector<FoundFace> read_answer(WireBytes bytes) {
  std::vector<FoundFace> faces;
  while (!bytes.empty()) {
    faces.push_back({read_plain<Box>(bytes), read_plain<Anchors>(bytes), read_plain<Quality>(bytes),
                     read_face(bytes)});
  }
  return faces;
}

void write(File& bytes, const std::vector<EmbeddedFace>& faces) {
  for (const EmbeddedFace& face : faces) {
    write_plain(bytes, face.box);
    write_plain(bytes, face.quality);
    write(bytes, face.embedding);
  }
}
template <>
std::vector<EmbeddedFace> read_answer(WireBytes bytes) {
  std::vector<EmbeddedFace> faces;
  while (!bytes.empty()) {
    faces.push_back({read_plain<Box>(bytes), read_plain<Quality>(bytes), read_vector(bytes)});
  }
  return faces;
}

}  // namespace fg
