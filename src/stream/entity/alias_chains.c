#include "stream/entity/alias_chains.h"

#include "stream/entity/alias.h"
#include "stream/entity/entity.h"
#include "stream/outline/names.h"

/// Returns the name's key in the latest module, or NOT_INTERNED if memory is short.
static int64_t add_name(struct aliases *self, struct global_name name) {
    if (!make_alias_key(&self->key, ITEM_COUNT(uint64_t, self->module_starts), name) ||
        !buffer_reserve(&self->targets, sizeof(int64_t)))
        return NOT_INTERNED;
    const int64_t number = lltok_intern(&self->keys, self->key.data, self->key.size);
    if (number == (int64_t)ITEM_COUNT(int64_t, self->targets))
        buffer_append(&self->targets, &(int64_t){NO_ALIAS}, sizeof(int64_t));
    return number;
}

bool lltok_add_alias(struct aliases *self, const lltok_entity *entity) {
    const uint32_t token = find_alias_target(entity);
    if (token == LLTOK_NONE)
        return true;
    const lltok_kind kind = entity->token_kind[token];
    self->name.size = 0;
    if (!append_name(&self->name, kind, token_text(entity, token), token_length(entity, token)))
        return false;
    const int64_t alias =
        add_name(self, (struct global_name){entity->name, entity->name_size, entity->numbered});
    const int64_t target =
        add_name(self, (struct global_name){self->name.data, self->name.size, is_numbered(kind)});
    if (alias == NOT_INTERNED || target == NOT_INTERNED)
        return false;
    ITEMS(int64_t, self->targets)[alias] = target;
    return true;
}

void lltok_free_aliases(struct aliases *self) {
    buffer_free(&self->module_starts);
    interner_free(&self->keys);
    interner_free(&self->needles);
    buffer_free(&self->targets);
    buffer_free(&self->key);
    buffer_free(&self->name);
}
