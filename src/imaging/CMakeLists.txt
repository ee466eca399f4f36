pkg_check_modules(decoders REQUIRED IMPORTED_TARGET
                  libjpeg libexif lcms2 vips-cpp libheif libavif libjxl gdk-pixbuf-2.0 stb)
pkg_check_modules(seccomp REQUIRED IMPORTED_TARGET libseccomp)

# Debian ships OpenCV's CMake files only with all of its modules.
find_path(OPENCV_INCLUDE_DIR opencv2/imgproc.hpp PATH_SUFFIXES opencv4 REQUIRED)
find_library(OPENCV_CORE opencv_core REQUIRED)
find_library(OPENCV_IMGPROC opencv_imgproc REQUIRED)

set(FACE_FETCHED ${PROJECT_BINARY_DIR}/fetched)  # by scripts/fetch-models
set(FACE_LIBRARIES ${PROJECT_BINARY_DIR}/lib)

# All that a backend links. It has no decoder.
add_library(worker_client STATIC
  installation.cc networks/manifest.cc
  worker/client.cc worker/launch.cc worker/protocol.cc worker/socket.cc)
file(GLOB shipped CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/models/manifests
     ${PROJECT_SOURCE_DIR}/models/manifests/*.json)
list(JOIN shipped / shipped)
target_compile_definitions(worker_client PRIVATE SHIPPED_MANIFESTS="/${shipped}/")
target_link_libraries(worker_client PUBLIC subspace PRIVATE nlohmann_json::nlohmann_json)

add_library(imaging STATIC
  decoding/avif.cc decoding/cicp.cc decoding/colour_profile.cc decoding/format.cc 
  decoding/gain_map.cc decoding/heif.cc
  decoding/jpeg.cc decoding/jpeg_xl.cc decoding/pixbuf.cc decoding/raster.cc decoding/vips.cc
  decoding/whole_photo.cc
  finding/closer_look.cc finding/cover.cc finding/dlib_finder.cc finding/hog.cc
  finding/hog_search.cc finding/landmarks.cc finding/pyramid.cc finding/quality.cc
  finding/shape_cascade.cc finding/turned_faces.cc
  finding/yunet.cc finding/yunet_finder.cc finding/yunet_search.cc
  models/model_file.cc
  networks/embedding_network.cc networks/liveness.cc networks/network.cc
  recipes/anchors.cc recipes/chip.cc recipes/extractor.cc recipes/local_fit.cc recipes/mesh.cc
  recipes/recipes.cc
  worker/confinement.cc
  embedder.cc photo.cc pixels.cc)
add_kernels(imaging finding/detector.cc)
target_include_directories(imaging SYSTEM PUBLIC ${OPENCV_INCLUDE_DIR})
target_compile_options(imaging PRIVATE -O3)
target_link_libraries(imaging PUBLIC worker_client PkgConfig::decoders PkgConfig::seccomp ${CMAKE_DL_LIBS}
                                     ${OPENCV_IMGPROC} ${OPENCV_CORE})

add_executable(face_gaussian_worker
  worker/fork_server.cc worker/main.cc worker/service.cc)
set_target_properties(face_gaussian_worker PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${FACE_LIBRARIES}
                      INSTALL_RPATH $ORIGIN/face_gaussian_runtime)
target_link_libraries(face_gaussian_worker PRIVATE imaging)
target_link_options(face_gaussian_worker PRIVATE LINKER:--as-needed)
install(TARGETS face_gaussian_worker DESTINATION ${PG_PKGLIBDIR})
# Not static: the decoders, OpenCV and ONNX Runtime must share it with the worker.
set(destination ${PG_PKGLIBDIR}/face_gaussian_runtime)
install(FILES ${cxx_library} RENAME libstdc++.so.6 DESTINATION ${destination})

set(FACE_ONNX_RUNTIME ${FACE_FETCHED}/runtime
    CACHE PATH "A folder with ONNX Runtime's include/ and lib/libonnxruntime.so.1")
file(GLOB runtime CONFIGURE_DEPENDS ${FACE_ONNX_RUNTIME}/lib/libonnxruntime.so.1)
if(runtime)
  add_library(onnx_session MODULE networks/onnx_session.cc)
  set_target_properties(onnx_session PROPERTIES PREFIX "" OUTPUT_NAME session INSTALL_RPATH $ORIGIN
                        LIBRARY_OUTPUT_DIRECTORY ${FACE_LIBRARIES}/face_gaussian_runtime)
  target_include_directories(onnx_session PRIVATE ${PROJECT_SOURCE_DIR}/src)
  # conda-forge's layout, and Microsoft's.
  target_include_directories(onnx_session SYSTEM PRIVATE
    ${FACE_ONNX_RUNTIME}/include/onnxruntime/core/session ${FACE_ONNX_RUNTIME}/include)
  target_link_libraries(onnx_session PRIVATE ${runtime})
  add_dependencies(face_gaussian_worker onnx_session)

  file(REAL_PATH ${runtime} runtime_file)
  install(TARGETS onnx_session DESTINATION ${destination} COMPONENT models)
  install(FILES ${runtime_file} RENAME libonnxruntime.so.1 DESTINATION ${destination} COMPONENT models)
  install(DIRECTORY ${FACE_ONNX_RUNTIME}/licences DESTINATION ${destination} COMPONENT models OPTIONAL)
endif()

add_subdirectory(models)
