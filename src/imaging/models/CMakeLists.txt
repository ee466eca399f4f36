set(FACE_LANDMARK_SOURCE /usr/share/dlib/shape_predictor_68_face_landmarks.dat
    CACHE FILEPATH "dlib's 68-point landmark model")

# Only the build, the tests and the benchmarks use dlib. Its pkg-config file leaves LAPACK out.
pkg_check_modules(dlib REQUIRED IMPORTED_TARGET GLOBAL dlib-1)
target_link_libraries(PkgConfig::dlib INTERFACE lapack blas)

add_executable(convert_model convert_model.cc)
target_compile_options(convert_model PRIVATE -O1)
target_link_libraries(convert_model PRIVATE gaussian PkgConfig::dlib)

# The build has the layout of an installation, for the tests and the benchmarks.
set(directory ${PROJECT_BINARY_DIR}/models)
file(MAKE_DIRECTORY ${directory})

# The glob makes the next build notice a source that arrives later.
function(add_model model component)
  if(ARGN)
    file(GLOB source CONFIGURE_DEPENDS ${ARGN})
    if(NOT source)
      return()
    endif()
  endif()
  add_custom_command(OUTPUT ${directory}/${model} COMMAND convert_model ${model} ${ARGN}
                     WORKING_DIRECTORY ${directory} DEPENDS convert_model ${ARGN})
  install(FILES ${directory}/${model} DESTINATION ${PG_SHAREDIR}/face_gaussian COMPONENT ${component})
  set(models ${models} ${directory}/${model} PARENT_SCOPE)
endfunction()

function(add_files pattern component)
  file(GLOB files CONFIGURE_DEPENDS ${pattern})
  foreach(file ${files})
    cmake_path(GET file FILENAME name)
    file(CREATE_LINK ${file} ${directory}/${name} SYMBOLIC)
  endforeach()
  install(FILES ${files} DESTINATION ${PG_SHAREDIR}/face_gaussian COMPONENT ${component})
endfunction()

add_model(detector.model extension)
add_model(gaussian.model extension ${CMAKE_CURRENT_SOURCE_DIR}/gaussian.txt)
add_model(landmarks68.model extension ${FACE_LANDMARK_SOURCE})
add_model(landmarks5.model models ${FACE_FETCHED}/sources/shape_predictor_5_face_landmarks.dat)
# Without their networks, the manifests say what can be installed.
add_files(${PROJECT_SOURCE_DIR}/models/manifests/*.json extension)
add_files(${FACE_FETCHED}/models/*.onnx models)
if(NOT EXISTS ${FACE_LANDMARK_SOURCE})
  message(WARNING "No ${FACE_LANDMARK_SOURCE}: the papers' methods need libdlib-data.")
endif()
add_custom_target(model_files ALL DEPENDS ${models})

add_library(built_models INTERFACE)
add_dependencies(built_models model_files face_gaussian_worker)
target_compile_definitions(built_models INTERFACE
  MODEL_DIRECTORY="${directory}" LIBRARY_DIRECTORY="${FACE_LIBRARIES}"
  LANDMARK_SOURCE="${FACE_LANDMARK_SOURCE}" FETCHED_DIRECTORY="${FACE_FETCHED}/sources")
