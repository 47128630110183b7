add_executable(compare_builds EXCLUDE_FROM_ALL compare_builds.c workload.c)
target_compile_definitions(compare_builds PRIVATE _DEFAULT_SOURCE)
target_link_libraries(compare_builds PRIVATE lltok_static ${CMAKE_DL_LIBS})
add_library(commit_timer OBJECT EXCLUDE_FROM_ALL commit_timer.c)
target_compile_definitions(commit_timer PRIVATE _DEFAULT_SOURCE)
target_link_libraries(commit_timer PRIVATE lltok_static)

find_package(benchmark QUIET)
if(NOT benchmark_FOUND)
  message(STATUS "Google Benchmark is missing, so lltok-bench is not built")
  return()
endif()
find_library(LLTOK_POPT popt REQUIRED)

lltok_program(lltok-bench cliffs.c contenders.c editing.c main.c shim.cpp workload.c)
target_compile_definitions(lltok-bench PRIVATE _DEFAULT_SOURCE
                           LLTOK_SAMPLES="${PROJECT_SOURCE_DIR}/corpus/samples")
target_link_libraries(lltok-bench PRIVATE lltok_static lltok_peers
                      $<TARGET_NAME_IF_EXISTS:lltok_re2c> benchmark::benchmark ${LLTOK_POPT})
set_target_properties(lltok-bench PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
file(RELATIVE_PATH to_data ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR})
target_compile_definitions(lltok-bench PRIVATE LLTOK_INSTALLED_SAMPLES="${to_data}/lltok/samples")
