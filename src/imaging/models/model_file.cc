#include "imaging/models/model_file.h"

#include <fcntl.h>
#include <sys/mman.h>

#include <system_error>

#include "base/descriptor.h"
#include "base/error.h"
#include "imaging/imaging.h"

namespace fg {

std::shared_ptr<const ModelHeader> map_model(const std::filesystem::path& path, size_t model_size,
                                             std::string_view remedy) {
  const auto unusable = [&](std::string_view reason) {
    return unusable_model_file(path, reason, remedy);
  };
  constexpr std::string_view kDamaged = "it is damaged, or from another version";

  const size_t size = sizeof(ModelHeader) + model_size;
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file.is_open()) throw unusable(std::generic_category().message(errno));
  if (std::cmp_not_equal(lseek(file.number(), 0, SEEK_END), size)) throw unusable(kDamaged);

  void* address = mmap(nullptr, size, PROT_READ, MAP_SHARED, file.number(), 0);
  if (address == MAP_FAILED) throw unusable(std::generic_category().message(errno));
  const std::shared_ptr<void> mapping(address, [size](void* start) { munmap(start, size); });

  const auto* header = static_cast<const ModelHeader*>(address);
  const auto* model = static_cast<const std::byte*>(address) + sizeof(ModelHeader);
  if (*header != header_for({model, model_size})) throw unusable(kDamaged);
  return {mapping, header};
}

}  // namespace fg
