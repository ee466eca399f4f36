add_library(search STATIC
  bound_kernels.cc box_keys.cc cluster_keys.cc clusters.cc face_sieve_kernel.cc key.cc
  list_search.cc partition.cc query.cc ranking.cc sieves.cc split.cc)
target_link_libraries(search PUBLIC subspace)
