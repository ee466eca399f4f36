#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace fg {

// Text that stays text in HTML.
std::string escaped(std::string_view text);

// A plot, as inline SVG. Colours are CSS.
class Chart {
 public:
  struct Spot {
    double x, y;
  };
  struct Axis {
    std::string title;  // with none, the axis has no marks
    double low, high;
  };

  Chart(Axis across, Axis up);

  void add_line(std::span<const Spot> spots, std::string_view colour, std::string_view label,
                bool is_filled = false);
  void add_threshold(double x, std::string_view label);
  void add_dot(Spot spot, std::string_view colour, std::string_view tip);

  std::string html(std::string_view title, std::string_view caption) const;

 private:
  Spot in_pixels(Spot spot) const;
  void add_marks();

  Axis across_, up_;
  std::string shapes_;
  std::string legend_;
  int thresholds_ = 0;
};

}  // namespace fg
