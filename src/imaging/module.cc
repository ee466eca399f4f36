#include "imaging/extractor.h"

namespace fg {

Imaging* face_gaussian_open_imaging(const std::string& model_directory, CancelHook hook) {
  cancel_hook = hook;
  return new Extractor(model_directory);
}

}  // namespace fg
