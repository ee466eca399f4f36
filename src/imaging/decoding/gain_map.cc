#include "imaging/decoding/gain_map.h"

#include <algorithm>
#include <span>
#include <string_view>
#include <vector>

namespace fg {
namespace {

// Of ISO/IEC 14496-12: a size, a type, and for most a version and flags.
using IsoBox = std::span<uint8_t>;
constexpr size_t kType = 4;
constexpr size_t kHeader = 8;
constexpr size_t kVersionedHeader = 12;

size_t number(IsoBox box, size_t at, size_t bytes) {
  size_t value = 0;
  for (size_t i = at; i < std::min(at + bytes, box.size()); ++i) value = value << 8 | box[i];
  return value;
}

bool says(IsoBox box, size_t at, std::string_view text) {
  return at + text.size() <= box.size() && std::ranges::equal(text, box.subspan(at, text.size()));
}

std::vector<IsoBox> boxes_in(IsoBox parent, size_t at) {
  constexpr size_t kMost = 1 << 16;
  std::vector<IsoBox> boxes;
  for (size_t size = 0; (size = number(parent, at, 4)) >= kHeader && at + size <= parent.size() &&
                        boxes.size() < kMost;
       at += size)
    boxes.push_back(parent.subspan(at, size));
  return boxes;
}

// libheif passes over a type of reference that it does not know.
void hide_shared_references(IsoBox iref) {
  const size_t id_bytes = number(iref, kHeader, 1) == 0 ? 2 : 4;
  for (const IsoBox reference : boxes_in(iref, kVersionedHeader)) {
    if (number(reference, kHeader + id_bytes, 2) > 1 && !says(reference, kType, "dimg"))
      std::ranges::copy(std::string_view("skip"), &reference[kType]);
  }
}

// Of two items with one id, libheif keeps the first.
void hide_renditions(IsoBox iinf) {
  constexpr size_t kItemType = kVersionedHeader + 4;
  const std::vector<IsoBox> items =
      boxes_in(iinf, kVersionedHeader + (number(iinf, kHeader, 1) == 0 ? 2 : 4));
  for (const IsoBox item : items) {
    if (says(item, kItemType, "tmap") && items[0].size() > kItemType)
      std::copy_n(&items[0][kVersionedHeader], 2, &item[kVersionedHeader]);
  }
}

}  // namespace

void hide_gain_map(File& heif) {
  for (const IsoBox top : boxes_in(heif, 0)) {
    if (!says(top, kType, "meta")) continue;
    for (const IsoBox box : boxes_in(top, kVersionedHeader)) {
      if (says(box, kType, "iref")) hide_shared_references(box);
      if (says(box, kType, "iinf")) hide_renditions(box);
    }
  }
}

}  // namespace fg
