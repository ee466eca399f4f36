#include "imaging/describing/resnet.h"

#include <opencv2/core.hpp>

#include "imaging/describing/alignment.h"
#include "imaging/network/convolution.h"

namespace fg {
namespace {

// Calls fold(output pixel, input pixel) over each window of this size, at a stride of 2.
template <class Fold>
Activations pooled(Activations& input, int size, int channels, Fold fold) {
  const int side = (input.size().width - size) / 2 + 1;
  Activations output({side, side}, channels, 1);
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      for (int i = 0; i < size * size; ++i) {
        fold(output.pixel(row, column).head(input.channels()),
             input.pixel(2 * row + i / size, 2 * column + i % size));
      }
    }
  }
  return output;
}

Activations halved(Activations& input, int channels) {
  return pooled(input, 2, channels, [](auto mean, const auto& next) { mean += next / 4; });
}

cv::Mat3b aligned(Photo& photo, const Shape& shape) {
  constexpr int kSide = ResnetModel::kPixels;
  const Similarity inner = centred_box(kSide, kSide / 1.5);
  cv::Mat3b face = photo.sample(inner_square(five_points_of(shape)).after(inner.inverse()),
                                {kSide, kSide}, Photo::Channels::rgb);

  // The network was trained on few dim faces.
  constexpr double kLeastGreen = 90;
  brighten(face, {35, 35, 80, 80}, 1, kLeastGreen);
  return face;
}

}  // namespace

Eigen::VectorXf run_resnet(const ResnetModel& model, const cv::Mat3b& face) {
  Layers layers(model);
  Activations x = layers.apply_next({face, model.mean_colour});
  // Starting from zeros, this rectifies too.
  x = pooled(x, 3, x.channels(), [](auto most, const auto& next) { most = most.max(next); });
  while (!layers.is_done()) {
    const bool halves = layers.next().stride == 2;
    Activations inner = layers.apply_next(x);
    inner.rectify();
    if (halves) x = halved(x, inner.channels());
    layers.add_next(inner, x);
    x.rectify();
  }
  x = halved(x, x.channels());
  return Eigen::MatrixXf::Map(model.last_layer.data(), ResnetModel::kOutputs, x.channels()) *
         x.pixel(0, 0).matrix();
}

std::vector<float> resnet_embedding(const ResnetModel& model, Photo& photo, const Shape& shape) {
  const cv::Mat3b face = aligned(photo, shape);
  cv::Mat3b mirrored;
  cv::flip(face, mirrored, 1);
  const Eigen::VectorXf mean = (run_resnet(model, face) + run_resnet(model, mirrored)) / 2;
  return {mean.begin(), mean.end()};
}

}  // namespace fg
