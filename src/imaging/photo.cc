#include "imaging/photo.h"

#include <algorithm>
#include <bit>
#include <opencv2/imgproc.hpp>

#include "imaging/decoding/format.h"
#include "imaging/decoding/whole_photo.h"

namespace fg {
namespace {

// Up to this size, one whole decode costs less than two partial ones.
constexpr int kSmallJpegPixels = 600'000;

// A partial decode takes this many shrunk pixels more on each side, which hold the rest of a face.
constexpr int kDecodeMargin = 400;

// Halving is a crude filter, so at least this much of any shrinking is left to a Gaussian one.
constexpr double kSmoothShrink = 1.4;

// The blur of a sharp picture, in its own pixels.
constexpr double kPixelSigma = 0.5;

cv::Rect grown(cv::Rect area, int margin) {
  return area - cv::Point(margin, margin) + cv::Size(2 * margin, 2 * margin);
}

// The part of `area` in the picture, or else the nearest edge.
cv::Rect clamped(cv::Rect area, cv::Size picture) {
  const auto clamp = [&](cv::Point point) {
    return cv::Point(std::clamp(point.x, 0, picture.width - 1),
                     std::clamp(point.y, 0, picture.height - 1));
  };
  return {clamp(area.tl()), clamp(area.br()) + cv::Point(1, 1)};
}

cv::Mat halved(const cv::Mat& pixels) {
  cv::Mat half;
  const cv::Size size = pixels.size() / 2;
  cv::resize(pixels({{}, size * 2}), half, size, 0, 0, cv::INTER_AREA);
  return half;
}

// Dim pixels are brightened first, or each later rounding would wipe out more of their gradients.
cv::Mat greyed(const cv::Mat& rgb) {
  const double gain = UINT8_MAX / std::max(cv::norm(rgb, cv::NORM_INF), 1.0);
  cv::Mat grey;
  cv::cvtColor(gain >= 2 ? cv::Mat(rgb * gain) : rgb, grey, cv::COLOR_RGB2GRAY);
  return grey;
}

// The level that the brightest hundredth of the pixels reach, in any channel.
int highlight_of(const cv::Mat3b& rgb) {
  const int step = 1 + std::min(rgb.rows, rgb.cols) / 64;
  std::vector<uint8_t> levels;
  for (int row = 0; row < rgb.rows; row += step) {
    for (int column = 0; column < rgb.cols; column += step)
      levels.push_back(std::ranges::max(rgb(row, column).val));
  }
  const auto highlight = levels.begin() + std::ssize(levels) * 99 / 100;
  std::ranges::nth_element(levels, highlight);
  return *highlight;
}

cv::Rect footprint(const cv::Matx23d& map, cv::Size size) {
  std::vector<cv::Point2f> corners;
  for (const int x : {0, size.width}) {
    for (const int y : {0, size.height}) corners.emplace_back(cv::Vec2f(map * cv::Vec3d(x, y, 1)));
  }
  return cv::boundingRect(corners);
}

}  // namespace

void brighten(cv::Mat& picture, cv::Rect part, int channel, double least_mean) {
  const double mean = cv::mean(picture(part))[channel];
  if (mean < least_mean) picture *= least_mean / std::max(mean, 1.0);
}

int shrink_for(double scale, cv::Size size) {
  const double limit = std::min(size.width, size.height);
  return static_cast<int>(std::bit_floor(static_cast<unsigned>(std::clamp(scale, 1.0, limit))));
}

Photo::Photo(Bytes bytes) {
  const Format format = format_of(bytes);
  if (format == Format::jpeg) {
    jpeg_.emplace(bytes);
    stored_size_ = jpeg_->size();
    orientation_ = Orientation::from_exif(jpeg_->exif_orientation());
    whole(first_shrink());  // Finds any damage.
  } else {
    const DecodedPhoto decoded = decode_whole(format, bytes);
    stored_size_ = decoded.pixels.size();
    orientation_ = Orientation::from_exif(decoded.exif_orientation);
    layers_[1] = {{{}, stored_size_}, decoded.pixels};
  }
}

cv::Size Photo::size() const { return orientation_.upright(stored_size_); }

void Photo::brighten_if_dim() {
  constexpr double kLight = 200;
  const cv::Mat first = whole(first_shrink());
  const double gain = kLight / std::max(highlight_of(first), 1);
  if (gain_ > 1 || gain < 2) return;
  gain_ = gain;
  layers_ = {{first_shrink(), {{{}, first.size()}, with_gain(first)}}};
}

cv::Mat Photo::with_gain(cv::Mat rgb) const {
  // In a photo that is nearly black, colour is only the sensor's noise.
  constexpr double kMostGainInColour = 16;
  if (gain_ > kMostGainInColour) {
    cv::transform(rgb, rgb, cv::Matx33d::all(gain_ / 3));
  } else if (gain_ > 1) {
    rgb *= gain_;
  }
  return rgb;
}

cv::Mat Photo::overview(int shrink, Channels channels) {
  const cv::Mat stored = whole(shrink);
  return orientation_.upright(channels == Channels::grey ? greyed(stored) : stored.clone());
}

cv::Mat Photo::luminance() {
  cv::Mat grey;
  cv::cvtColor(whole(1), grey, cv::COLOR_RGB2GRAY);
  return orientation_.upright(grey);
}

cv::Mat Photo::thumbnail(int side) {
  // Halving rounds the size, which must stay small beside a pixel of the result.
  const int shrink =
      shrink_for(std::min(stored_size_.width, stored_size_.height) / (4.0 * side), stored_size_);
  cv::Mat small;
  cv::resize(whole(shrink), small, {side, side}, 0, 0, cv::INTER_AREA);
  return orientation_.upright(small);
}

cv::Mat Photo::sample(const Similarity& to_photo, cv::Size size, Channels channels,
                      int least_shrink) {
  const int shrink =
      shrink_for(std::max<double>(to_photo.scale() / kSmoothShrink, least_shrink), stored_size_);
  const double scale = to_photo.scale() / shrink;
  const double sigma = kPixelSigma * std::sqrt(std::max(scale * scale - 1, 0.0));

  const auto to_layer = [&](Position position) {
    const Position half_pixel(0.5, 0.5);
    const Position stored = orientation_.stored(to_photo(position), this->size());
    return (stored + half_pixel) / static_cast<double>(shrink) - half_pixel;
  };
  const Position origin = to_layer(0);
  const Position right = to_layer(1) - origin;
  const Position down = to_layer({0, 1}) - origin;
  cv::Matx23d map(right.real(), down.real(), origin.real(),  //
                  right.imag(), down.imag(), origin.imag());

  const int reach = cvCeil(3 * sigma) + 2;
  const cv::Rect area = clamped(grown(footprint(map, size), reach), layer_size(shrink));
  map(0, 2) -= area.x;
  map(1, 2) -= area.y;

  const bool grey = channels == Channels::grey;
  cv::Mat source = grey ? greyed(pixels(shrink, area)) : pixels(shrink, area).clone();
  if (sigma > 0) cv::GaussianBlur(source, source, {}, sigma, sigma, cv::BORDER_REPLICATE);
  cv::Mat picture;
  cv::warpAffine(source, picture, map, size,
                 (grey ? cv::INTER_LINEAR : cv::INTER_CUBIC) | cv::WARP_INVERSE_MAP,
                 cv::BORDER_REPLICATE);
  return picture;
}

// Any other layer is made by halving the next larger one.
bool Photo::is_decoded_at(int shrink) const {
  const int most = stored_size_.area() > kSmallJpegPixels ? Jpeg::kMaxShrink : 1;
  return jpeg_ && shrink <= most;
}

cv::Size Photo::layer_size(int shrink) const {
  if (shrink == 1) return stored_size_;
  return is_decoded_at(shrink) ? jpeg_->size(shrink) : layer_size(shrink / 2) / 2;
}

cv::Mat Photo::pixels(int shrink, cv::Rect area) {
  Layer& layer = layers_[shrink];
  if ((layer.area & area) != area) {
    const cv::Rect all({}, layer_size(shrink));
    if (is_decoded_at(shrink)) {
      // A second miss means a group photo, and each decode reads the file from its start.
      const cv::Rect wanted = layer.area.empty() ? grown(area, kDecodeMargin) & all : all;
      layer = {wanted, with_gain(jpeg_->decode(shrink, wanted))};
    } else {
      layer = {all, halved(whole(shrink / 2))};
    }
  }
  return layer.pixels(area - layer.area.tl());
}

}  // namespace fg
