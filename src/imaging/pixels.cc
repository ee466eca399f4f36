#include "imaging/pixels.h"

#include <stb_image_write.h>

#include <algorithm>
#include <cmath>
#include <new>
#include <numeric>

#include "subspace/vector.h"

namespace fg {
namespace {

// A stretch of one axis, on which pixel i covers [i, i + 1).
struct Interval {
  double begin, end;

  double length() const { return end - begin; }
};

// The pixels whose centres lie in [low, high).
Interval cropped_axis(double low, double high, int pixels) {
  // Far past any photo, and small enough that arithmetic on it stays exact.
  constexpr double kFarthest = 1e9;
  if (!(std::abs(low) <= kFarthest && std::abs(high) <= kFarthest)) {
    throw Error(Fault::argument, "crop must be finite, and within a billion pixels of the photo");
  }
  const Interval crop{std::ceil(low), std::ceil(high)};
  if (std::max(crop.begin, 0.0) >= std::min<double>(crop.end, pixels)) {
    throw Error(Fault::argument, "crop holds none of the photo's pixels")
        .with_hint("Give two opposite corners, in pixels of the upright photo.");
  }
  return crop;
}

// What consecutive pixels contribute to one sample along an axis.
struct Taps {
  int first;
  std::vector<double> weights;
};

// The mean over a window, in which the outermost pixels reach out for ever.
Taps taps_for(Interval window, int pixels) {
  const auto pixel_at = [&](double at) {
    return static_cast<int>(std::clamp(at, 0., pixels - 1.));
  };
  Taps taps{pixel_at(window.begin), {}};
  const int last = pixel_at(window.end);
  for (int pixel = taps.first; pixel <= last; ++pixel) {
    const Interval part{pixel == taps.first ? window.begin : pixel,
                        pixel == last ? window.end : pixel + 1};
    taps.weights.push_back(part.length() / window.length());
  }
  return taps;
}

// A window is at least a pixel wide, which makes enlarging a linear interpolation.
std::vector<Taps> axis_taps(Interval crop, int pixels, int samples) {
  const double step = crop.length() / samples;
  const double reach = std::max(step, 1.0) / 2;
  std::vector<Taps> taps;
  for (int i = 0; i < samples; ++i) {
    const double centre = crop.begin + (i + 0.5) * step;
    taps.push_back(taps_for({centre - reach, centre + reach}, pixels));
  }
  return taps;
}

double weighted_sum(const cv::Mat1b& grey, const Taps& across, const Taps& down) {
  double sum = 0;
  for (int y = down.first; const double weight : down.weights) {
    sum += weight * std::inner_product(across.weights.begin(), across.weights.end(),
                                       grey[y++] + across.first, 0.0);
  }
  return sum;
}

std::vector<uint8_t> stretched(std::span<const float> numbers) {
  const auto [least, greatest] = std::ranges::minmax(numbers);
  const double low = least;
  const double range = greatest - low;
  std::vector<uint8_t> grey(numbers.size());
  std::ranges::transform(numbers, grey.begin(), [&](float number) {
    return cv::saturate_cast<uint8_t>(UINT8_MAX * (range > 0 ? (number - low) / range : 0.5));
  });
  return grey;
}

void require_pixel_count(cv::Size size) {
  if (size.empty()) {
    throw Error(Fault::argument, "width and height must be at least 1, not {} and {}", size.width,
                size.height);
  }
  if (int64_t{size.width} * size.height > int64_t{kMaxDimensions}) {
    throw Error(Fault::limit, "{} by {} pixels are more than the {} that a facevector holds",
                size.width, size.height, kMaxDimensions)
        .with_hint("Ask for a smaller width and height.");
  }
}

// What `write` gives to the callback that stb's writers take.
template <class Write>
File written(Write write) {
  File file;
  const auto append = [](void* to, void* data, int size) {
    std::copy_n(static_cast<uint8_t*>(data), size, std::back_inserter(*static_cast<File*>(to)));
  };
  if (write(append, &file) == 0) throw std::bad_alloc();
  return file;
}

}  // namespace

std::vector<float> grey_levels(Bytes photo, cv::Size size, const std::optional<Box>& crop) {
  require_pixel_count(size);
  const cv::Mat1b grey = Photo(photo).luminance();
  const auto [low, high] = crop.value_or(Box{{0, 0}, {1.0 * grey.cols, 1.0 * grey.rows}});
  const auto columns = axis_taps(cropped_axis(low.x, high.x, grey.cols), grey.cols, size.width);
  const auto rows = axis_taps(cropped_axis(low.y, high.y, grey.rows), grey.rows, size.height);
  std::vector<float> numbers;
  for (const Taps& row : rows) {
    for (const Taps& column : columns) {
      numbers.push_back(static_cast<float>(weighted_sum(grey, column, row)));
    }
  }
  return numbers;
}

File stretched_png(std::span<const float> numbers, int width) {
  const int count = static_cast<int>(numbers.size());
  if (width < 1 || count % width != 0) {
    throw Error(Fault::argument, "{} numbers do not make whole rows of width {}", count, width)
        .with_hint("Give the width that was given to face_pixels.");
  }
  const std::vector<uint8_t> grey = stretched(numbers);
  return written([&](stbi_write_func* append, File* png) {
    return stbi_write_png_to_func(append, png, width, count / width, 1, grey.data(), width);
  });
}

File cropped_jpeg(Bytes photo, const Box& box, int size) {
  constexpr int kLargest = 4096;
  constexpr int kQuality = 90;
  if (size < 1 || size > kLargest) {
    throw Error(Fault::argument, "size must be between 1 and {}, not {}", kLargest, size);
  }
  Photo source(photo);
  const auto [width, height] = source.size();
  cropped_axis(box.low.x, box.high.x, width);
  cropped_axis(box.low.y, box.high.y, height);
  if (box.longer_side() > 4.0 * std::max(width, height)) {
    throw Error(Fault::argument, "crop is far larger than the {} by {} photo", width, height);
  }
  const Similarity to_photo =
      Similarity::taking(centre_of(size, size), centre_of(box), box.longer_side() / size);
  const cv::Mat pixels = source.sample(to_photo, {size, size}, Photo::Channels::rgb);
  return written([&](stbi_write_func* append, File* jpeg) {
    return stbi_write_jpg_to_func(append, jpeg, size, size, 3, pixels.data, kQuality);
  });
}

}  // namespace fg
