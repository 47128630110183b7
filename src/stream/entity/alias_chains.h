// Where the aliases of a text lead. A layer that holds the whole text reads them in advance.
#ifndef LLTOK_STREAM_ENTITY_ALIAS_CHAINS_H
#define LLTOK_STREAM_ENTITY_ALIAS_CHAINS_H

#include <lltok/entities.h>

#include "support/interner.h"

#include <stdatomic.h>

/// Those of a whole text. All zeros is an empty one. Threads share it once it is filled.
struct aliases {
    atomic_size_t users;
    struct buffer module_starts; ///< uint64_t: offsets in the text.
    struct interner keys;        ///< Of aliases and their targets.
    struct buffer targets;       ///< int64_t for each key: another key, or NO_ALIAS.
    struct interner needles;     ///< For a reader that skips, or else empty.
    struct buffer key, name;     ///< Scratch, while it is filled.
};

/// Adds the entity to the latest module, if it is an alias. False if memory is short.
bool lltok_add_alias(struct aliases *self, const lltok_entity *entity);

/// Leaves it empty.
void lltok_free_aliases(struct aliases *self);

enum { NO_ALIAS = NOT_INTERNED };

struct global_name {
    const char *bytes; ///< Unescaped, or a number's digits. A NUL follows.
    size_t size;
    bool numbered;
};

/// A name's key is this, and then its bytes.
struct alias_key_head {
    uint32_t module, numbered;
};

static inline bool make_alias_key(struct buffer *key, size_t module, struct global_name name) {
    struct alias_key_head head = {(uint32_t)module, name.numbered};
    key->size = 0;
    return buffer_append(key, &head, sizeof head) && buffer_append(key, name.bytes, name.size);
}

static inline struct global_name name_of_alias_key(const struct aliases *aliases, int64_t number) {
    struct alias_key_head head;
    size_t size = 0;
    const char *key = interned_string(&aliases->keys, (size_t)number, &size);
    memcpy(&head, key, sizeof head);
    return (struct global_name){key + sizeof head, size - sizeof head, head.numbered};
}

/// Stores the alias of that name in the module at `offset`, or NO_ALIAS. `key` is scratch. False if
/// memory is short.
static inline bool find_alias(const struct aliases *aliases, uint64_t offset,
                              struct global_name name, struct buffer *key, int64_t *alias) {
    size_t module = 0;
    for (size_t high = ITEM_COUNT(uint64_t, aliases->module_starts); module < high;) {
        size_t middle = module + (high - module) / 2;
        if (ITEMS(uint64_t, aliases->module_starts)[middle] <= offset)
            module = middle + 1;
        else
            high = middle;
    }
    if (!make_alias_key(key, module, name))
        return false;
    *alias = lltok_find_interned(&aliases->keys, key->data, key->size);
    return true;
}

/// Moves along a chain of aliases to the next name that may be wanted. False at its end.
static inline bool follow_alias(const struct aliases *aliases, int64_t *alias,
                                struct global_name *target) {
    *alias = *alias == NO_ALIAS ? NO_ALIAS : ITEMS(int64_t, aliases->targets)[*alias];
    if (*alias != NO_ALIAS)
        *target = name_of_alias_key(aliases, *alias);
    return *alias != NO_ALIAS;
}

#endif
