// Compares what has no name: the target, module assembly, and private variables that nothing uses.
#include "ir/properties.h"
#include "tools/diff/differ.h"

/// A row that starts a block can move without a difference.
static void list_nameless(struct version *self, uint32_t row, bool starts_block) {
    if (starts_block)
        add_line(self, LINE_LABEL, text_of_row(self->ir, row), 0, self->listing.local_count++);
    list_row(self, row);
}

static void compare_listings(struct differ *self) {
    forget_causes(self);
    if (match_lines(self))
        report_difference(self, (struct difference){.kind = "module"});
}

// Directives.

/// Leaves it in the version's `row_view`. A directive with an error may be assembly too.
static bool is_assembly(struct version *self, uint32_t row) {
    if (row_at(self->ir, row)->kind != LLTOK_ENTITY_DIRECTIVE || row_at(self->ir, row)->word)
        return false;
    view_row(self, self->row_view, row, PARSE_HEAD);
    return find_property(self->row_view->syntax, PROPERTY_ASSEMBLY) ||
           lltok_error_of_head(self->row_view);
}

/// LLVM joins all module assembly, and ends each string's last line if that is open.
static uint64_t hash_assembly(struct version *self) {
    struct view *view = self->row_view;
    uint64_t hash = 0;
    for (uint32_t row = 0; row < row_count(self->ir); row++) {
        const uint32_t count = is_assembly(self, row) ? entity_of(view)->token_count : 0;
        for (uint32_t token = 0; token < count; token++) {
            const lltok_kind kind = kind_at(view, token);
            size_t size = kind == LLTOK_WORD_module || kind == LLTOK_WORD_asm
                              ? 0
                              : token_length(entity_of(view), token);
            const char *text = kind == LLTOK_KIND_STRING_LITERAL
                                   ? lltok_bytes_at(view, token, &size)
                                   : token_text(entity_of(view), token);
            for (size_t from = 0, end = 0; from < size; from = end + 1) {
                const char *feed = memchr(text + from, '\n', size - from);
                end = feed ? (size_t)(feed - text) : size;
                hash = hash_bytes(hash + kind, text + from, end - from);
            }
        }
    }
    return hash;
}

/// Of a setting that is given twice, the last counts.
static void list_setting(struct version *self, lltok_kind word) {
    for (uint32_t row = row_count(self->ir); row-- > 0;) {
        if (row_at(self->ir, row)->kind != LLTOK_ENTITY_DIRECTIVE ||
            row_at(self->ir, row)->word != word)
            continue;
        view_row(self, self->row_view, row, PARSE_HEAD);
        if (lltok_error_of_head(self->row_view) ||
            !lltok_is_default_property(self->row_view, properties_of(self->row_view->syntax).first))
            list_nameless(self, row, true);
        return;
    }
}

void compare_directives(struct differ *self) {
    const bool with_assembly =
        hash_assembly(&self->versions[OLD]) != hash_assembly(&self->versions[NEW]);
    for (struct version *side = self->versions; side < self->versions + SIDES; side++) {
        clear_listing(&side->listing);
        if (self->options.compares_debug_info)
            list_setting(side, LLTOK_WORD_source_filename);
        list_setting(side, LLTOK_WORD_datalayout);
        list_setting(side, LLTOK_WORD_triple);
        for (uint32_t row = 0, count = 0; with_assembly && row < row_count(side->ir); row++)
            if (is_assembly(side, row))
                list_nameless(side, row, count++ == 0);
    }
    compare_listings(self);
}

// Variables.

/// The version's `contents` become those of the variables that are used.
static void find_unused_variables(struct version *self) {
    interner_clear(&self->contents);
    for (uint32_t row = 0; row < row_count(self->ir); row++) {
        if (!(self->flags[row] & IS_ANONYMOUS) ||
            row_at(self->ir, row)->kind != LLTOK_SYMBOL_VARIABLE)
            continue;
        if (self->flags[row] & IS_HASHED) {
            add_content(self, self->hashes[row]);
        } else {
            self->flags[row] |= IS_UNUSED;
            PUSH(self->differ, self->awaited, uint32_t, row);
        }
    }
    hash_awaited_rows(self);
}

void compare_unused_variables(struct differ *self) {
    find_unused_variables(&self->versions[OLD]);
    find_unused_variables(&self->versions[NEW]);
    for (enum side side = OLD; side < SIDES; side++) {
        struct version *version = &self->versions[side];
        clear_listing(&version->listing);
        for (uint32_t row = 0; row < row_count(version->ir); row++) {
            const uint64_t hash = version->hashes[row];
            // A variable that has only lost its last use, or gained its first, is not new.
            if (version->flags[row] & IS_UNUSED &&
                (has_content(version, hash) || !has_content(&self->versions[!side], hash))) {
                list_nameless(version, row, true);
                line_at(&version->listing, line_count(&version->listing) - 1)->shape = hash;
            }
        }
    }
    compare_listings(self);
}
