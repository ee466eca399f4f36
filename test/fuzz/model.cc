#include "base/checksum.h"
#include "checks.h"
#include "subspace/model_format.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace fg;
  // As a forger would, this makes the checksum right.
  std::vector<uint8_t> bytes(data, data + size);
  if (size >= kModelIdentityBytes) {
    const uint64_t sum = checksum(std::as_bytes(std::span(bytes).subspan(kModelIdentityBytes)));
    std::memcpy(&bytes[1], &sum, sizeof sum);
  }
  if_accepted(
      [&] { return parse_model(bytes); },
      [&](const Model& model) {
        require(serialise(model) == bytes);
        Projector projector(model);
        const Vector input{model.input_model, std::vector<float>(model.mean.size(), 1)};
        if_accepted([&] { return projector.axis(1); }, require_valid);
        if_accepted([&] { return projector.reconstruct(projector.project(input)); }, require_valid);
        if_accepted(
            [&] { return projector.classify(input); },
            [&](const std::string& label) { require(std::ranges::contains(model.labels, label)); });
        if_accepted([&] { return projector.mahalanobis(input, projector.mean()); },
                    [](double length) { require(length >= 0); });
      });
  return 0;
}
