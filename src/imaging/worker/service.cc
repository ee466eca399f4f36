#include "imaging/worker/service.h"

#include <opencv2/core/utility.hpp>

#include "imaging/decoding/whole_photo.h"
#include "imaging/pixels.h"
#include "imaging/worker/protocol.h"

namespace fg {
namespace {

template <class... Functions>
struct Overloaded : Functions... {
  using Functions::operator()...;
};
template <class... Functions>
Overloaded(Functions...) -> Overloaded<Functions...>;

void start_opencv() {
  cv::setNumThreads(0);
  cv::redirectError([](int status, const char*, const char*, const char*, int, void*) {
    if (status == cv::Error::StsNoMem) throw std::bad_alloc();
    return 0;
  });
}

std::span<const float> floats_in(Bytes bytes) {
  return {reinterpret_cast<const float*>(bytes.data()), bytes.size() / sizeof(float)};
}

}  // namespace

Service::Service(const Installation& installation, std::string_view model) {
  start_opencv();
  start_decoders();
  if (model == kRecipes) {
    extractor_.emplace(installation.models);
  } else if (model == kLiveness) {
    liveness_.emplace(installation);
  } else if (model != kNoModel) {
    embedder_.emplace(installation, model);
  }
}

void Service::serve(const Socket& backend, std::chrono::milliseconds patience) const {
  // The first request is sure to come.
  do {
    Request request{};
    if (!backend.receive(std::as_writable_bytes(std::span(&request, 1)))) return;
    File bytes(request.size);
    if (!backend.receive(std::as_writable_bytes(std::span(bytes)))) return;
    const File reply = reply_to(request.job, bytes);
    backend.send(std::as_bytes(std::span(reply)));
  } while (backend.has_news(patience));
}

File Service::reply_to(const job::Any& job, Bytes bytes) const {
  const Overloaded perform{
      [&](job::Extract job) { return extractor_.value().extract(bytes, job.recipe); },
      [&](job::Detect job) {
        return extractor_.value().detect(bytes, job.recipe, job.least_share);
      },
      [&](job::Embed) { return embedder_.value().embed(bytes); },
      [&](job::EmbedAll job) { return embedder_.value().embed_all(bytes, job.wanted); },
      [&](job::Origin) { return embedder_.value().origin(); },
      [&](const job::Liveness& job) { return liveness_.value().score(bytes, job.face); },
      [&](const job::ExtractAt& job) { return extract_at(bytes, job.anchors, job.recipe); },
      [&](job::DescribeWhole) { return describe_whole(bytes); },
      [&](const job::Pixels& job) {
        return Vector{{}, grey_levels(bytes, {job.width, job.height}, job.crop)};
      },
      [&](const job::Crop& job) { return cropped_jpeg(bytes, job.box, job.size); },
      [&](job::Picture job) { return stretched_png(floats_in(bytes), job.width); }};
  try {
    File answer;
    std::visit(
        [&]<class Job>(const Job& asked) { write(answer, typename Job::Answer{perform(asked)}); },
        job);
    return reply_with(Reply::Kind::answer, answer);
  } catch (...) {
    return reply_to_current_exception();
  }
}

}  // namespace fg
