#pragma once

#include <chrono>
#include <filesystem>
#include <string>

#include "imaging/installation.h"
#include "imaging/worker/socket.h"

namespace fg {

struct WorkerSettings {
  Installation installation;
  std::filesystem::path sockets;  // a folder that is closed to other users, with a short path
  int lifeline;                   // a descriptor that gets readable when every worker must stop
  int memory_mb;
  std::chrono::seconds keepalive;
  std::chrono::milliseconds timeout;
};

// Where a model's fork server listens. It is another place once any of its files has changed.
std::filesystem::path address_of(const WorkerSettings& settings, std::string_view model);

// To a new worker. This starts the fork server if none is listening.
Socket connect_to_worker(const WorkerSettings& settings, std::string_view model,
                         const std::filesystem::path& address);

}  // namespace fg
