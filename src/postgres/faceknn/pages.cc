#include "postgres/faceknn/pages.h"

#include <hwy/cache_control.h>

#include <map>

#include "base/error.h"

extern "C" {
#include <access/xloginsert.h>
#include <pgstat.h>
#include <storage/buf_internals.h>
}

namespace fg::pg::faceknn {
namespace {

// Of any page but the first.
struct Head {
  uint32 generation;
  // In a directory only.
  uint32 entries;
  BlockNumber next;
};

struct StoredEntry {
  BlockNumber block;
  uint32 stream;
};

constexpr size_t kCacheLine = 64;
constexpr size_t kPageBytes = BLCKSZ - kCacheLine;
constexpr size_t kEntriesInPage = kPageBytes / sizeof(StoredEntry);

Head& head_of(Page page) { return *reinterpret_cast<Head*>(PageGetContents(page)); }
uint8_t* bytes_in(Page page) { return reinterpret_cast<uint8_t*>(page) + kCacheLine; }
StoredEntry* entries_in(Page page) { return reinterpret_cast<StoredEntry*>(bytes_in(page)); }

// The log leaves out whatever lies between pd_lower and pd_upper, so nothing may.
template <class Start>
Page cleared(Page page, const Start& start) {
  PageInit(page, BLCKSZ, 0);
  auto* header = reinterpret_cast<PageHeader>(page);
  header->pd_lower = header->pd_upper;
  std::memcpy(PageGetContents(page), &start, sizeof start);
  return page;
}

Page start_page(Change& change, const Pinned& pinned, uint32 generation) {
  return cleared(change.edit(pinned, GENERIC_XLOG_FULL_IMAGE),
                 Head{generation, 0, InvalidBlockNumber});
}

// Those of dropped indexes go when the rest do.
std::shared_ptr<Directory> kept_directory(const Meta& meta) {
  constexpr size_t kMostPages = 1 << 20;
  constexpr size_t kLeastCounted = 1 << 10;
  static std::map<uint64, std::shared_ptr<Directory>> kept;
  if (const auto found = kept.find(meta.identity);
      found != kept.end() && found->second->meta.generation == meta.generation) {
    return found->second;
  }
  size_t pages = 0;
  for (const auto& [identity, directory] : kept) pages += kLeastCounted + directory->is_own.size();
  if (pages > kMostPages) kept.clear();
  return kept[meta.identity] = std::make_shared<Directory>(meta);
}

// The short cut does not count as a use, so it would let a page be evicted that is not at the top.
bool is_most_used(Buffer buffer) {
  return buffer > 0 &&
         BUF_STATE_GET_USAGECOUNT(pg_atomic_read_u32(&GetBufferDescriptor(buffer - 1)->state)) ==
             BM_MAX_USAGE_COUNT;
}

auto file_of(Relation index) {
#if PG_VERSION_NUM >= 160000
  return index->rd_locator;
#else
  return index->rd_node;
#endif
}

// Calls visit(page, offset in it, offset in the range, size) for each part of a range.
void for_each_part(uint64_t offset, size_t size, auto visit) {
  for (size_t done = 0; done < size;) {
    const size_t within = (offset + done) % kPageBytes;
    const size_t part = std::min(size - done, kPageBytes - within);
    visit((offset + done) / kPageBytes, within, done, part);
    done += part;
  }
}

}  // namespace

Meta Meta::read(Relation index) {
  Meta meta;
  std::memcpy(&meta, PageGetContents(Pinned(index, kBlock).lock(BUFFER_LOCK_SHARE)), sizeof meta);
  if (meta.magic != kMagic || meta.format != kFormat) {
    throw Error(Fault::binary, R"(index "{}" is not in a format that this release reads)",
                RelationGetRelationName(index))
        .with_hint("Run ALTER EXTENSION face_gaussian UPDATE, or REINDEX it.");
  }
  return meta;
}

void Meta::create(Relation index, ForkNumber fork) {
  Meta meta;
  if (!pg_strong_random(&meta.identity, sizeof meta.identity))
    throw std::runtime_error("could not generate a random number");
  const auto add = [&](const auto& start) {
    const Pinned pinned = Pinned::extend(index, fork);
    cleared(pinned.page(), start);
    call(MarkBufferDirty, pinned.buffer());
  };
  add(meta);
  add(Head{meta.generation, 0, InvalidBlockNumber});
  if (fork == INIT_FORKNUM || RelationNeedsWAL(index))
    call(log_newpage_range, index, fork, 0, blocks_in(index, fork), true);
}

Pages::Pages(Relation index) : index_(index), directory_(kept_directory(Meta::read(index))) {}

// An attempt that was cut short had the same number, and leaves its pages to this one.
Pages::Pages(Relation index, const Pages& current)
    : index_(index),
      directory_(std::make_shared<Directory>(current.directory_->meta)),
      replaced_(current.directory_) {
  Meta& meta = directory_->meta;
  ++meta.generation;
  const Pinned first = take_free_page();
  Change change(index);
  start_page(change, first, meta.generation);
  change.commit();
  meta.directory = directory_->last = first.block();
}

Generation Pages::generation() {
  if (!directory_->layout) directory_->layout = std::make_shared<Layout>(*this);
  return {*this, directory_->layout};
}

bool Pages::is_current() const {
  return Meta::read(index_).generation == directory_->meta.generation;
}

void Pages::make_current() {
  Pinned pinned(index_, Meta::kBlock);
  pinned.lock(BUFFER_LOCK_EXCLUSIVE);
  Change change(index_);
  std::memcpy(PageGetContents(change.edit(pinned)), &directory_->meta, sizeof(Meta));
  change.commit();
}

size_t Pages::page_bytes() const { return kPageBytes; }

void Pages::require_own(Page page) {
  if (head_of(page).generation == directory_->meta.generation) return;
  release();
  throw Outdated();
}

// From a copy, so that no page is locked when it is found to be outdated.
void Pages::read_directory() {
  Directory& directory = *directory_;
  const auto own = [&](BlockNumber block) {
    if (block >= directory.is_own.size()) directory.is_own.resize(block + size_t{1});
    directory.is_own[block] = true;
  };
  for (PGAlignedBlock copy;;) {
    std::memcpy(copy.data, Pinned(index_, directory.last).lock(BUFFER_LOCK_SHARE), BLCKSZ);
    require_own(copy.data);
    own(directory.last);
    for (size_t& i = directory.entries_in_last; i < head_of(copy.data).entries; ++i) {
      const auto [block, stream] = entries_in(copy.data)[i];
      own(block);
      directory.streams.at(stream).push_back({block, InvalidBuffer});
    }
    if (head_of(copy.data).next == InvalidBlockNumber) return;
    directory.last = head_of(copy.data).next;
    directory.entries_in_last = 0;
  }
}

Buffer Pages::pin(Directory::Entry& entry) const {
  if (is_most_used(entry.last_buffer) &&
      ReadRecentBuffer(file_of(index_), MAIN_FORKNUM, entry.block, entry.last_buffer)) {
    pgstat_count_buffer_read(index_);
    pgstat_count_buffer_hit(index_);
    return entry.last_buffer;
  }
  return entry.last_buffer = ReadBuffer(index_, entry.block);
}

const uint8_t* Pages::hold(Stream stream, size_t page) {
  Held& held = held_[static_cast<size_t>(stream)];
  if (held.buffer == InvalidBuffer || held.page != page) {
    std::vector<Directory::Entry>& entries = directory_->streams[static_cast<size_t>(stream)];
    if (page >= entries.size()) read_directory();
    static constexpr std::array<uint8_t, kPageBytes> kZeros{};
    if (page >= entries.size()) return kZeros.data();
    call([&] {
      if (held.buffer != InvalidBuffer)
        UnlockReleaseBuffer(std::exchange(held.buffer, InvalidBuffer));
      held.buffer = pin(entries[page]);
      LockBuffer(held.buffer, BUFFER_LOCK_SHARE);
    });
    held.page = page;
    require_own(BufferGetPage(held.buffer));
  }
  return bytes_in(BufferGetPage(held.buffer));
}

const uint8_t* Pages::read(Stream stream, uint64_t offset, size_t size) {
  if (offset % kPageBytes + size <= kPageBytes)
    return hold(stream, offset / kPageBytes) + offset % kPageBytes;
  std::vector<uint8_t>& joined = held_[static_cast<size_t>(stream)].joined;
  if (joined.size() < size) joined.resize(size);
  for_each_part(offset, size, [&](size_t page, size_t within, size_t done, size_t part) {
    // GCC would make a memcpy of this size a slow string instruction.
    std::memmove(&joined[done], hold(stream, page) + within, part);
  });
  return joined.data();
}

void Pages::release() {
  for (Held& held : held_) {
    if (held.buffer != InvalidBuffer)
      call(UnlockReleaseBuffer, std::exchange(held.buffer, InvalidBuffer));
  }
}

Ahead Pages::expect(Stream stream, uint64_t offset, size_t size) {
  const std::vector<Directory::Entry>& entries = directory_->streams[static_cast<size_t>(stream)];
  const auto address_of = [&](size_t page) -> uintptr_t {
    const Buffer buffer = page < entries.size() ? entries[page].last_buffer : InvalidBuffer;
    if (buffer <= 0) return reinterpret_cast<uintptr_t>(this);
    // What pinning will need.
    hwy::Prefetch(GetBufferDescriptor(buffer - 1));
    hwy::Prefetch(BufferGetPage(buffer));
    return reinterpret_cast<uintptr_t>(bytes_in(BufferGetPage(buffer)));
  };
  const size_t split = kPageBytes - offset % kPageBytes;
  const uintptr_t first = address_of(offset / kPageBytes) + offset % kPageBytes;
  return {first, size > split ? address_of(offset / kPageBytes + 1) - split : first, split};
}

// An insert and a regrouping may want the same page, so it is the page that says whether it is
// free. An insert looks only briefly, since a regrouping may have taken very many.
Pinned Pages::take_free_page() {
  constexpr int kTriesOfInsert = 8;
  const auto is_free = [&](Page page) {
    return PageIsNew(page) || (replaced_ ? head_of(page).generation != replaced_->meta.generation
                                         : head_of(page).generation < directory_->meta.generation);
  };
  const BlockNumber blocks = blocks_in(index_);
  BlockNumber& block = directory_->next_to_reuse;
  for (int tries = 0; block < blocks && (replaced_ || tries < kTriesOfInsert);) {
    if (directory_->has(block) || (replaced_ && replaced_->has(block))) {
      ++block;
      continue;
    }
    ++tries;
    Pinned pinned(index_, block++);
    if (is_free(pinned.lock(BUFFER_LOCK_EXCLUSIVE))) return pinned;
  }
  while (true) {
    Pinned added = Pinned::extend(index_);
    if (block == added.block()) ++block;
    if (PageIsNew(added.page())) return added;
  }
}

// To the stream, or to the directory if that is full. The directory is locked last, since readers
// come to it from pages.
void Pages::add_page(Stream stream, const std::function<void(uint8_t*)>& fill) {
  const Pinned added = take_free_page();
  Pinned last(index_, directory_->last);
  last.lock(BUFFER_LOCK_EXCLUSIVE);
  Change change(index_);
  Page page = start_page(change, added, directory_->meta.generation);
  Page listing = change.edit(last);
  if (head_of(listing).entries == kEntriesInPage) {
    head_of(listing).next = added.block();
  } else {
    fill(bytes_in(page));
    entries_in(listing)[head_of(listing).entries++] = {added.block(), static_cast<uint32>(stream)};
  }
  change.commit();
}

void Pages::edit_page(Stream stream, size_t page, const std::function<void(uint8_t*)>& fill) {
  const std::vector<Directory::Entry>& entries = directory_->streams[static_cast<size_t>(stream)];
  if (page >= entries.size()) read_directory();
  while (page >= entries.size()) {
    add_page(stream, page == entries.size() ? fill : [](uint8_t*) {});
    read_directory();
    if (page < entries.size()) return;
  }
  Pinned pinned(index_, entries[page].block);
  pinned.lock(BUFFER_LOCK_EXCLUSIVE);
  Change change(index_);
  fill(bytes_in(change.edit(pinned)));
  change.commit();
}

void Pages::write_all(Stream stream, std::span<const Piece> pieces) {
  release();
  std::map<size_t, std::vector<Piece>> by_page;
  for (const Piece& piece : pieces) {
    for_each_part(piece.offset, piece.bytes.size(),
                  [&](size_t page, size_t within, size_t done, size_t part) {
                    by_page[page].push_back({within, piece.bytes.subspan(done, part)});
                  });
  }
  for (const auto& [page, parts] : by_page) {
    edit_page(stream, page, [&parts = parts](uint8_t* bytes) {
      for (const Piece& part : parts) std::ranges::copy(part.bytes, bytes + part.offset);
    });
  }
}

}  // namespace fg::pg::faceknn
