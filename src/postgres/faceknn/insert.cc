#include "postgres/faceknn/method.h"
#include "postgres/faceknn/table.h"
#include "search/upkeep.h"

namespace fg::pg::faceknn {
namespace {

// False if the generation was replaced meanwhile.
bool try_to_add(Relation index, const Record& record) try {
  Pages pages(index);
  Generation generation = pages.generation();
  const std::optional<Place> place = place_for(generation, record.key);
  const WriteLock lock(index);
  if (!pages.is_current()) return false;
  generation.refresh();
  add_row(generation, record, place);
  return true;
} catch (const Outdated&) {
  return false;
}

}  // namespace

bool insert(Relation index, Datum* values, bool* nulls, ItemPointer row, Relation /*table*/,
            IndexUniqueCheck /*unique*/, bool /*unchanged*/, IndexInfo* /*info*/) {
  const Scratch scratch;
  const Key key = nulls[0] ? Key{} : IndexedType::of(index).key(values[0]);
  while (!try_to_add(index, {id_of(*row), key})) {
  }
  return false;
}

}  // namespace fg::pg::faceknn
