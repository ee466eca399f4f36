#pragma once

#include "imaging/embedder.h"
#include "imaging/networks/liveness.h"
#include "imaging/recipes/extractor.h"
#include "imaging/worker/jobs.h"
#include "imaging/worker/socket.h"

namespace fg {

// What a worker does, with one model loaded.
class Service {
 public:
  // Opens every file that the jobs will need.
  Service(const Installation& installation, std::string_view model);

  // Answers a backend until it leaves, or has been silent for this long.
  void serve(const Socket& backend, std::chrono::milliseconds patience) const;

 private:
  File reply_to(const job::Any& job, Bytes bytes) const;

  std::optional<Extractor> extractor_;
  std::optional<Embedder> embedder_;
  std::optional<LivenessCheck> liveness_;
};

}  // namespace fg
