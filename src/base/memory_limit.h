#pragma once

#include <cmath>
#include <string_view>

#include "base/error.h"

namespace fg {

// `allowed` is maintenance_work_mem. Both sizes are in bytes.
inline void require_memory(std::string_view job, double needed, double allowed) {
  if (needed <= allowed) return;
  const double megabytes = std::ceil(needed / (1 << 20));
  throw Error(Fault::limit, "{} needs {} MB, but maintenance_work_mem is {} MB", job, megabytes,
              std::floor(allowed / (1 << 20)))
      .with_hint("SET maintenance_work_mem = '{}MB';", megabytes);
}

}  // namespace fg
