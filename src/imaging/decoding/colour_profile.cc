#include "imaging/decoding/colour_profile.h"

#include <lcms2.h>

#include <opencv2/core.hpp>

namespace fg {
namespace {

// Without a profile, each ink absorbs its own primary and black absorbs all three.
void mix_ideal_inks(const cv::Mat& inverted_cmyk, cv::Mat& srgb) {
  // NOLINTNEXTLINE(modernize-use-ranges): a Mat is no range until it is given a type.
  std::transform(inverted_cmyk.begin<cv::Vec4b>(), inverted_cmyk.end<cv::Vec4b>(),
                 srgb.begin<cv::Vec3b>(), [](const cv::Vec4b& inks) {
                   return cv::Vec3b(inks[0], inks[1], inks[2]) * (inks[3] / 255.0);
                 });
}

}  // namespace

Profile open_profile(Bytes icc) {
  void* profile = icc.empty() ? nullptr : cmsOpenProfileFromMem(icc.data(), icc.size());
  return profile == nullptr ? nullptr : Profile(profile, cmsCloseProfile);
}

ColourProfile::ColourProfile(Bytes icc, int components) {
  const Profile stored = open_profile(icc);
  if (!stored) return;
  const bool is_grey = components == 1 && cmsGetColorSpace(stored.get()) == cmsSigGrayData;
  const cmsUInt32Number layout = is_grey           ? TYPE_GRAY_8 | EXTRA_SH(2)
                                 : components == 4 ? TYPE_CMYK_8_REV
                                                   : TYPE_RGB_8;
  const Profile srgb(cmsCreate_sRGBProfile(), cmsCloseProfile);
  void* transform = cmsCreateTransform(stored.get(), layout, srgb.get(), TYPE_RGB_8,
                                       INTENT_RELATIVE_COLORIMETRIC, 0);
  if (transform != nullptr) transform_.reset(transform, cmsDeleteTransform);
}

void ColourProfile::convert(const cv::Mat& stored, cv::Mat srgb) const {
  if (transform_) {
    cmsDoTransformLineStride(transform_.get(), stored.data, srgb.data, stored.cols, stored.rows,
                             stored.step, srgb.step, 0, 0);
  } else if (stored.channels() == 4) {
    mix_ideal_inks(stored, srgb);
  } else {
    stored.copyTo(srgb);
  }
}

}  // namespace fg
