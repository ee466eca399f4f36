// The type facemodel, and the functions that apply one.

#include "postgres/support/rows.h"
#include "postgres/types/labels.h"
#include "postgres/types/model_cache.h"
#include "postgres/types/ordering.h"
#include "postgres/types/stored.h"
#include "subspace/model_format.h"

extern "C" {
#include <lib/stringinfo.h>
}

namespace fg::pg {
namespace {

using ModelBytes = std::span<const uint8_t>;

struct StoredModel {
  ModelBytes stored;
  ModelBytes bytes() const { return stored; }
};

int compare(const StoredModel& a, const StoredModel& b) {
  if (a.stored.size() != b.stored.size()) return a.stored.size() < b.stored.size() ? -1 : 1;
  return std::memcmp(a.stored.data(), b.stored.data(), a.stored.size());
}

}  // namespace

template <>
struct Sql<StoredModel> {
  static StoredModel from(Datum datum) { return {Sql<ModelBytes>::from(datum)}; }
};

namespace {

ModelBytes checked(ModelBytes bytes) {
  parse_model(bytes);
  return bytes;
}

ModelBytes input(const char* text) {
  const size_t length = strlen(text);
  char* bytes = allocate(length / 2 + 1);
  return checked({reinterpret_cast<uint8_t*>(bytes), call(hex_decode, text, length, bytes)});
}

const char* output(ModelBytes model) {
  char* text = allocate(2 * model.size() + 1);
  hex_encode(reinterpret_cast<const char*>(model.data()), model.size(), text);
  return text;
}

ModelBytes receive(StringInfo message) {
  const int start = std::exchange(message->cursor, message->len);
  return checked({reinterpret_cast<uint8_t*>(message->data) + start,
                  static_cast<size_t>(message->len - start)});
}

ModelBytes send(ModelBytes model) { return model; }

Projector& unpacked(Call self, Datum model) { return self.state<ModelCache>().unpacked(model); }

Vector project(Call self, Datum model, const VectorView& vector) {
  return unpacked(self, model).project(vector);
}

Vector reconstruct(Call self, Datum model, const VectorView& projected) {
  return unpacked(self, model).reconstruct(projected);
}

std::string_view classify(Call self, Datum model, const VectorView& vector) {
  return label_from_model(unpacked(self, model).classify(vector));
}

double mahalanobis(Call self, Datum model, const VectorView& a, const VectorView& b) {
  return unpacked(self, model).mahalanobis(a, b);
}

Vector mean(Call self, Datum model) { return unpacked(self, model).mean(); }

Vector axis(Call self, Datum model, int32 number) { return unpacked(self, model).axis(number); }

Datum info(Call self, Datum stored) {
  const Projector& projector = unpacked(self, stored);
  const Model& model = projector.model();
  const auto if_lda = [&](auto value) {
    return model.kind == Model::Kind::lda ? std::optional(value) : std::nullopt;
  };
  return row(self, std::string_view(projector.name()), model.kind_name(), int64{model.rows},
             if_lda(static_cast<int32>(model.labels.size())), static_cast<int32>(model.mean.size()),
             static_cast<int32>(model.axes.rows()), static_cast<int32>(model.outputs()),
             if_lda(model.shrinkage), std::min(model.variances.sum() / model.total_variance, 1.0),
             std::span<const double>(model.variances.data(), model.variances.size()));
}

}  // namespace
}  // namespace fg::pg

FG_FUNCTION(facemodel_in, input);
FG_FUNCTION(facemodel_out, output);
FG_FUNCTION(facemodel_recv, receive);
FG_FUNCTION(facemodel_send, fg::pg::send);
FG_ORDERING(facemodel, StoredModel);

FG_FUNCTION(face_project, project);
FG_FUNCTION(face_reconstruct, reconstruct);
FG_FUNCTION(lda_classify, classify);
FG_FUNCTION(facevector_mahalanobis, mahalanobis);
FG_FUNCTION(face_model_mean, mean);
FG_FUNCTION(face_model_axis, axis);
FG_FUNCTION(face_model_info, info);
