add_library(search STATIC
  bit_budget.cc bit_plane_tables.cc bit_planes.cc box_keys.cc build.cc cluster_keys.cc clusters.cc codes.cc
  criteria.cc generation.cc key.cc landmark_codes.cc partition.cc placing.cc quantiser.cc query.cc ranking.cc
  recall_model.cc regrouping.cc rotation.cc round.cc scorers.cc sieves.cc sign_sketch.cc split.cc sweep.cc tally.cc
  upkeep.cc)
add_kernels(search bit_plane_kernel.cc bound_kernels.cc face_screen.cc face_sieve_kernel.cc landmark_kernel.cc panel.cc)
target_link_libraries(search PUBLIC subspace)
# Their plain loops must become vector code.
set_source_files_properties(bit_plane_tables.cc regrouping.cc quantiser.cc PROPERTIES COMPILE_OPTIONS -O3)
