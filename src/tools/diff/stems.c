// Says which part of a name counts.
#include "ir/intrinsics.h"
#include "ir/quoted_names.h"
#include "lex/kinds/lines.h"
#include "support/ascii.h"
#include "tools/diff/differ.h"

static const char BASE_62[] = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

static size_t digits_in_base(const char *at, const char *end, size_t base) {
    size_t count = 0;
    while (at + count < end && count <= 32 && memchr(BASE_62, at[count], base))
        count++;
    return count;
}

/// Rust's v0 mangling has each crate's hash as `Cs..._`, of any length. A back reference, `B..._`,
/// is an offset, which is therefore worked out again as if the hashes were not there.
static uint64_t hash_rust_v0(struct differ *self, const char *text, size_t size) {
    const size_t mark = self->scratch.size;
    uint32_t *places = scratch_indexes(self, size), place = 0;
    uint64_t hash = 0;
    size_t from = 0;
    for (size_t at = 0; at < size; at++) {
        places[at] = place++;
        const size_t first = at + 1 + (text[at] == 'C');
        if (text[at] != 'B' && (text[at] != 'C' || first >= size || text[at + 1] != 's'))
            continue;
        const size_t count = digits_in_base(text + first, text + size, 62);
        size_t target = 0;
        for (size_t i = 0; i < count; i++)
            target = 62 * target + (size_t)(strchr(BASE_62, text[first + i]) - BASE_62);
        target += count > 0;
        if (first + count == size || text[first + count] != '_' ||
            (text[at] == 'B' ? target >= at : count < 6 || count > 11))
            continue;
        hash = hash_bytes(hash + (text[at] == 'B' ? places[target] : 0), text + from, first - from);
        from = at = first + count;
    }
    release_scratch(self, mark);
    return hash_bytes(hash, text + from, size - from);
}

uint64_t hash_without_rust_hashes(struct differ *self, const char *text, size_t size) {
    if (size > 2 && text[0] == '_' && text[1] == 'R')
        return hash_rust_v0(self, text + 2, size - 2);
    // The legacy mangling ends in `17h`, 16 digits and `E`. A unit's constants have 32 digits.
    const char *end = text + size;
    if (size > 37 && memcmp(text, "anon.", 5) == 0 && digits_in_base(text + 5, end, 16) == 32)
        return hash_bytes(1, text + 37, size - 37);
    for (const char *at = text; size > 22 && (at = memchr(at, 'h', (size_t)(end - at))); at++)
        if (at - text > 4 && at[-2] == '1' && at[-1] == '7' && end - at > 17 && at[17] == 'E' &&
            digits_in_base(at + 1, end, 16) == 16)
            return hash_bytes(hash_bytes(0, text, (size_t)(at - text)), at + 17,
                              (size_t)(end - at - 17));
    return hash_bytes(0, text, size);
}

/// Without the `.12` that makes it unique.
static size_t size_without_suffix(struct string_ref name) {
    size_t size = name.size;
    for (size_t at = size; at-- > 0;)
        if (name.data[at] == '.' && at + 1 < size)
            size = at;
        else if (!is_digit(name.data[at]))
            break;
    return size;
}

uint64_t hash_name(struct version *self, symbol_id symbol, enum name_form form) {
    struct string_ref name = name_of_symbol(&self->ir->symbols, symbol);
    const enum space space = space_of(symbol);
    if (symbol == NO_SYMBOL || (is_numbered_space(space) && form != WHOLE_NAME))
        return hash_pair(space, 0);
    if (!name.data)
        return hash_pair(symbol, 1);
    if (form == WHOLE_NAME)
        return hash_pair(space, hash_bytes(0, name.data, name.size));
    // ThinLTO exports a local under a name that ends in `.llvm.` and a hash of its module.
    const size_t size = size_without_suffix(name);
    if (size > 5 && size < name.size && memcmp(name.data + size - 5, ".llvm", 5) == 0)
        name.size = size;
    return hash_pair(
        space, hash_without_rust_hashes(self->differ, name.data, form == STEM ? name.size : size));
}

// Names that mean something.

static void pin_name(void *version, const char *name, size_t size) {
    struct version *self = version;
    const uint32_t row =
        row_of_symbol(self->ir, lltok_find_symbol(&self->ir->symbols, SPACE_GLOBAL, name, size));
    if (row != LLTOK_NONE && has_local_linkage(row_at(self->ir, row)))
        self->flags[row] |= IS_PINNED;
}

static void pin_quoted_names(struct version *self, uint32_t row) {
    if (row == LLTOK_NONE || !lltok_may_quote_names(self->ir, row))
        return;
    require(self->differ, lltok_view_tokens(self->view, row));
    lltok_find_quoted_names(&(struct quoted_names){self->ir, &self->differ->bytes, pin_name, self},
                            entity_of(self->view), entity_of(self->view)->token_count);
    release_large_view(self);
}

/// Of all the nodes, only the module's flags can name a global in a string.
static void pin_names_of_flags(struct version *self, uint32_t list) {
    struct view *view = self->row_view;
    view_row(self, view, list, PARSE_HEAD);
    for (uint32_t name = 0; name < view->syntax->name_count; name++)
        pin_quoted_names(self,
                         row_of_symbol(self->ir, symbol_at(view, view->syntax->name_token[name])));
}

void pin_names(struct version *self) {
    const symbol_id flags = lltok_find_symbol(&self->ir->symbols, SPACE_NAMED_NODE,
                                              "llvm.module.flags", strlen("llvm.module.flags"));
    for (uint32_t index = 0; index < row_count(self->ir); index++) {
        const struct row *row = row_at(self->ir, index);
        if (row->kind == LLTOK_ENTITY_METADATA)
            continue;
        if (row->word == LLTOK_WORD_internal && lltok_is_library_function(self->ir, row->symbol))
            self->flags[index] |= IS_PINNED;
        if (row->kind == LLTOK_ENTITY_NAMED_METADATA && row->symbol == flags)
            pin_names_of_flags(self, index);
        else
            pin_quoted_names(self, index);
    }
}
