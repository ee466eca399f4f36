#pragma once

#include "search/criteria.h"
#include "search/generation.h"

namespace fg {

// By codes if they serve the aim, and else by keys. The criteria must outlive it.
std::unique_ptr<Scorer> scorer_for(const Generation& generation, const Criteria& criteria,
                                   std::optional<Aim> aim);

}  // namespace fg
