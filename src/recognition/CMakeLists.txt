add_library(recognition STATIC calibration.cc decision.cc grouping.cc likeness.cc people.cc stranger_model.cc)
target_link_libraries(recognition PUBLIC search)

file(GLOB statistics strangers/*.bin)
set_source_files_properties(stranger_model.cc PROPERTIES OBJECT_DEPENDS "${statistics}"
                            COMPILE_DEFINITIONS STATISTICS="${CMAKE_CURRENT_SOURCE_DIR}/strangers/")
