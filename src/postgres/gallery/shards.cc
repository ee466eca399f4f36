#include "postgres/gallery/shards.h"

#include "base/checksum.h"
#include "base/scoped_value.h"

extern "C" {
#include <access/genam.h>
#include <access/htup_details.h>
#include <access/table.h>
#include <catalog/pg_class.h>
#include <catalog/pg_foreign_table.h>
#include <catalog/pg_inherits.h>
#include <commands/trigger.h>
#include <foreign/foreign.h>
#include <utils/acl.h>
#include <utils/lsyscache.h>
#include <utils/rls.h>
}

namespace fg::pg {
namespace {

bool may_read(Oid role, Oid table) {
  return call(pg_class_aclcheck, table, role, ACL_SELECT) == ACLCHECK_OK;
}

// The foreign table beside a shard that leads to the view face_shard on the same server.
std::optional<Oid> link_of(Oid shard) {
  const Oid server = call(GetForeignTable, shard)->serverid;
  const Oid schema = call(get_rel_namespace, shard);
  return call([&] {
    std::optional<Oid> link;
    Relation catalogue = table_open(ForeignTableRelationId, AccessShareLock);
    SysScanDesc scan = systable_beginscan(catalogue, InvalidOid, false, nullptr, 0, nullptr);
    while (HeapTuple tuple = systable_getnext(scan)) {
      const auto* table = reinterpret_cast<Form_pg_foreign_table>(GETSTRUCT(tuple));
      if (table->ftserver == server && get_rel_namespace(table->ftrelid) == schema &&
          get_attnum(table->ftrelid, "face_shard_key") != InvalidAttrNumber)
        link = table->ftrelid;
    }
    systable_endscan(scan);
    table_close(catalogue, AccessShareLock);
    return link;
  });
}

}  // namespace

Shards::Shards(const Table& table) : table_(table) {
  const List* parts = call(find_all_inheritors, table.oid(), AccessShareLock, nullptr);
  for (int i = 0; i < list_length(parts); ++i) {
    const Oid part = parts_.emplace_back(list_nth_oid(parts, i));
    if (call(get_rel_relkind, part) == RELKIND_FOREIGN_TABLE)
      shards_.push_back({part, link_of(part)});
  }
}

std::optional<Oid> Shards::reader_of_parts() const {
  const Oid gallery = table_.oid();
  if (!may_read(GetUserId(), gallery) ||
      call(check_enable_rls, gallery, InvalidOid, true) == RLS_ENABLED)
    return std::nullopt;
  for (const Oid role : {GetUserId(), owner_of(gallery)}) {
    if (std::ranges::all_of(parts_, [&](Oid part) { return may_read(role, part); })) return role;
  }
  return std::nullopt;
}

std::vector<SealingKey> Shards::keys() const {
  std::vector<SealingKey> keys;
  std::vector<std::string> queries;
  for (const Shard& shard : shards_) {
    if (shard.link) {
      queries.push_back("SELECT face_shard_key FROM " + qualified_name(*shard.link));
    } else {
      keys = {kOpenKey};
    }
  }
  if (queries.empty()) return keys;
  read_rows(fmt::format("{}", fmt::join(queries, " UNION ALL ")), {}, [&](const Row& row) {
    const auto bytes = row.get<WireBytes>(0);
    std::copy_n(bytes.begin(), std::min(bytes.size(), sizeof(SealingKey)),
                keys.emplace_back().begin());
  });
  return keys;
}

// A person stays where they are, however many shards are added. Nothing if that is this server.
std::optional<Oid> Shards::home_of(int64 id, const std::string& person) const {
  std::vector<Oid> homes;
  for (const Shard& shard : shards_) {
    if (shard.link) homes.push_back(shard.table);
  }
  if (homes.empty() || call(get_rel_relkind, table_.oid()) != RELKIND_RELATION) return std::nullopt;
  const std::optional<int64> present =
      execute(fmt::format("SELECT tableoid::bigint FROM {} WHERE {} AND id <> $2 LIMIT 1",
                          table_.name(), table_.is_any("person", "$1")),
              {spellings({&person, 1}), {INT8OID, to_datum(id)}});
  if (!present) return homes[checksum(std::as_bytes(std::span(person))) % homes.size()];
  return std::ranges::contains(homes, *present) ? std::optional<Oid>(*present) : std::nullopt;
}

// The row has met the gallery's privileges, policies, constraints and triggers. So the owner moves
// it, and no further trigger runs.
void Shards::place(int64 id, const std::string& person) const {
  const std::optional<Oid> home = home_of(id, person);
  if (!home) return;
  const AsUser as_owner(owner_of(table_.oid()));
  const ScopedValue<int> no_triggers(SessionReplicationRole, SESSION_REPLICATION_ROLE_REPLICA);
  execute(
      fmt::format("WITH moved AS (DELETE FROM ONLY {} WHERE id = $1 RETURNING *) INSERT INTO {} "
                  "({}) TABLE moved",
                  table_.name(), qualified_name(*home), fmt::join(table_.quoted_columns(), ", ")),
      {{INT8OID, to_datum(id)}});
}

}  // namespace fg::pg

FG_FUNCTION(face_shard_link, link_of);
