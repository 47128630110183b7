# The kernels of this architecture and their flags, which cpu.h must match. Flags go on a kernel's
# own file only, so that the binary starts on any CPU.
set(kernels portable)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$" AND CMAKE_SIZEOF_VOID_P EQUAL 8)
  list(APPEND kernels avx2 avx512)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
  list(APPEND kernels neon)
endif()
set(avx2_flags -mavx2 -mbmi -mbmi2 -mpopcnt)

set(LLTOK_KERNELS ${kernels} PARENT_SCOPE)
set(LLTOK_FLAGS_avx2 ${avx2_flags} PARENT_SCOPE)
set(LLTOK_FLAGS_avx512 ${avx2_flags} -mpclmul -mavx512f -mavx512bw -mavx512dq -mavx512vl
    -mavx512vbmi -mavx512vbmi2 -mavx512vpopcntdq -mprefer-vector-width=512 PARENT_SCOPE)

add_executable(lltok_generate_simd generate.c)
add_custom_command(OUTPUT ${LLTOK_GENERATED}/simd_tables.c DEPENDS lltok_generate_simd
                   COMMAND lltok_generate_simd ${LLTOK_GENERATED}/simd_tables.c)
add_library(lltok_simd OBJECT ${LLTOK_GENERATED}/simd_tables.c)
