#pragma once

#include <memory>

#include "pictures.h"

namespace fg {

// dlib's own way through its models, from a JPEG's bytes: the peer of tests and benchmarks.
class StockDlib {
 public:
  StockDlib();
  ~StockDlib();

  void find_68_points(const File& jpeg);

  // These need the files of scripts/fetch-models.
  std::vector<float> embed(const File& jpeg);
  std::vector<float> run_network(const cv::Mat3b& aligned);

 private:
  struct Models;
  std::unique_ptr<Models> models_;
};

}  // namespace fg
