#include <algorithm>
#include <numeric>

#include "cli/chart.h"
#include "cli/report.h"

namespace fg {
namespace {

constexpr std::string_view kGenuine = "#1b7fbd";
constexpr std::string_view kImpostor = "#d9622b";

// One kind of pair's share of each bin, in percent.
class Distribution {
 public:
  Distribution(const Json& bins, const char* kind) {
    const double total =
        std::accumulate(bins.begin(), bins.end(), 0.0,
                        [&](double sum, const Json& bin) { return sum + bin[kind].get<double>(); });
    if (total == 0) return;
    for (const Json& bin : bins) {
      const double low = bin["low"];
      const double high = low + bin["width"].get<double>();
      const double share = 100 * bin[kind].get<double>() / total;
      const double before = below.empty() ? 0 : below.back().y;
      bars.insert(bars.end(), {{low, 0}, {low, share}, {high, share}, {high, 0}});
      below.insert(below.end(), {{low, before}, {high, before + share}});
      peak = std::max(peak, share);
    }
  }

  std::vector<Chart::Spot> bars;
  std::vector<Chart::Spot> below;  // the share up to each distance
  double peak = 0;
};

}  // namespace

std::string distance_charts(const Json& facts) {
  const Json& bins = facts["histogram"];
  if (bins.empty()) return "";
  const Distribution genuine(bins, "genuine");
  const Distribution impostor(bins, "impostor");
  const Chart::Axis distances{
      "Distance", 0, bins.back()["low"].get<double>() + bins.back()["width"].get<double>()};

  Chart histograms(distances,
                   {"Percent of pairs", 0, 1.05 * std::max(genuine.peak, impostor.peak)});
  histograms.add_line(genuine.bars, kGenuine, "Genuine: one person.", true);
  histograms.add_line(impostor.bars, kImpostor, "Impostor: two people.", true);

  std::vector<Chart::Spot> rejected = genuine.below;
  for (Chart::Spot& spot : rejected) spot.y = 100 - spot.y;
  Chart errors(distances, {"Percent of pairs", 0, 100});
  errors.add_line(rejected, kGenuine, "False rejects.");
  errors.add_line(impostor.below, kImpostor, "False accepts.");

  for (Chart* chart : {&histograms, &errors}) {
    for (const std::string use : {"verify", "identify"}) {
      const Json& threshold = facts["summary"][use + "_threshold"];
      if (!threshold.is_null()) chart->add_threshold(threshold, use);
    }
  }
  return errors.html("Error curves", "By the threshold.") +
         histograms.html("Genuine and impostor distances", "Of up to 1,000 photos.");
}

std::string map_chart(const Json& places) {
  // Both axes have one scale.
  constexpr double kAspect = 458.0 / 300;
  double reach = 0;
  for (const Json& place : places)
    reach = std::max(
        {reach, std::abs(place["x"].get<double>()) / kAspect, std::abs(place["y"].get<double>())});
  Chart chart({"", -reach * kAspect, reach * kAspect}, {"", -reach, reach});
  for (const Json& place : places) {
    const std::string person = place["person"];
    chart.add_dot({place["x"], place["y"]},
                  fmt::format("hsl({} 65% 45%)", std::hash<std::string>{}(person) % 360),
                  fmt::format("{}: {}", person, place["source"].get<std::string>()));
  }
  return chart.html(
      "Map", "Up to 3,000 photos, with a colour for each person. Point at one for its name.");
}

}  // namespace fg
