find_library(LLTOK_POPT popt REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.c commands/*.c)
lltok_program(lltok ${sources})
target_link_libraries(lltok PRIVATE lltok_dag lltok_input lltok_store lltok_foreign_names ${LLTOK_POPT})

if(LLTOK_USE_DEMANGLER)
  add_subdirectory(demangle)
endif()
