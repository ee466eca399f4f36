#pragma once

// Looking a page up among the server's buffers costs more cache misses than searching it does. So
// each connection remembers where it last found the pages that it has read.

#include "postgres/faceknn/buffer.h"

namespace fg::pg::faceknn {

// Where the page probably is, if it has been read before. Starts to fetch what pinning will need.
// Nothing holds the page there, so this is only for prefetching.
const char* expect_page(Relation index, BlockNumber block);

// As Pinned(index, block).
Pinned pin_recent(Relation index, BlockNumber block);

}  // namespace fg::pg::faceknn
