add_library(subspace STATIC
  discriminants.cc eigensystem.cc error_rates.cc fit.cc model.cc model_format.cc
  principal_components.cc scaling.cc vector.cc vector_distance.cc)
add_kernels(subspace eigen_kernels.cc products.cc vector_kernels.cc)
target_link_libraries(subspace PUBLIC gaussian Eigen3::Eigen)
# Fusing one of two products would make a·x − b·y differ from −(b·y − a·x), and from 0 when equal.
set_source_files_properties(vector_distance.cc vector_kernels.cc
                            PROPERTIES COMPILE_OPTIONS -ffp-contract=off)
