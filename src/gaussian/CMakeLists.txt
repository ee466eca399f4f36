add_library(gaussian STATIC
  conditioning.cc face.cc face_distance.cc gaussian.cc kernels.cc measure.cc tangent.cc text.cc
  wire.cc)
target_include_directories(gaussian PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(gaussian PUBLIC fmt::fmt PkgConfig::hwy PRIVATE dragonbox::dragonbox)
# Vectors whose size is unknown at compile time cannot be members of a struct.
target_compile_definitions(gaussian PUBLIC
  "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV${skipped_targets})")
# Every face that comes in is checked by this, whose short loops want unrolling.
set_source_files_properties(conditioning.cc PROPERTIES COMPILE_OPTIONS -O3)
