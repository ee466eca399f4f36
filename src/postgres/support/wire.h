#pragma once

// The receive and send functions of a type that has a binary form.

#include "gaussian/forms.h"
#include "postgres/support/datum.h"

extern "C" {
#include <lib/stringinfo.h>
}

namespace fg::pg {

template <auto kRead>
auto receive_with(StringInfo message) {
  WireBytes rest(reinterpret_cast<uint8_t*>(message->data) + message->cursor,
                 message->len - message->cursor);
  auto value = kRead(rest);
  message->cursor = message->len - static_cast<int>(rest.size());
  return value;
}

template <class Value>
Datum send_value(const Value& value) {
  return to_datum<WireBytes>(to_wire(value));
}

}  // namespace fg::pg
