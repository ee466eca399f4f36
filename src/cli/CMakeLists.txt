find_package(CLI11 REQUIRED)
find_package(Threads REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
pkg_check_modules(libpq REQUIRED IMPORTED_TARGET GLOBAL libpq)

# The benchmarks use it too.
add_library(session STATIC session.cc)
target_include_directories(session PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(session PUBLIC PkgConfig::libpq fmt::fmt)

add_executable(pg_face
  chart.cc corrections.cc database.cc enroll.cc find.cc folder.cc gallery.cc jobs.cc layout.cc library.cc main.cc
  migrate.cc name_list.cc pack.cc recognise.cc report.cc report_charts.cc report_facts.cc scan.cc)
target_compile_definitions(pg_face PRIVATE VERSION="${PROJECT_VERSION}")
# It waits on the server, and CLI11 is slow to optimise.
target_compile_options(pg_face PRIVATE -O1)
target_link_libraries(pg_face PRIVATE session ${CSV_LIBRARY} CLI11::CLI11 nlohmann_json::nlohmann_json Threads::Threads)
target_link_options(pg_face PRIVATE -static-libstdc++)
install(TARGETS pg_face DESTINATION ${PG_BINDIR})
# Debian keeps each server's programs off the PATH.
if(PG_BINDIR MATCHES "^/usr/lib/postgresql/")
  install(TARGETS pg_face DESTINATION bin)
endif()
