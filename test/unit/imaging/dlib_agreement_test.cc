// The detector, the cascade and the network run dlib's models, so they must give dlib's answers.

#include <dlib/image_processing/frontal_face_detector.h>
#include <dlib/image_processing/shape_predictor.h>

#include <Eigen/Core>
#include <opencv2/core.hpp>

#include "fixture.h"
#include "imaging/finding/detector.h"
#include "stock_dlib.h"
#include "support/every_target.h"

namespace fg {
namespace {

class DlibAgreement : public WithPhotos {
 protected:
  static std::vector<cv::Mat1b> portraits(int shrink) {
    std::vector<cv::Mat1b> pictures;
    for (const auto& person : london()) {
      const File file = read_file(person / "smiling.jpg");
      pictures.emplace_back(Photo(file).overview(shrink, Photo::Channels::grey));
    }
    return pictures;
  }

  ModelFile<DetectorModel> detector{MODEL_DIRECTORY};
  ModelFile<LandmarkModel> landmarks{MODEL_DIRECTORY};
};

dlib::matrix<uint8_t> for_dlib(const cv::Mat1b& grey) {
  return dlib::mat(grey.ptr(), grey.rows, grey.cols);
}

Position position_of(const dlib::dpoint& point) { return {point.x(), point.y()}; }

dlib::frontal_face_detector one_scale_detector() {
  const dlib::frontal_face_detector stock = dlib::get_frontal_face_detector();
  dlib::frontal_face_detector::image_scanner_type scanner;
  scanner.copy_configuration(stock.get_scanner());
  scanner.set_max_pyramid_levels(1);
  std::vector<dlib::frontal_face_detector::feature_vector_type> weights(stock.num_detectors());
  for (size_t pose = 0; pose < weights.size(); ++pose) weights[pose] = stock.get_w(pose);
  return {scanner, stock.get_overlap_tester(), weights};
}

TEST_F(DlibAgreement, OnTheBestWindowAndItsScore) {
  dlib::frontal_face_detector reference = one_scale_detector();
  for (const cv::Mat1b& portrait : portraits(1)) {
    const cv::Mat1b grey = resized(portrait, 0.375);
    std::vector<dlib::rect_detection> expected;
    reference(for_dlib(grey), expected, -1);
    const Hit best = scan(detector.get(), grey, 0, -1).at(0);
    EXPECT_NEAR(best.score, expected.at(0).detection_confidence, 0.02);
    EXPECT_LT(std::abs(best.box(kBoxCentre) - position_of(dcenter(expected.at(0).rect))), 1);
  }
}

TEST_F(DlibAgreement, OnEveryVectorTarget) {
  const cv::Mat1b grey = resized(portraits(1).front(), 0.375);
  const float expected = scan(detector.get(), grey, 0, 0).at(0).score;
  on_every_target([&] { EXPECT_EQ(scan(detector.get(), grey, 0, 0).at(0).score, expected); });
}

// dlib rounds its points to whole pixels, which alone moves them by 0.38 on average. And where a
// probe falls between two pixels, the 16-bit steps can tip it the other way.
TEST_F(DlibAgreement, OnLandmarks) {
  dlib::shape_predictor reference;
  dlib::deserialize(LANDMARK_SOURCE) >> reference;
  const std::array<Similarity, 1> box{{{95, {80, 90}}}};
  const std::vector<cv::Mat1b> pictures = portraits(2);
  double total = 0;
  for (const cv::Mat1b& grey : pictures) {
    const auto expected = reference(for_dlib(grey), dlib::rectangle(80, 90, 175, 185));
    const Shape shape = fit_shape(&landmarks.get(), grey, box).shape;
    for (size_t i = 0; i < shape.size(); ++i) {
      total += std::abs(shape[i] - position_of(expected.part(i)));
    }
  }
  EXPECT_LT(total / static_cast<double>(pictures.size() * LandmarkModel::kPoints), 0.5);
}

double gap(std::span<const float> a, std::span<const float> b) {
  return (Eigen::VectorXf::Map(a.data(), std::ssize(a)) -
          Eigen::VectorXf::Map(b.data(), std::ssize(b)))
      .norm();
}

TEST_F(DlibAgreement, OnTheConvertedNetwork) {
  REQUIRE_MODEL("resnet");
  const cv::Mat3b face =
      resized(decode(photo("london/001/smiling.jpg")), 0.6)({80, 80, 150, 150}).clone();
  const std::vector<float> expected = StockDlib().run_network(face);
  const Manifest manifest = built().manifest("resnet");
  const Network network(built(), manifest.network, manifest.checksums);
  EXPECT_LT(gap(network.run(tensor_of(face, manifest.pixels)).at(0).numbers, expected), 1e-4);
}

// Ours averages in the mirror image. Two people are 0.6 apart or more.
TEST_F(DlibAgreement, OnEmbeddings) {
  REQUIRE_MODEL("resnet");
  const Embedder resnet(built(), "resnet");
  StockDlib stock;
  for (const auto* name :
       {"london/001/smiling.jpg", "london/026/neutral.jpg", "london/104/smiling.jpg"}) {
    EXPECT_LT(gap(resnet.embed(photo(name)).numbers, stock.embed(photo(name))), 0.2) << name;
  }
}

}  // namespace
}  // namespace fg
