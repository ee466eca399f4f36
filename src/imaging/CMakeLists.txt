pkg_check_modules(decoders REQUIRED IMPORTED_TARGET libjpeg libexif lcms2 vips-cpp gmodule-2.0 stb)
pkg_get_variable(vips_libdir vips libdir)

# Debian ships OpenCV's CMake files only with all of its modules.
find_path(OPENCV_INCLUDE_DIR opencv2/imgproc.hpp PATH_SUFFIXES opencv4 REQUIRED)
find_library(OPENCV_CORE opencv_core REQUIRED)
find_library(OPENCV_IMGPROC opencv_imgproc REQUIRED)

add_library(imaging STATIC
  decoding/child_process.cc
  decoding/colour_profile.cc
  decoding/format.cc
  decoding/jpeg.cc
  decoding/other_formats.cc
  decoding/vips_loader.cc
  describing/anchors.cc
  describing/chip.cc
  describing/local_fit.cc
  describing/mesh.cc
  describing/quality.cc
  describing/recipes.cc
  describing/resnet.cc
  finding/detector.cc
  finding/face_search.cc
  finding/hog.cc
  finding/landmarks.cc
  finding/pyramid.cc
  finding/shape_cascade.cc
  finding/turned_faces.cc
  models/model_file.cc
  network/convolution.cc
  extractor.cc
  photo.cc
  pixels.cc)
target_include_directories(imaging SYSTEM PUBLIC ${OPENCV_INCLUDE_DIR})
target_compile_definitions(imaging PRIVATE VIPS_LIBDIR="${vips_libdir}")
target_compile_options(imaging PRIVATE -O3)
target_link_libraries(imaging PUBLIC gaussian Eigen3::Eigen PkgConfig::decoders
                                     ${OPENCV_IMGPROC} ${OPENCV_CORE})

add_library(face_gaussian_imaging MODULE module.cc)
set_target_properties(face_gaussian_imaging PROPERTIES PREFIX "")
target_link_libraries(face_gaussian_imaging PRIVATE imaging)
target_link_options(face_gaussian_imaging PRIVATE LINKER:--as-needed LINKER:--no-undefined)
install(TARGETS face_gaussian_imaging DESTINATION ${PG_PKGLIBDIR})

add_subdirectory(models)
