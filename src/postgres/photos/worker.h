#pragma once

#include "imaging/worker/client.h"

namespace fg::pg {

// Defines its settings.
void set_up_worker();

Installation installation();
WorkerSettings worker_settings();
Workers& workers();

// `model` is what the worker must have loaded.
template <class Job>
Job::Answer ask(std::string_view model, const Job& job, Bytes photo) {
  return workers().ask(worker_settings(), model, job, photo);
}

// For a name that a user gave, which must not be one of the worker's own, such as kRecipes.
template <class Job>
Job::Answer ask_model(std::string_view model, const Job& job, Bytes photo) {
  installation().require_model(model);
  return ask(model, job, photo);
}

}  // namespace fg::pg
