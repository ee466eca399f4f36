#include "pgbench.h"

#include <fmt/core.h>

#include <array>
#include <cstdio>
#include <memory>
#include <stdexcept>

#include "wire.h"

namespace fg {
namespace {

// Long enough that new connections' page faults count for little, which is longer on more rows.
size_t seconds_to_run(Workspace& workspace) { return 1 + row_count(workspace) / 125'000; }

std::string output_of(const std::string& command) {
  // NOLINTNEXTLINE(bugprone-command-processor)
  const std::unique_ptr<FILE, decltype(&pclose)> pipe(popen(command.c_str(), "r"), pclose);
  std::string output;
  for (std::array<char, 256> line{};
       pipe && std::fgets(line.data(), line.size(), pipe.get()) != nullptr;) {
    output += line.data();
  }
  return output;
}

void number_probes(Workspace& workspace, const Column& column) {
  workspace.drop_if_there("TABLE", "numbered");
  workspace.execute(fmt::format(
      "CREATE TABLE numbered AS SELECT row_number() OVER () AS number, probe FROM ({}) AS chosen;"
      "ALTER TABLE numbered ADD PRIMARY KEY (number); ANALYZE numbered",
      probe_query(column, Purpose::scoring)));
}

std::string with_parameter(std::string query, std::string_view replacement) {
  return query.replace(query.find("$1"), 2, replacement);
}

std::string script_for(const Search& search, size_t probes) {
  return fmt::format("\\set number random(1, {})\n{};\n", probes,
                     with_parameter(search.query, ":number"));
}

std::string options_for(const Workspace& workspace, const Search& search) {
  std::string options = fmt::format("-c search_path={},public", workspace.schema());
  for (const std::string& setting : all_settings(search)) options += " -c " + setting;
  return options;
}

}  // namespace

double queries_a_second(Workspace& workspace, Search search, int clients) {
  const auto probes = probes_for(workspace, search.question.column, Purpose::scoring);
  number_probes(workspace, search.question.column);
  search.query = with_parameter(search.query, "(SELECT probe FROM numbered WHERE number = $1)");
  warm_up(workspace, std::vector{search});
  switch_to(workspace, search, binary(int64_t{1}));
  const std::string output = output_of(fmt::format(
      "PGOPTIONS='{0}' pgbench --no-vacuum --protocol=extended --client={1} --jobs={1} --time={2} "
      "--file=- 2>&1 <<'END'\n{3}END\n",
      options_for(workspace, search), clients, seconds_to_run(workspace),
      script_for(search, probes.size())));

  constexpr std::string_view kLabel = "tps = ";
  const size_t label = output.find(kLabel);
  if (label == std::string::npos || output.contains("error")) {
    throw std::runtime_error("pgbench failed:\n" + output);
  }
  return std::stod(output.substr(label + kLabel.size()));
}

}  // namespace fg
