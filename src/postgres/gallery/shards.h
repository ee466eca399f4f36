#pragma once

#include "postgres/gallery/table.h"
#include "postgres/types/sealed_probe.h"

namespace fg::pg {

// The foreign tables that inherit from a gallery. Its privileges and policies govern them all.
class Shards {
 public:
  explicit Shards(const Table& table);

  bool is_empty() const { return shards_.empty(); }

  // The gallery itself, and all that inherit from it.
  std::span<const Oid> parts() const { return parts_; }

  // A role that can read each part by itself, if the caller may see all of the gallery.
  std::optional<Oid> reader_of_parts() const;

  // Of the present transaction on each shard.
  std::vector<SealingKey> keys() const;

  // Moves a new row from the gallery's own table to where its person lives.
  void place(int64 id, const std::string& person) const;

 private:
  struct Shard {
    Oid table;
    std::optional<Oid> link;  // to the view face_shard on its server, if face_add_shard made one
  };

  std::optional<Oid> home_of(int64 id, const std::string& person) const;

  const Table& table_;
  std::vector<Oid> parts_;
  std::vector<Shard> shards_;
};

}  // namespace fg::pg
