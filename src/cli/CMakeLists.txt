find_library(LLTOK_POPT popt REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.c commands/*.c)
lltok_program(lltok ${sources})
target_link_libraries(lltok PRIVATE lltok_dag lltok_input lltok_store lltok_foreign_names ${LLTOK_POPT})

option(LLTOK_USE_LIBIBERTY "Offer --demangle where libiberty (LGPL) is installed" ON)
find_library(LLTOK_LIBIBERTY iberty)
find_path(LLTOK_LIBIBERTY_INCLUDE libiberty/demangle.h)
if(LLTOK_USE_LIBIBERTY AND LLTOK_LIBIBERTY AND LLTOK_LIBIBERTY_INCLUDE)
  target_compile_definitions(lltok PRIVATE LLTOK_HAS_LIBIBERTY)
  target_include_directories(lltok SYSTEM PRIVATE ${LLTOK_LIBIBERTY_INCLUDE})
  target_link_libraries(lltok PRIVATE ${LLTOK_LIBIBERTY})
endif()
