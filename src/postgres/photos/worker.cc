#include "postgres/photos/worker.h"

#include <array>
#include <climits>

#include "postgres/support/guard.h"

extern "C" {
#include <pgstat.h>
#include <postmaster/postmaster.h>
#include <utils/guc.h>
}

namespace fg::pg {
namespace {

char* model_directory = nullptr;
int memory_mb = 6144;
int timeout_ms = 60'000;
int keepalive_s = 60;

// A pipe that ends with the postmaster, or in single-user mode with this process.
int lifeline() {
  if (IsUnderPostmaster) return postmaster_alive_fds[POSTMASTER_FD_WATCH];
  static const int own = [] {
    std::array<int, 2> ends{};
    checked(pipe(ends.data()), "pipe");
    return ends[0];
  }();
  return own;
}

}  // namespace

void set_up_worker() {
  constexpr int kDay = 24 * 60 * 60;
  call(DefineCustomStringVariable, "face_gaussian.model_directory",
       "Where the models' manifests and files are.",
       "Empty means face_gaussian in the server's share directory.", &model_directory, "",
       PGC_SUSET, GUC_SUPERUSER_ONLY, nullptr, nullptr, nullptr);
  call(DefineCustomIntVariable, "face_gaussian.worker_memory",
       "The most address space that a photo worker may take, with its model.", nullptr, &memory_mb,
       memory_mb, 256, INT_MAX, PGC_SUSET, GUC_UNIT_MB, nullptr, nullptr, nullptr);
  call(DefineCustomIntVariable, "face_gaussian.worker_timeout",
       "How long a photo worker may take over one photo.", nullptr, &timeout_ms, timeout_ms, 1,
       1000 * kDay, PGC_SUSET, GUC_UNIT_MS, nullptr, nullptr, nullptr);
  call(DefineCustomIntVariable, "face_gaussian.model_keepalive",
       "How long a model stays loaded after its last worker has ended.", nullptr, &keepalive_s,
       keepalive_s, 1, 20 * kDay, PGC_SUSET, GUC_UNIT_S, nullptr, nullptr, nullptr);
}

Installation installation() {
  if (model_directory[0] != '\0') return {pkglib_path, model_directory};
  std::array<char, MAXPGPATH> share{};
  get_share_path(my_exec_path, share.data());
  return {pkglib_path, std::filesystem::path(share.data()) / "face_gaussian"};
}

// That folder is in the data directory, and backups leave it out.
WorkerSettings worker_settings() {
  return {.installation = installation(),
          .sockets = PG_STAT_TMP_DIR,
          .lifeline = lifeline(),
          .memory_mb = memory_mb,
          .keepalive = std::chrono::seconds(keepalive_s),
          .timeout = std::chrono::milliseconds(timeout_ms)};
}

Workers& workers() {
  static Workers own;
  return own;
}

}  // namespace fg::pg
