# What every target of the project is compiled with.
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

set(LLTOK_GENERATED ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${LLTOK_GENERATED}/include/lltok ${LLTOK_GENERATED}/lex/kinds)

find_path(LLTOK_SIMDE_INCLUDE simde/x86/sse2.h REQUIRED)
find_path(LLTOK_XXHASH_INCLUDE xxhash.h REQUIRED)

add_compile_options(-Wall -Wextra -Wshadow -Wconversion
                    $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes>)
# gcc would note that its old releases passed `struct item` and wide vectors in another way.
add_compile_options(-Wno-psabi)
# Many loops count on being vectorized, which gcc does only at -O3.
add_compile_options($<$<OR:$<CONFIG:>,$<CONFIG:RelWithDebInfo>>:-O3>)
# gcc cannot honour xxHash's demands for inlining at -Og.
if(CMAKE_C_FLAGS MATCHES "-Og")
  add_compile_definitions(XXH_NO_INLINE_HINTS=1)
endif()
# `|` and `&` between conditions are there to avoid branches.
add_compile_options($<$<C_COMPILER_ID:Clang,AppleClang>:-Wno-bitwise-instead-of-logical>)
# A loop that asks to be unrolled is still right if it is not, as under the sanitizers.
add_compile_options($<$<C_COMPILER_ID:Clang,AppleClang>:-Wno-pass-failed>)
include_directories(${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}
                    ${LLTOK_GENERATED}/include ${LLTOK_GENERATED})
include_directories(SYSTEM ${LLTOK_SIMDE_INCLUDE} ${LLTOK_XXHASH_INCLUDE})

# lltok_program(NAME SOURCE...): a program for users, at the top of the build folder.
function(lltok_program name)
  add_executable(${name} ${ARGN})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endfunction()
