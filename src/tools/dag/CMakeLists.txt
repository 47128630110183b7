set(armisd_table ${CMAKE_CURRENT_BINARY_DIR}/armisd_table.c)
add_executable(lltok_generate_armisd generate.c ../../lex/kinds/perfect_hash.c)
add_custom_command(OUTPUT ${armisd_table} DEPENDS lltok_generate_armisd
                   COMMAND lltok_generate_armisd ${armisd_table})

add_library(lltok_dag STATIC ${armisd_table} armisd.c dump.c lines.c marker.c multiline.c node.c
            reader.c)
target_compile_definitions(lltok_dag PUBLIC _GNU_SOURCE)
target_link_libraries(lltok_dag PUBLIC lltok_static)
