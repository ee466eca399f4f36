add_library(bench_support STATIC connection.cc main.cc tables.cc)
target_include_directories(bench_support PUBLIC .)
target_link_libraries(bench_support PUBLIC test_support session)

foreach(suite kernel scan startup vector_scan large_fit clustering)
  add_executable(bench_${suite} ${suite}.cc)
  target_link_libraries(bench_${suite} PRIVATE bench_support)
endforeach()

add_executable(bench_galleries galleries.cc)
target_link_libraries(bench_galleries PRIVATE bench_support pictures)

# These are in Python.
foreach(suite embeddings grouping library networks pgvector recall scaling shards upkeep)
  add_custom_target(bench_${suite})
endforeach()

add_subdirectory(corners)
add_subdirectory(indexes)

include(../test/unit/imaging/pictures.cmake)
add_executable(bench_extraction extraction.cc)
target_link_libraries(bench_extraction PRIVATE bench_support stock_dlib)

find_path(OPENCV_INCLUDE opencv2/face.hpp PATH_SUFFIXES opencv4 REQUIRED)
add_executable(bench_fisherfaces fisherfaces.cc)
target_include_directories(bench_fisherfaces SYSTEM PRIVATE ${OPENCV_INCLUDE})
target_link_libraries(bench_fisherfaces PRIVATE bench_support opencv_face opencv_imgcodecs opencv_core)
