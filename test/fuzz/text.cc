#include "checks.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace fg;
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  if_accepted([&] { return parse_gaussian(text); }, check_gaussian);
  if_accepted([&] { return parse_face(text); }, check_face);
  if_accepted([&] { return parse_vector(text); }, check_vector);
  return 0;
}
