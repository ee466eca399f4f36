#include "imaging/finding/yunet_search.h"

#include <algorithm>
#include <opencv2/core.hpp>

#include "imaging/finding/closer_look.h"

namespace fg {
namespace {

// The smallest face that YuNet finds often, and the smallest that it finds nearly always.
constexpr double kFaintPixels = 12;
constexpr double kClearPixels = 24;

constexpr double kCoarsestSide = 128;
constexpr double kCheapLevelPixels = 1.1e6;

// A larger face is seen whole on a coarser level.
constexpr int kTileSide = 1120;
constexpr int kTileOverlap = 96;

// Around the coarsest level, for a crop that is tighter than the face.
constexpr int kBorder = 16;

// Each proposal costs a closer look, and few faces are not upright.
constexpr double kLeastProposal = 0.35;
constexpr double kLeastTurnedProposal = 0.5;

// An animal's face can score as much as a person's that is small or half hidden. So a doubtful one
// counts only if it is upright, and is small, or in a photo of people, or what the photo was
// cropped to.
constexpr double kSureScore = 0.805;
constexpr double kSureTurnedScore = 0.85;
constexpr double kDoubtfulScore = 0.5;
constexpr double kSmallPixels = 48;
constexpr double kSmallScore = 0.65;
constexpr double kFillingShare = 0.7;

// Below this, a finer level may give a face a better box.
constexpr double kClearScore = 0.87;

bool is_sure(const Detection& face) {
  return face.score >= (is_upright(face.frame) ? kSureScore : kSureTurnedScore);
}

bool is_clear(const Detection& face) { return face.score >= kClearScore; }

auto merit(const Detection& face) {
  return std::tuple(is_clear(face), is_sure(face), is_upright(face.frame), face.score);
}

// Where the closer look leaves doubt, what was seen among its surroundings counts for more.
Detection judged(Detection proposal, const Detection& closer) {
  if (is_sure(closer) || !is_upright(proposal.frame)) return closer;
  constexpr double kDiscount = 0.1;
  const double score = is_upright(closer.frame) ? closer.score : 0;
  if (score >= kDoubtfulScore) proposal.points = closer.points;
  proposal.score = std::max(score, std::min(proposal.score - kDiscount, kDoubtfulScore));
  return proposal;
}

bool are_one_face(const Detection& a, const Detection& b) {
  const auto [smaller, larger] = std::minmax({a.size(), b.size()});
  return std::abs(a.centre() - b.centre()) < 0.2 * (smaller + larger) && smaller > 0.25 * larger;
}

bool is_among(const std::vector<Detection>& faces, const Detection& face) {
  return std::ranges::any_of(faces, std::bind_front(are_one_face, face));
}

std::vector<cv::Range> tiles_along(int length) {
  const int count = std::max(cvCeil(1.0 * (length - kTileOverlap) / (kTileSide - kTileOverlap)), 1);
  const auto start = [&](int64_t tile) {
    return static_cast<int>(tile * (length - kTileOverlap) / count);
  };
  std::vector<cv::Range> tiles;
  tiles.reserve(count);
  for (int tile = 0; tile < count; ++tile)
    tiles.emplace_back(start(tile), start(tile + 1) + kTileOverlap);
  return tiles;
}

double power_of_two_below(double number) { return std::exp2(std::floor(std::log2(number))); }

}  // namespace

double certainty_of(const Detection& face) {
  return std::pow(std::min(face.score / kSureScore, 1.0), 4);
}

YunetSearch::YunetSearch(const Network& yunet, Photo& photo, double min_face)
    : yunet_(yunet),
      photo_(photo),
      min_face_(min_face),
      pyramid_(photo, Photo::Channels::rgb),
      passes_(plan(photo.size(), std::max(min_face, kFaintPixels))) {
  photo.brighten_if_dim();
}

// Scales are powers of two, at which a JPEG decodes. YuNet sees faces of over 200 pixels too, so
// every other one is enough. The two finest cost the most, and are turned only once, unless the
// photo has turned faces. Most that are then upside down are proposed all the same.
std::vector<YunetSearch::Pass> YunetSearch::plan(cv::Size photo, double min_face) {
  const double shorter = std::min(photo.width, photo.height);
  if (2 * shorter < min_face) return {};
  double finest = power_of_two_below(min_face / kFaintPixels);
  if (min_face / finest < kClearPixels &&
      4 * photo.area() / (finest * finest) <= kCheapLevelPixels) {
    finest /= 2;
  }
  const double coarsest = std::max(finest, 2 * power_of_two_below((shorter - 1) / kCoarsestSide));

  std::vector<Pass> passes;
  for (int octave = std::ilogb(coarsest / finest); octave >= 0; --octave) {
    const double scale = std::ldexp(finest, octave);
    const bool is_main = octave % 2 == 0 || scale == coarsest;
    const bool is_cheap = octave >= 2 || scale == coarsest;
    if (is_main) passes.push_back({scale, 0, false});
    if (!is_main && is_cheap) continue;
    passes.push_back({scale, 1, !is_cheap && octave == 0});
    for (const int turns : {3, 2}) passes.push_back({scale, turns, !is_cheap});
  }
  return passes;
}

std::optional<Detection> YunetSearch::find_subject() {
  // No face is more prominent than it is large.
  const auto to_beat = [&] {
    return subject() && is_clear(*subject()) ? prominence(*subject()) : 0;
  };
  while (!has_all_down_to(to_beat())) run_next_pass(to_beat());
  return subject();
}

std::vector<Detection> YunetSearch::find_down_to(double share) {
  const auto least = [&] { return subject() ? share * visible_size(*subject()) : 0; };
  if (share > 0) find_subject();
  while (!has_all_down_to(least())) run_next_pass(least());

  std::vector<Detection> found;
  std::ranges::copy_if(faces_, std::back_inserter(found),
                       [&, size = least()](const Detection& face) {
                         return is_believed(face) &&
                                (share == 0 || (visible_size(face) >= size && !is_bystander(face)));
                       });
  std::ranges::stable_sort(found, std::greater(), &Detection::size);
  return found;
}

std::vector<Detection> YunetSearch::propose(const Pass& pass) {
  auto [pixels, to_photo] = pyramid_.level(pass.scale, pass.quarter_turns);
  if (pass.scale == passes_.front().scale) {
    cv::copyMakeBorder(pixels, pixels, kBorder, kBorder, kBorder, kBorder, cv::BORDER_CONSTANT,
                       cv::Scalar::all(kBeyondPhoto));
    to_photo = to_photo.after({1, {-kBorder, -kBorder}});
  }
  std::vector<Detection> proposals;
  for (const cv::Range rows : tiles_along(pixels.rows)) {
    for (const cv::Range columns : tiles_along(pixels.cols)) {
      std::ranges::copy(run_yunet(yunet_, pixels(rows, columns),
                                  to_photo.after({1, Position(columns.start, rows.start)}),
                                  pass.quarter_turns == 0 ? kLeastProposal : kLeastTurnedProposal),
                        std::back_inserter(proposals));
    }
  }
  return proposals;
}

void YunetSearch::run_next_pass(double least_size) {
  // A proposal's size is rough.
  constexpr double kSlack = 0.75;
  const Pass& pass = passes_[next_pass_++];
  const auto is_precedent = [&](const Detection& face) {
    return is_sure(face) && quarter_turns_to_upright(face.frame) == pass.quarter_turns;
  };
  if (pass.needs_precedent && std::ranges::none_of(faces_, is_precedent)) return;

  std::vector<Detection> tried;
  std::ranges::copy_if(faces_, std::back_inserter(tried), is_clear);
  for (const Detection& proposal : propose(pass)) {
    if (proposal.size() < kSlack * std::max(min_face_, least_size) || is_among(tried, proposal))
      continue;
    tried.push_back(proposal);
    const Detection face =
        judged(proposal, look_closer(yunet_, photo_, proposal, cvCeil(pass.scale)));
    if (face.score < kDoubtfulScore || face.size() < min_face_) continue;
    const auto rival = std::ranges::find_if(faces_, std::bind_front(are_one_face, face));
    if (rival == faces_.end()) {
      faces_.push_back(face);
    } else if (merit(face) > merit(*rival)) {
      *rival = face;
    }
  }
}

// Of those that are upright: a clear one ends the search for others.
bool YunetSearch::has_all_down_to(double size) const {
  return std::ranges::any_of(std::span(passes_).first(next_pass_),
                             [&](const Pass& pass) {
                               return pass.quarter_turns == 0 && size >= kClearPixels * pass.scale;
                             }) ||
         next_pass_ == passes_.size();
}

bool YunetSearch::is_believed(const Detection& face) const {
  if (is_sure(face)) return true;
  const bool fills_photo =
      face.size() >= kFillingShare * std::max(photo_.size().width, photo_.size().height);
  return is_upright(face.frame) &&
         (fills_photo || (face.size() < kSmallPixels && face.score >= kSmallScore) ||
          std::ranges::any_of(faces_, is_sure));
}

// A doubtful face is the subject only if there is no other.
std::optional<Detection> YunetSearch::subject() const {
  const auto best = std::ranges::max_element(faces_, {}, [&](const Detection& face) {
    return std::tuple(is_believed(face), is_sure(face), prominence(face));
  });
  return best != faces_.end() && is_believed(*best) ? std::optional(*best) : std::nullopt;
}

// Whatever its size, nobody would take it for the subject.
bool YunetSearch::is_bystander(const Detection& face) const {
  const Detection main = subject().value();
  const bool is_cut_off = visible_size(face) < 0.95 * face.size();
  return (is_sure(main) && !is_sure(face)) ||
         (is_cut_off && 2 * prominence(face) < prominence(main));
}

double YunetSearch::visible_size(const Detection& face) const {
  const double side = face.size();
  const cv::Rect2d square(face.centre().real() - side / 2, face.centre().imag() - side / 2, side,
                          side);
  return std::sqrt((square & cv::Rect2d({}, cv::Size2d(photo_.size()))).area());
}

// It halves from the middle to a fifth of the photo from the edge.
double YunetSearch::prominence(const Detection& face) const {
  constexpr double kHalvingOffset = 0.3;
  const auto [width, height] = photo_.size();
  const Position offset = face.centre() - centre_of(width, height);
  return visible_size(face) /
         (1 + std::norm(Position(offset.real() / width, offset.imag() / height) / kHalvingOffset));
}

}  // namespace fg
