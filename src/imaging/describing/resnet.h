#pragma once

#include <Eigen/Core>
#include <vector>

#include "imaging/finding/landmarks.h"
#include "imaging/models/network_layout.h"

namespace fg {

// The network's answer for an aligned face of ResnetModel::kPixels a side.
Eigen::VectorXf run_resnet(const ResnetModel& model, const cv::Mat3b& face);

// The mean of its answers for a face and its mirror image.
std::vector<float> resnet_embedding(const ResnetModel& model, Photo& photo, const Shape& shape);

}  // namespace fg
