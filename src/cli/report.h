#pragma once

#include <map>

#include "cli/commands.h"
#include "cli/json.h"

namespace fg {

// JPEGs in base 64, by a face's id.
using Thumbnails = std::map<int64_t, std::string>;

struct ReportFacts {
  Json facts;
  Thumbnails thumbnails;
};
ReportFacts gather_facts(const Options& options);

std::string distance_charts(const Json& facts);
std::string map_chart(const Json& places);

}  // namespace fg
