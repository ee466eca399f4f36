#pragma once

#include <gtest/gtest.h>
#include <hwy/targets.h>

namespace fg {

// Runs `check` on each vector target that this processor has, and on the scalar one.
template <class Check>
void on_every_target(Check check) {
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    check();
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace fg
