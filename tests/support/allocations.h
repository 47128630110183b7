// Fails each allocation in turn, in the unit tests that have "memory" in their name. The linker
// sends the library's calls through wrappers.
#ifndef LLTOK_TESTS_ALLOCATIONS_H
#define LLTOK_TESTS_ALLOCATIONS_H

#include <lltok/base.h>

/// Sums up a job's results, without allocating.
void note(uint64_t value);

/// A job may get by without an allocation, if it still notes the right results.
void fail_each_allocation(lltok_status (*job)(uint32_t), uint32_t variant);

#endif
