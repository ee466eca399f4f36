# The install script is the topics' files, in the order of their names. Any other script is its own
# file, with each line "\i TOPIC" replaced by that topic's definitions.
file(GLOB topics CONFIGURE_DEPENDS extension/*.sql)
file(GLOB updates CONFIGURE_DEPENDS updates/*.sql)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${topics} ${updates} pgvector/install.sql)

function(add_script name text)
  set(script ${CMAKE_CURRENT_BINARY_DIR}/${name}.sql)
  file(WRITE ${script} "${text}")
  install(FILES ${script} DESTINATION ${PG_SHAREDIR}/extension)
endfunction()

function(add_script_with_topics name source create)
  file(READ ${source} whole)
  foreach(topic ${topics})
    cmake_path(GET topic FILENAME file)
    file(READ ${topic} text)
    string(REGEX REPLACE "(^|\n)CREATE (FUNCTION|PROCEDURE)" "\\1${create} \\2" text "${text}")
    string(REPLACE "\\i ${file}\n" "${text}" whole "${whole}")
  endforeach()
  add_script(${name} "${whole}")
endfunction()

set(whole "")
foreach(topic ${topics})
  file(READ ${topic} text)
  string(APPEND whole "${text}")
endforeach()
add_script(face_gaussian--${PROJECT_VERSION} "${whole}")
add_script_with_topics(face_gaussian_pgvector--${PROJECT_VERSION} pgvector/install.sql CREATE)

foreach(update ${updates})
  cmake_path(GET update STEM LAST_ONLY released)
  # Replacing a function keeps its grants, and the views that call it.
  add_script_with_topics(face_gaussian--${released}--${PROJECT_VERSION} ${update} "CREATE OR REPLACE")
endforeach()

install(FILES ../face_gaussian.control ../face_gaussian_pgvector.control DESTINATION ${PG_SHAREDIR}/extension)
