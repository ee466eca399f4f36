#include "imaging/embedder.h"

#include <fmt/format.h>

#include "base/checksum.h"
#include "imaging/finding/dlib_finder.h"
#include "imaging/finding/yunet_finder.h"
#include "imaging/networks/embedding_network.h"
#include "imaging/recipes/mesh.h"

namespace fg {
namespace {

// Stored vectors of these weights have the model's name as their whole prefix.
constexpr std::array<std::pair<std::string_view, uint32_t>, 3> kReleased{
    {{kGaussian, 0x1712e294}, {kMesh, 0x7916e7df}, {kResnet, 0x08cb9a7f}}};

std::string prefix_for(std::string_view model, const std::string& makings) {
  const auto fingerprint = static_cast<uint32_t>(checksum(std::as_bytes(std::span(makings))));
  if (std::ranges::contains(kReleased, std::pair(model, fingerprint))) return std::string(model);
  return fmt::format("{}-{:08x}", model, fingerprint);
}

std::unique_ptr<Finder> finder_for(const Installation& installation, const Manifest& manifest) {
  switch (manifest.detector) {
    case Detector::yunet:
      return std::make_unique<YunetFinder>(Network(installation, kYunetFile, manifest.checksums));
    case Detector::dlib:
      return std::make_unique<DlibFinder<FivePointModel>>(
          installation.models, Network(installation, kTurnedFacesFile, manifest.checksums));
    case Detector::none: break;
  }
  return std::make_unique<WholePicture>();
}

}  // namespace

Embedder::Embedder(const Installation& installation, std::string_view model) {
  const std::string describer = model == kGaussian || model == kMesh
                                    ? load_mesh(installation, model == kGaussian)
                                    : load_network(installation, installation.manifest(model));
  origin_.model =
      prefix_for(model, fmt::format("{} {}", describer, fmt::join(finder_->checksums(), " ")));
}

std::string Embedder::load_mesh(const Installation& installation, bool discriminates) {
  auto finder = std::make_unique<DlibFinder<LandmarkModel>>(installation.models);
  const auto tangents = [average = finder->average_face()](Photo& photo, const Sighting& face) {
    return mesh_tangents(photo, face.shape, average);
  };
  finder_ = std::move(finder);
  describe_ = tangents;
  origin_.numbers.resize(discriminates ? DiscriminantModel::kOutputs : DiscriminantModel::kInputs);
  if (!discriminates) return "";

  const ModelFile<DiscriminantModel> discriminants(installation.models);
  describe_ = [=](Photo& photo, const Sighting& face) {
    return discriminate(discriminants.get(), tangents(photo, face));
  };
  return std::to_string(discriminants.checksum());
}

std::string Embedder::load_network(const Installation& installation, const Manifest& manifest) {
  const auto network = std::make_shared<EmbeddingNetwork>(installation, manifest);
  finder_ = finder_for(installation, manifest);
  describe_ = [network, finder = finder_.get(), side = manifest.size](Photo& photo,
                                                                      const Sighting& face) {
    return network->embed(finder->aligned(photo, face, side));
  };
  origin_.numbers.resize(network->dimensions());
  return network->makings();
}

Vector Embedder::embed(Bytes bytes) const {
  Photo photo(bytes);
  return {origin_.model, describe_(photo, required_subject(*finder_, photo))};
}

std::vector<EmbeddedFace> Embedder::embed_all(Bytes bytes, const Wanted& wanted) const {
  Photo photo(bytes);
  std::vector<EmbeddedFace> found;
  for (const Sighting& face : finder_->faces(photo, wanted)) {
    found.push_back(
        {face.box, finder_->quality(photo, face), {origin_.model, describe_(photo, face)}});
  }
  return found;
}

}  // namespace fg
