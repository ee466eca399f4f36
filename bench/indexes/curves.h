#pragma once

#include "gallery.h"

namespace fg {

// Measures recall against speed for faceknn on one column, and HNSW and IVFFlat on the other. The
// points go to recall-TABLE.tsv in the BUILD folder, from which scripts/bench-plot draws them.
void trace_curves(Workspace& workspace, const Column& ours, const Column& peer);

}  // namespace fg
