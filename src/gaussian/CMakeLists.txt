add_library(gaussian STATIC conditioning.cc face.cc face_distance.cc forms.cc gaussian.cc measure.cc)
add_kernels(gaussian kernels.cc tangent.cc)
target_link_libraries(gaussian PUBLIC base PkgConfig::hwy)
# Vectors whose size is unknown at compile time cannot be members of a struct.
target_compile_definitions(gaussian PUBLIC
  "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV${skipped_targets})")
# Every face that comes in is checked by this, whose short loops want unrolling.
set_source_files_properties(conditioning.cc PROPERTIES COMPILE_OPTIONS -O3)
# Fused products, which Arm always has, would leave a Gaussian 1e-16 from itself.
set_source_files_properties(measure.cc PROPERTIES COMPILE_OPTIONS -ffp-contract=off)
