// Which instruction sets this machine can run.
#ifndef LLTOK_SIMD_CPU_H
#define LLTOK_SIMD_CPU_H

#include <stdbool.h>

#if defined(__x86_64__)

// The compiler's runtime asks the OS too (XGETBV), so registers that the OS does not save count as
// missing. Each list matches the kernel's flags in simd/CMakeLists.txt.

static inline bool cpu_runs_avx2(void) {
    __builtin_cpu_init();
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
}

static inline bool cpu_runs_avx512(void) {
    return cpu_runs_avx2() && __builtin_cpu_supports("avx512f") &&
           __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
           __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512vbmi") &&
           __builtin_cpu_supports("avx512vbmi2") && __builtin_cpu_supports("avx512vpopcntdq");
}

#endif

static inline bool cpu_runs_baseline(void) {
    return true;
}

#endif
