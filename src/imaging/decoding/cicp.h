#pragma once

#include <vips/vips8>

#include "imaging/imaging.h"

namespace fg {

// A colour space as video names it, by the code points of ITU-T H.273.
struct Cicp {
  enum Primaries { kBt709 = 1, kUnknownPrimaries = 2, kBt2020 = 9, kDisplayP3 = 12 };
  enum Transfer { kLinear = 8, kSrgb = 13, kPq = 16, kHlg = 18 };

  // Of a profile for HDR, which as a profile would give a dark picture. Otherwise sRGB.
  static Cicp of_profile(Bytes icc);

  bool is_hdr() const { return transfer == kPq || transfer == kHlg; }
  bool is_srgb() const;

  // From and to 8 or 16 bits, without alpha. HDR's reference white becomes white.
  vips::VImage to_srgb(const vips::VImage& rgb) const;

  int primaries = kBt709;
  int transfer = kSrgb;
};

}  // namespace fg
