#pragma once

#include <functional>
#include <memory>

#include "imaging/finding/finder.h"
#include "imaging/installation.h"

namespace fg {

// From a photo's bytes to a model's vectors.
class Embedder {
 public:
  // Reads all that the model needs, or throws an error that names the file at fault.
  Embedder(const Installation& installation, std::string_view model);

  Vector embed(Bytes bytes) const;
  std::vector<EmbeddedFace> embed_all(Bytes bytes, const Wanted& wanted) const;

  // Zeros, with the prefix and the length of every vector that it makes.
  const Vector& origin() const { return origin_; }

 private:
  // Each returns a text that changes whenever the vectors would.
  std::string load_mesh(const Installation& installation, bool discriminates);
  std::string load_network(const Installation& installation, const Manifest& manifest);

  std::unique_ptr<Finder> finder_;
  std::function<std::vector<float>(Photo&, const Sighting&)> describe_;
  Vector origin_;
};

}  // namespace fg
