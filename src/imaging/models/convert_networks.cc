#include "imaging/models/convert_networks.h"

#include <dlib/cuda/tensor.h>

#include <fstream>
#include <sstream>

namespace fg {
namespace {

// Finds each layer by its name. Loading the network as dlib does would take a minute to compile.
class LayerReader {
 public:
  explicit LayerReader(const std::string& path) {
    file_ << std::ifstream(path, std::ios::binary).rdbuf();
  }

  void skip_to(std::string_view layer) {
    const size_t found = file_.view().find(layer, file_.tellg());
    if (found == std::string_view::npos) throw std::runtime_error("the model lacks a layer");
    file_.seekg(static_cast<std::streamoff>(found + layer.size()));
  }

  template <class T>
  T read() {
    T value{};
    using dlib::deserialize;
    deserialize(value, file_);
    return value;
  }

  template <class... Types>
  void skip() {
    (read<Types>(), ...);
  }

  std::vector<float> read_tensor(size_t size) {
    const auto tensor = read<dlib::resizable_tensor>();
    require_size(tensor.size(), size);
    return {tensor.begin(), tensor.end()};
  }

 private:
  std::stringstream file_;
};

// What follows a convolution: a scale for each output, and then a shift for each.
std::vector<float> read_affine(LayerReader& reader, size_t outputs) {
  reader.skip_to("affine_");
  return reader.read_tensor(2 * outputs);
}

std::vector<float> read_batch_normalisation(LayerReader& reader, size_t outputs) {
  if (outputs == 1) return {1, 0};  // The last layer has none.
  reader.skip_to("bn_con2");
  std::vector<float> affine = reader.read_tensor(2 * outputs);
  reader.skip<dlib::alias_tensor, dlib::alias_tensor, dlib::resizable_tensor,
              dlib::resizable_tensor>();
  const auto means = reader.read_tensor(outputs);
  const auto variances = reader.read_tensor(outputs);
  reader.skip<size_t, size_t, double, double, double, double>();
  const auto least_variance = reader.read<double>();
  for (size_t i = 0; i < outputs; ++i) {
    affine[i] /= static_cast<float>(std::sqrt(variances[i] + least_variance));
    affine[outputs + i] -= affine[i] * means[i];
  }
  return affine;
}

using ReadAffine = decltype(&read_affine);

// dlib holds each filter channel after channel, and then the biases.
void convert_layer(LayerReader& reader, const Convolution& layer, ReadAffine read_following,
                   float* weights) {
  const ptrdiff_t area = ptrdiff_t{layer.size} * layer.size;
  const ptrdiff_t length = area * layer.inputs;
  reader.skip_to("con_4");
  const auto filters = reader.read_tensor((length + 1) * layer.outputs);
  const auto affine = read_following(reader, layer.outputs);
  for (int output = 0; output < layer.outputs; ++output) {
    const int lane = output % Convolution::kGroup;
    float* filter = weights + (output - lane) * layer.filter_length() + lane;
    filter[0] =
        affine[output] * filters[layer.outputs * length + output] + affine[layer.outputs + output];
    for (ptrdiff_t i = 0; i < length; ++i) {
      filter[(1 + i % area * layer.stored_inputs() + i / area) * Convolution::kGroup] =
          affine[output] * filters[output * length + i];
    }
  }
}

template <class Model>
std::unique_ptr<Model> convert_network(LayerReader& reader, std::string_view input_layer,
                                       ReadAffine read_following) {
  auto model = std::make_unique<Model>();
  reader.skip_to(input_layer);
  for (float& channel : model->mean_colour) channel = reader.read<float>();
  float* weights = model->weights.data();
  for (const Convolution& layer : Model::kLayers) {
    convert_layer(reader, layer, read_following, weights);
    weights += layer.weights();
  }
  return model;
}

}  // namespace

std::unique_ptr<TurnedFaceModel> convert_turned_faces(const std::string& path) {
  LayerReader reader(path);
  return convert_network<TurnedFaceModel>(reader, "input_rgb_image_pyramid",
                                          read_batch_normalisation);
}

std::unique_ptr<ResnetModel> convert_resnet(const std::string& path) {
  LayerReader reader(path);
  auto model = convert_network<ResnetModel>(reader, "input_rgb_image_sized", read_affine);
  reader.skip_to("fc_2");
  require_size(reader.read<size_t>(), ResnetModel::kOutputs);
  require_size(reader.read<size_t>(), ResnetModel::kLayers.back().outputs);
  std::ranges::copy(reader.read_tensor(model->last_layer.size()), model->last_layer.begin());
  return model;
}

}  // namespace fg
