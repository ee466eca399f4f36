#pragma once

#include <map>
#include <opencv2/core/mat.hpp>
#include <optional>

#include "imaging/decoding/jpeg.h"
#include "imaging/decoding/orientation.h"
#include "imaging/geometry.h"
#include "imaging/imaging.h"

namespace fg {

// An upright sRGB photo, of which no more is decoded than is looked at.
class Photo {
 public:
  // Grey is for finding faces, and is brightened where the photo is dim.
  enum class Channels { grey, rgb };

  // Throws if the photo is damaged anywhere. The bytes must outlive this.
  explicit Photo(Bytes bytes);

  cv::Size size() const;

  // If the photo is dim, all later looks see it brighter. That is done before any shrinking, whose
  // rounding would wipe out the few levels that it has.
  void brighten_if_dim();
  double gain() const { return gain_; }

  // All of it, shrunk by a power of two that is at most its shorter side.
  cv::Mat overview(int shrink, Channels channels);

  // All of it in grey, at full size and never brightened.
  cv::Mat luminance();

  // All of it in colour, stretched to a square of this side.
  cv::Mat thumbnail(int side);

  // A picture whose pixel p shows the photo at to_photo(p), low-passed if that shrinks it. Beyond
  // the photo its edge continues. The result does not depend on what was looked at before.
  // `least_shrink` spares the decoding of finer detail.
  cv::Mat sample(const Similarity& to_photo, cv::Size size, Channels channels,
                 int least_shrink = 1);

 private:
  // Pixels of the photo as stored, at one shrink.
  struct Layer {
    cv::Rect area;
    cv::Mat pixels;
  };

  cv::Size layer_size(int shrink) const;
  cv::Mat pixels(int shrink, cv::Rect area);
  cv::Mat whole(int shrink) { return pixels(shrink, {{}, layer_size(shrink)}); }
  int first_shrink() const { return is_decoded_at(Jpeg::kMaxShrink) ? Jpeg::kMaxShrink : 1; }
  cv::Mat with_gain(cv::Mat rgb) const;
  bool is_decoded_at(int shrink) const;

  std::optional<Jpeg> jpeg_;
  cv::Size stored_size_;
  Orientation orientation_;
  double gain_ = 1;
  std::map<int, Layer> layers_;
};

// Scales a picture up until a part of it has at least this mean in one channel.
void brighten(cv::Mat& picture, cv::Rect part, int channel, double least_mean);

// The largest power of two that is at most `scale` and fits in `size`, or 1.
int shrink_for(double scale, cv::Size size);

}  // namespace fg
