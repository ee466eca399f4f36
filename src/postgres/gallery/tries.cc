#include "postgres/gallery/tries.h"

#include <chrono>

#include "base/checksum.h"
#include "base/error.h"
#include "postgres/support/guard.h"
#include "recognition/limiter.h"

extern "C" {
#include <storage/ipc.h>
#include <storage/lwlock.h>
#include <storage/shmem.h>
}

namespace fg::pg {
namespace {

constexpr const char* kName = "face_gaussian logins";

struct Shared {
  LWLock* lock;
  uint64_t seed;  // secret, so that nobody can aim at a person's place in the limiter
  // Made-up names are counted too, or a lock would tell who is enrolled. But a flood of them must
  // not push anyone out.
  Limiter members;
  Limiter others;
};

Shared* shared = nullptr;
shmem_request_hook_type next_request = nullptr;
shmem_startup_hook_type next_startup = nullptr;

void request_memory() {
  if (next_request != nullptr) next_request();
  RequestAddinShmemSpace(sizeof(Shared));
  RequestNamedLWLockTranche(kName, 1);
}

void attach_memory() {
  if (next_startup != nullptr) next_startup();
  bool found = false;
  shared = static_cast<Shared*>(ShmemInitStruct(kName, sizeof(Shared), &found));
  if (found) return;
  new (shared) Shared{&GetNamedLWLockTranche(kName)->lock, 0, {}, {}};
  if (!pg_strong_random(&shared->seed, sizeof shared->seed))
    elog(FATAL, "could not generate a random seed");
}

int64_t seconds_now() {
  return std::chrono::steady_clock::now().time_since_epoch() / std::chrono::seconds(1);
}

}  // namespace

void set_up_tries() {
  if (!process_shared_preload_libraries_in_progress) return;
  next_request = std::exchange(shmem_request_hook, request_memory);
  next_startup = std::exchange(shmem_startup_hook, attach_memory);
}

Tries::Tries(Oid gallery, std::string_view person, bool is_enrolled) : is_enrolled_(is_enrolled) {
  if (shared == nullptr) {
    throw Error(Fault::not_preloaded,
                "face_login cannot limit failed tries, because face_gaussian is not preloaded")
        .with_hint("Add face_gaussian to shared_preload_libraries, and restart the server.");
  }
  const std::string account = fmt::format("{} {} {}", MyDatabaseId, gallery, person);
  account_ = checksum(std::as_bytes(std::span(account)), shared->seed) | uint64_t{1} << 63;
}

void Tries::require_unlocked() const { record(true, 0); }

void Tries::record(bool is_success, int most_failures) const {
  call(LWLockAcquire, shared->lock, LW_EXCLUSIVE);
  const int64_t now = seconds_now();
  Limiter& limiter = is_enrolled_ ? shared->members : shared->others;
  const bool is_locked = limiter.is_locked(account_, now);
  if (!is_locked && !is_success) limiter.add_failure(account_, now, most_failures);
  call(LWLockRelease, shared->lock);
  if (is_locked) {
    throw Error(Fault::locked_out, "login is locked after too many failed tries")
        .with_hint("Try again in a minute.");
  }
}

}  // namespace fg::pg
