#include "imaging/worker/launch.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/file.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <sys/wait.h>

#include <csignal>
#include <memory>

#include "base/checksum.h"
#include "imaging/worker/protocol.h"

namespace fg {
namespace {

namespace fs = std::filesystem;

std::string version_of(const fs::path& file) {
  struct stat status{};
  stat(file.c_str(), &status);
  return fmt::format("{} {} {} {}.{}\n", file.native(), status.st_ino, status.st_size,
                     status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
}

Descriptor new_socket() {
  return Descriptor(
      checked(socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0), "socket"));
}

// For bind and connect.
template <class Call>
int call_at(Call call, const Descriptor& socket, const fs::path& path) {
  sockaddr_un address{.sun_family = AF_UNIX, .sun_path = {}};
  path.native().copy(address.sun_path, sizeof address.sun_path - 1);
  return call(socket.number(), reinterpret_cast<const sockaddr*>(&address), sizeof address);
}

// The list that exec takes, which points into `texts`.
std::vector<char*> list_of(std::vector<std::string>& texts) {
  std::vector<char*> list(texts.size() + 1);
  std::ranges::transform(texts, list.begin(), [](std::string& text) { return text.data(); });
  return list;
}

// The server's own may hold passwords.
std::vector<std::string> environment() {
  // Debian's OpenCV links a BLAS, which would start threads.
  std::vector<std::string> variables{"OPENBLAS_NUM_THREADS=1", "ORT_DISABLE_TELEMETRY=1"};
  if (const char* folders = std::getenv("LD_LIBRARY_PATH")) {
    variables.push_back(fmt::format("LD_LIBRARY_PATH={}", folders));
  }
  return variables;
}

void start_fork_server(const WorkerSettings& settings, std::string_view model,
                       const fs::path& address, const Descriptor& listener) {
  // Out of the way of the numbers that they are to get.
  const auto lifted = [](int number) {
    return Descriptor(checked(fcntl(number, F_DUPFD_CLOEXEC, kLifelineDescriptor + 1), "fcntl"));
  };
  const Descriptor lifted_listener = lifted(listener.number());
  const Descriptor lifted_lifeline = lifted(settings.lifeline);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  const std::shared_ptr<void> owner(&actions, posix_spawn_file_actions_destroy);
  posix_spawn_file_actions_adddup2(&actions, lifted_listener.number(), kListenerDescriptor);
  posix_spawn_file_actions_adddup2(&actions, lifted_lifeline.number(), kLifelineDescriptor);

  // A cancel is sent to all of a backend's session.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);

  const Installation& installation = settings.installation;
  std::vector<std::string> arguments{installation.worker(),
                                     std::string(model),
                                     installation.models,
                                     address,
                                     std::to_string(settings.memory_mb),
                                     std::to_string(settings.keepalive.count()),
                                     std::to_string(kProtocolVersion)};
  std::vector<std::string> variables = environment();
  pid_t id = 0;
  const int error = posix_spawn(&id, arguments[0].c_str(), &actions, &attributes,
                                list_of(arguments).data(), list_of(variables).data());
  if (error != 0) throw std::system_error(error, std::generic_category(), arguments[0]);
  // It leaves the work to a child, and ends at once.
  TEMP_FAILURE_RETRY(waitpid(id, nullptr, 0));
}

// Opens the address, unless a fork server has it. Connections wait there until one is ready.
Descriptor connect_or_listen(const Descriptor& connection, const fs::path& address) {
  const Descriptor folder(checked(open(address.parent_path().c_str(), O_CLOEXEC), "open"));
  checked(TEMP_FAILURE_RETRY(flock(folder.number(), LOCK_EX)), "flock");
  if (call_at(connect, connection, address) == 0) return Descriptor();

  Descriptor listener = new_socket();
  unlink(address.c_str());
  checked(call_at(bind, listener, address), "bind");
  checked(listen(listener.number(), SOMAXCONN), "listen");
  checked(call_at(connect, connection, address), "connect");
  return listener;
}

}  // namespace

fs::path address_of(const WorkerSettings& settings, std::string_view model) {
  std::string identity =
      fmt::format("{} {} {} {} {}", kProtocolVersion, model, settings.memory_mb,
                  settings.keepalive.count(), version_of(settings.installation.worker()));
  for (const fs::path& file : settings.installation.files_of(model)) identity += version_of(file);
  return settings.sockets /
         fmt::format("face_gaussian.{:016x}", checksum(std::as_bytes(std::span(identity))));
}

Socket connect_to_worker(const WorkerSettings& settings, std::string_view model,
                         const fs::path& address) try {
  Descriptor connection = new_socket();
  const Descriptor listener = connect_or_listen(connection, address);
  if (listener.is_open()) start_fork_server(settings, model, address, listener);
  return Socket(std::move(connection));
} catch (const std::system_error& error) {
  throw Error(Fault::worker, "could not start the photo worker: {}", error.what());
}

}  // namespace fg
