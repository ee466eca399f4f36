#include "postgres/imaging_module.h"

#include <dlfcn.h>

#include <array>
#include <memory>

#include "base/error.h"
#include "postgres/guard.h"

extern "C" {
#include <utils/guc.h>
}

namespace fg::pg {
namespace {

char* model_directory_setting = nullptr;

std::string model_directory() {
  if (model_directory_setting[0] != '\0') return model_directory_setting;
  std::array<char, MAXPGPATH> share{};
  get_share_path(my_exec_path, share.data());
  return fmt::format("{}/face_gaussian", share.data());
}

Imaging* open_imaging(const std::string& directory) {
  const std::string path = fmt::format("{}/face_gaussian_imaging.so", pkglib_path);
  // Local, so that the decoders' symbols cannot displace another extension's.
  void* library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  void* opener = library == nullptr ? nullptr : dlsym(library, "face_gaussian_open_imaging");
  if (opener == nullptr) {
    throw Error(Fault::missing_model, "could not load the imaging library: {}", dlerror())
        .with_hint("Install face_gaussian again, with the libraries that it was built against.");
  }
  return reinterpret_cast<decltype(&face_gaussian_open_imaging)>(opener)(directory, cancel_hook);
}

}  // namespace

void set_up_imaging() {
  call(DefineCustomStringVariable, "face_gaussian.model_directory",
       "Where the face detector and the landmark model are.",
       "Empty means face_gaussian in the server's share directory.", &model_directory_setting, "",
       PGC_SUSET, GUC_SUPERUSER_ONLY, nullptr, nullptr, nullptr);
  if (!process_shared_preload_libraries_in_progress) return;
  try {
    imaging().preload();
  } catch (const Error& error) {
    // The server starts all the same: comparing features needs no model.
    call(
        [&] { ereport(WARNING, errmsg("%s", error.what()), errhint("%s", error.hint().c_str())); });
  }
}

Imaging& imaging() {
  static std::unique_ptr<Imaging> module;
  static std::string opened_directory;
  if (const std::string directory = model_directory(); directory != opened_directory) {
    module.reset(open_imaging(directory));
    opened_directory = directory;
  }
  return *module;
}

}  // namespace fg::pg
