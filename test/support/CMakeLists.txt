find_package(Threads REQUIRED)

add_library(test_support STATIC synthetic_gallery.cc)
target_include_directories(test_support PUBLIC ..)
target_link_libraries(test_support PUBLIC gaussian Eigen3::Eigen Threads::Threads)
