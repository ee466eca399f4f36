set(FACE_LANDMARK_SOURCE /usr/share/dlib/shape_predictor_68_face_landmarks.dat
    CACHE FILEPATH "dlib's 68-point landmark model")
set(directory ${CMAKE_CURRENT_BINARY_DIR})

# Only the build, the tests and the benchmarks use dlib. Its pkg-config file leaves LAPACK out.
pkg_check_modules(dlib REQUIRED IMPORTED_TARGET GLOBAL dlib-1)
target_link_libraries(PkgConfig::dlib INTERFACE lapack blas)

add_executable(convert_model convert_model.cc)
target_compile_options(convert_model PRIVATE -O1)
target_link_libraries(convert_model PRIVATE gaussian PkgConfig::dlib)

set(models ${directory}/detector.model)
add_custom_command(OUTPUT detector.model COMMAND convert_model detector DEPENDS convert_model)

# The glob makes the next build notice a package that is installed later.
file(GLOB landmark_source CONFIGURE_DEPENDS ${FACE_LANDMARK_SOURCE})
if(landmark_source)
  list(APPEND models ${directory}/landmarks68.model)
  add_custom_command(OUTPUT landmarks68.model
                     COMMAND convert_model landmarks68 ${FACE_LANDMARK_SOURCE}
                     DEPENDS convert_model ${FACE_LANDMARK_SOURCE})
else()
  message(WARNING "No ${FACE_LANDMARK_SOURCE}: install libdlib-data to find faces in photos.")
endif()

add_custom_target(models ALL DEPENDS ${models})
install(FILES ${models} DESTINATION ${PG_SHAREDIR}/face_gaussian)

# For tests and benchmarks, which run before any installation.
add_library(built_models INTERFACE)
add_dependencies(built_models models)
target_compile_definitions(built_models INTERFACE
  MODEL_DIRECTORY="${directory}" LANDMARK_SOURCE="${FACE_LANDMARK_SOURCE}")
