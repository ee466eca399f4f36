cmake_minimum_required(VERSION 4.4)
project(face_gaussian VERSION 0.2.0 LANGUAGES CXX)

# The cross compiler of scripts/test-neon may be a release behind.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16 AND NOT CMAKE_CROSSCOMPILING)
  message(FATAL_ERROR "GCC 16 is needed, but ${CMAKE_CXX_COMPILER} is ${CMAKE_CXX_COMPILER_VERSION}. "
                      "Set CXX, and remove ${PROJECT_BINARY_DIR}.")
endif()

option(FACE_TESTS "Build the unit tests" OFF)
option(FACE_BENCHMARKS "Build the benchmarks" OFF)
option(FACE_SANITIZERS "Build with AddressSanitizer and UBSan" OFF)
option(FACE_FUZZERS "Build the fuzzers, with clang and the sanitizers" OFF)
option(CMAKE_UNITY_BUILD "Compile files in batches: most of a small file's time goes on headers" ON)
set(PG_CONFIG pg_config CACHE STRING "The pg_config of the server to build for")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 16)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME extension)
add_compile_options(-Wall -Wextra -fno-math-errno)
# Highway marks its NEON code so, and GCC inlines it only into code with the same mark. No such
# instruction is used.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
  add_compile_options(-march=armv8-a+crypto)
  add_compile_definitions(HWY_COMPILE_ALL_ATTAINABLE)
endif()

if(FACE_SANITIZERS OR FACE_FUZZERS)
  # Eigen's assertions are on. These settings keep the build to minutes.
  set(CMAKE_CXX_FLAGS_RELEASE "-O1 -g1")
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
  set(skipped_targets "|HWY_AVX3|HWY_AVX3_DL|HWY_SSE4|HWY_SSSE3")
endif()
if(FACE_FUZZERS)
  add_compile_options(-fsanitize=fuzzer-no-link)
  add_compile_definitions(FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION)
endif()

# GCC 16's C++ library is newer than Debian's, so whatever is installed brings its own. Programs that
# run in the build directory use the compiler's.
execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libstdc++.so.6 OUTPUT_VARIABLE cxx_library
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
file(REAL_PATH ${cxx_library} cxx_library)
cmake_path(GET cxx_library PARENT_PATH CMAKE_BUILD_RPATH)

foreach(setting bindir includedir includedir-server pkglibdir sharedir version)
  string(MAKE_C_IDENTIFIER "PG_${setting}" variable)
  string(TOUPPER ${variable} variable)
  execute_process(COMMAND ${PG_CONFIG} --${setting} OUTPUT_VARIABLE ${variable}
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
endforeach()

find_package(PkgConfig REQUIRED)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_package(dragonbox REQUIRED)
find_package(nlohmann_json REQUIRED)
pkg_check_modules(hwy REQUIRED IMPORTED_TARGET libhwy)

# For files that Highway includes again for each instruction set, which must be compiled alone.
function(add_kernels target)
  target_sources(${target} PRIVATE ${ARGN})
  set_source_files_properties(${ARGN} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

add_subdirectory(src/base)
add_subdirectory(src/gaussian)
add_subdirectory(src/subspace)
add_subdirectory(src/recognition)
add_subdirectory(src/search)
# scripts/test-neon builds no more than the core and its tests.
if(CMAKE_CROSSCOMPILING)
  add_subdirectory(test/support)
  add_subdirectory(test/unit)
  return()
endif()
add_subdirectory(src/imaging)
add_subdirectory(src/postgres)
add_subdirectory(src/cli)

# These are inlined into a few huge functions, which take many minutes to compile with every check.
if(FACE_SANITIZERS OR FACE_FUZZERS)
  if(FACE_FUZZERS)
    set(lighter -fno-sanitize=all)
  else()
    set(lighter -fno-sanitize=undefined -fno-sanitize-address-use-after-scope)
  endif()
  set_source_files_properties(
    src/gaussian/kernels.cc src/gaussian/tangent.cc src/search/bound_kernels.cc
    src/search/bit_plane_kernel.cc src/search/face_screen.cc src/search/landmark_kernel.cc
    DIRECTORY src/gaussian src/search PROPERTIES COMPILE_OPTIONS "${lighter}")
endif()
if(FACE_TESTS OR FACE_BENCHMARKS)
  add_subdirectory(test/support)
endif()
if(FACE_TESTS)
  add_subdirectory(test/unit)
endif()
if(FACE_BENCHMARKS)
  add_subdirectory(bench)
endif()
if(FACE_TESTS OR FACE_FUZZERS)
  add_subdirectory(test/fuzz)
endif()

string(REGEX MATCH "[0-9]+" server_major "${PG_VERSION}")
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME postgresql-${server_major}-face-gaussian)
set(CPACK_PACKAGE_CONTACT "The face_gaussian developers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "face detection, recognition and search for PostgreSQL")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION database)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)

# One package has the extension, and another what scripts/fetch-models has brought.
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_COMPONENTS_ALL extension)
set(CPACK_DEBIAN_EXTENSION_PACKAGE_NAME ${CPACK_PACKAGE_NAME})
set(CPACK_DEBIAN_EXTENSION_PACKAGE_DEPENDS postgresql-${server_major})
set(CPACK_DEBIAN_EXTENSION_DESCRIPTION
    "The 68-point landmark model was trained on data that is for non-commercial use.
GCC's C++ library is included, under the GPL 3 with the GCC Runtime Library Exception.")
if(TARGET onnx_session)
  list(APPEND CPACK_COMPONENTS_ALL models)
  set(CPACK_DEBIAN_MODELS_PACKAGE_DEPENDS "${CPACK_PACKAGE_NAME} (= ${PROJECT_VERSION})")
  set(CPACK_DEBIAN_MODELS_DESCRIPTION "ONNX Runtime, and the networks. NOTICE gives their terms.")
  install(FILES models/NOTICE DESTINATION ${PG_SHAREDIR}/face_gaussian COMPONENT models)
endif()
# The server's folders are absolute, and this keeps CPack from writing to them.
set(CPACK_SET_DESTDIR ON)
set(CPACK_INSTALL_PREFIX /usr)
include(CPack)
