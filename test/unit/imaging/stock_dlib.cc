#include "stock_dlib.h"

#include <dlib/dnn.h>
#include <dlib/image_loader/jpeg_loader.h>
#include <dlib/image_processing/frontal_face_detector.h>
#include <dlib/image_processing/shape_predictor.h>

namespace fg {
namespace {

using Picture = dlib::matrix<dlib::rgb_pixel>;

template <int kChannels, int kStride, class Below>
using Branch = dlib::affine<dlib::con<
    kChannels, 3, 3, 1, 1,
    dlib::relu<dlib::affine<dlib::con<kChannels, 3, 3, kStride, kStride, dlib::tag1<Below>>>>>>;
template <int kChannels, class Below>
using Same = dlib::relu<dlib::add_prev1<Branch<kChannels, 1, Below>>>;
template <int kChannels, class Below>
using Half = dlib::relu<dlib::add_prev2<
    dlib::avg_pool<2, 2, 2, 2, dlib::skip1<dlib::tag2<Branch<kChannels, 2, Below>>>>>>;
template <int kChannels, class Below>
using Twice = Same<kChannels, Same<kChannels, Below>>;

using Stem = dlib::max_pool<
    3, 3, 2, 2,
    dlib::relu<dlib::affine<dlib::con<32, 7, 7, 2, 2, dlib::input_rgb_image_sized<150>>>>>;
using Lower = Twice<64, Same<64, Half<64, Twice<32, Same<32, Stem>>>>>;
using Upper = Half<256, Twice<256, Half<256, Twice<128, Half<128, Lower>>>>>;
using Network = dlib::loss_metric<dlib::fc_no_bias<128, dlib::avg_pool_everything<Upper>>>;

template <class Model>
Model& loaded(std::unique_ptr<Model>& model, const char* path) {
  if (!model) dlib::deserialize(path) >> *(model = std::make_unique<Model>());
  return *model;
}

Picture decoded(const File& jpeg) {
  Picture picture;
  dlib::load_jpeg(picture, jpeg.data(), jpeg.size());
  return picture;
}

}  // namespace

struct StockDlib::Models {
  dlib::frontal_face_detector detector = dlib::get_frontal_face_detector();
  std::unique_ptr<dlib::shape_predictor> sixty_eight, five;
  std::unique_ptr<Network> network;

  std::vector<float> run(const Picture& aligned) {
    const auto embedding =
        loaded(network, FETCHED_DIRECTORY "/dlib_face_recognition_resnet_model_v1.dat")(aligned);
    return {embedding.begin(), embedding.end()};
  }
};

StockDlib::StockDlib() : models_(std::make_unique<Models>()) {}
StockDlib::~StockDlib() = default;

void StockDlib::find_68_points(const File& jpeg) {
  const Picture picture = decoded(jpeg);
  loaded(models_->sixty_eight, LANDMARK_SOURCE)(picture, models_->detector(picture).at(0));
}

std::vector<float> StockDlib::embed(const File& jpeg) {
  const Picture picture = decoded(jpeg);
  const auto& predictor =
      loaded(models_->five, FETCHED_DIRECTORY "/shape_predictor_5_face_landmarks.dat");
  const auto points = predictor(picture, models_->detector(picture).at(0));
  Picture aligned;
  dlib::extract_image_chip(picture, dlib::get_face_chip_details(points, 150, 0.25), aligned);
  return models_->run(aligned);
}

std::vector<float> StockDlib::run_network(const cv::Mat3b& aligned) {
  return models_->run(dlib::mat(aligned.ptr<dlib::rgb_pixel>(), aligned.rows, aligned.cols));
}

}  // namespace fg
