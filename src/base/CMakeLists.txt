add_library(base STATIC text.cc)
target_include_directories(base PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(base PUBLIC fmt::fmt PRIVATE dragonbox::dragonbox)
