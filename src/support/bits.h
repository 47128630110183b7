// Small helpers for bits, bytes and sizes.
#ifndef LLTOK_SUPPORT_BITS_H
#define LLTOK_SUPPORT_BITS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)

// A pass over a window stays a function of its own: it gets all the registers, and a line in a
// profile. Aligning it keeps its speed from depending on the code around it.
#if defined(__clang__)
#define PASS static __attribute__((noinline, flatten, aligned(64)))
#else // gcc does not flatten a function's clones.
#define PASS static __attribute__((noinline, noclone, flatten, aligned(64)))
#endif

// A pass outside the kernels whose loops the compiler vectorizes. Where the loader can choose
// between versions of a function, it is compiled for AVX2 too.
#if defined(__x86_64__) && defined(__GLIBC__) && __GNUC__ >= 12 && !defined(__SANITIZE_THREAD__)
#define WIDE_PASS static __attribute__((target_clones("arch=x86-64-v3", "default"), flatten))
#else
#define WIDE_PASS PASS
#endif

ALWAYS_INLINE size_t min_size(size_t a, size_t b) {
    return a < b ? a : b;
}

ALWAYS_INLINE size_t max_size(size_t a, size_t b) {
    return a > b ? a : b;
}

ALWAYS_INLINE size_t round_up(size_t size, size_t unit) {
    return (size + unit - 1) / unit * unit;
}

/// `?:` for a condition that cannot be predicted. Hiding the mask from the optimizer keeps it from
/// turning the choice into a branch.
ALWAYS_INLINE uint64_t pick(bool condition, uint64_t if_true, uint64_t if_false) {
    uint64_t mask = -(uint64_t)condition;
    __asm__("" : "+r"(mask));
    return if_false ^ ((if_true ^ if_false) & mask);
}

#if defined(__POPCNT__)
enum { HAS_POPCOUNT = true }; ///< In general registers.
#else
enum { HAS_POPCOUNT = false };
#endif

ALWAYS_INLINE uint64_t ones_in_each_byte(uint64_t bits) {
    bits -= bits >> 1 & 0x5555555555555555U;
    bits = (bits & 0x3333333333333333U) + (bits >> 2 & 0x3333333333333333U);
    return (bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FU;
}

ALWAYS_INLINE unsigned count_ones(uint64_t bits) {
#if defined(__x86_64__) && !defined(__POPCNT__) // gcc would call a function.
    return (unsigned)(ones_in_each_byte(bits) * 0x0101010101010101U >> 56);
#else
    return (unsigned)__builtin_popcountll(bits);
#endif
}

ALWAYS_INLINE uint64_t rotate_right(uint64_t bits, unsigned count) {
    return bits >> (count & 63) | bits << (-count & 63);
}

/// `bits` must not be 0.
ALWAYS_INLINE unsigned lowest_one(uint64_t bits) {
    return (unsigned)__builtin_ctzll(bits);
}

/// `bits` must not be 0.
ALWAYS_INLINE unsigned highest_one(uint64_t bits) {
    return 63U - (unsigned)__builtin_clzll(bits);
}

/// `count` must be below 64.
ALWAYS_INLINE uint64_t low_ones(size_t count) {
    return (UINT64_C(1) << count) - 1;
}

/// Converts between the machine's byte order and little-endian, in either direction.
ALWAYS_INLINE uint64_t little_endian(uint64_t value) {
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    return __builtin_bswap64(value);
#else
    return value;
#endif
}

/// Eight bytes at any alignment, the first of them lowest.
ALWAYS_INLINE uint64_t load_eight(const void *bytes) {
    uint64_t value;
    memcpy(&value, bytes, sizeof value);
    return little_endian(value);
}

#endif
