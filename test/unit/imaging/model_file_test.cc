#include <unistd.h>

#include <fstream>

#include "fixture.h"

namespace fg {
namespace {

namespace fs = std::filesystem;

// An installation that has the detector, and no landmark model yet.
class ModelFiles : public testing::Test {
 protected:
  ModelFiles() {
    fs::create_directory(directory);
    install(DetectorModel::kFile);
  }
  ~ModelFiles() override { fs::remove_all(directory); }

  void install(std::string_view name) {
    fs::copy_file(fs::path(MODEL_DIRECTORY) / name, directory / name);
  }
  auto detection() {
    return [this] { return Extractor(directory).detect(blank, Recipe::colour, 0); };
  }

  fs::path directory = fs::temp_directory_path() / fmt::format("face_models.{}", getpid());
  File portrait = read_file("/usr/share/matplotlib/mpl-data/sample_data/grace_hopper.jpg");
  File blank = as_jpeg(cv::Mat::zeros(64, 64, CV_8UC3));
};

TEST_F(ModelFiles, AMissingOneSaysWhatToInstall) {
  EXPECT_TRUE(fails_with(Fault::missing_model, "libdlib-data", detection()));
  install(LandmarkModel::kFile);
  EXPECT_TRUE(detection()().empty());
}

TEST_F(ModelFiles, ResnetNeedsNoneThatIsNonCommercial) {
  REQUIRE_MODEL("resnet");
  const auto embedding = [&] {
    return Embedder({LIBRARY_DIRECTORY, directory}, "resnet").embed(portrait);
  };
  EXPECT_TRUE(fails_with(Fault::missing_model, "make models", embedding));
  for (const char* name : {"resnet.json", "resnet.onnx", "landmarks5.model", kTurnedFacesFile})
    install(name);
  EXPECT_EQ(compare(embedding(), Embedder(built(), "resnet").embed(portrait)), 0);
  EXPECT_EQ(embedding().model, "resnet");
}

TEST_F(ModelFiles, AnotherFitOfGaussianGetsAnotherPrefix) {
  install(LandmarkModel::kFile);
  const ModelFile<DiscriminantModel> released(MODEL_DIRECTORY);
  const auto refitted = std::make_unique<DiscriminantModel>(released.get());
  refitted->offsets[0] += 1;
  const ModelHeader header = header_for(std::as_bytes(std::span(refitted.get(), 1)));
  std::ofstream(directory / DiscriminantModel::kFile)
      .write(reinterpret_cast<const char*>(&header), sizeof header)
      .write(reinterpret_cast<const char*>(refitted.get()), sizeof(DiscriminantModel));
  EXPECT_TRUE(Embedder({{}, directory}, kGaussian).origin().model.starts_with("gaussian-"));
  EXPECT_EQ(Embedder(built(), kGaussian).origin().model, "gaussian");
  EXPECT_EQ(Embedder(built(), kMesh).origin().model, "mesh");
}

TEST_F(ModelFiles, AShortOneIsRefused) {
  fs::resize_file(directory / DetectorModel::kFile, 1000);
  EXPECT_TRUE(fails_with(Fault::missing_model, "damaged", detection()));
}

TEST_F(ModelFiles, AnAlteredOneIsRefused) {
  std::fstream(directory / DetectorModel::kFile).seekp(5000) << "altered";
  EXPECT_TRUE(fails_with(Fault::missing_model, "damaged", detection()));
}

}  // namespace
}  // namespace fg
