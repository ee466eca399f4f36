#pragma once

// The extension's own SQL objects, found in the schema of the running function and never by
// search_path.

#include <array>

#include "postgres/support/function.h"

extern "C" {
#include <utils/lsyscache.h>
#include <utils/syscache.h>
// After the catalogues' macros.
#include <catalog/pg_proc.h>
}

namespace fg::pg {

inline const char* table_text(Oid table) {
  return DatumGetCString(call(DirectFunctionCall1Coll, regclassout, InvalidOid, table));
}

inline Error not_a_gallery(Oid table) {
  return Error(Fault::not_a_gallery, "{} is not a gallery",
               table == InvalidOid ? "NULL" : table_text(table))
      .with_hint("Make one with face_create_gallery.");
}

inline Datum own_schema(Call self) {
  return ObjectIdGetDatum(call(get_func_namespace, self.info->flinfo->fn_oid));
}

inline Oid own_type(Call self, const char* name) {
  return call(GetSysCacheOid, TYPENAMENSP, Anum_pg_type_oid, CStringGetDatum(name),
              own_schema(self), 0, 0);
}

template <size_t kCount>
Oid own_function(Call self, const char* name, const std::array<Oid, kCount>& types) {
  const oidvector* signature = call(buildoidvector, types.data(), kCount);
  return call(GetSysCacheOid, PROCNAMEARGSNSP, Anum_pg_proc_oid, CStringGetDatum(name),
              PointerGetDatum(signature), own_schema(self), 0);
}

}  // namespace fg::pg
