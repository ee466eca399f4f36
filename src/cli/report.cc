// pg_face report. The server works everything out, and this only draws it.

#include <algorithm>
#include <fstream>
#include <numeric>

#include "cli/chart.h"
#include "cli/commands.h"
#include "cli/gallery.h"
#include "cli/json.h"

namespace fg {
namespace {

constexpr std::string_view kGenuine = "#1b7fbd";
constexpr std::string_view kImpostor = "#d9622b";

constexpr std::string_view kStyle = R"(
body { font: 15px/1.5 system-ui, sans-serif; color: #222; max-width: 1120px; margin: 2em auto; padding: 0 1em }
main { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(420px, 100%), 1fr)); gap: 0 2em }
figure { margin: 0 } figcaption, p { color: #555 } h2 { font-size: 1.1em }
text { font-size: 12px; text-anchor: middle; fill: #444 } .left { text-anchor: end }
.right { text-anchor: start; paint-order: stroke; stroke: #fff; stroke-width: 4 }
.grid { stroke: #e4e4e4 } .threshold { stroke: #555; stroke-dasharray: 4 3 }
polyline { stroke-width: 1.8; fill-opacity: .25 } circle { fill-opacity: .75 }
table { border-collapse: collapse } th, td { text-align: left; padding: .25em 1.5em .25em 0; border-bottom: 1px solid #e4e4e4 }
)";

// Each query gives one JSON value.
Json gather(Gallery& gallery) {
  const auto ask = [&](const std::string& sql) {
    return Json::parse(gallery.query(fmt::format(
        "SELECT coalesce(json_agg(answer), '[]'), $1::regclass FROM ({}) AS answer", sql))[0][0]);
  };
  return {{"gallery", gallery.table()},
          {"summary",
           ask(fmt::format("SELECT * FROM (SELECT count(*) AS photos, count(DISTINCT person) AS "
                           "people FROM {}) AS size, face_configure($1::regclass)",
                           gallery.table()))[0]},
          {"rates", ask(fmt::format("SELECT * FROM face_evaluate($1::regclass) WHERE (SELECT "
                                    "count(DISTINCT person) BETWEEN 2 AND count(*) - 1 FROM {})",
                                    gallery.table()))},
          {"histogram", ask(R"(
          WITH pairs AS (SELECT * FROM face_pairs($1::regclass)),
               bins AS (SELECT greatest(percentile_disc(0.999) WITHIN GROUP (ORDER BY distance), 1e-6) / 79 AS width FROM pairs)
          SELECT least(floor(distance / width), 79) * width AS low, width,
                 count(*) FILTER (WHERE same_person) AS genuine, count(*) FILTER (WHERE NOT same_person) AS impostor
          FROM pairs, bins GROUP BY 1, 2 ORDER BY 1)")},
          {"map", ask(fmt::format(R"(
          SELECT person, coalesce(source, '') AS source, place[0] AS x, place[1] AS y
          FROM (SELECT *, face_map(feature) OVER () AS place FROM (SELECT * FROM {} ORDER BY hashtext(person), id LIMIT 3000) AS sample) AS placed)",
                                  gallery.table()))},
          {"mislabelled",
           ask("SELECT id, person, coalesce(source, '') AS source, own_distance, other_person, "
               "other_distance FROM face_suspects($1::regclass) LIMIT 200")}};
}

std::string table_row(std::initializer_list<std::string> cells, std::string_view tag = "td") {
  std::string row = "<tr>";
  for (const std::string& cell : cells) row += fmt::format("<{0}>{1}</{0}>", tag, escaped(cell));
  return row + "</tr>\n";
}

std::string distance_text(const Json& distance) {
  return distance.is_null() ? "none" : fmt::format("{:.3f}", distance.get<double>());
}

std::string threshold_text(const Json& threshold) {
  return threshold.is_null() ? "automatic" : distance_text(threshold);
}

std::string summary(const Json& facts) {
  const Json& about = facts["summary"];
  std::string rows =
      table_row({"Photos", about["photos"].dump()}) +
      table_row({"People", about["people"].dump()}) + table_row({"Method", about["method"]}) +
      table_row({"Threshold to identify", threshold_text(about["identify_threshold"])}) +
      table_row({"Threshold to verify", threshold_text(about["verify_threshold"])});
  for (const Json& rates : facts["rates"]) {
    for (const auto& [title, key] : {std::pair{"Rank-1, leaving one out", "rank_1"},
                                     {"Members missed", "members_missed"},
                                     {"Equal error rate", "equal_error_rate"},
                                     {"Verified at 1% false accepts", "verification_at_1"},
                                     {"Verified at 0.1% false accepts", "verification_at_01"}}) {
      rows += table_row({title, fmt::format("{:.2f}%", 100 * rates[key].get<double>())});
    }
  }
  return fmt::format("<section><h2>Summary</h2><table>{}</table>{}</section>", rows,
                     facts["rates"].empty()
                         ? "<p>Error rates need two people, and two photos of one of them.</p>"
                         : "");
}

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

std::string suspects(const Json& photos) {
  std::string rows = table_row(
      {"Id", "Photo", "Enrolled as", "Nearest of their other photos", "Looks like", "At distance"},
      "th");
  for (const Json& photo : photos) {
    rows += table_row({photo["id"].dump(), photo["source"], photo["person"],
                       distance_text(photo["own_distance"]), photo["other_person"],
                       distance_text(photo["other_distance"])});
  }
  return "<h2>Likely mislabelled photos</h2>" +
         (photos.empty() ? "<p>None was found.</p>" : "<table>" + rows + "</table>");
}

}  // namespace

Exit report(const Options& options) {
  Gallery gallery(options.connection, options.gallery);
  const Json facts = gather(gallery);
  const std::string page = fmt::format(
      "<!DOCTYPE html>\n<html lang=\"en\"><meta charset=\"utf-8\"><meta name=\"viewport\" "
      "content=\"width=device-width\">"
      "<title>Gallery {0}</title><style>{1}</style>\n<h1>Gallery "
      "{0}</h1>\n<main>{2}\n{3}\n{4}</main>\n{5}\n</html>\n",
      escaped(options.gallery), kStyle, summary(facts), map_chart(facts["map"]),
      distance_charts(facts), suspects(facts["mislabelled"]));
  if (!(std::ofstream(options.output) << page << std::flush))
    throw std::system_error(errno, std::generic_category(), "cannot write " + options.output);
  if (options.json) {
    print_json(facts);
  } else {
    fmt::print("Wrote {}\n", options.output);
  }
  return Exit::success;
}

}  // namespace fg
