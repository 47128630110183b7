#include <lltok/kinds.h>

#include "kinds/room.h"
#include "support/bits.h"

static const struct facts {
    const char *name;
    const char *opcode;
    uint32_t traits;
    lltok_kind base;
    bool fixed;
} table[] = {
#include "kinds/facts.inc"
};

_Static_assert(COUNT_OF(table) <= KIND_ROOM, "raise KIND_BITS");

static const struct facts *facts_of(lltok_kind kind) {
    return &table[kind < COUNT_OF(table) ? kind : 0];
}

size_t lltok_kind_limit(lltok_edition edition) {
    return edition == LLTOK_EDITION_1 ? COUNT_OF(table) : 0;
}

const char *lltok_kind_name(lltok_kind kind) {
    return facts_of(kind)->name;
}

const char *lltok_kind_spelling(lltok_kind kind) {
    return facts_of(kind)->fixed ? facts_of(kind)->name : NULL;
}

lltok_kind lltok_kind_base(lltok_kind kind) {
    return facts_of(kind)->base;
}

uint64_t lltok_kind_traits(lltok_kind kind) {
    return facts_of(kind)->traits;
}

const char *lltok_kind_opcode(lltok_kind kind) {
    return facts_of(kind)->opcode;
}
