# The unit tests may have added it already.
if(NOT TARGET test_support)
  add_subdirectory(../test/support support)
endif()

pkg_check_modules(libpq REQUIRED IMPORTED_TARGET libpq)

add_library(bench_support STATIC connection.cc main.cc tables.cc)
target_link_libraries(bench_support PUBLIC test_support PkgConfig::libpq)

foreach(suite kernel scan startup)
  add_executable(bench_${suite} ${suite}.cc)
  target_link_libraries(bench_${suite} PRIVATE bench_support)
endforeach()
