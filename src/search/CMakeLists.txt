add_library(search STATIC
  bit_plane_kernel.cc bit_planes.cc bound_kernels.cc box_keys.cc build.cc cluster_keys.cc clusters.cc
  codes.cc criteria.cc face_sieve_kernel.cc generation.cc key.cc outlines.cc partition.cc query.cc
  ranking.cc recall_model.cc regrouping.cc rotation.cc round.cc
  sieves.cc split.cc sweep.cc upkeep.cc)
target_link_libraries(search PUBLIC subspace)
# Their plain loops must become vector code.
set_source_files_properties(bit_planes.cc regrouping.cc rotation.cc PROPERTIES COMPILE_OPTIONS -ftree-vectorize)
