# The AVX-512 kernel, with its intrinsics in plain C. These objects come before the library, so they
# take the place of its own kernel and its own choice of kernels.
set(scan ${PROJECT_SOURCE_DIR}/src/lex/scan)
add_library(lltok_emulated_avx512 OBJECT ${scan}/kernels/avx512.c ${scan}/dispatch.c)
add_dependencies(lltok_emulated_avx512 lltok_objects)
target_include_directories(lltok_emulated_avx512 BEFORE PRIVATE .)
target_compile_definitions(lltok_emulated_avx512 PRIVATE LLTOK_HAS_AVX512)
# Without __SSE2__, SIMDe leaves the compiler's own intrinsics alone.
target_compile_options(lltok_emulated_avx512 PRIVATE -O1 -U__SSE2__)
# Tools that look a file up must find the real kernel's flags.
set_target_properties(lltok_emulated_avx512 PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

add_executable(differential_avx512 ../differential.c)
target_link_libraries(differential_avx512 PRIVATE lltok_emulated_avx512 lltok_test_support)
lltok_test(avx512_files differential_avx512 kernels ${cases} ${samples})
lltok_test(avx512_random differential_avx512 kernels --random 3000)
# They would also pass if the kernel were left out.
set_tests_properties(avx512_files avx512_random PROPERTIES PASS_REGULAR_EXPRESSION
                     "no differences; kernels: avx512 ")
