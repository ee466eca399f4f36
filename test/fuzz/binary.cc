#include "checks.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace fg;
  const auto reading = [=](auto read) {
    return [=] {
      WireBytes rest(data, size);
      return read(rest);
    };
  };
  if_accepted(reading(read_gaussian), check_gaussian);
  if_accepted(reading(read_face), check_face);
  if_accepted(reading(read_vector), check_vector);
  return 0;
}
