// A sealed probe is a nonce, a count, a fresh key in a box for each reader, and the order in a box
// under that key.

#include "postgres/types/sealed_probe.h"

#include <sodium.h>

#include "gaussian/forms.h"
#include "postgres/types/operators.h"

extern "C" {
#include <access/xact.h>
}

namespace fg::pg {
namespace {

constexpr std::string_view kType = "sealed probe";

using Nonce = std::array<uint8_t, crypto_secretbox_NONCEBYTES>;
using BoxedKey = std::array<uint8_t, sizeof(SealingKey) + crypto_secretbox_MACBYTES>;
static_assert(sizeof(SealingKey) == crypto_secretbox_KEYBYTES);

template <class Bytes>
Bytes random_bytes() {
  Bytes bytes;
  if (sodium_init() < 0) throw std::runtime_error("libsodium did not start");
  randombytes_buf(bytes.data(), bytes.size());
  return bytes;
}

const SealingKey& transaction_key() {
  static SealingKey key;
  static TimestampTz made_for = 0;
  const TimestampTz start = GetCurrentTransactionStartTimestamp();
  if (std::exchange(made_for, start) != start) key = random_bytes<SealingKey>();
  return key;
}

std::vector<uint8_t> boxed(WireBytes content, const Nonce& nonce, const SealingKey& key) {
  std::vector<uint8_t> box(content.size() + crypto_secretbox_MACBYTES);
  crypto_secretbox_easy(box.data(), content.data(), content.size(), nonce.data(), key.data());
  return box;
}

// The content must have the box's length, less its signature.
bool unbox(WireBytes box, const Nonce& nonce, const SealingKey& key, std::span<uint8_t> content) {
  return crypto_secretbox_open_easy(content.data(), box.data(), box.size(), nonce.data(),
                                    key.data()) == 0;
}

std::vector<uint8_t> content_of(WireBytes sealed) {
  WireReader reader(sealed, kType);
  const auto nonce = reader.read_array<Nonce>();
  SealingKey key{};
  bool has_key = false;
  for (auto readers = reader.read<uint32_t>(); readers > 0; --readers) {
    const auto box = reader.read_array<BoxedKey>();
    has_key =
        has_key || unbox(box, nonce, transaction_key(), key) || unbox(box, nonce, kOpenKey, key);
  }
  if (has_key && sealed.size() > crypto_secretbox_MACBYTES) {
    std::vector<uint8_t> content(sealed.size() - crypto_secretbox_MACBYTES);
    if (unbox(sealed, nonce, key, content)) return content;
  }
  throw Error(Fault::value, "the probe was not sealed for this transaction");
}

template <class Value>
double sealed_operator(Call self, const Value& value, Datum sealed) {
  // The operators find their own state at the start of this one.
  struct State : FaceProbes {
    std::string sealed;
    Order order;
  };
  auto& state = self.state<State>();
  if (const std::string_view bytes = whole_datum(sealed); bytes != state.sealed) {
    state.order = unseal<Value>(sealed);
    state.sealed = bytes;
  }
  return distance_by(self, state.order.op, value, Sql<Value>::from(state.order.datum()));
}

WireBytes own_key() { return transaction_key(); }

}  // namespace

Datum seal(Operator op, double recall, WireBytes probe, std::vector<SealingKey> readers) {
  readers.push_back(transaction_key());
  const auto nonce = random_bytes<Nonce>();
  const auto key = random_bytes<SealingKey>();
  const std::vector<uint8_t> content = WireWriter(probe.size())
                                           .write(static_cast<uint8_t>(op))
                                           .write(recall)
                                           .write_all(probe)
                                           .finish();
  WireWriter sealed(content.size());
  sealed.write_all<uint8_t>(nonce).write<uint32_t>(readers.size());
  for (const SealingKey& reader : readers) sealed.write_all<uint8_t>(boxed(key, nonce, reader));
  return to_datum<WireBytes>(sealed.write_all<uint8_t>(boxed(content, nonce, key)).finish());
}

// Anyone can seal, so the content is checked as any input is.
template <class Value>
Order unseal(Datum sealed) {
  const std::vector<uint8_t> content = content_of(Sql<WireBytes>::from(sealed));
  WireBytes rest = content;
  WireReader reader(rest, kType);
  const Operator op = served<Value>(static_cast<Operator>(reader.read<uint8_t>()));
  const auto recall = reader.read<double>();
  if (!(recall >= 0 && recall <= 1)) throw Error(Fault::binary, "invalid binary {}", kType);
  if constexpr (std::is_same_v<Value, Face>) {
    return {op, recall, std::string(whole_datum(to_datum(read_face(rest))))};
  } else {
    return {op, recall, std::string(whole_datum(to_datum(read_vector(rest))))};
  }
}
template Order unseal<Face>(Datum sealed);
template Order unseal<VectorView>(Datum sealed);

}  // namespace fg::pg

FG_FUNCTION(facefeature_sealed, sealed_operator<Face>);
FG_FUNCTION(facevector_sealed, sealed_operator<VectorView>);
FG_FUNCTION(face_shard_key, own_key);
