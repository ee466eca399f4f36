pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)

add_library(face_gaussian MODULE
  module.cc support/arrays.cc support/format.cc support/guard.cc
  types/error_rates.cc types/face_measures.cc types/facefeature.cc types/facemodel.cc types/facevector.cc
  types/fit.cc types/gaussian3.cc types/sealed_probe.cc types/search.cc types/vector_arithmetic.cc
  gist/build.cc gist/paths.cc gist/scan.cc gallery/clusters.cc gallery/grouping.cc
  faceknn/build.cc faceknn/cost.cc faceknn/expected_probes.cc faceknn/handler.cc
  faceknn/insert.cc faceknn/pages.cc faceknn/parallel_sweep.cc faceknn/pgvector.cc
  faceknn/paths.cc faceknn/scan.cc faceknn/sorter.cc faceknn/table.cc faceknn/vacuum.cc
  gallery/creation.cc gallery/enrolment.cc gallery/gallery.cc gallery/login.cc gallery/matching.cc
  gallery/probes.cc gallery/query.cc gallery/settings.cc gallery/table.cc gallery/trials.cc
  gallery/nearest.cc gallery/shards.cc gallery/tries.cc
  photos/functions.cc photos/models.cc photos/worker.cc)
# PostgreSQL's macros would reach the libraries that a batch's later files include.
set_target_properties(face_gaussian PROPERTIES PREFIX "" UNITY_BUILD OFF)
target_include_directories(face_gaussian SYSTEM PRIVATE ${PG_INCLUDEDIR_SERVER})
target_link_libraries(face_gaussian PRIVATE recognition search worker_client PkgConfig::sodium nlohmann_json::nlohmann_json)
# PostgreSQL's headers depend on both.
target_compile_options(face_gaussian PRIVATE -fno-strict-aliasing -fwrapv)
# A server built against an old glibc, as conda-forge's is, asks for a header that is now gone.
file(CONFIGURE OUTPUT compat/xlocale.h CONTENT "#include <locale.h>\n")
target_compile_options(face_gaussian PRIVATE -idirafter${CMAKE_CURRENT_BINARY_DIR}/compat)
# The server has loaded the system's C++ library already, and neither may use the other's symbols.
file(CONFIGURE OUTPUT exports.map CONTENT "{ local: _Z*; };\n")
target_link_options(face_gaussian PRIVATE -static-libstdc++
                    LINKER:--exclude-libs,ALL,--version-script=${CMAKE_CURRENT_BINARY_DIR}/exports.map)

install(TARGETS face_gaussian DESTINATION ${PG_PKGLIBDIR})

add_subdirectory(${PROJECT_SOURCE_DIR}/sql sql)
