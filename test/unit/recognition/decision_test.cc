#include "recognition/decision.h"

#include <gmock/gmock.h>

#include <Eigen/Core>
#include <random>

#include "recognition/calibration.h"
#include "recognition/tail.h"
#include "support/error_of.h"

namespace fg {
namespace {

using Face128 = Eigen::Matrix<float, 128, 1>;

constexpr Policy kUsual{std::nullopt, 0.01};

// People of a model that the judge knows nothing of. One person's photos have a cosine of 0.7.
class Crowd {
 public:
  explicit Crowd(int people) {
    for (int i = 0; i < people; ++i) enrol(std::to_string(i), stranger());
  }

  Face128 stranger() {
    return Face128::NullaryExpr([&] { return normal_(random_); }).normalized();
  }
  Face128 photo_of(int person) { return (faces_[person] + stranger()).normalized(); }
  Face128 photo_of(int person, float cosine) { return near(faces_[person], cosine); }
  Face128 near(const Face128& face, float cosine) {
    const Face128 other = stranger();
    return cosine * face +
           std::sqrt(1 - cosine * cosine) * (other - other.dot(face) * face).normalized();
  }
  void enrol(std::string name, const Face128& face) {
    names_.push_back(std::move(name));
    faces_.push_back(face);
  }

  Neighbourhood search(const Face128& probe, size_t count = kNeighbours) const {
    std::vector<std::pair<float, size_t>> nearest;
    for (size_t i = 0; i < faces_.size(); ++i) nearest.emplace_back((faces_[i] - probe).norm(), i);
    std::ranges::sort(nearest);
    nearest.resize(std::min(count, nearest.size()));
    Neighbourhood found{{probe.begin(), probe.end()}, {}, std::ssize(faces_)};
    for (const auto& [distance, i] : nearest) {
      found.people.emplace_back().add(names_[i], static_cast<int64_t>(i), distance,
                                      {faces_[i].data(), 128});
    }
    return found;
  }

  std::vector<Trial> trials(const Judge& judge) const {
    std::vector<Trial> all;
    for (size_t i = 0; i < faces_.size(); ++i)
      all.emplace_back(judge, names_[i], search(faces_[i], kNeighbours + 1), 0);
    return all;
  }

 private:
  std::mt19937 random_{1};
  std::normal_distribution<float> normal_;
  std::vector<std::string> names_;
  std::vector<Face128> faces_;
};

TEST(Tail, RunsStraightInLogarithms) {
  const Tail tail({0, 1, 2}, {0.5, 0.1, 0.005});
  EXPECT_NEAR(tail.chance_above(1.5), std::sqrt(0.1 * 0.005), 1e-12);
  EXPECT_NEAR(tail.chance_above(4), 0.005 / 100, 1e-12);
  EXPECT_EQ(tail.chance_above(-9), 1);
  EXPECT_NEAR(tail.score_at(tail.chance_above(7)), 7, 1e-9);
}

TEST(Judge, LearnsHowNearStrangersCome) {
  constexpr int kProbes = 3000;
  Crowd crowd(2000);
  int tenths = 0;
  int named = 0;
  for (int i = 0; i < kProbes; ++i) {
    const Verdict best = Judge("").identify(crowd.search(crowd.stranger()), kUsual).at(0);
    tenths += *best.false_match <= 0.1 ? 1 : 0;
    named += best.is_match ? 1 : 0;
  }
  EXPECT_THAT(tenths, testing::AllOf(testing::Gt(kProbes / 30), testing::Lt(kProbes / 10)));
  EXPECT_LE(named, kProbes / 100);
  for (int person = 0; person < 100; ++person) {
    const Verdict best = Judge("").identify(crowd.search(crowd.photo_of(person)), kUsual).at(0);
    EXPECT_TRUE(best.is_match && best.id == person) << person;
  }
}

TEST(Judge, NamesNobodyUntilItKnowsStrangersOrHasAThreshold) {
  Crowd crowd(kNeighbours - 1);
  const Neighbourhood found = crowd.search(crowd.photo_of(3));
  const Verdict undecided = Judge("").identify(found, kUsual).at(0);
  EXPECT_FALSE(undecided.is_match || undecided.false_match);
  EXPECT_TRUE(Judge("").identify(found, {1.0, 0.01}).at(0).is_match);
  EXPECT_FALSE(Judge("").identify(found, {0.1, 0.01}).at(0).is_match);
}

TEST(Judge, GivesTheSameAnswerHoweverManyAreAskedFor) {
  Crowd crowd(300);
  const Face128 probe = crowd.photo_of(7);
  for (const char* prefix : {"", "gaussian", "resnet"}) {
    EXPECT_NEAR(
        std::log(*Judge(prefix).identify(crowd.search(probe), kUsual).at(0).false_match),
        std::log(*Judge(prefix).identify(crowd.search(probe, 200), kUsual).at(0).false_match),
        1e-3);
  }
}

// Random vectors are far from every centre, as one webcam's faces are.
TEST(Judge, NeedsTheDistanceTooInASmallGalleryOfGaussians) {
  Crowd crowd(1);
  const auto is_named_at = [&](float cosine) {
    const Neighbourhood found = crowd.search(crowd.photo_of(0, cosine));
    const Judge judge("gaussian");
    return std::pair(judge.identify(found, kUsual).at(0).is_match,
                     judge.verify(found, 0, {std::nullopt, 0.001}).is_match);
  };
  EXPECT_EQ(is_named_at(0.6F), std::pair(false, false));
  EXPECT_EQ(is_named_at(0.67F), std::pair(true, false));
  EXPECT_EQ(is_named_at(0.75F), std::pair(true, true));
}

TEST(Judge, DoubtsTheBestOfASmallCluster) {
  const Judge judge("gaussian");
  Crowd crowd(300);
  const Face128 probe = crowd.photo_of(0, 0.55F);
  EXPECT_TRUE(judge.identify(crowd.search(probe), kUsual).at(0).is_match);
  crowd.enrol("a second name", crowd.near(probe, 0.5F));
  EXPECT_TRUE(judge.identify(crowd.search(probe), kUsual).at(0).is_match);
  for (int i = 0; i < 5; ++i) crowd.enrol(fmt::format("profile {}", i), crowd.near(probe, 0.45F));
  EXPECT_FALSE(judge.identify(crowd.search(probe), kUsual).at(0).is_match);
}

TEST(Judge, NamesAPersonOnceInAPhoto) {
  const auto chosen = one_face_each({{{"ann", 1, 0.9, 1e-3, true}},
                                     {},
                                     {{"ann", 1, 0.5, 1e-9, true}},
                                     {{"bob", 2, 1.3, 0.5, false}}});
  EXPECT_FALSE(chosen.at(0)->is_match);
  EXPECT_FALSE(chosen.at(1));
  EXPECT_TRUE(chosen.at(2)->is_match);
  EXPECT_FALSE(chosen.at(3)->is_match);
}

TEST(Calibration, LetsTheAskedShareThrough) {
  const Judge judge("");
  Crowd crowd(1000);
  const Policy policy{std::nullopt, 0.1, calibrate(crowd.trials(judge), 1000, 0.1).identification};
  int named = 0;
  for (int i = 0; i < 2000; ++i)
    named += judge.identify(crowd.search(crowd.stranger()), policy).at(0).is_match ? 1 : 0;
  EXPECT_NEAR(named, 200, 60);
}

TEST(Calibration, LeavesDuplicatesOutAndNamesThem) {
  const Judge judge("");
  Crowd crowd(500);
  const Calibration clean = calibrate(crowd.trials(judge), 500, 0.01);
  EXPECT_TRUE(clean.duplicates.empty());
  for (int person = 0; person < 4; ++person)
    crowd.enrol(fmt::format("{} again", person), crowd.photo_of(person));
  const Calibration mixed = calibrate(crowd.trials(judge), 504, 0.01);
  EXPECT_EQ(mixed.duplicates.size(), 4U);
  EXPECT_EQ(mixed.duplicates.at(0), NamePair("0", "0 again"));
  EXPECT_NEAR(std::log(mixed.identification / clean.identification), 0, 0.5);
  EXPECT_NEAR(std::log(mixed.verification / clean.verification), 0, 0.5);
}

TEST(Calibration, RefusesTooFew) {
  EXPECT_THAT(error_of([] { calibrate(Crowd(50).trials(Judge("")), 50, 0.01); }),
              testing::HasSubstr("too little data"));
}

}  // namespace
}  // namespace fg
