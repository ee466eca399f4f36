set(FACE_LANDMARK_SOURCE /usr/share/dlib/shape_predictor_68_face_landmarks.dat
    CACHE FILEPATH "dlib's 68-point landmark model")
set(directory ${CMAKE_CURRENT_BINARY_DIR})
set(fetched ${PROJECT_BINARY_DIR}/fetched)  # by scripts/fetch-models

# Only the build, the tests and the benchmarks use dlib. Its pkg-config file leaves LAPACK out.
pkg_check_modules(dlib REQUIRED IMPORTED_TARGET GLOBAL dlib-1)
target_link_libraries(PkgConfig::dlib INTERFACE lapack blas)

add_executable(convert_model convert_model.cc convert_networks.cc)
target_compile_options(convert_model PRIVATE -O1)
target_link_libraries(convert_model PRIVATE gaussian PkgConfig::dlib)

# The glob makes the next build notice a source that arrives later.
function(add_model model)
  if(ARGN)
    file(GLOB source CONFIGURE_DEPENDS ${ARGN})
    if(NOT source)
      return()
    endif()
  endif()
  add_custom_command(OUTPUT ${model} COMMAND convert_model ${model} ${ARGN}
                     DEPENDS convert_model ${ARGN})
  set(models ${models} ${directory}/${model} PARENT_SCOPE)
endfunction()

add_model(detector.model)
add_model(gaussian.model ${CMAKE_CURRENT_SOURCE_DIR}/gaussian.txt)
add_model(landmarks68.model ${FACE_LANDMARK_SOURCE})
add_model(landmarks5.model ${fetched}/shape_predictor_5_face_landmarks.dat)
add_model(resnet.model ${fetched}/dlib_face_recognition_resnet_model_v1.dat)
add_model(turned_faces.model ${fetched}/mmod_human_face_detector.dat)
if(NOT EXISTS ${FACE_LANDMARK_SOURCE})
  message(WARNING "No ${FACE_LANDMARK_SOURCE}: only 'resnet' will work without libdlib-data.")
endif()

add_custom_target(models ALL DEPENDS ${models})
install(FILES ${models} DESTINATION ${PG_SHAREDIR}/face_gaussian COMPONENT models)

# For tests and benchmarks, which run before any installation.
add_library(built_models INTERFACE)
add_dependencies(built_models models)
target_compile_definitions(built_models INTERFACE
  MODEL_DIRECTORY="${directory}" LANDMARK_SOURCE="${FACE_LANDMARK_SOURCE}"
  FETCHED_DIRECTORY="${fetched}")
