#pragma once

#include <map>

#include "imaging/worker/launch.h"
#include "imaging/worker/protocol.h"

namespace fg {

// One backend's workers, of which it has one for each model in use.
class Workers {
 public:
  template <class Job>
  Job::Answer ask(const WorkerSettings& settings, std::string_view model, const Job& job,
                  Bytes photo) {
    return read_answer<typename Job::Answer>(exchange(settings, model, job, photo));
  }

 private:
  File exchange(const WorkerSettings& settings, std::string_view model, const job::Any& job,
                Bytes photo);

  std::map<std::filesystem::path, Socket> idle_;  // by address
};

}  // namespace fg
