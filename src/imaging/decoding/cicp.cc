#include "imaging/decoding/cicp.h"

#include <avif/avif.h>
#include <lcms2.h>

#include <Eigen/LU>
#include <array>
#include <cmath>

#include "imaging/decoding/colour_profile.h"

namespace fg {
namespace {

using vips::VImage;

// The formulas and constants are those of ITU-R BT.2100, and the white is BT.2408's.
constexpr double kWhiteNits = 203;
constexpr double kPqPeakNits = 10'000;
constexpr double kHlgPeakNits = 1'000;
constexpr double kHlgGamma = 1.2;

// In whites. HLG's is the scene's light, with a peak of 1.
double light_of(int transfer, double signal) {
  switch (transfer) {
    case Cicp::kLinear: return signal;
    case Cicp::kPq: {
      const double root = std::pow(signal, 32.0 / 2523);
      const double ratio = std::max(root - 107.0 / 128, 0.0) / ((2413 - 2392 * root) / 128);
      return kPqPeakNits / kWhiteNits * std::pow(ratio, 8192.0 / 1305);
    }
    case Cicp::kHlg:
      return signal <= 0.5 ? signal * signal / 3
                           : (std::exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12;
    // Viewers show video's other curves as sRGB's.
    default: return signal <= 0.04045 ? signal / 12.92 : std::pow((signal + 0.055) / 1.055, 2.4);
  }
}

Eigen::Matrix3d to_xyz(int primaries) {
  std::array<float, 8> xy{};  // red, green, blue and white
  avifColorPrimariesGetValues(primaries, xy.data());
  Eigen::Matrix<double, 3, 4> xyz;
  xyz.topRows<2>() = Eigen::Matrix<float, 2, 4>(xy.data()).cast<double>();
  xyz.row(2) = 1 - xyz.topRows<2>().colwise().sum().array();
  const Eigen::Matrix3d colours = xyz.leftCols<3>();
  return colours * (colours.inverse() * xyz.col(3) / xyz(1, 3)).asDiagonal();
}

VImage mixed(const VImage& image,
             Eigen::Matrix<double, Eigen::Dynamic, 3, Eigen::RowMajor> weights) {
  const VImage matrix = VImage::new_matrix(3, static_cast<int>(weights.rows()), weights.data(),
                                           static_cast<int>(weights.size()));
  return image.recomb(matrix);
}

}  // namespace

Cicp Cicp::of_profile(Bytes icc) {
  const Profile profile = open_profile(icc);
  const auto* tag = profile
                        ? static_cast<cmsVideoSignalType*>(cmsReadTag(profile.get(), cmsSigcicpTag))
                        : nullptr;
  const Cicp tagged =
      tag == nullptr ? Cicp() : Cicp{tag->ColourPrimaries, tag->TransferCharacteristics};
  return tagged.is_hdr() ? tagged : Cicp();
}

bool Cicp::is_srgb() const {
  return primaries <= kUnknownPrimaries && transfer != kLinear && !is_hdr();
}

VImage Cicp::to_srgb(const VImage& rgb) const {
  std::vector<float> lights(1 + static_cast<size_t>(vips_image_get_format_max(rgb.format())));
  for (size_t level = 0; level < lights.size(); ++level) {
    lights[level] = static_cast<float>(
        light_of(transfer, static_cast<double>(level) / static_cast<double>(lights.size() - 1)));
  }
  VImage light = rgb.maplut(VImage(
      vips_image_new_from_memory_copy(lights.data(), sizeof(float) * lights.size(),
                                      static_cast<int>(lights.size()), 1, 1, VIPS_FORMAT_FLOAT)));
  Eigen::Matrix3d to_bt709 = to_xyz(kBt709).inverse() * to_xyz(primaries);
  if (transfer == kHlg) {
    light *= mixed(light, to_xyz(primaries).row(1)).pow(kHlgGamma - 1);
    to_bt709 *= kHlgPeakNits / kWhiteNits;
  }
  return mixed(light, to_bt709).scRGB2sRGB();
}

}  // namespace fg
