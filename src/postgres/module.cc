// What happens when the library is loaded.

#include "base/cancel.h"
#include "postgres/faceknn/method.h"
#include "postgres/gallery/tries.h"
#include "postgres/gist/paths.h"
#include "postgres/photos/worker.h"
#include "postgres/support/guard.h"
#include "postgres/types/search.h"

extern "C" {
#include <utils/guc.h>
}

namespace fg::pg {
namespace {

void check_for_interrupts() {
  if (INTERRUPTS_PENDING_CONDITION()) call(ProcessInterrupts);
}

void set_up() {
  cancel_hook = check_for_interrupts;
  set_up_search();
  faceknn::set_up_paths();
  gist::set_up_paths();
  set_up_worker();
  set_up_tries();
  call(MarkGUCPrefixReserved, "face_gaussian");
}

}  // namespace
}  // namespace fg::pg

extern "C" {
PG_MODULE_MAGIC;

PGDLLEXPORT void _PG_init() { fg::pg::guarded(fg::pg::set_up); }
}
