// lda_fit on ORL's pixels, against OpenCV's FisherFaceRecognizer.

#include <opencv2/face.hpp>
#include <opencv2/imgcodecs.hpp>
#include <stdexcept>

#include "report.h"
#include "suite.h"
#include "tables.h"
#include "wire.h"

namespace fg {
namespace {

constexpr int kRounds = 3;

struct Photos {
  std::vector<cv::Mat> pixels;
  std::vector<int> people;
};

Photos read_photos(const std::filesystem::path& folder) {
  Photos photos;
  int person = 0;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (!entry.is_directory()) continue;
    for (const auto& file : std::filesystem::directory_iterator(entry)) {
      photos.pixels.push_back(cv::imread(file.path(), cv::IMREAD_GRAYSCALE));
      photos.people.push_back(person);
    }
    ++person;
  }
  return photos;
}

void load_photos(Connection& connection, const Photos& photos) {
  connection.execute("BEGIN; CREATE TABLE photos (person text, v facevector)");
  connection.copy_into("photos", photos.pixels.size(), [&](size_t row) {
    const std::vector<float> numbers = photos.pixels[row].reshape(1, 1);
    return BinaryRow{std::to_string(photos.people[row]), binary_facevector(numbers)};
  });
  connection.execute("COMMIT");
}

void require_no_mistakes(Connection& connection, const std::string& fit) {
  const std::string query = fmt::format(
      "SELECT every(lda_classify((SELECT {} FROM photos), v) = person) FROM photos", fit);
  if (connection.column(query).at(0) != "t") {
    throw std::runtime_error(fit + " does not tell its own photos apart");
  }
}

}  // namespace

void run_suite(const std::filesystem::path& data) {
  const Photos photos = read_photos(data / "orl");
  Connection connection;
  connection.execute("CREATE EXTENSION face_gaussian");
  load_photos(connection, photos);

  // OpenCV keeps as many components as there are photos less people, and does not shrink.
  for (const std::string fit : {"lda_fit(v, person)", "lda_fit(v, person, 360, 0)"}) {
    require_no_mistakes(connection, fit);
    const Timings timings = race(
        kRounds, [&](int) { connection.execute("SELECT " + fit + " IS NULL FROM photos"); },
        [&](int) {
          cv::face::FisherFaceRecognizer::create()->train(photos.pixels, photos.people);
        });
    report_speedup("ORL, " + fit, "OpenCV", timings, 2);
  }
}

}  // namespace fg
