#pragma once

#include <memory>
#include <string>

#include "imaging/models/network_layout.h"

namespace fg {

std::unique_ptr<ResnetModel> convert_resnet(const std::string& path);
std::unique_ptr<TurnedFaceModel> convert_turned_faces(const std::string& path);

inline void require_size(size_t actual, size_t expected) {
  if (actual != expected) throw std::runtime_error("the model is not of the expected shape");
}

}  // namespace fg
