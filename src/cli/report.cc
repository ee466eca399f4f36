// pg_face report. The server works everything out, and this only draws it.

#include "cli/report.h"

#include <fstream>

#include "cli/chart.h"

namespace fg {
namespace {

constexpr std::string_view kStyle = R"(
body { font: 15px/1.5 system-ui, sans-serif; color: #222; max-width: 1120px; margin: 2em auto; padding: 0 1em }
main { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(420px, 100%), 1fr)); gap: 0 2em }
figure { margin: 0 } figcaption, p { color: #555 } h2 { font-size: 1.1em }
text { font-size: 12px; text-anchor: middle; fill: #444 } .left { text-anchor: end }
.right { text-anchor: start; paint-order: stroke; stroke: #fff; stroke-width: 4 }
.grid { stroke: #e4e4e4 } .threshold { stroke: #555; stroke-dasharray: 4 3 }
polyline { stroke-width: 1.8; fill-opacity: .25 } circle { fill-opacity: .75 }
table { border-collapse: collapse } th, td { text-align: left; padding: .25em 1.5em .25em 0; border-bottom: 1px solid #e4e4e4 }
.verdict { font-size: 1.15em; color: #222 } input { font: inherit; padding: .3em .5em; margin-bottom: 1em }
.cards { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(340px, 100%), 1fr)); gap: .6em }
.cards > * { border: 1px solid #e4e4e4; border-radius: 6px; padding: .6em; overflow-wrap: anywhere;
  content-visibility: auto; contain-intrinsic-size: auto 110px }
h3 { font-size: 1em; margin: 0 0 .3em } small { color: #666; font-weight: normal }
.faces { display: flex; flex-wrap: wrap; gap: .3em .5em } .faces figure { width: 64px; font-size: 11px; line-height: 1.2 }
.suspect .faces figure { width: 30% } .suspect p { margin: .3em 0 0 } img { display: block; width: 64px; height: 64px; border-radius: 4px }
)";

constexpr std::string_view kFilter = R"js(<script>
const cards = [...document.querySelectorAll('.person')].map(card => [card, card.querySelector('h3').textContent.normalize().toLowerCase()]);
document.querySelector('input').oninput = ({target}) => {
  const wanted = target.value.normalize().toLowerCase();
  for (const [card, name] of cards) card.hidden = !name.includes(wanted);
};
</script>)js";

std::string table_row(std::initializer_list<std::string> cells, std::string_view tag = "td") {
  std::string row = "<tr>";
  for (const std::string& cell : cells) row += fmt::format("<{0}>{1}</{0}>", tag, escaped(cell));
  return row + "</tr>\n";
}

std::string distance_text(const Json& distance) {
  return distance.is_null() ? "none" : fmt::format("{:.3f}", distance.get<double>());
}

std::string percent(const Json& share) {
  return share.is_null() ? "none" : fmt::format("{:.2f}%", 100 * share.get<double>());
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
                                     {"Equal error rate", "equal_error_rate"},
                                     {"Verified at 1% false accepts", "verification_at_1"},
                                     {"Verified at 0.1% false accepts", "verification_at_01"}}) {
      rows += table_row({title, percent(rates[key])});
    }
  }
  return fmt::format("<section><h2>Summary</h2><table>{}</table>{}</section>", rows,
                     facts["rates"].empty()
                         ? "<p>Error rates need two people, and two photos of one of them.</p>"
                         : "");
}

std::string verdict(const Json& facts) {
  const Json& mistakes = facts["mistakes"];
  if (mistakes["strangers_named"].is_null()) return "";
  const std::string members =
      mistakes["members_missed"].is_null()
          ? "Nobody has a second photo to be recognised by"
          : fmt::format("<strong>{}</strong> of members' photos would be missed or misnamed",
                        percent(mistakes["members_missed"]));
  return fmt::format(
      R"(<p class="verdict">{}, and <strong>{}</strong> of strangers' photos would be given a name, under the active settings.</p>)",
      members, percent(mistakes["strangers_named"]));
}

// A face is an object with an id and a source.
std::string figure(const Json& face, const Thumbnails& thumbnails, const std::string& caption) {
  if (face.is_null()) return "";
  const auto found = thumbnails.find(face["id"]);
  return fmt::format(
      R"(<figure title="{}">{}<figcaption>{}</figcaption></figure>)",
      escaped(face["source"].get<std::string>()),
      found == thumbnails.end()
          ? ""
          : fmt::format(R"(<img alt="" src="data:image/jpeg;base64,{}">)", found->second),
      escaped(caption));
}

std::string suspect(const Json& photo, const Thumbnails& thumbnails) {
  const std::string person = photo["person"];
  const std::string other = photo["other_person"].is_null() ? "" : photo["other_person"];
  const std::string reason = photo["reason"] == "other_person"
                                 ? fmt::format("Looks like {}, and not like {}", other, person)
                             : photo["reason"] == "duplicate_person"
                                 ? fmt::format("{} and {} look like one person", person, other)
                                 : fmt::format("Unlike the other photos of {}", person);
  const auto beside = [&](const char* key, const std::string& name, const char* distance) {
    return figure(photo[key], thumbnails,
                  fmt::format("{}, at {}", name, distance_text(photo[distance])));
  };
  return fmt::format(
      R"(<article class="suspect"><h3>{}</h3><div class="faces">{}{}{}</div><p><small>{}</small></p></article>)",
      escaped(reason),
      figure(photo, thumbnails, fmt::format("This one, no. {}", photo["id"].dump())),
      beside("own", person, "own_distance"),
      photo["reason"] == "outlier" ? "" : beside("other", other, "other_distance"),
      escaped(photo["source"].get<std::string>()));
}

std::string person(const Json& about, const Thumbnails& thumbnails) {
  std::string faces;
  for (const Json& face : about["faces"]) {
    if (thumbnails.contains(face["id"])) faces += figure(face, thumbnails, face["id"].dump());
  }
  return fmt::format(
      R"(<article class="person"><h3>{} <small>{} photo{}</small></h3><div class="faces">{}</div></article>)",
      escaped(about["person"].get<std::string>()), about["photos"].dump(),
      about["photos"] == 1 ? "" : "s", faces);
}

std::string cards(const Json& items, const Thumbnails& thumbnails, auto card) {
  std::string html;
  for (const Json& item : items) html += card(item, thumbnails) + "\n";
  return items.empty() ? "<p>None was found.</p>" : R"(<div class="cards">)" + html + "</div>";
}

}  // namespace

Exit report(const Options& options) {
  const auto [facts, thumbnails] = gather_facts(options);
  const std::string page = fmt::format(
      R"(<!DOCTYPE html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>{0}</title><style>{1}</style>
<h1>{0}</h1>{2}
<h2>Likely mislabelled photos</h2>{3}
<main>{4}{5}{6}</main>
<h2>People</h2><input type="search" placeholder="Find a name" aria-label="Find a name">{7}{8}
</html>
)",
      escaped(options.gallery), kStyle, verdict(facts),
      cards(facts["mislabelled"], thumbnails, suspect), summary(facts), map_chart(facts["map"]),
      distance_charts(facts), cards(facts["people"], thumbnails, person), kFilter);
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
