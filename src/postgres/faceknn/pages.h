#pragma once

// The streams of a generation, in an index's pages. Each page names its generation, so a scan can
// tell when a newer one has taken it. Nothing else holds an old generation's pages back.

#include <array>
#include <memory>
#include <vector>

#include "postgres/faceknn/buffer.h"
#include "search/generation.h"

namespace fg::pg::faceknn {

// The first page.
struct Meta {
  static constexpr BlockNumber kBlock = 0;
  static constexpr uint32 kMagic = 0xFACE6A55;
  static constexpr uint32 kFormat = 2;

  uint32 magic = kMagic;
  uint32 format = kFormat;
  uint64 identity = 0;  // random, so that no connection takes a rebuilt index for the old
  uint32 generation = 1;
  BlockNumber directory = kBlock + 1;

  static Meta read(Relation index);

  // Writes an index with one empty generation.
  static void create(Relation index, ForkNumber fork);
};

// Which pages a generation has. They are listed in a chain of pages that only grows, so a
// connection can keep what it has read of it.
struct Directory {
  struct Entry {
    BlockNumber block;
    Buffer last_buffer;  // a guess, which spares the server's look-up and allows prefetching
  };

  explicit Directory(const Meta& meta) : meta(meta), last(meta.directory) {}

  bool has(BlockNumber block) const { return block < is_own.size() && is_own[block]; }

  Meta meta;
  std::array<std::vector<Entry>, kStreams> streams;
  std::vector<bool> is_own;
  BlockNumber last;
  size_t entries_in_last = 0;
  BlockNumber next_to_reuse = Meta::kBlock + 1;
  std::shared_ptr<Layout> layout;
};

// It must be released before it is destroyed, unless an error is on its way.
class Pages final : public Store {
 public:
  // Of the current generation.
  explicit Pages(Relation index);

  // Of a new one, which takes the pages that `current` does not have.
  Pages(Relation index, const Pages& current);

  const Meta& meta() const { return directory_->meta; }
  Generation generation();
  bool is_current() const;
  void make_current();

  size_t page_bytes() const override;
  const uint8_t* read(Stream stream, uint64_t offset, size_t size) override;
  void release() override;
  Ahead expect(Stream stream, uint64_t offset, size_t size) override;
  void write_all(Stream stream, std::span<const Piece> pieces) override;

 private:
  struct Held {
    Buffer buffer = InvalidBuffer;
    size_t page = 0;
    std::vector<uint8_t> joined;  // what lies across pages
  };

  const uint8_t* hold(Stream stream, size_t page);
  Buffer pin(Directory::Entry& entry) const;
  void require_own(Page page);
  void read_directory();
  Pinned take_free_page();
  void add_page(Stream stream, const std::function<void(uint8_t*)>& fill);
  void edit_page(Stream stream, size_t page, const std::function<void(uint8_t*)>& fill);

  Relation index_;
  std::shared_ptr<Directory> directory_;
  std::shared_ptr<const Directory> replaced_;
  std::array<Held, kStreams> held_;
};

// Keeps other writers out.
class WriteLock {
 public:
  explicit WriteLock(Relation index) : index_(index) {
    call(LockPage, index, Meta::kBlock, ExclusiveLock);
  }
  WriteLock(const WriteLock&) = delete;
  WriteLock& operator=(const WriteLock&) = delete;
  ~WriteLock() { UnlockPage(index_, Meta::kBlock, ExclusiveLock); }

 private:
  Relation index_;
};

}  // namespace fg::pg::faceknn
