#include "tools/module/changes.h"

#include "stream/outline/names.h"
#include "syntax/release.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

// The names in a section. A hash leaves out the sigil, since a bare `comdat` has its global's name.

enum { TEXT_PER_FILTER_WORD = 64 };

uint64_t lltok_hash_symbol(const struct ir *ir, symbol_id symbol) {
    const struct string_ref name = name_of_symbol(&ir->symbols, symbol);
    return is_numbered_space(space_of(symbol)) ? XXH3_64bits(&symbol, sizeof symbol)
                                               : XXH3_64bits(name.data, name.size);
}

static uint64_t hash_token(struct view *view, uint32_t token) {
    const lltok_kind kind = kind_at(view, token);
    if (is_numbered(kind) && kind != LLTOK_KIND_SUMMARY_ID)
        return lltok_hash_symbol(view->ir, symbol_at(view, token));
    const char *name = token_text(entity_of(view), token) + 1;
    size_t size = token_length(entity_of(view), token) - 1;
    if (*name == '"' || kind == LLTOK_KIND_METADATA_NAME || kind == LLTOK_KIND_SUMMARY_ID)
        name = lltok_bytes_at(view, token, &size);
    return XXH3_64bits(name, size);
}

static uint64_t *word_of(const struct section *section, uint64_t hash) {
    return &section->names[(hash >> 32) * section->name_words >> 32];
}

static uint64_t bits_of(uint64_t hash) {
    return 1ULL << (hash & 63) | 1ULL << (hash >> 6 & 63) | 1ULL << (hash >> 12 & 63) |
           1ULL << (hash >> 18 & 63);
}

bool lltok_may_name(const struct section *section, uint64_t hash) {
    return (*word_of(section, hash) & bits_of(hash)) == bits_of(hash);
}

static void index_row(struct view *view, struct section *section) {
    const struct row *row = row_at(view->ir, view->row);
    const llvm_release release = lltok_first_release_of(entity_of(view));
    section->first_release = release > section->first_release ? release : section->first_release;
    if (!section->pointers)
        section->pointers = lltok_pointer_syntax_of(entity_of(view));
    section->follows_others |= row->kind == LLTOK_SYMBOL_ALIAS || row->kind == LLTOK_SYMBOL_IFUNC ||
                               row->kind == LLTOK_ENTITY_DIRECTIVE || row->flags & ROW_IS_NAMELESS;
    for (uint32_t token = 0; token < entity_of(view)->token_count; token++) {
        const lltok_kind kind = kind_at(view, token);
        section->names_blocks |=
            kind == LLTOK_WORD_blockaddress || kind == LLTOK_WORD_uselistorder_bb;
        if (is_between(kind, LLTOK_KIND_GLOBAL_NAME, LLTOK_KIND_SUMMARY_ID)) {
            const uint64_t hash = hash_token(view, token);
            *word_of(section, hash) |= bits_of(hash);
        }
    }
}

bool lltok_index_section(struct ir *ir, struct section *section) {
    const struct row_range rows = section->rows;
    if (section->names)
        return true;
    const uint64_t size =
        rows.first < rows.end ? end_of_row(ir, rows.end - 1) - section->offset : 0;
    section->name_words = (uint32_t)(size / TEXT_PER_FILTER_WORD + 1);
    ir->out_of_memory |= !(section->names = calloc(section->name_words, sizeof(uint64_t)));
    struct view *view = lltok_start_nested_view(ir);
    for (uint32_t row = rows.first;
         row < rows.end && !lacks_memory(ir) && lltok_view_tokens(view, row); row++)
        index_row(view, section);
    end_nested_view(ir);
    if (lacks_memory(ir)) {
        free(section->names);
        section->names = NULL;
    }
    return section->names;
}

// Comparing the rows before an edit with those after it.

static bool define_the_same(const struct row *a, const struct row *b) {
    return a->kind == b->kind && a->word == b->word &&
           !((a->flags ^ b->flags) & (ROW_IS_DEFINED | ROW_IS_NAMELESS)) &&
           (a->symbol == b->symbol || a->flags & ROW_IS_NAMELESS);
}

static bool are_equal(const struct ir *ir, uint32_t a, uint32_t b) {
    return define_the_same(row_at(ir, a), row_at(ir, b)) &&
           row_at(ir, a)->size == row_at(ir, b)->size &&
           memcmp(text_of_row(ir, a), text_of_row(ir, b), row_at(ir, a)->size) == 0;
}

/// The bytes before a function's body, or 0 if the row has none.
static size_t size_of_head(struct ir *ir, uint32_t row) {
    struct view *view = lltok_start_nested_view(ir);
    const struct property *body = row_at(ir, row)->kind == LLTOK_SYMBOL_FUNCTION && view &&
                                          lltok_view_row(view, row, PARSE_HEAD)
                                      ? find_property(view->syntax, PROPERTY_BODY)
                                      : NULL;
    end_nested_view(ir);
    return body ? entity_of(view)->token_start[body->first] : 0;
}

static bool have_same_head(struct ir *ir, uint32_t a, uint32_t b) {
    const size_t size = size_of_head(ir, a);
    return size > 0 && size == size_of_head(ir, b) &&
           memcmp(text_of_row(ir, a), text_of_row(ir, b), size) == 0;
}

/// Types and groups reach an entity through others. Directives and the numbers of globals need no
/// name to reach it.
static void note_change(struct changes *changes, const struct ir *ir, uint32_t index,
                        bool is_only_body) {
    const struct row *row = row_at(ir, index);
    changes->changes_heads |= !is_only_body;
    changes->affects_all |=
        row->kind == LLTOK_SYMBOL_TYPE || row->kind == LLTOK_ENTITY_ATTRIBUTES ||
        row->word == LLTOK_WORD_datalayout || row->flags & ROW_IS_NAMELESS ||
        (changes->changes_rows && space_of(row->symbol) == SPACE_NUMBERED_GLOBAL) ||
        changes->count == MOST_CHANGED_NAMES;
    if (!changes->affects_all && row->symbol != NO_SYMBOL)
        changes->names[changes->count++] =
            (struct changed_name){lltok_hash_symbol(ir, row->symbol), is_only_body};
}

static void compare_rows(struct changes *changes, struct ir *ir, const uint32_t *old, size_t count,
                         struct row_range new) {
    for (; count > 0 && new.first < new.end && are_equal(ir, *old, new.first); count--)
        old++, new.first++;
    while (count > 0 && new.first < new.end && are_equal(ir, old[count - 1], new.end - 1))
        count--, new.end--;
    changes->changes_rows = count != new.end - new.first;
    for (uint32_t i = 0; i < count && !changes->changes_rows; i++)
        changes->changes_rows = !define_the_same(row_at(ir, old[i]), row_at(ir, new.first + i));
    for (uint32_t i = 0; i < count && !changes->affects_all; i++)
        note_change(changes, ir, old[i],
                    !changes->changes_rows && have_same_head(ir, old[i], new.first + i));
    for (uint32_t row = new.first; row < new.end && changes->changes_rows; row++)
        note_change(changes, ir, row, false);
}

struct changes lltok_find_changes(struct ir *ir, struct sections old, const struct cut_text *made) {
    struct changes changes = {0};
    struct buffer rows = {0};
    for (; old.first < old.end; old.first++)
        for (uint32_t row = old.first->rows.first; row < old.first->rows.end; row++)
            ir->out_of_memory |= !buffer_append(&rows, &row, sizeof row);
    compare_rows(
        &changes, ir, ITEMS(uint32_t, rows), ITEM_COUNT(uint32_t, rows),
        (struct row_range){ITEMS(struct section, made->sections)->rows.first, row_count(ir)});
    buffer_free(&rows);
    return changes;
}

void lltok_outdate_sections(struct sections module, const struct changes *changes) {
    for (struct section *at = module.first; at < module.end; at++) {
        at->is_checked &= !changes->affects_all && !(changes->changes_heads && at->follows_others);
        for (size_t i = 0; i < changes->count && at->is_checked; i++)
            if (!changes->names[i].is_only_body || at->names_blocks)
                at->is_checked = !lltok_may_name(at, changes->names[i].hash);
    }
}
