#pragma once

#include <chrono>
#include <map>

#include "imaging/worker/service.h"

namespace fg {

// Forks a worker for each connection. They share its loaded model, so each starts in a millisecond
// and takes little memory. It reads nothing from a connection, so no photo reaches another's
// worker.
class ForkServer {
 public:
  ForkServer(const Service& service, int memory_mb);

  // Until the lifeline ends, or there has been no worker for this long.
  void run(std::chrono::seconds keepalive);

 private:
  struct Worker {
    Socket backend;
    bool is_killed = false;
  };

  void start_worker(Socket backend);
  [[noreturn]] void become_worker(const Socket& backend, pid_t server) const;
  void report_deaths();

  const Service& service_;
  int memory_mb_;
  Descriptor nowhere_;
  Descriptor deaths_;
  std::map<pid_t, Worker> workers_;
};

// Gives the current exception to each connection that is waiting.
void refuse_connections();

}  // namespace fg
