#include <gtest/gtest.h>

#include <numeric>

#include "search/bound_kernels.h"
#include "search/face_screen.h"
#include "support/every_target.h"
#include "support/random_values.h"

namespace fg {
namespace {

std::vector<Key> random_keys(size_t count) {
  RandomValues random(1);
  std::vector<Key> keys;
  while (keys.size() < count) keys.push_back(key_of(random.face()));
  return keys;
}

// With no more faces than codewords, each is its own.
TEST(LandmarkCodes, EstimateEveryOperatorOnEveryTarget) {
  const std::vector<Key> keys = random_keys(256);
  // Unlike any random patch: a logarithm near 0 would magnify what rounding moves.
  Landmarks landmarks{};
  landmarks.fill({{90, 140, 60}, {30, 5, 2, 20, 3, 10}});
  const Face probe(Recipe::colour, landmarks);
  on_every_target([&] {
    const auto coder = Coder::load(keys[0].kind, Coder::train({keys, {}, {}, keys[0], 1e6}));
    const RowMatrix<uint8_t> codes = coder->encode(keys, {});
    CodeBlock block = coder->empty_block();
    for (Eigen::Index slot = 1; slot < 32; ++slot)
      coder->place(codes.row(8 * slot).data(), slot, block);
    for (const Operator op : operators_of(true).first(4)) {
      const Query query(op, probe);
      const auto scorer = coder->scorer(query);
      EXPECT_FALSE(scorer->take_aim({Aim::bound}));
      ASSERT_TRUE(scorer->take_aim({Aim::estimate, 0.1}));
      Column<float> scores{};
      EXPECT_EQ(scorer->score(block[0].data(), {}, HUGE_VALF, scores), ~RowMask{1});
      for (size_t slot = 1; slot < kBlockRows; ++slot) {
        const auto logs = softened_logs(query, keys[8 * slot]);
        const float softened = std::exp(std::reduce(logs.begin(), logs.end()) / kLandmarks);
        EXPECT_NEAR(scores[slot] + 0.1, softened, 0.02 * softened) << static_cast<int>(op);
        EXPECT_GT(scores[slot], query.bound(keys[8 * slot]));
      }
    }
  });
}

TEST(FaceScreen, KeepsMuchOfTheBoundOnEveryTarget) {
  const std::vector<Key> keys = random_keys(kBlockRows);
  std::vector<uint8_t> block;
  for (const Key& key : keys) append_key(key, block);
  const Query query(Operator::usual, RandomValues(2).face());
  on_every_target([&] {
    Column<float> bounds{};
    FaceScreen::make(*query.face())->bound(block.data(), {}, bounds);
    float shares = 0;
    for (size_t slot = 0; slot < kBlockRows; ++slot)
      shares += bounds[slot] / query.bound(keys[slot]);
    EXPECT_GT(shares / kBlockRows, 0.4);
  });
}

}  // namespace
}  // namespace fg
