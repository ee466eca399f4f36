#include "imaging/networks/manifest.h"

#include <fmt/format.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "imaging/imaging.h"

namespace fg {
namespace {

using Json = nlohmann::json;

// Takes the keys out one by one, so that a misspelt one is left over.
class Keys {
 public:
  explicit Keys(Json object) : rest_(std::move(object)) {
    if (!rest_.is_object()) throw std::invalid_argument("it is not a JSON object");
  }

  // `convert` returns nothing for a value that is not as `expected`.
  template <class Convert>
  auto optional(const char* key, std::string_view expected, const Convert& convert) {
    decltype(convert(rest_)) value;
    if (!rest_.contains(key)) return value;
    value = convert(rest_[key]);
    if (!value) throw std::invalid_argument(fmt::format("\"{}\" must be {}", key, expected));
    rest_.erase(key);
    return value;
  }

  template <class Convert>
  auto required(const char* key, std::string_view expected, const Convert& convert) {
    const auto value = optional(key, expected, convert);
    if (!value) throw std::invalid_argument(fmt::format("\"{}\" is missing", key));
    return *value;
  }

  void require_none_left() const {
    if (rest_.empty()) return;
    throw std::invalid_argument(fmt::format("unknown key \"{}\"", rest_.begin().key()));
  }

 private:
  Json rest_;
};

template <class T>
std::optional<T> typed(const Json& value) try {
  return value.get<T>();
} catch (const Json::type_error&) {
  return std::nullopt;
}

auto whole_number(int least, int most) {
  return [=](const Json& value) {
    return value.is_number_integer() && value >= least && value <= most ? typed<int>(value)
                                                                        : std::nullopt;
  };
}

template <class T>
auto one_of(std::map<Json, T> choices) {
  return [choices = std::move(choices)](const Json& value) {
    return choices.contains(value) ? std::optional(choices.at(value)) : std::nullopt;
  };
}

std::optional<std::array<double, 3>> three_numbers(const Json& value) {
  const Json three = value.is_number() ? Json{value, value, value} : value;
  return three.size() == 3 ? typed<std::array<double, 3>>(three) : std::nullopt;
}

std::optional<std::array<double, 3>> three_positive_numbers(const Json& value) {
  const auto three = three_numbers(value);
  return three && std::ranges::min(*three) > 0 ? three : std::nullopt;
}

Manifest manifest_from(Keys keys) {
  constexpr std::string_view kBoolean = "true or false";
  const auto detector = one_of<Detector>(
      {{"yunet", Detector::yunet}, {"dlib", Detector::dlib}, {nullptr, Detector::none}});
  Manifest manifest;
  manifest.detector =
      keys.optional("detector", R"("yunet" or "dlib")", detector).value_or(Detector::none);
  manifest.network = keys.required("network", "a file's name", typed<std::string>);
  if (auto output = keys.optional("output", "a name", typed<std::string>)) {
    manifest.outputs = {*output};
  }
  manifest.size = keys.required("size", "a whole number from 16 to 1024", whole_number(16, 1024));
  manifest.pixels = {
      keys.required("channels", R"("rgb" or "bgr")", one_of<bool>({{"rgb", false}, {"bgr", true}})),
      keys.required("mean", "a number, or three", three_numbers),
      keys.required("scale", "a positive number, or three", three_positive_numbers)};
  manifest.mirror = keys.optional("mirror", kBoolean, typed<bool>).value_or(false);
  manifest.unit_length = keys.optional("unit_length", kBoolean, typed<bool>).value_or(true);
  manifest.dimensions = keys.optional("dimensions", "a whole number from 1 to 65535",
                                      whole_number(1, kMaxDimensions));
  manifest.licence = keys.optional("licence", "text", typed<std::string>);
  manifest.preference =
      keys.optional("preference", "a whole number from 0 to 100", whole_number(0, 100)).value_or(0);
  manifest.checksums =
      keys.optional("checksums", "an object of texts", typed<Checksums>).value_or(Checksums());
  keys.require_none_left();
  return manifest;
}

}  // namespace

Manifest read_manifest(const std::filesystem::path& path) {
  try {
    std::ifstream file(path);
    if (!file) throw std::invalid_argument(std::generic_category().message(errno));
    return manifest_from(Keys(Json::parse(file)));
  } catch (const std::exception& error) {
    throw Error(Fault::missing_model, "cannot use manifest \"{}\": {}", path.string(), error.what())
        .with_hint(R"(A whole one: {{"detector": "yunet", "network": "NAME.onnx", "size": 112, )"
                   R"("channels": "rgb", "mean": 127.5, "scale": 127.5}})");
  }
}

}  // namespace fg
