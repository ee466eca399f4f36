#pragma once

#include <filesystem>
#include <functional>
#include <opencv2/core/mat.hpp>
#include <string>
#include <vector>

#include "imaging/imaging.h"

// Makes the photos that tests and benchmarks need out of other photos. Pictures are RGB.
namespace fg {

File read_file(const std::filesystem::path& path);
inline File file_of(std::string_view text) { return {text.begin(), text.end()}; }
cv::Mat decode(Bytes photo);

File as_jpeg(const cv::Mat& picture, int quality = 92);
File as_ppm(const cv::Mat& picture);

// The folders in a folder, in order.
std::vector<std::filesystem::path> people_in(const std::filesystem::path& set);

cv::Mat resized(const cv::Mat& picture, double factor);

// A frame in the colour of the picture's corner, with the picture at `corner`.
cv::Mat framed(const cv::Mat& picture, cv::Size frame, cv::Point corner);

// Another way that the same portrait could arrive.
struct Form {
  std::string name;
  std::function<File(const cv::Mat& portrait, const cv::Mat& stranger)> make;
};
std::vector<Form> forms();

// 12 megapixels with 30 of London's faces, from 600 pixels wide down to 60.
struct Montage {
  cv::Mat picture;
  std::vector<cv::Rect> portraits;
};
Montage make_montage(const std::vector<cv::Mat>& portraits);

}  // namespace fg
