#include "subspace/model_format.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "base/checksum.h"
#include "base/error.h"

namespace fg {
namespace {

using Eigen::Index;

static_assert(std::endian::native == std::endian::little);
constexpr uint8_t kFormat = 1;

// Follows the format byte and the checksum. After it come the variances, the mean, the axes and the
// centres, then the input's prefix and the labels, each ending in a zero byte.
struct Header {
  uint32_t kind, inputs, components, classes;
  int64_t rows;
  double shrinkage, total_variance;
};

void require(bool condition, std::string_view problem) {
  if (!condition) throw Error(Fault::binary, "invalid facemodel: {}", problem);
}

class Reader {
 public:
  explicit Reader(std::span<const uint8_t> bytes) : rest_(bytes) {}

  std::span<const uint8_t> rest() const { return rest_; }

  template <class T>
  T value() {
    T read{};
    std::memcpy(&read, take(sizeof(T)), sizeof(T));
    return read;
  }

  template <class Matrix>
  void matrix(Matrix& numbers, Index rows, Index columns) {
    const size_t size = rows * columns * sizeof(typename Matrix::Scalar);
    const uint8_t* bytes = take(size);
    numbers.resize(rows, columns);
    std::copy_n(bytes, size, reinterpret_cast<uint8_t*>(numbers.data()));
    require(numbers.allFinite(), "it holds a number that is not finite");
  }

  std::string text() {
    const size_t length = std::ranges::find(rest_, 0) - rest_.begin();
    return {reinterpret_cast<const char*>(take(length + 1)), length};
  }

 private:
  const uint8_t* take(size_t size) {
    require(size <= rest_.size(), "it is cut short");
    return std::exchange(rest_, rest_.subspan(size)).data();
  }

  std::span<const uint8_t> rest_;
};

void require_possible(const Header& header) {
  const bool is_lda = header.kind == static_cast<uint32_t>(Model::Kind::lda);
  require(is_lda ? header.classes >= 2 : header.kind == 0 && header.classes == 0,
          "its kind and its classes do not agree");
  require(header.components >= 1 && header.components <= header.inputs &&
              header.inputs <= kMaxDimensions && header.rows >= 2,
          "its sizes are impossible");
  require(header.shrinkage >= 0 && header.shrinkage <= 1 && header.total_variance > 0 &&
              std::isfinite(header.total_variance),
          "its parameters are impossible");
}

template <class T>
std::span<const std::byte> bytes_of(const T* first, size_t count) {
  return std::as_bytes(std::span(first, count));
}

}  // namespace

std::vector<uint8_t> serialise(const Model& model) {
  const Header header{static_cast<uint32_t>(model.kind),
                      static_cast<uint32_t>(model.mean.size()),
                      static_cast<uint32_t>(model.axes.rows()),
                      static_cast<uint32_t>(model.labels.size()),
                      model.rows,
                      model.shrinkage,
                      model.total_variance};
  std::vector parts{bytes_of(&header, 1),
                    bytes_of(model.variances.data(), model.variances.size()),
                    bytes_of(model.mean.data(), model.mean.size()),
                    bytes_of(model.axes.data(), model.axes.size()),
                    bytes_of(model.centres.data(), model.centres.size()),
                    bytes_of(model.input_model.c_str(), model.input_model.size() + 1)};
  for (const std::string& label : model.labels) {
    parts.push_back(bytes_of(label.c_str(), label.size() + 1));
  }

  size_t size = kModelIdentityBytes;
  for (const auto part : parts) size += part.size();
  std::vector<uint8_t> bytes(size);
  const auto body = std::as_writable_bytes(std::span(bytes)).subspan(kModelIdentityBytes);
  auto end = body.begin();
  for (const auto part : parts) end = std::ranges::copy(part, end).out;
  bytes[0] = kFormat;
  const uint64_t sum = checksum(body);
  std::memcpy(&bytes[1], &sum, sizeof sum);
  return bytes;
}

Model parse_model(std::span<const uint8_t> bytes) {
  Reader reader(bytes);
  const auto format = reader.value<uint8_t>();
  require(format == kFormat, fmt::format("unknown format {}", format));
  Model model;
  model.checksum = reader.value<uint64_t>();
  require(model.checksum == checksum(std::as_bytes(reader.rest())), "it is damaged or cut short");

  const auto header = reader.value<Header>();
  require_possible(header);
  model.kind = static_cast<Model::Kind>(header.kind);
  model.rows = header.rows;
  model.shrinkage = header.shrinkage;
  model.total_variance = header.total_variance;
  reader.matrix(model.variances, header.components, 1);
  require(model.variances.minCoeff() > 0, "a variance is not positive");
  reader.matrix(model.mean, 1, header.inputs);
  reader.matrix(model.axes, header.components, header.inputs);
  reader.matrix(model.centres, header.classes,
                header.classes == 0 ? 0 : std::min(header.components, header.classes - 1));

  model.input_model = reader.text();
  require_valid({model.input_model, {model.mean.data(), header.inputs}});
  while (model.labels.size() < header.classes) model.labels.push_back(reader.text());
  require(reader.rest().empty(), "it is too long");
  return model;
}

}  // namespace fg
