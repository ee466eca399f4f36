pkg_check_modules(libpq REQUIRED IMPORTED_TARGET libpq)

add_library(bench_support STATIC connection.cc main.cc tables.cc)
target_link_libraries(bench_support PUBLIC test_support PkgConfig::libpq)

foreach(suite kernel scan startup)
  add_executable(bench_${suite} ${suite}.cc)
  target_link_libraries(bench_${suite} PRIVATE bench_support)
endforeach()

include(../test/unit/imaging/pictures.cmake)
add_executable(bench_extraction extraction.cc)
target_link_libraries(bench_extraction PRIVATE bench_support pictures built_models PkgConfig::dlib)
