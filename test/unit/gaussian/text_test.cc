#include "base/text.h"
#include "gaussian/forms.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/error_of.h"
#include "support/random_values.h"

namespace fg {
namespace {

using testing::HasSubstr;

std::string face_text(int landmarks, int odd_one = 0, const std::string& odd = "") {
  std::string text;
  for (int i = 1; i <= landmarks; ++i) {
    text += (i == 1 ? "[" : ",") + (i == odd_one ? odd : "[1,2,3,1,0,0,1,0,1]");
  }
  return text + "]";
}

TEST(Text, AllowsSpacesSignsAndExponents) {
  EXPECT_EQ(to_text(parse_gaussian(" [ +1 ,\t2.50,\r\n-3E0, 1., -0, .0, 1,0,1e+0 ] ")),
            "[1,2.5,-3,1,0,0,1,0,1]");
  EXPECT_EQ(parse_face(" texture : " + face_text(25)).recipe(), Recipe::texture);
  EXPECT_EQ(to_text(parse_face("colour:" + face_text(25))), face_text(25));
}

TEST(Text, WritesNumbersAsFmtDoes) {
  RandomValues random(1);
  std::vector<double> doubles{0, 1e-4, 0.00010001, 0.00009999, 0.001, 0.5, 1, 10, 1e15, 1e16};
  for (int i = 0; i < 20'000; ++i) {
    doubles.push_back(random.normal() * random.magnitude(-7, 18));
    doubles.push_back(std::round(random.normal() * 1000) / std::pow(10, random.below(8)));
  }
  for (const double number : doubles) {
    const Gaussian gaussian{{number, -number, 0}, {}};
    ASSERT_EQ(to_text(gaussian), fmt::format("[{}]", fmt::join(gaussian.numbers(), ",")));
    const std::array floats{static_cast<float>(number), static_cast<float>(-number)};
    std::string text;
    append_list<float>(text, floats);
    ASSERT_EQ(text, fmt::format("[{}]", fmt::join(floats, ",")));
  }
}

TEST(Text, NamesTheLandmarkAtFault) {
  const auto error = [](const std::string& odd) {
    return error_of([&] { parse_face(face_text(25, 7, odd)); });
  };
  EXPECT_EQ(error("[NaN,2,3,1,0,0,1,0,1]"), "landmark 7: NaN is not allowed");
  EXPECT_EQ(error("[1,2,3,inf,0,0,1,0,1]"), "landmark 7: infinite values are not allowed");
  EXPECT_EQ(error("[1,2,3,1,2,0,1,0,1]"), "landmark 7: covariance is not positive definite");
  EXPECT_THAT(error("[1,2,3]"), HasSubstr("landmark 7: expected 9 numbers, not 3"));
  EXPECT_THAT(error("[1e39,2,3,1,0,0,1,0,1]"), HasSubstr("landmark 7: 1e39 is out of range"));
  EXPECT_THAT(error("[1,x,3,1,0,0,1,0,1]"), HasSubstr("landmark 7: expected a number"));
}

TEST(Text, CountsLandmarks) {
  EXPECT_THAT(error_of([] { parse_face(face_text(24)); }), HasSubstr("25 landmarks, not 24"));
  EXPECT_THAT(error_of([] { parse_face(face_text(26)); }), HasSubstr("only 25 landmarks"));
}

TEST(Text, RefusesEveryTruncation) {
  const std::string whole = "grid:" + face_text(25);
  for (size_t length = 0; length < whole.size(); ++length) {
    EXPECT_THROW(parse_face(whole.substr(0, length)), Error);
  }
}

}  // namespace
}  // namespace fg
