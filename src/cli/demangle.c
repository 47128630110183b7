#include "cli/demangle.h"

#ifdef LLTOK_HAS_LIBIBERTY

#include <libiberty/demangle.h>
#include <setjmp.h>

/// Back references let a short name stand for one that is exponentially longer.
enum { LONGEST_DEMANGLED = 1 << 16 };

struct demangling {
    struct buffer *out;
    jmp_buf too_long;
};

static void add_piece(const char *piece, size_t size, void *opaque) {
    struct demangling *demangling = opaque;
    if (demangling->out->size + size > LONGEST_DEMANGLED)
        longjmp(demangling->too_long, 1);
    put(demangling->out, piece, size);
}

bool can_demangle(void) {
    return true;
}

/// After a first byte of 1, a name has the platform's prefix written out, such as Mach-O's `_`.
static const char *without_prefix(const char *name) {
    return *name != 1 ? name : name + 1 + (strncmp(name + 1, "__", 2) == 0);
}

bool demangle(struct buffer *out, const char *name) {
    const int options = DMGL_PARAMS | DMGL_ANSI;
    struct demangling demangling = {.out = out};
    if (setjmp(demangling.too_long))
        return false;
    out->size = 0;
    // Rust's older names are valid C++ names too, so Rust goes first.
    if (rust_demangle_callback(without_prefix(name), options, add_piece, &demangling))
        return true;
    out->size = 0;
    return cplus_demangle_v3_callback(without_prefix(name), options, add_piece, &demangling);
}

#else

bool can_demangle(void) {
    return false;
}

bool demangle(struct buffer *out, const char *name) {
    (void)out;
    (void)name;
    return false;
}

#endif
