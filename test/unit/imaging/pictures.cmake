# Shared with the benchmarks.
include_guard(GLOBAL)
add_library(pictures STATIC ${CMAKE_CURRENT_LIST_DIR}/pictures.cc)
target_include_directories(pictures PUBLIC ${CMAKE_CURRENT_LIST_DIR})
target_link_libraries(pictures PUBLIC imaging test_support)

add_library(stock_dlib STATIC ${CMAKE_CURRENT_LIST_DIR}/stock_dlib.cc)
target_link_libraries(stock_dlib PUBLIC pictures built_models PkgConfig::dlib)
