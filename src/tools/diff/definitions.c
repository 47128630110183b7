// Goes through the definitions of two modules.
#include "ir/debug_info.h"
#include "ir/evaluate.h"
#include "ir/properties.h"
#include "support/decimal.h"
#include "tools/diff/differ.h"

/// Its digits go into `digits` if it is a number.
static struct diff_name name_of_row(const struct ir *ir, uint32_t index,
                                    char digits[MOST_DIGITS + 1]) {
    const struct row *row = row_at(ir, index);
    struct string_ref name = name_of_symbol(&ir->symbols, row->symbol);
    if (row->symbol == NO_SYMBOL)
        return (struct diff_name){0};
    if (!name.data) {
        name = (struct string_ref){
            digits, (size_t)(write_decimal(digits, index_of_symbol(row->symbol)) - digits)};
        digits[name.size] = '\0';
    }
    return (struct diff_name){"@%$!@%!#"[space_of(row->symbol)],
                              is_numbered_space(space_of(row->symbol)), name.data, name.size};
}

// Named metadata.

/// LLVM joins all the pieces that have one name. Returns the hash of their nodes without debug
/// information, or DEBUG_HASH if that is all, or 0 if there is none. `rows` gets their mentions.
static uint64_t hash_pieces(struct version *self, uint32_t first) {
    uint64_t hash = 0;
    do {
        self->rows.size = hash = 0;
        uint32_t row = first;
        do {
            view_row(self, self->row_view, row, PARSE_HEAD);
            const struct property *list = find_property(self->row_view->syntax, PROPERTY_NODE);
            const ir_id id = list ? lltok_metadata_at(self->row_view, GOAL_NAMED_NODE,
                                                      span_of_property(list), FIND_VALUE)
                                  : NO_ID;
            if (!id)
                return UNKNOWN_HASH;
            for (uint32_t i = 0; i < item_at(self->ir, id)->count; i++) {
                const uint64_t node = hash_item(self, item_at(self->ir, id)->parts[i]);
                hash = node != DEBUG_HASH ? hash_pair(max_size(hash, DEBUG_HASH), node)
                                          : max_size(hash, DEBUG_HASH);
            }
            list_mentions_of_row(self, row, &self->rows);
        } while ((row = self->next_pieces[row]));
    } while (hash_awaited_rows(self));
    return hash;
}

static bool have_same_pieces(struct differ *self, struct step rows) {
    struct version *old = &self->versions[OLD], *new = &self->versions[NEW];
    const uint64_t hash = hash_pieces(old, rows.lines[OLD]);
    return hash != UNKNOWN_HASH && hash == hash_pieces(new, rows.lines[NEW]) &&
           have_same_partners(self, mentions_in(&old->rows), mentions_in(&new->rows));
}

// Definitions.

/// LLVM neither prints nor stores such a comdat. The first question reads the heads of all globals.
static bool is_unused_comdat(struct version *self, uint32_t comdat) {
    if (row_at(self->ir, comdat)->kind != LLTOK_SYMBOL_COMDAT)
        return false;
    for (uint32_t row = 0; row < row_count(self->ir) && !self->knows_used_comdats; row++) {
        if (row_at(self->ir, row)->kind > LLTOK_SYMBOL_VARIABLE)
            continue;
        view_row(self, self->row_view, row, PARSE_HEAD);
        const struct property *property = find_property(self->row_view->syntax, PROPERTY_COMDAT);
        const uint32_t used = row_of_symbol(
            self->ir, property ? lltok_comdat_of(self->row_view, property) : NO_SYMBOL);
        if (used != LLTOK_NONE)
            self->flags[used] |= IS_USED_COMDAT;
    }
    self->knows_used_comdats = true;
    return !(self->flags[comdat] & IS_USED_COMDAT);
}

static bool is_ignored(struct version *self, uint32_t index) {
    const struct diff_options *options = &self->differ->options;
    const struct row *row = row_at(self->ir, index);
    const struct string_ref name = name_of_symbol(&self->ir->symbols, row->symbol);
    const bool is_node = row->kind == LLTOK_ENTITY_NAMED_METADATA;
    if (name.data && (is_node || is_intrinsic(self->ir, row->symbol)) &&
        lltok_is_debug_info(is_node ? DEBUG_NAMED_NODE : DEBUG_FUNCTION, name.data, name.size))
        return !options->compares_debug_info;
    if (!is_node || options->ignores_metadata)
        return is_node;
    // A list may hold nothing but debug information, and that of the flags may then be left empty.
    const uint64_t hash = hash_pieces(self, index);
    return hash == DEBUG_HASH ||
           (hash == 0 && is_named(self->ir, row->symbol, "llvm.module.flags"));
}

static bool lines_differ(struct differ *self, struct step rows) {
    for (enum side side = OLD; side < SIDES; side++) {
        struct version *version = &self->versions[side];
        clear_listing(&version->listing);
        for (uint32_t row = rows.lines[side]; row != LLTOK_NONE;
             row = version->next_pieces[row] ? version->next_pieces[row] : LLTOK_NONE)
            list_row(version, row);
    }
    return match_lines(self);
}

/// If they do, the steps say how.
static bool rows_differ(struct differ *self, struct step rows) {
    const struct version *old = &self->versions[OLD], *new = &self->versions[NEW];
    if (rows.lines[OLD] == LLTOK_NONE || rows.lines[NEW] == LLTOK_NONE)
        return lines_differ(self, rows);
    const bool has_pieces = old->next_pieces[rows.lines[OLD]] || new->next_pieces[rows.lines[NEW]];
    for (;; end_skipping(self)) {
        const bool differs = !(has_pieces ? have_same_pieces : have_same_text)(self, rows) &&
                             lines_differ(self, rows);
        if (self->skipping != SKIPPING_MUST_END)
            return differs;
    }
}

static bool is_only_in_annotations(struct differ *self, struct step rows) {
    const struct diff_options options = self->options;
    self->options.ignores_attributes = self->options.ignores_metadata = true;
    self->options.compares_debug_info = false;
    const bool is_same = !lines_differ(self, rows);
    self->options = options;
    lines_differ(self, rows);
    return is_same;
}

static void compare_rows(struct differ *self, struct step rows) {
    const struct diff_options *options = &self->options;
    char digits[MOST_DIGITS + 1];
    bool is_wanted = !options->wants_function, are_functions = true;
    for (enum side side = OLD; side < SIDES; side++) {
        const struct ir *ir = self->versions[side].ir;
        uint32_t *row = &rows.lines[side];
        if (*row != LLTOK_NONE && is_ignored(&self->versions[side], *row))
            *row = LLTOK_NONE;
        const bool is_function =
            *row != LLTOK_NONE && row_at(ir, *row)->kind == LLTOK_SYMBOL_FUNCTION;
        if (is_function && options->wants_function)
            is_wanted |= options->wants_function(options->user, name_of_row(ir, *row, digits));
        are_functions &= is_function && row_at(ir, *row)->flags & ROW_IS_DEFINED;
    }
    const enum side side = rows.lines[NEW] != LLTOK_NONE ? NEW : OLD;
    const struct ir *ir = self->versions[side].ir;
    forget_causes(self);
    if (!is_wanted || rows.lines[side] == LLTOK_NONE || !rows_differ(self, rows) ||
        (is_unused_comdat(&self->versions[side], rows.lines[side]) &&
         (rows.lines[!side] == LLTOK_NONE ||
          is_unused_comdat(&self->versions[!side], rows.lines[!side]))))
        return;
    struct difference difference = {.kind = kind_of_row(ir, rows.lines[side])};
    difference.is_only_in_annotations =
        options->finds_annotations && are_functions &&
        line_count(&self->versions[OLD].listing) == line_count(&self->versions[NEW].listing) &&
        is_only_in_annotations(self, rows);
    difference.name = name_of_row(ir, rows.lines[side], digits);
    report_difference(self, difference);
}

// The whole.

/// A private variable whose name is pinned goes by that name. False if no name is.
static bool go_by_pinned_names(struct version *self) {
    bool has_some = false;
    pin_names(self);
    for (uint32_t row = 0; row < row_count(self->ir); row++) {
        if (self->flags[row] & IS_PINNED) {
            self->flags[row] = IS_PINNED;
            has_some = true;
        }
    }
    return has_some;
}

void compare_modules(struct differ *self, struct ir *const modules[SIDES]) {
    const size_t mark = self->scratch.size;
    struct version *old = &self->versions[OLD], *new = &self->versions[NEW];
    start_module(old, modules[OLD]);
    start_module(new, modules[NEW]);
    number_large_functions(old);
    number_large_functions(new);
    self->skipping = pair_names(self) && can_skip(self) ? SKIPPING : NO_SKIPPING;
    // Pinning reads all the text, so it is left out where the modules agree in all their names.
    if (self->skipping == NO_SKIPPING && go_by_pinned_names(old) | go_by_pinned_names(new))
        pair_names(self);
    if (!self->options.wants_function)
        compare_directives(self);
    for (uint32_t row = 0; row < row_count(new->ir); row++)
        if (goes_by_name(new, row))
            compare_rows(self, (struct step){{new->partners[row], row}});
    for (uint32_t row = 0; row < row_count(old->ir); row++)
        if (goes_by_name(old, row) && old->partners[row] == LLTOK_NONE)
            compare_rows(self, (struct step){{row, LLTOK_NONE}});
    if (!self->options.wants_function && self->skipping == NO_SKIPPING)
        compare_unused_variables(self);
    require(self, !lacks_memory(old->ir) && !lacks_memory(new->ir));
    release_scratch(self, mark);
}
