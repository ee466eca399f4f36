// What face_create_gallery needs, and the trigger that it makes.

#include "postgres/gallery/catalogue.h"
#include "postgres/gallery/query.h"
#include "postgres/gallery/settings.h"
#include "postgres/photos/worker.h"
#include "postgres/support/rows.h"
#include "postgres/types/stored.h"

extern "C" {
#include <catalog/namespace.h>
#include <commands/trigger.h>
#include <mb/pg_wchar.h>
#include <utils/rel.h>
#include <utils/varlena.h>
}

namespace fg::pg {
namespace {

// The table that the text would name as a regclass, so that the same text finds it again.
std::string table_to_make(std::string_view text) {
  List* parts = NIL;
  const bool is_name =
      call(SplitIdentifierString, const_cast<char*>(to_cstring(text)), '.', &parts) &&
      parts != NIL && text.find_first_not_of("0123456789") != std::string_view::npos && text != "-";
  if (!is_name) {
    throw Error(Fault::argument, "\"{}\" is not a table's name", text)
        .with_hint("Write it as in SQL, with double quotes if it has spaces.");
  }
  const Datum name = to_datum(text);
  const RangeVar* table =
      call([&] { return makeRangeVarFromNameList(textToQualifiedNameList(detoasted(name))); });
  const size_t length = std::strlen(table->relname);
  if (length == 0 ||
      (length + MAX_MULTIBYTE_CHAR_LEN >= NAMEDATALEN && text.size() >= NAMEDATALEN)) {
    throw Error(Fault::argument, "a gallery's name must have 1 to 63 bytes");
  }
  return fmt::format(
      "{}.{}", quoted_name(call(get_namespace_name, call(RangeVarGetCreationNamespace, table))),
      quoted_name(table->relname));
}

// The prefix and the length of a method's vectors. It loads the model, so that a gallery is never
// made for one that does not work.
Datum vectors_of(Call self, std::optional<std::string_view> given,
                 std::optional<int32> dimensions) {
  const std::string method = given        ? std::string(*given)
                             : dimensions ? "external"
                                          : installation().default_model();
  if (method == kColour || method == kTexture) {
    if (dimensions)
      throw Error(Fault::argument, "\"{}\" is a recipe, and has no dimensions", method);
    return row(self, method, method, dimensions, false);
  }
  if (dimensions && !std::ranges::contains(installation().model_names(), method)) {
    if (method.empty() || !is_prefix(method))
      throw Error(Fault::argument, "\"{}\" cannot be a vector's prefix", method);
    return row(self, method, method, dimensions, true);
  }
  const Vector origin = ask_model(method, job::Origin(), {});
  const auto length = static_cast<int32>(origin.numbers.size());
  if (dimensions && *dimensions != length) {
    throw Error(Fault::argument, "model \"{}\" has {} dimensions, not {}", method, length,
                *dimensions)
        .with_hint("Give vectors that are computed elsewhere another name.");
  }
  return row(self, method, origin.model, length, false);
}

// A column's type modifier fixes a recipe, but not a vector's model.
HeapTuple check_row(Call self) {
  if (!CALLED_AS_TRIGGER(self.info)) throw Error(Fault::argument, "not called as a trigger");
  const auto* event = reinterpret_cast<TriggerData*>(self.info->context);
  const std::span arguments(event->tg_trigger->tgargs, event->tg_trigger->tgnargs);
  if (!TRIGGER_FIRED_FOR_ROW(event->tg_event) || arguments.empty()) {
    throw Error(Fault::argument, "a gallery's trigger must be made by face_create_gallery");
  }
  HeapTuple row =
      TRIGGER_FIRED_BY_UPDATE(event->tg_event) ? event->tg_newtuple : event->tg_trigtuple;
  TupleDesc columns = RelationGetDescr(event->tg_relation);
  int column = call(SPI_fnumber, columns, "feature");
  if (column <= 0 || call(SPI_gettypeid, columns, column) != own_type(self, "facevector"))
    return row;

  const Settings gallery = settings_in_arguments(arguments);
  const std::optional<VectorView> vector = Row(row, columns).optional<VectorView>(column - 1);
  if (!vector || vector->model == gallery.prefix) return row;
  if (gallery.is_external && vector->model.empty()) {
    Datum named = to_datum(VectorView{gallery.prefix, vector->numbers});
    bool is_null = false;
    return call(heap_modify_tuple_by_cols, row, columns, 1, &column, &named, &is_null);
  }
  throw Error(Fault::mismatch, R"(gallery "{}" takes "{}" vectors, not {})",
              RelationGetRelationName(event->tg_relation), gallery.prefix,
              described(vector->model, vector->size()))
      .with_hint("Use face_enroll, or vectors of the model '{}'.", gallery.method);
}

}  // namespace
}  // namespace fg::pg

FG_FUNCTION(face_gallery_table, table_to_make);
FG_FUNCTION(face_gallery_vectors, vectors_of);
FG_FUNCTION(face_gallery_trigger, check_row);
