#include "tests/support/allocations.h"

#include "tests/support/unit.h"

#include <stdbool.h>

static struct {
    size_t made, doomed; ///< The allocation with this number fails; none if it is 0.
    long live;
} allocations;

static bool may_allocate(void) {
    return ++allocations.made != allocations.doomed;
}

static void *counted(void *memory) {
    allocations.live += memory != NULL;
    return memory;
}

// NOLINTBEGIN(bugprone-reserved-identifier,misc-use-internal-linkage): the linker's names.
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_aligned_alloc(size_t alignment, size_t size);
void *__real_realloc(void *memory, size_t size);
void __real_free(void *memory);

void *__wrap_malloc(size_t size) {
    return may_allocate() ? counted(__real_malloc(size)) : NULL;
}

void *__wrap_calloc(size_t count, size_t size) {
    return may_allocate() ? counted(__real_calloc(count, size)) : NULL;
}

void *__wrap_aligned_alloc(size_t alignment, size_t size) {
    return may_allocate() ? counted(__real_aligned_alloc(alignment, size)) : NULL;
}

void *__wrap_realloc(void *memory, size_t size) {
    if (!memory)
        return __wrap_malloc(size);
    return may_allocate() ? __real_realloc(memory, size) : NULL;
}

void __wrap_free(void *memory) {
    allocations.live -= memory != NULL;
    __real_free(memory);
}
// NOLINTEND(bugprone-reserved-identifier,misc-use-internal-linkage)

static uint64_t digest;

void note(uint64_t value) {
    digest = digest * 1000003 + value;
}

void fail_each_allocation(lltok_status (*job)(uint32_t), uint32_t variant) {
    allocations.made = allocations.doomed = digest = 0;
    assert_int_equal(job(variant), LLTOK_OK);
    const uint64_t expected = digest;
    const size_t count = allocations.made;
    size_t failures = 0;
    for (size_t doomed = 1; doomed <= count; doomed++) {
        allocations.live = 0;
        allocations.made = digest = 0;
        allocations.doomed = doomed;
        lltok_status status = job(variant);
        assert_true(status == LLTOK_ERROR_MEMORY || (status == LLTOK_OK && digest == expected));
        assert_int_equal(allocations.live, 0);
        failures += status == LLTOK_ERROR_MEMORY;
    }
    assert_true(failures > count / 2);
}
