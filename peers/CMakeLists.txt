# The other readers of IR that lltok is tested and measured against. Each is optional.
add_library(lltok_peers INTERFACE)

if(LLTOK_USE_LLVM AND NOT CMAKE_CROSSCOMPILING)
  find_program(LLTOK_LLVM_CONFIG llvm-config-22)
endif()
if(LLTOK_USE_LLVM AND LLTOK_LLVM_CONFIG)
  foreach(query includedir libfiles)
    execute_process(COMMAND ${LLTOK_LLVM_CONFIG} --${query} OUTPUT_VARIABLE llvm_${query}
                    OUTPUT_STRIP_TRAILING_WHITESPACE)
  endforeach()
endif()
if(EXISTS "${llvm_includedir}/llvm/AsmParser/LLToken.h")
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} -E -P -x c++ -I${llvm_includedir}
                  ${llvm_includedir}/llvm/AsmParser/LLToken.h
                  OUTPUT_VARIABLE header COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX REPLACE ".*enum Kind {([^}]*)}.*" "\\1" names "${header}")
  string(REGEX REPLACE "[A-Za-z0-9_]+" "\"\\0\"" names "${names}")
  file(CONFIGURE OUTPUT ${LLTOK_GENERATED}/llvm_kind_names.inc CONTENT "${names}")

  add_library(lltok_llvm STATIC llvm_lexer.cpp llvm_parser.cpp)
  target_include_directories(lltok_llvm SYSTEM PRIVATE ${llvm_includedir})
  target_compile_options(lltok_llvm PRIVATE -fno-access-control -fno-rtti)
  target_compile_definitions(lltok_llvm INTERFACE LLTOK_HAS_LLVM)
  target_link_libraries(lltok_llvm PRIVATE ${llvm_libfiles})
  target_link_libraries(lltok_peers INTERFACE lltok_llvm)
elseif(LLTOK_REQUIRE_LLVM)
  message(FATAL_ERROR "LLTOK_REQUIRE_LLVM is on, but LLVM 22's headers (llvm-22-dev) are missing")
endif()

find_program(LLTOK_RE2C re2c)
if(LLTOK_RE2C AND LLTOK_BUILD_BENCH)
  add_executable(lltok_generate_re2c generate_re2c.c)
  target_link_libraries(lltok_generate_re2c PRIVATE lltok_static)
  add_custom_command(OUTPUT ${LLTOK_GENERATED}/re2c_lexer.c
    COMMAND lltok_generate_re2c > ${LLTOK_GENERATED}/re2c_spellings.re
    COMMAND ${LLTOK_RE2C} -b -i -I ${LLTOK_GENERATED} -o ${LLTOK_GENERATED}/re2c_lexer.c
            ${CMAKE_CURRENT_SOURCE_DIR}/re2c_lexer.re
    DEPENDS lltok_generate_re2c re2c_lexer.re)
  add_library(lltok_re2c STATIC ${LLTOK_GENERATED}/re2c_lexer.c)
  target_compile_definitions(lltok_re2c INTERFACE LLTOK_HAS_RE2C)
endif()
