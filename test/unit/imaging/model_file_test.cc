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
    return [this] { return subject.detect(blank, Recipe::colour, 0); };
  }

  fs::path directory = fs::temp_directory_path() / fmt::format("face_models.{}", getpid());
  Extractor subject{directory};
  File blank = as_jpeg(cv::Mat::zeros(64, 64, CV_8UC3));
};

TEST_F(ModelFiles, AMissingOneSaysWhatToInstallAndIsLookedForAgain) {
  EXPECT_NO_THROW(subject.preload());
  EXPECT_TRUE(fails_with(Fault::missing_model, "libdlib-data", detection()));
  install(LandmarkModel::kFile);
  EXPECT_TRUE(detection()().empty());
}

TEST_F(ModelFiles, ResnetNeedsNoneThatIsNonCommercial) {
  if (!has_resnet()) GTEST_SKIP() << "scripts/fetch-models has not been run";
  const File portrait = read_file("/usr/share/matplotlib/mpl-data/sample_data/grace_hopper.jpg");
  const auto embedding = [&] { return subject.embed(portrait, Embedding::resnet); };
  EXPECT_TRUE(fails_with(Fault::missing_model, "make models", embedding));
  for (const auto name : {ResnetModel::kFile, FivePointModel::kFile, TurnedFaceModel::kFile})
    install(name);
  EXPECT_EQ(embedding(), extractor().embed(portrait, Embedding::resnet));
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
