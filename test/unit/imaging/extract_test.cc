#include <algorithm>

#include "fixture.h"

namespace fg {
namespace {

constexpr double kSameFace = 0.5;

class Extract : public WithPhotos {
 protected:
  static std::vector<Face> neutral_gallery() {
    std::vector<Face> gallery;
    for (const auto& person : london())
      gallery.push_back(extract(read_file(person / "neutral.jpg")));
    return gallery;
  }
};

size_t nearest(const std::vector<Face>& gallery, const Face& probe) {
  const auto away = [&](const Face& face) { return distance(face, probe); };
  return std::ranges::min_element(gallery, {}, away) - gallery.begin();
}

TEST_F(Extract, RecognisesSmilingPeopleFromNeutralPhotos) {
  const std::vector<Face> gallery = neutral_gallery();
  const auto people = london();
  ASSERT_EQ(people.size(), 102U);
  int right = 0;
  for (size_t i = 0; i < people.size(); ++i) {
    if (nearest(gallery, extract(read_file(people[i] / "smiling.jpg"))) == i) ++right;
  }
  EXPECT_GE(right, 100);
}

TEST_F(Extract, SeesOneFaceInEveryFileForm) {
  const std::vector<Face> gallery = neutral_gallery();
  const Face clean = extract(photo("forms/same/clean.png"));
  for (const auto& file : std::filesystem::directory_iterator(path("forms/same"))) {
    const Face face = extract(read_file(file));
    EXPECT_LT(distance(face, clean), kSameFace) << file;
    EXPECT_EQ(nearest(gallery, face), 0U) << file;
  }
}

TEST_F(Extract, SeesOtherPeopleInOtherForms) {
  const cv::Mat stranger = decode(photo("london/002/neutral.jpg"));
  for (const char* name : {"london/043/smiling.jpg", "london/061/neutral.jpg"}) {
    const File original = photo(name);
    for (const Form& form : forms()) {
      const Face face = extract(form.make(decode(original), stranger));
      EXPECT_LT(distance(face, extract(original)), kSameFace) << name << ' ' << form.name;
    }
  }
}

TEST_F(Extract, AcceptsGreyPhotos) {
  EXPECT_LT(distance(extract(photo("forms/grey/grey.jpg")), extract(photo("forms/grey/grey.pgm"))),
            kSameFace);
}

TEST_F(Extract, RefusesRecipesThatItDoesNotHave) {
  EXPECT_TRUE(fails_with(Fault::argument, "grid", [] {
    extractor().extract(photo("london/001/neutral.jpg"), Recipe::grid);
  }));
}

}  // namespace
}  // namespace fg
