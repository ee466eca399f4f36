#include "postgres/faceknn/recent_buffers.h"

#include <hwy/cache_control.h>

#include <array>

extern "C" {
#include <pgstat.h>
#include <storage/buf_internals.h>
}

namespace fg::pg::faceknn {
namespace {

struct Recent {
  uint32 page;
  Buffer buffer;
};

// A megabyte, of which only the part in use takes memory. It covers four million faces.
std::array<Recent, size_t{1} << 17> recent_buffers;

// Pages that share a number only cost each other a lookup.
uint32 page_number(Relation index, BlockNumber block) {
  return RelationGetRelid(index) * 0x9E3779B1U + block;
}

Recent& slot_of(uint32 page) { return recent_buffers[page % recent_buffers.size()]; }

// Null for a temporary index's too, since its buffers are the connection's own.
BufferDesc* recent_descriptor(uint32 page) {
  const Recent& recent = slot_of(page);
  return recent.page == page && recent.buffer > 0 ? GetBufferDescriptor(recent.buffer - 1)
                                                  : nullptr;
}

// The short cut does not count as a use, so it would let a page be evicted that is not at the top.
bool is_most_used(BufferDesc* descriptor) {
  return BUF_STATE_GET_USAGECOUNT(pg_atomic_read_u32(&descriptor->state)) == BM_MAX_USAGE_COUNT;
}

auto file_of(Relation index) {
#if PG_VERSION_NUM >= 160000
  return index->rd_locator;
#else
  return index->rd_node;
#endif
}

}  // namespace

const char* expect_page(Relation index, BlockNumber block) {
  BufferDesc* descriptor = recent_descriptor(page_number(index, block));
  if (descriptor == nullptr) return nullptr;
  hwy::Prefetch(descriptor);
  return BufferGetPage(slot_of(page_number(index, block)).buffer);
}

Pinned pin_recent(Relation index, BlockNumber block) {
  const uint32 page = page_number(index, block);
  Recent& recent = slot_of(page);
  BufferDesc* descriptor = recent_descriptor(page);
  if (descriptor != nullptr && is_most_used(descriptor) &&
      call(ReadRecentBuffer, file_of(index), MAIN_FORKNUM, block, recent.buffer)) {
    call([&] {
      pgstat_count_buffer_read(index);
      pgstat_count_buffer_hit(index);
    });
    return Pinned(recent.buffer);
  }
  Pinned pinned(index, block);
  recent = {page, pinned.buffer()};
  return pinned;
}

}  // namespace fg::pg::faceknn
