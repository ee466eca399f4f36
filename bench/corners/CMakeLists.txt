add_executable(bench_corners corners.cc setting.cc)
target_link_libraries(bench_corners PRIVATE bench_support pictures)
target_compile_definitions(bench_corners PRIVATE CORNERS_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
