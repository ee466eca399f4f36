// From a JPEG's bytes to a feature or an embedding, against dlib's stock pipelines.

#include <opencv2/core.hpp>

#include "imaging/embedder.h"
#include "imaging/recipes/extractor.h"
#include "report.h"
#include "stock_dlib.h"
#include "suite.h"

namespace fg {
namespace {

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
  const Embedder gaussian({LIBRARY_DIRECTORY, MODEL_DIRECTORY}, kGaussian);
  const Embedder resnet({LIBRARY_DIRECTORY, MODEL_DIRECTORY}, "resnet");
  StockDlib stock;
  const auto compare_on = [&](std::string_view set, const std::vector<File>& photos,
                              double target) {
    const auto extracting = [&](Recipe recipe) {
      return [&, recipe](int i) { extractor.extract(photos[i], recipe); };
    };
    const auto embedding = [&](const Embedder& model) {
      return [&](int i) { model.embed(photos[i]); };
    };
    const auto title = [&](std::string_view method) { return fmt::format("{}, {}", method, set); };
    const auto count = static_cast<int>(photos.size());
    const auto colour = extracting(Recipe::colour);
    report_speedup(title("colour"), "stock dlib",
                   race(count, colour, [&](int i) { stock.find_68_points(photos[i]); }), target);
    // On another photo, so that neither finds the other's path through the cascade in the cache.
    const auto other_colour = [&](int i) { colour((i + count / 2) % count); };
    report_cost(title("texture"), "colour", race(count, extracting(Recipe::texture), other_colour),
                1.3);
    report_cost(title("gaussian"), "colour", race(count, embedding(gaussian), other_colour), 1.3);
    report_speedup(title("resnet"), "stock dlib",
                   race(count, embedding(resnet), [&](int i) { stock.embed(photos[i]); }), 1.5);
  };
  compare_on("London", london, 3);
  compare_on("12 megapixels", portraits, 10);
}

}  // namespace fg
