// Most tokens become one id, or none. A pass that the compiler vectorizes finds that id. Ids are
// then copied in runs, as in spell.c, and only the tokens that interrupt a run get a closer look.
#include "tools/encode/normal_ids.h"

#include "simd/marks.h"
#include "tools/encode/token_ids.h"

enum {
    SLICE = 512,
    // The bits above an id.
    NEEDS_MORE = 1 << 14,
    LINE_SHIFT = 15,
};

_Static_assert(FIRST_LATER_ID + KIND_ROOM < NEEDS_MORE, "an id leaves two bits");
_Static_assert((size_t)TEXT_OVERRUN >= SPELLING_OVERRUN, "a token is spelled where it is");

ALWAYS_INLINE uint16_t short_number_id(lltok_kind kind, const char *text, uint32_t size) {
    return size <= 4 ? (uint16_t)id_of_number(kind, (uint32_t)load_eight(text), size) : kind;
}

static inline void put_word(struct layout *self, lltok_kind kind, const char *text, size_t size) {
    self->at =
        (char *)write_token((uint16_t *)(void *)self->at, kind,
                            short_number_id(kind, text, (uint32_t)size), text, (uint32_t)size);
}

static void start_line(struct layout *self, lltok_kind kind) {
    (void)kind;
    *(uint16_t *)(void *)self->at = ID_LINE_BREAK;
    self->at += sizeof(uint16_t);
}

/// A token that is dropped gets 0. `integers` get a mark where an id may yet be found.
WIDE_PASS void find_ids(const lltok_kind *kinds, const uint8_t *edits, const uint32_t *values,
                        const uint8_t *lengths, size_t count, uint16_t *restrict ids,
                        uint8_t *restrict integers) {
    for (size_t i = 0; i < count; i++) {
        const uint16_t kind = kinds[i], edit = edits[i];
        const uint16_t number = (uint16_t)(values[i] < SMALL_NUMBERS ? values[i] : SMALL_NUMBERS);
        const uint16_t is_label = (kind == LLTOK_KIND_LABEL_ID) | (kind == LLTOK_KIND_LABEL_NAME);
        const uint16_t is_local = (kind == LLTOK_KIND_LOCAL_ID) | (kind == LLTOK_KIND_LOCAL_NAME);
        const uint16_t is_numbered =
            ((edit & EDIT_REPLACE) != 0) & (number < SMALL_NUMBERS) & (is_label | is_local);
        const uint16_t is_plain = ((edit & (EDIT_REPLACE | EDIT_REFERENCE)) == 0) &
                                  ((int16_t)kind >= FIRST_FIXED_KIND) & !is_later_kind(kind);
        const uint16_t local =
            (uint16_t)(first_id_of(FAMILY_LOCAL) + number + (is_label ? SMALL_NUMBERS : 0));
        const uint16_t id = is_numbered ? local : is_plain ? kind : NEEDS_MORE;
        ids[i] = edit & EDIT_DROP ? 0 : (uint16_t)(id | (edit & EDIT_LINE ? 1 << LINE_SHIFT : 0));
        integers[i] =
            mark_if((kind == LLTOK_KIND_INTEGER_LITERAL) & (edit == 0) & (lengths[i] <= 4));
    }
}

_Static_assert(FAMILY_LABEL == FAMILY_LOCAL + 1, "the ids of labels follow those of locals");

/// Only the middle loop has arithmetic, and it has nothing else, so that it can be vectorized.
ALWAYS_INLINE void find_integer_ids(const lltok_entity *entity, uint32_t first,
                                    const uint16_t *integers, size_t count, uint16_t *ids) {
    const uint8_t *lengths = ((const struct entity *)entity)->lengths + first;
    uint32_t values[SLICE + 16], sizes[SLICE + 16];
    for (size_t n = 0; n < count; n++) {
        values[n] = (uint32_t)load_eight(token_text(entity, first + integers[n]));
        sizes[n] = lengths[integers[n]];
    }
    memset(values + count, 0, 16 * sizeof *values);
    memset(sizes + count, 0, 16 * sizeof *sizes);
    for (size_t n = 0; n < round_up(count, 16); n++) {
        const uint32_t id = id_of_number(LLTOK_KIND_INTEGER_LITERAL, values[n], sizes[n]);
        values[n] = id == LLTOK_KIND_INTEGER_LITERAL ? NEEDS_MORE : id;
    }
    for (size_t n = 0; n < count; n++)
        ids[integers[n]] = (uint16_t)values[n];
}

static void put_token(struct layout *self, uint32_t token) {
    const struct editor *editor = self->editor;
    const lltok_kind kind = editor->entity->token_kind[token];
    const char *first = self->at;
    if (UNLIKELY(edits_of(editor)[token] & EDIT_REPLACE)) {
        lltok_put_replacement(self, ITEMS(uint32_t, editor->values)[token],
                              part_of(kind) == PART_LABEL);
        return;
    }
    put_word(self, kind, token_text(editor->entity, token), token_length(editor->entity, token));
    if (edits_of(editor)[token] & EDIT_REFERENCE)
        add_reference(self, first, token);
}

WIDE_PASS void put_slice(struct layout *self, uint32_t first, size_t count) {
    const struct editor *editor = self->editor;
    const lltok_entity *entity = editor->entity;
    const uint8_t *lengths = ((const struct entity *)entity)->lengths + first;
    uint16_t ids[SLICE + 16], listed[SLICE + MARKS_OVERRUN];
    uint8_t marks[SLICE + MARKS_OVERRUN];
    find_ids(entity->token_kind + first, edits_of(editor) + first,
             ITEMS(uint32_t, editor->values) + first, lengths, count, ids, marks);
    find_integer_ids(entity, first, listed, list_marked(marks, count, listed), ids);
    marks[0] = mark_if(true);
    for (size_t i = 1; i < count; i++)
        marks[i] = mark_if((ids[i] >= NEEDS_MORE) | ((ids[i] == 0) != (ids[i - 1] == 0)));
    const size_t found = list_marked(marks, count, listed);
    listed[found] = (uint16_t)count;
    uint16_t *out = (uint16_t *)(void *)self->at;
    for (size_t n = 0; n < found; n++) {
        const size_t i = listed[n];
        const uint16_t id = ids[i];
        *out = ID_LINE_BREAK;
        out += id >> LINE_SHIFT;
        if (id & NEEDS_MORE) {
            self->at = (char *)out;
            put_token(self, first + (uint32_t)i);
            out = (uint16_t *)(void *)self->at;
        } else {
            *out = id & (NEEDS_MORE - 1);
            out += id != 0;
        }
        out = copy_run(out, ids + i + 1, pick(id != 0, listed[n + 1] - i - 1, 0));
    }
    self->at = (char *)out;
}

static void put_tokens(struct layout *self, uint32_t first, uint32_t end) {
    for (size_t count = 0; first < end; first += (uint32_t)count)
        put_slice(self, first, count = min_size(end - first, SLICE));
}

const struct alphabet lltok_id_alphabet = {sizeof(uint16_t), put_tokens, put_word, start_line};
