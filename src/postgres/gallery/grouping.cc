// The window function face_group.

#include "recognition/grouping.h"

#include "postgres/support/window.h"
#include "postgres/types/stored.h"

extern "C" {
#include <commands/tablespace.h>
#include <storage/fd.h>
#include <utils/wait_event.h>
}

namespace fg::pg {
namespace {

// What does not fit goes to a temporary file. Call end, unless an error is on its way.
class SpillingShelf final : public Shelf {
 public:
  explicit SpillingShelf(size_t memory) : memory_(memory) {}

  void put(size_t place, std::span<const std::byte> record) override {
    if (const std::optional<off_t> offset = offset_in_file(place, record.size())) {
      if (file_ < 0) {
        call(PrepareTempTablespaces);
        file_ = call(OpenTemporaryFile, false);
      }
      require_whole(record.size(), call([&] {
                      return FileWrite(
                          file_, const_cast<char*>(reinterpret_cast<const char*>(record.data())),
                          static_cast<int>(record.size()), *offset, WAIT_EVENT_BUFFILE_WRITE);
                    }));
    } else {
      if (place >= kept_.size()) kept_.resize(place + 1);
      kept_[place].assign(record.begin(), record.end());
    }
  }

  void get(size_t place, std::span<std::byte> record) override {
    if (const std::optional<off_t> offset = offset_in_file(place, record.size())) {
      require_whole(record.size(), call([&] {
                      return FileRead(file_, reinterpret_cast<char*>(record.data()),
                                      static_cast<int>(record.size()), *offset,
                                      WAIT_EVENT_BUFFILE_READ);
                    }));
    } else {
      std::ranges::copy(kept_.at(place), record.begin());
    }
  }

  void end() const {
    if (file_ >= 0) call(FileClose, file_);
  }

 private:
  std::optional<off_t> offset_in_file(size_t place, size_t size) const {
    const size_t kept = memory_ / (size + 64);
    return place < kept ? std::nullopt : std::optional<off_t>((place - kept) * size);
  }

  static void require_whole(size_t size, ssize_t done) {
    if (std::cmp_equal(done, size)) return;
    call([] {
      ereport(ERROR, errcode_for_file_access(),
              errmsg("could not use face_group's temporary file: %m"));
    });
  }

  size_t memory_;
  std::vector<std::vector<std::byte>> kept_;
  File file_ = -1;
};

std::optional<int64> group(Call self) {
  const Window window(self);
  auto& people = self.state<std::vector<std::optional<int64_t>>>();
  if (window.position() == 0) {
    const ReadFaces read = [&](const std::function<void(const UngroupedFace&)>& visit) {
      const int64 rows = window.rows();
      Scratch scratch;
      for (int64 row = 0; row < rows; ++row, scratch.reset()) {
        const std::optional<int64> known = window.at<int64>(1, row);
        visit({window.at<VectorView>(0, row), known});
      }
    };
    // A person is read far more often than a face.
    SpillingShelf for_faces(static_cast<size_t>(0.1 * maintenance_memory()));
    SpillingShelf for_people(static_cast<size_t>(0.7 * maintenance_memory()));
    people = group_faces(read, for_faces, for_people);
    for_faces.end();
    for_people.end();
  }
  return people[window.position()];
}

}  // namespace
}  // namespace fg::pg

FG_FUNCTION(face_group, group);
