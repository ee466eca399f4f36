add_library(search STATIC
  bound_kernels.cc box_keys.cc cluster_keys.cc key.cc query.cc split.cc)
target_link_libraries(search PUBLIC subspace)
