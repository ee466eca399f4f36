// No bound exceeds its distance, even with the key, the bound and the distance each computed on a
// different vector target.

#include <gtest/gtest.h>

#include "gaussian/face_distance.h"
#include "gaussian/forms.h"
#include "search/box_keys.h"
#include "search/face_screen.h"
#include "subspace/vector_distance.h"
#include "support/every_target.h"
#include "support/random_values.h"

namespace fg {
namespace {

Measure measure_of(Operator op) { return static_cast<Measure>(static_cast<int>(op) - 1); }

double true_distance(Operator op, const VectorView& a, const VectorView& b) {
  switch (op) {
    case Operator::fuzzy: return distance(VectorMeasure::fuzzy, a, b);
    case Operator::cosine: return distance(VectorMeasure::cosine, a, b);
    case Operator::cityblock: return distance(VectorMeasure::cityblock, a, b);
    case Operator::inner_product: return distance(VectorMeasure::negative_inner_product, a, b);
    default: return distance(VectorMeasure::euclidean, a, b);
  }
}

double true_distance(Operator op, const Face& a, const Face& b) {
  return op == Operator::fuzzy ? true_distance(op, to_vector(a), to_vector(b))
                               : distance(measure_of(op), a, PreparedFace(b));
}

// The first value stands for the mean, and the second for every list's centre.
class Codes {
 public:
  explicit Codes(std::span<const Key> all) {
    for (size_t i = 0; i < all.size(); ++i) {
      if (!Coder::can_encode(all[i])) continue;
      values_.push_back(i);
      keys_.push_back(all[i]);
    }
    if (keys_.size() < 2 || keys_[0].kind.is_face != 0) return;
    const std::vector<uint32_t> lists(keys_.size(), 1);
    coder_ = Coder::load(keys_[0].kind, Coder::train({keys_, keys_, lists, keys_[0], 1e6}));
    origin_ = coder_->origins_of(keys_)[1];
    codes_ = coder_->encode(keys_, std::vector<KeyView>(keys_.size(), origin_));
  }

  void check(const Query& query, const std::function<double(size_t)>& distance_of) const {
    if (keys_.empty() || !query.can_bound(keys_[0].kind)) return;
    if (query.op() == Operator::usual && query.face() != nullptr) check_screen(query, distance_of);
    const std::unique_ptr<Scorer> scorer = coder_ ? coder_->scorer(query) : nullptr;
    if (!scorer) return;
    CodeBlock block = coder_->empty_block();
    for (const Aim::Kind kind : {Aim::bound, Aim::bound_within}) {
      ASSERT_TRUE(scorer->take_aim({kind}));
      scorer->enter_list(origin_);
      const size_t layer =
          static_cast<size_t>(scorer->stream()) - static_cast<size_t>(Stream::codes);
      for (Eigen::Index row = 0; const size_t i : values_) {
        const size_t slot = i % kBlockRows;
        coder_->place(codes_.row(row++).data(), slot, block);
        const float limit = std::nextafter(static_cast<float>(distance_of(i)), INFINITY);
        Column<float> scores{};
        ASSERT_TRUE(scorer->score(block[layer].data(), {}, limit, scores) >> slot & 1)
            << i << " in layer " << layer;
        ASSERT_LE(scores[slot], distance_of(i)) << i;
      }
    }
  }

 private:
  void check_screen(const Query& query, const std::function<double(size_t)>& distance_of) const {
    const std::unique_ptr<FaceScreen> screen = FaceScreen::make(*query.face());
    if (!screen) return;
    std::vector<uint8_t> block;
    for (size_t slot = 0; slot < kBlockRows; ++slot) append_key(keys_[slot % keys_.size()], block);
    Column<float> bounds{};
    screen->bound(block.data(), {}, bounds);
    for (size_t slot = 0; slot < kBlockRows; ++slot)
      ASSERT_LE(bounds[slot], distance_of(values_[slot % keys_.size()])) << slot;
  }

  std::vector<size_t> values_;
  std::vector<Key> keys_;
  std::unique_ptr<Coder> coder_;
  Key origin_;
  RowMatrix<uint8_t> codes_;
};

// Checks every pair, and returns the mean of a key's bound over the distance. A product's shortfall
// is a share of the two norms.
template <class Value>
double check_pairs(Operator op, const std::vector<Value>& values) {
  std::vector<Key> keys;
  std::vector<double> least(values.size() * values.size(), HUGE_VAL);
  on_every_target([&] {
    for (const Value& value : values) keys.push_back(key_of(value));
    for (size_t i = 0; i < least.size(); ++i) {
      least[i] = std::min(least[i],
                          true_distance(op, values[i / values.size()], values[i % values.size()]));
    }
  });

  const Codes codes{std::span(keys).first(values.size())};
  double shares = 0;
  double pairs = 0;
  on_every_target([&] {
    for (size_t probe = 0; probe < values.size(); ++probe) {
      SCOPED_TRACE(fmt::format("operator {}, probe {}", static_cast<int>(op), probe));
      const Query query(op, values[probe]);
      const auto distance_of = [&](size_t i) {
        return least[probe * values.size() + i % values.size()];
      };
      for (size_t i = 0; i < keys.size(); ++i) {
        const float bound = query.bound(keys[i]);
        ASSERT_TRUE(bound >= query.least() && bound <= distance_of(i))
            << i << ": " << bound << " against " << distance_of(i);
        if (distance_of(i) == 0) continue;
        shares += query.is_product()
                      ? 1 - (distance_of(i) - bound) * keys[i].scales.inverse_norm / query.norm()
                      : bound / distance_of(i);
        ++pairs;
      }
      codes.check(query, distance_of);
    }
  });
  return shares / pairs;
}

// With 25 equal landmarks, a fault in one landmark's bound cannot hide behind the others' slack.
Face repeated(const Gaussian& gaussian) {
  Landmarks landmarks{};
  landmarks.fill(gaussian);
  return {Recipe::colour, landmarks};
}

Gaussian scaled(Gaussian gaussian, double shift, double scale) {
  for (double& mean : gaussian.mean) mean += shift;
  for (double& entry : gaussian.covariance) entry *= scale;
  return gaussian;
}

TEST(Bounds, HoldAndAreTightForOrdinaryFaces) {
  RandomValues random(1);
  std::vector<Face> faces;
  while (faces.size() < 30) faces.push_back(random.face());
  for (const Operator op : operators_of(true)) {
    EXPECT_GT(check_pairs(op, faces), op == Operator::h ? 0.4 : 0.7) << static_cast<int>(op);
  }
}

TEST(Bounds, HoldForHardFaces) {
  RandomValues random(2);
  for (int round = 0; round < 12; ++round) {
    std::vector<Face> faces{random.face(), random.extreme_face(), random.face()};
    faces.push_back(random.one_ulp_from(faces.back()));
    // The bounds are tightest between multiples of the reference.
    const Gaussian skin{{145, 106, 88}, {183.18, 169.46, 164.18, 165.95, 159.73, 160.64}};
    for (const Gaussian& base : {skin, random.patch(), random.patch()}) {
      faces.push_back(repeated(base));
      faces.push_back(repeated(scaled(base, random.magnitude(-3, 5), 1)));
      faces.push_back(repeated(scaled(base, 0, random.magnitude(-3, 3))));
      faces.push_back(repeated(scaled(base, -random.magnitude(0, 3), random.magnitude(-1, 1))));
    }
    while (faces.size() < 21) {
      const Gaussian odd = random.extreme(5).as<float>().as<double>();
      if (defect_of(odd) == nullptr) faces.push_back(repeated(odd));
    }
    for (const Operator op : operators_of(true)) check_pairs(op, faces);
  }
}

// Pairs that differ in one way only leave the screen little room.
TEST(Bounds, HoldForFacesThatDifferAlongOneAxis) {
  RandomValues random(6);
  for (int round = 0; round < 12; ++round) {
    const Gaussian base = random.patch();
    std::vector<Face> faces{repeated(base)};
    while (faces.size() < 16) {
      Gaussian other = scaled(base, 0, faces.size() % 2 == 0 ? 1 : random.magnitude(-1, 1));
      other.mean[faces.size() % 3] += random.normal() * random.magnitude(0, 2);
      faces.push_back(repeated(other));
    }
    check_pairs(Operator::usual, faces);
  }
}

Vector random_vector(RandomValues& random, size_t size, double scale, double offset = 0) {
  Vector vector{"", std::vector<float>(size)};
  for (float& number : vector.numbers)
    number = static_cast<float>(scale * (offset + random.normal()));
  return vector;
}

TEST(Bounds, HoldAndAreTightForOrdinaryVectors) {
  RandomValues random(3);
  for (const size_t size : {2, 39, 128, 1024}) {
    for (const double scale : {1e-9, 1.0, 1e9}) {
      std::vector<Vector> vectors;
      while (vectors.size() < 12) vectors.push_back(random_vector(random, size, scale));
      for (const Operator op : operators_of(false)) EXPECT_GT(check_pairs(op, vectors), 0.95);
    }
  }
}

TEST(Bounds, HoldForHardVectors) {
  RandomValues random(4);
  for (const size_t size : {1, 2, 3, 7, 33, 1025, 4099}) {
    std::vector<Vector> vectors{random_vector(random, size, 1), random_vector(random, size, 1e3),
                                random_vector(random, size, 0)};
    for (const double scale : {1e-44, 1e-38, 1e-23, 1e-19, 1e-12, 1.0, 1e13, 1e16, 1e19, 1e37}) {
      vectors.push_back(random_vector(random, size, scale));
      vectors.push_back(vectors.back());
      vectors.back().numbers[0] = std::nextafter(vectors.back().numbers[0], INFINITY);
      // Flat and sparse vectors lose nothing to rounding, which leaves the bounds no room.
      vectors.push_back({"", std::vector(size, static_cast<float>(scale))});
      vectors.push_back(random_vector(random, size, 0));
      vectors.back().numbers.back() = static_cast<float>(-scale);
      vectors.push_back(random_vector(random, size, scale * 1e-6, 1e6));
    }
    for (const Operator op : operators_of(false)) check_pairs(op, vectors);
  }
}

TEST(Bounds, AreZeroBetweenKinds) {
  const Vector vector{"a", {1, 2, 3}};
  const Query query(Operator::usual, vector);
  EXPECT_GT(query.bound(key_of(Vector{"a", {7, 8, 9}})), 10);
  EXPECT_EQ(query.bound(key_of(Vector{"b", {7, 8, 9}})), 0);
  EXPECT_EQ(query.bound(key_of(Vector{"a", {7, 8}})), 0);
}

TEST(Bounds, HoldForGaussiansAndTheirBoxes) {
  RandomValues random(5);
  double shares = 0;
  constexpr int kRounds = 6000;
  for (int round = 0; round < kRounds; ++round) {
    const Gaussian probe =
        round % 2 == 0 ? random.patch() : random.extreme(round % 4 == 1 ? 9 : 300);
    const std::array rows{random.patch(), scaled(probe, random.magnitude(-16, 2), 1),
                          scaled(probe, random.normal(), random.magnitude(-1, 1)),
                          random.extreme(9)};
    const OwnedKeyBytes other = BoxKeys::leaf(random.patch());
    for (const Operator op : {Operator::usual, Operator::h, Operator::wasserstein}) {
      const BoxKeys::Search search(op, probe);
      for (const Gaussian& row : rows) {
        if (defect_of(row) != nullptr) continue;
        const OwnedKeyBytes key = BoxKeys::leaf(row);
        const double limit = distance(measure_of(op), row, probe);
        ASSERT_LE(search.bound(key), limit) << to_text(probe) << to_text(row);
        ASSERT_LE(search.bound(BoxKeys::merged(std::array<KeyBytes, 2>{key, other})), limit);
        if (round % 2 == 0 && &row == rows.data() && limit > 0) shares += search.bound(key) / limit;
      }
    }
  }
  EXPECT_GT(shares / (3 * kRounds / 2.0), 0.4);
}

}  // namespace
}  // namespace fg
