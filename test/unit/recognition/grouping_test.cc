#include "recognition/grouping.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <set>

#include "support/every_target.h"
#include "support/random_values.h"

namespace fg {
namespace {

class MemoryShelf final : public Shelf {
 public:
  void put(size_t place, std::span<const std::byte> record) override {
    records_[place].assign(record.begin(), record.end());
  }
  void get(size_t place, std::span<std::byte> record) override {
    std::ranges::copy(records_.at(place), record.begin());
  }

 private:
  std::map<size_t, std::vector<std::byte>> records_;
};

using Numbers = std::vector<std::optional<int64_t>>;

Numbers group(const std::vector<Vector>& faces, Numbers known = {}) {
  known.resize(faces.size());
  MemoryShelf for_faces;
  MemoryShelf for_people;
  return group_faces(
      [&](const auto& visit) {
        for (size_t i = 0; i < faces.size(); ++i) visit({faces[i], known[i]});
      },
      for_faces, for_people);
}

Vector near(Vector vector, double spread, RandomValues& random) {
  vector.numbers.resize(160);
  for (float& number : vector.numbers) number += static_cast<float>(spread * random.normal());
  return vector;
}

// Three faces of each in a row.
std::vector<Vector> faces_of(size_t people, RandomValues& random) {
  std::vector<Vector> faces;
  for (Vector person; faces.size() < 3 * people; faces.push_back(near(person, 0.6, random))) {
    if (faces.size() % 3 == 0) person = near({}, 1, random);
  }
  return faces;
}

// The larger has enough faces for a sketch.
TEST(Grouping, FindsThePeopleInAnyOrderOnEveryTarget) {
  RandomValues random(1);
  for (const size_t people : {30, 700}) {
    const std::vector<Vector> faces = faces_of(people, random);
    on_every_target([&] {
      const Numbers found = group(faces);
      for (size_t i = 0; i < faces.size(); ++i) ASSERT_EQ(found[i].value(), found[i / 3 * 3]) << i;
      EXPECT_EQ(std::set(found.begin(), found.end()).size(), people);
      EXPECT_EQ(group({faces.rbegin(), faces.rend()}), Numbers(found.rbegin(), found.rend()));
    });
  }
}

// A person with most of the faces has the first axis to themselves, or lies at the mean.
TEST(Grouping, FindsAKnownPersonWhoHasManyOfTheFaces) {
  RandomValues random(4);
  for (const size_t count : {30, 100, 1500}) {
    std::vector<Vector> faces;
    const Vector person = near({}, 1, random);
    while (faces.size() < count) faces.push_back(near(person, 0.6, random));
    std::ranges::copy(faces_of(700, random), std::back_inserter(faces));

    const Numbers found = group(faces, Numbers(count / 2, 1));
    EXPECT_EQ(std::ranges::count(found, 1), count);
  }
}

TEST(Grouping, DoesNotFollowAChainOfLookAlikes) {
  RandomValues random(2);
  std::vector<Vector> faces = faces_of(100, random);
  Vector face = near({}, 1, random);
  for (int step = 0; step < 200; ++step) {
    faces.push_back(face);
    for (float& number : face.numbers) number *= 0.9F;
    face = near(face, 0.44, random);
  }
  std::map<std::optional<int64_t>, int> sizes;
  for (const auto& person : group(faces)) ASSERT_LT(++sizes[person], 40);
}

TEST(Grouping, KeepsKnownNumbersApartAndNumbersNewPeopleAboveThem) {
  RandomValues random(3);
  std::vector<Vector> faces = faces_of(30, random);
  faces.push_back(near({}, 1, random));
  const Numbers found = group(faces, {7, 900, std::nullopt, -4});
  EXPECT_EQ(Numbers(found.begin(), found.begin() + 2), (Numbers{7, 900}));
  EXPECT_TRUE(found[2] == 7 || found[2] == 900);
  EXPECT_EQ(found[5], -4);
  for (size_t i = 6; i < 90; ++i) EXPECT_GT(found[i], 900);
  EXPECT_EQ(found.back(), std::nullopt);
}

}  // namespace
}  // namespace fg
