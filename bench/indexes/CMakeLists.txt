add_library(bench_indexes STATIC
  builds.cc contest.cc curves.cc gallery.cc pgbench.cc pgvector.cc search.cc truth.cc tuning.cc
  verdicts.cc workspace.cc writes.cc)
target_link_libraries(bench_indexes PUBLIC bench_support subspace)

foreach(suite gist faceknn)
  add_executable(bench_${suite} ${suite}.cc)
  target_link_libraries(bench_${suite} PRIVATE bench_indexes)
endforeach()
