// From a JPEG's bytes to a feature, against dlib's stock way from those bytes to 68 points.

#include <dlib/image_loader/jpeg_loader.h>
#include <dlib/image_processing/frontal_face_detector.h>
#include <dlib/image_processing/shape_predictor.h>

#include <opencv2/core.hpp>

#include "imaging/extractor.h"
#include "pictures.h"
#include "report.h"
#include "suite.h"

namespace fg {
namespace {

class StockPipeline {
 public:
  StockPipeline() { dlib::deserialize(LANDMARK_SOURCE) >> predictor_; }

  dlib::full_object_detection landmarks(const File& jpeg) {
    dlib::array2d<dlib::rgb_pixel> image;
    dlib::load_jpeg(image, jpeg.data(), jpeg.size());
    return predictor_(image, detector_(image).at(0));
  }

 private:
  dlib::frontal_face_detector detector_ = dlib::get_frontal_face_detector();
  dlib::shape_predictor predictor_;
};

// 3000 by 4000 pixels. Grain gives the file a camera's size, which is what decoding costs.
File as_phone_portrait(const File& london) {
  constexpr double kGrain = 4;
  const cv::Mat picture = resized(decode(london)({64, 0, 384, 512}), 4000.0 / 512);
  cv::Mat grain(picture.size(), CV_16SC3);
  cv::RNG(1).fill(grain, cv::RNG::NORMAL, 0, kGrain);
  cv::Mat grainy;
  cv::add(picture, grain, grainy, cv::noArray(), CV_8U);
  return as_jpeg(grainy, 90);
}

}  // namespace

void run_suite(const std::filesystem::path& data) {
  constexpr int kPortraits = 5;
  std::vector<File> london;
  for (const auto& person : people_in(data / "london")) {
    london.push_back(read_file(person / "neutral.jpg"));
    london.push_back(read_file(person / "smiling.jpg"));
  }
  std::vector<File> portraits(kPortraits);
  std::transform(london.begin(), london.begin() + kPortraits, portraits.begin(), as_phone_portrait);

  Extractor extractor(MODEL_DIRECTORY);
  StockPipeline stock;
  const auto race_on = [&](const std::vector<File>& photos) {
    return race(
        static_cast<int>(photos.size()),
        [&](int i) { extractor.extract(photos[i], Recipe::colour); },
        [&](int i) { stock.landmarks(photos[i]); });
  };
  report_speedup("extraction, London", "stock dlib", race_on(london), 3);
  const double megabytes = static_cast<double>(portraits.front().size()) / 1e6;
  report_speedup(fmt::format("extraction, 12 megapixels, {:.1f} MB", megabytes), "stock dlib",
                 race_on(portraits), 10);
}

}  // namespace fg
