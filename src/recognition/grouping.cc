#include "recognition/grouping.h"

#include <map>
#include <numeric>
#include <unordered_map>

#include "base/cancel.h"
#include "base/checksum.h"
#include "base/error.h"
#include "recognition/people.h"

namespace fg {
namespace {

constexpr uint32_t kNobody = UINT32_MAX;

// It gives the faces an order that owes nothing to the rows'.
uint64_t hash_of(const VectorView& face) { return checksum(std::as_bytes(face.numbers), 0); }

// What a first reading finds.
struct Survey {
  explicit Survey(const ReadFaces& read) {
    read([&](const UngroupedFace& row) {
      known.push_back(row.known);
      if (!row.embedding) return;
      if (faces++ == 0) example = copy_of(*row.embedding);
      require_comparable(example, *row.embedding);
      const size_t most = std::min<size_t>(4096, (1 << 21) / example.numbers.size());
      const uint64_t hash = hash_of(*row.embedding);
      if (!row.known) unknown.emplace_back(hash, unknown.size());
      if (sampled.size() == most && hash > sampled.rbegin()->first) return;
      sampled.try_emplace(hash, row.embedding->numbers.begin(), row.embedding->numbers.end());
      if (sampled.size() > most) sampled.erase(std::prev(sampled.end()));
    });
  }

  RowMatrix<float> take_sample() {
    RowMatrix<float> sample(sampled.size(), example.numbers.size());
    for (Eigen::Index i = 0; const auto& [hash, numbers] : std::exchange(sampled, {}))
      std::ranges::copy(numbers, sample.row(i++).data());
    return sample;
  }

  std::vector<std::optional<int64_t>> known;           // of each row
  std::vector<std::pair<uint64_t, uint32_t>> unknown;  // faces' hashes, and their count so far
  std::map<uint64_t, std::vector<float>> sampled;
  size_t faces = 0;
  Vector example;
};

// Each face joins the person whose mean it matches best, and then people who match are merged. No
// chain of look-alikes forms, since a mean does not follow its last face.
class Grouping {
 public:
  Grouping(Survey& survey, Shelf& for_faces, Shelf& for_people)
      : survey_(survey),

        faces_(for_faces),
        people_(survey.example.model, survey.take_sample(), survey.faces, for_people) {}

  void run(const ReadFaces& read) {
    shelve(read);
    std::ranges::sort(survey_.unknown);
    std::vector<uint32_t> owners(survey_.unknown.size());
    for (const auto& [hash, face] : survey_.unknown) owners[face] = join(face);
    merge();
    number(owners);
  }

 private:
  // Known faces go to their people, and the others wait.
  void shelve(const ReadFaces& read) {
    constexpr Eigen::Index kBatch = 96;
    RowMatrix<float> batch(kBatch, survey_.example.numbers.size());
    std::vector<size_t> rows;
    const auto flush = [&] {
      const WholeFaces placed = people_.whole(batch);
      for (Eigen::Index i = 0; const size_t row : std::exchange(rows, {}))
        take(row, placed.row(i++));
    };
    batch.setZero();
    size_t row = 0;
    read([&](const UngroupedFace& face) {
      if (face.embedding) {
        require_comparable(survey_.example, *face.embedding);
        std::ranges::copy(face.embedding->numbers, batch.row(std::ssize(rows)).data());
        rows.push_back(row);
      }
      ++row;
      if (rows.size() == kBatch) flush();
    });
    flush();
  }

  void take(size_t row, const WholeFaces& face) {
    if (const std::optional<int64_t> known = survey_.known.at(row)) {
      const auto [found, is_new] = known_people_.try_emplace(*known, people_.size());
      if (is_new) numbers_.push_back(known);
      people_.add(found->second, face.cast<float>());
    } else {
      faces_.put(rows_.size(), std::as_bytes(std::span(face.data(), face.size())));
      rows_.push_back(row);
    }
  }

  uint32_t join(uint32_t face) {
    allow_cancel();
    WholeFaces whole(1, people_.width());
    faces_.get(face, std::as_writable_bytes(std::span(whole.data(), whole.size())));
    const FaceSum sum = whole.cast<float>();
    const uint32_t person =
        people_.best_match(sum, [](uint32_t) { return true; }).value_or(people_.size());
    people_.add(person, sum);
    return person;
  }

  // Only a new person is merged into another, so two known ones never are.
  void merge() {
    merged_into_.assign(people_.size(), kNobody);
    for (uint32_t person = known_people_.size(); person < people_.size(); ++person) {
      allow_cancel();
      const FaceSum sum = people_.sum_of(person);
      const auto is_other = [&](uint32_t other) {
        return other != person && merged_into_[other] == kNobody;
      };
      if (const std::optional<uint32_t> other = people_.best_match(sum, is_other)) {
        people_.add(*other, sum);
        merged_into_[person] = *other;
      }
    }
  }

  // The largest new group gets the first new number.
  void number(std::vector<uint32_t>& owners) {
    std::vector<uint32_t> sizes(people_.size());
    for (uint32_t& person : owners) {
      while (merged_into_[person] != kNobody) person = merged_into_[person];
      ++sizes[person];
    }
    std::vector<uint32_t> fresh(people_.size() - known_people_.size());
    std::ranges::iota(fresh, known_people_.size());
    std::erase_if(fresh, [&](uint32_t person) { return sizes[person] < 2; });
    std::ranges::stable_sort(fresh, std::greater(), [&](uint32_t person) { return sizes[person]; });

    int64_t last = std::max<int64_t>(std::ranges::max(survey_.known).value_or(0), 0);
    if (last > INT64_MAX - std::ssize(fresh))
      throw Error(Fault::value, "there is no room for new numbers above {}", last);
    numbers_.resize(people_.size());
    for (const uint32_t person : fresh) numbers_[person] = ++last;
    for (size_t face = 0; face < owners.size(); ++face)
      survey_.known[rows_[face]] = numbers_[owners[face]];
  }

  Survey& survey_;

  Shelf& faces_;
  People people_;
  std::unordered_map<int64_t, uint32_t> known_people_;
  std::vector<std::optional<int64_t>> numbers_;  // of each person
  std::vector<size_t> rows_;                     // of each face that waits
  std::vector<uint32_t> merged_into_;
};

}  // namespace

std::vector<std::optional<int64_t>> group_faces(const ReadFaces& read, Shelf& for_faces,
                                                Shelf& for_people) {
  Survey survey(read);
  if (!survey.unknown.empty()) Grouping(survey, for_faces, for_people).run(read);
  return std::move(survey.known);
}

}  // namespace fg
