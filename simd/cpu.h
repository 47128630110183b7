// Which instruction sets this machine can run.
#ifndef LLTOK_SIMD_CPU_H
#define LLTOK_SIMD_CPU_H

#include <stdbool.h>

#if defined(__x86_64__)

// CPUID traps under a hypervisor, so we read what was found out when the process started. Both
// sources ask the OS too (XGETBV), so registers that the OS does not save count as missing. glibc
// comes first because gcc 12's runtime reports nothing for Hygon and Zhaoxin.
#if __has_include(<sys/platform/x86.h>)
#include <sys/platform/x86.h>

/// CPU_FEATURE_ACTIVE() without its signed shift, which overflows for AVX512VL.
static inline bool is_active_feature(unsigned feature) {
    return __x86_get_cpuid_feature_leaf(feature / 128)->active_array[feature / 32 % 4] >>
               feature % 32 &
           1;
}

#define CPU_HAS(glibc_name, compiler_name) is_active_feature(x86_cpu_##glibc_name)
#else
#define CPU_HAS(glibc_name, compiler_name)                                                         \
    (__builtin_cpu_init(), __builtin_cpu_supports(compiler_name))
#endif

// Each list matches the kernel's flags in simd/CMakeLists.txt.

static inline bool cpu_runs_avx2(void) {
    return CPU_HAS(AVX2, "avx2") && CPU_HAS(BMI1, "bmi") && CPU_HAS(BMI2, "bmi2") &&
           CPU_HAS(POPCNT, "popcnt");
}

static inline bool cpu_runs_avx512(void) {
    return cpu_runs_avx2() && CPU_HAS(PCLMULQDQ, "pclmul") && CPU_HAS(AVX512F, "avx512f") &&
           CPU_HAS(AVX512BW, "avx512bw") && CPU_HAS(AVX512DQ, "avx512dq") &&
           CPU_HAS(AVX512VL, "avx512vl") && CPU_HAS(AVX512_VBMI, "avx512vbmi") &&
           CPU_HAS(AVX512_VBMI2, "avx512vbmi2") && CPU_HAS(AVX512_VPOPCNTDQ, "avx512vpopcntdq");
}

#endif

static inline bool cpu_runs_baseline(void) {
    return true;
}

#endif
