#include "pictures.h"

#include <fmt/core.h>
#include <stb_image_write.h>

#include <algorithm>
#include <fstream>
#include <opencv2/imgproc.hpp>

#include "imaging/photo.h"

namespace fg {
namespace {

void append(void* file, void* data, int size) {
  std::copy_n(static_cast<uint8_t*>(data), size, std::back_inserter(*static_cast<File*>(file)));
}

cv::Mat tilted(const cv::Mat& picture, double degrees) {
  cv::Mat result;
  const cv::Point2f centre(picture.size() / 2);
  cv::warpAffine(picture, result, cv::getRotationMatrix2D(centre, degrees, 1), picture.size(),
                 cv::INTER_CUBIC, cv::BORDER_REPLICATE);
  return result;
}

cv::Mat turned(const cv::Mat& picture, cv::RotateFlags turn) {
  cv::Mat result;
  cv::rotate(picture, result, turn);
  return result;
}

File with_bystander(const cv::Mat& portrait, const cv::Mat& stranger) {
  const cv::Mat small = resized(stranger, 0.5);
  const cv::Mat both = framed(portrait, portrait.size() + cv::Size(small.cols, 0), {small.cols, 0});
  small.copyTo(both({{0, 100}, small.size()}));
  return as_jpeg(both);
}

}  // namespace

File read_file(const std::filesystem::path& path) {
  std::ifstream stream(path, std::ios::binary);
  if (!stream) throw std::runtime_error("cannot read " + path.string());
  return {std::istreambuf_iterator<char>(stream), {}};
}

cv::Mat decode(Bytes photo) {
  Photo decoded(photo);
  return decoded.sample({}, decoded.size(), Photo::Channels::rgb);
}

File as_jpeg(const cv::Mat& picture, int quality) {
  File file;
  stbi_write_jpg_to_func(append, &file, picture.cols, picture.rows, 3, picture.clone().data,
                         quality);
  return file;
}

File as_ppm(const cv::Mat& picture) {
  const std::string header = fmt::format("P6\n{} {}\n255\n", picture.cols, picture.rows);
  File file(header.begin(), header.end());
  const cv::Mat packed = picture.clone();
  file.insert(file.end(), packed.datastart, packed.dataend);
  return file;
}

std::vector<std::filesystem::path> people_in(const std::filesystem::path& set) {
  std::vector<std::filesystem::path> people;
  for (const auto& entry : std::filesystem::directory_iterator(set)) {
    if (entry.is_directory()) people.push_back(entry.path());
  }
  std::ranges::sort(people);
  return people;
}

cv::Mat resized(const cv::Mat& picture, double factor) {
  cv::Mat result;
  cv::resize(picture, result, {}, factor, factor, factor < 1 ? cv::INTER_AREA : cv::INTER_CUBIC);
  return result;
}

cv::Mat framed(const cv::Mat& picture, cv::Size frame, cv::Point corner) {
  cv::Mat result(frame, CV_8UC3, cv::Scalar(picture.at<cv::Vec3b>(0, 0)));
  picture.copyTo(result({corner, picture.size()}));
  return result;
}

std::vector<Form> forms() {
  using Picture = const cv::Mat&;
  return {
      {"recompressed", [](Picture face, Picture) { return as_jpeg(face, 90); }},
      {"cropped", [](Picture face, Picture) { return as_ppm(face({37, 21, 440, 470})); }},
      {"tilted_left", [](Picture face, Picture) { return as_jpeg(tilted(face, 15)); }},
      {"tilted_right", [](Picture face, Picture) { return as_jpeg(tilted(face, -25)); }},
      {"on_its_left",
       [](Picture face, Picture) { return as_jpeg(turned(face, cv::ROTATE_90_COUNTERCLOCKWISE)); }},
      {"on_its_right",
       [](Picture face, Picture) { return as_jpeg(turned(face, cv::ROTATE_90_CLOCKWISE)); }},
      {"upside_down", [](Picture face, Picture) { return as_jpeg(turned(face, cv::ROTATE_180)); }},
      {"bystander", with_bystander},
      {"twice_the_size", [](Picture face, Picture) { return as_jpeg(resized(face, 2), 90); }},
      {"13_megapixels", [](Picture face, Picture) { return as_jpeg(resized(face, 7), 85); }},
      {"small_in_frame",
       [](Picture face, Picture) { return as_jpeg(framed(face, {4000, 3000}, {2501, 1203})); }},
  };
}

Montage make_montage(const std::vector<cv::Mat>& portraits) {
  constexpr int kFaces = 30;
  constexpr double kLondonFacePixels = 190;
  const cv::Rect head(116, 70, 280, 370);

  Montage montage{cv::Mat(3000, 4000, CV_8UC3, cv::Scalar::all(128)), {}};
  cv::Point corner;
  int next_row = 0;
  for (int i = 0; i < kFaces; ++i) {
    const double face_pixels = 600 * std::pow(0.1, i / (kFaces - 1.0));
    const cv::Mat portrait = resized(portraits.at(i)(head), face_pixels / kLondonFacePixels);
    if (corner.x + portrait.cols > montage.picture.cols) corner = {0, next_row};
    montage.portraits.emplace_back(corner, portrait.size());
    portrait.copyTo(montage.picture(montage.portraits.back()));
    corner.x += portrait.cols;
    next_row = std::max(next_row, corner.y + portrait.rows);
  }
  return montage;
}

}  // namespace fg
