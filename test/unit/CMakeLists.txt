find_package(GTest REQUIRED)
include(GoogleTest)
enable_testing()

function(add_unit_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 tests "" "" "SOURCES;LIBRARIES")
  add_executable(${name} ${tests_SOURCES})
  target_link_libraries(${name} PRIVATE GTest::gtest_main GTest::gmock test_support
                                        ${tests_LIBRARIES})
  target_compile_definitions(${name} PRIVATE REFERENCE_DIR="${PROJECT_SOURCE_DIR}/test/reference")
  # Tests are slow to optimise, and spend their time in the code that they test.
  target_compile_options(${name} PRIVATE -O1)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST)
endfunction()

add_unit_tests(gaussian_tests SOURCES
  gaussian/gaussian_test.cc gaussian/property_test.cc gaussian/reference_test.cc
  gaussian/text_test.cc)

add_unit_tests(search_tests
  SOURCES recognition/decision_test.cc recognition/grouping_test.cc recognition/limiter_test.cc
          search/bounds_test.cc search/clusters_test.cc
          search/index_test.cc search/landmark_codes_test.cc search/partition_test.cc
          search/pool_test.cc
          subspace/eigensystem_test.cc
  LIBRARIES recognition search)

if(NOT CMAKE_CROSSCOMPILING)
  add_subdirectory(imaging)
endif()
