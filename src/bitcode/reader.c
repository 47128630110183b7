// The public calls, and the reader's memory.
#include "bitcode/reader.h"

#include <inttypes.h>
#include <stdio.h>

enum { PIECE_COUNT = 3 };

void lltok_bc_fail(reader *self, lltok_status status, const char *cause) {
    self->status = status;
    self->fault_offset =
        (uint64_t)((const char *)self->file - self->input.data) + self->record_position / 8;
    (void)snprintf(self->cause, sizeof self->cause, "%s", cause);
    longjmp(self->escape, 1);
}

void lltok_bc_unknown(reader *self, const char *what, uint64_t number) {
    char cause[sizeof self->cause];
    (void)snprintf(cause, sizeof cause, "unknown %s %" PRIu64, what, number);
    lltok_bc_fail(self, LLTOK_ERROR_UNSUPPORTED, cause);
}

void *lltok_bc_grow(reader *self, void *items, size_t *capacity, uint64_t needed,
                    size_t item_size) {
    size_t most = item_size == 1 ? UINT32_MAX : min_size(MOST_ROWS, SIZE_MAX / item_size);
    if (needed > most)
        lltok_bc_fail(self, LLTOK_ERROR_TOO_LARGE, "a table of the module has too many rows");
    size_t count = min_size(max_size((size_t)needed, *capacity + *capacity / 2 + 64), most);
    void *grown = realloc(items, count * item_size);
    if (!grown)
        lltok_bc_fail(self, LLTOK_ERROR_MEMORY, lltok_status_message(LLTOK_ERROR_MEMORY));
    *capacity = count;
    return grown;
}

lltok_status lltok_bitcode_new(lltok_bitcode **result) {
    if (!result)
        return LLTOK_ERROR_ARGUMENT;
    *result = calloc(1, sizeof **result);
    return *result ? LLTOK_OK : LLTOK_ERROR_MEMORY;
}

static void free_abbreviations(struct abbreviations *abbreviations) {
    free(abbreviations->list.items);
    free(abbreviations->encodings.items);
}

static void free_locations(struct location_set *set) {
    free(set->locations.items);
    free(set->buckets.items);
}

void lltok_bitcode_free(lltok_bitcode *self) {
    if (!self)
        return;
#define FREE_ARRAY(type, name) free(self->name.items);
    MODULE_ARRAYS(FREE_ARRAY)
    LEARNED_ARRAYS(FREE_ARRAY)
    free(self->fields.items);
    free(self->listed.items);
    free_abbreviations(&self->local);
    free_abbreviations(&self->inherited);
    free_locations(&self->shared_locations);
    free_locations(&self->local_locations);
    interner_free(&self->type_keys);
    free(self->out.start);
    free(self->head.start);
    free(self->body.start);
    free(self->metadata.start);
    free(self);
}

static void start_call(reader *self) {
    self->status = LLTOK_OK;
    self->pieces_left = 0;
    self->file = (const uint8_t *)self->input.data;
    self->record_position = 0;
}

lltok_status lltok_bitcode_open(lltok_bitcode *self, const void *bytes, size_t size,
                                size_t *count) {
    if (count)
        *count = 0;
    if (!self || !count || (!bytes && size > 0))
        return LLTOK_ERROR_ARGUMENT;
    self->input = (struct string_ref){bytes ? bytes : "", size};
    self->listed.count = 0;
    start_call(self);
    if (setjmp(self->escape) == 0)
        lltok_bc_list_modules(self);
    else
        self->listed.count = 0;
    *count = self->listed.count;
    return self->status;
}

const lltok_bitcode_module *lltok_bitcode_module_at(const lltok_bitcode *self, size_t index) {
    return self && index < self->listed.count ? &self->listed.items[index].facts : NULL;
}

lltok_status lltok_bitcode_print(lltok_bitcode *self, size_t index, const char *name) {
    if (!self)
        return LLTOK_ERROR_ARGUMENT;
    start_call(self);
    if (setjmp(self->escape) != 0)
        return self->status;
    if (index >= self->listed.count)
        lltok_bc_fail(self, LLTOK_ERROR_RANGE, "there is no such module");
    if (self->listed.items[index].facts.is_index)
        lltok_bc_fail(self, LLTOK_ERROR_RANGE, "the module is only a ThinLTO index");
    lltok_bc_print_module(self, &self->listed.items[index], name);
    self->pieces_left = PIECE_COUNT;
    return LLTOK_OK;
}

lltok_status lltok_bitcode_next(lltok_bitcode *self, const char **text, size_t *size) {
    if (!self || !text || !size)
        return LLTOK_ERROR_ARGUMENT;
    *text = NULL;
    *size = 0;
    const struct text *pieces[PIECE_COUNT] = {&self->head, &self->body, &self->metadata};
    while (self->pieces_left > 0) {
        const struct text *piece = pieces[PIECE_COUNT - self->pieces_left--];
        if (piece->at != piece->start) {
            *text = piece->start;
            *size = (size_t)(piece->at - piece->start);
            return LLTOK_OK;
        }
    }
    return self->status == LLTOK_OK ? LLTOK_END : self->status;
}

const char *lltok_bitcode_cause(const lltok_bitcode *self, uint64_t *offset) {
    bool has_failed = self && self->status != LLTOK_OK;
    if (offset)
        *offset = has_failed ? self->fault_offset : 0;
    return has_failed ? self->cause : NULL;
}
