find_library(LLTOK_POPT popt REQUIRED)

# commands/x.c defines `x_command`.
file(GLOB commands CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/commands commands/*.c)
list(TRANSFORM commands REPLACE "(.*)\\.c" "COMMAND(\\1)\n")
string(JOIN "" commands ${commands})
file(CONFIGURE OUTPUT ${LLTOK_GENERATED}/cli/commands.def CONTENT "${commands}")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX /cli/demangle/)
lltok_program(lltok ${sources})
target_link_libraries(lltok PRIVATE lltok_dag lltok_input lltok_store lltok_foreign_names ${LLTOK_POPT})

if(LLTOK_USE_DEMANGLER)
  add_subdirectory(demangle)
endif()
