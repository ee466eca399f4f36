# The install script is the topics' files, in the order of their names. An update script is its own
# file, with each line "\i TOPIC" replaced by that topic's definitions.
file(GLOB topics CONFIGURE_DEPENDS extension/*.sql)
file(GLOB updates CONFIGURE_DEPENDS updates/*.sql)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${topics} ${updates})

function(add_script name text)
  set(script ${CMAKE_CURRENT_BINARY_DIR}/face_gaussian--${name}.sql)
  file(WRITE ${script} "${text}")
  install(FILES ${script} DESTINATION ${PG_SHAREDIR}/extension)
endfunction()

set(whole "")
foreach(topic ${topics})
  file(READ ${topic} text)
  string(APPEND whole "${text}")
endforeach()
add_script(${PROJECT_VERSION} "${whole}")

foreach(update ${updates})
  file(READ ${update} whole)
  foreach(topic ${topics})
    cmake_path(GET topic FILENAME name)
    file(READ ${topic} text)
    # Replacing a function keeps its grants, and the views that call it.
    string(REGEX REPLACE "(^|\n)CREATE (FUNCTION|PROCEDURE)" "\\1CREATE OR REPLACE \\2" text "${text}")
    string(REPLACE "\\i ${name}\n" "${text}" whole "${whole}")
  endforeach()
  cmake_path(GET update STEM LAST_ONLY released)
  add_script(${released}--${PROJECT_VERSION} "${whole}")
endforeach()

install(FILES ${PROJECT_SOURCE_DIR}/face_gaussian.control DESTINATION ${PG_SHAREDIR}/extension)
