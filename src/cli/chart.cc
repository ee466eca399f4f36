#include "cli/chart.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace fg {
namespace {

constexpr double kLeft = 52;
constexpr double kRight = 510;
constexpr double kTop = 10;
constexpr double kBottom = 310;

// About five round numbers.
std::vector<double> marks_of(const Chart::Axis& axis) {
  if (axis.title.empty()) return {};
  const double rough = (axis.high - axis.low) / 6;
  double step = std::pow(10, std::floor(std::log10(rough)));
  for (const double factor : {2.0, 2.5, 2.0}) step *= step < rough ? factor : 1;
  std::vector<double> marks;
  for (auto i = std::lround(std::ceil(axis.low / step)); static_cast<double>(i) * step <= axis.high;
       ++i)
    marks.push_back(static_cast<double>(i) * step);
  return marks;
}

}  // namespace

std::string escaped(std::string_view text) {
  std::string html;
  for (const char letter : text) {
    html += std::string_view("<>&\"'").contains(letter) ? fmt::format("&#{};", int{letter})
                                                        : std::string(1, letter);
  }
  return html;
}

Chart::Chart(Axis across, Axis up) : across_(std::move(across)), up_(std::move(up)) {
  for (Axis* axis : {&across_, &up_}) {
    if (axis->high <= axis->low) axis->high = axis->low + 1;
  }
  add_marks();
}

Chart::Spot Chart::in_pixels(Spot spot) const {
  const auto share = [](const Axis& axis, double value) {
    return std::clamp((value - axis.low) / (axis.high - axis.low), 0.0, 1.0);
  };
  return {std::lerp(kLeft, kRight, share(across_, spot.x)),
          std::lerp(kBottom, kTop, share(up_, spot.y))};
}

void Chart::add_marks() {
  for (const double mark : marks_of(across_)) {
    shapes_ += fmt::format(
        R"(<path class="grid" d="M{0:.1f} {1}V{2}"/><text x="{0:.1f}" y="{3}">{4:g}</text>)",
        in_pixels({mark, 0}).x, kTop, kBottom, kBottom + 16, mark);
  }
  for (const double mark : marks_of(up_)) {
    shapes_ += fmt::format(
        R"(<path class="grid" d="M{1} {0:.1f}H{2}"/><text class="left" x="{3}" y="{0:.1f}" dy="4">{4:g}</text>)",
        in_pixels({0, mark}).y, kLeft, kRight, kLeft - 6, mark);
  }
  shapes_ += fmt::format(
      R"svg(<text x="{}" y="{}">{}</text><text transform="translate(14 {}) rotate(-90)">{}</text>)svg",
      (kLeft + kRight) / 2, kBottom + 36, escaped(across_.title), (kTop + kBottom) / 2,
      escaped(up_.title));
}

void Chart::add_line(std::span<const Spot> spots, std::string_view colour, std::string_view label,
                     bool is_filled) {
  shapes_ += fmt::format(R"(<polyline stroke="{}" fill="{}" points=")", colour,
                         is_filled ? colour : "none");
  for (const Spot spot : spots)
    shapes_ += fmt::format("{:.1f},{:.1f} ", in_pixels(spot).x, in_pixels(spot).y);
  shapes_ += R"("/>)";
  legend_ += fmt::format(R"(<span style="color:{}">■</span> {} )", colour, escaped(label));
}

void Chart::add_threshold(double x, std::string_view label) {
  shapes_ += fmt::format(
      R"(<path class="threshold" d="M{0:.1f} {1}V{2}"/><text class="right" x="{0:.1f}" dx="4" y="{3}">{4}</text>)",
      in_pixels({x, 0}).x, kTop, kBottom, kTop + 14 * ++thresholds_, escaped(label));
}

void Chart::add_dot(Spot spot, std::string_view colour, std::string_view tip) {
  shapes_ +=
      fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="3" fill="{}"><title>{}</title></circle>)",
                  in_pixels(spot).x, in_pixels(spot).y, colour, escaped(tip));
}

std::string Chart::html(std::string_view title, std::string_view caption) const {
  return fmt::format(
      R"(<figure><h2>{0}</h2><svg viewBox="0 0 520 350" role="img" aria-label="{0}">{1}</svg><figcaption>{2}{3}</figcaption></figure>)",
      escaped(title), shapes_, legend_, escaped(caption));
}

}  // namespace fg
