// A loop pass prints only its loop's blocks, so the function before it is cut down to those.
#include "tools/diff/align.h"

/// A dump starts with a comment on its function's attributes, if it has any.
static void list_dump(struct version *self) {
    const char *text = self->text.text, *end = memchr(text, '\n', self->text.size);
    clear_listing(&self->listing);
    if (end && *text == ';') {
        const size_t size = (size_t)(end - text) - (end[-1] == '\r');
        add_line(self, LINE_OTHER, text, size, LLTOK_NONE);
        line_at(&self->listing, 0)->shape = hash_bytes(0, text, size);
    }
    for (uint32_t row = 0; row < row_count(self->ir); row++) {
        if (goes_by_name(self, row)) {
            list_row(self, row);
            break;
        }
    }
}

/// A block is known by its name, by all its shapes, or by a shape that no other line has.
enum clue { BY_NAME, BY_NUMBER_AND_SHAPES, BY_SHAPES, BY_RARE_LINE };

/// `shapes` is the hash of the block's lines.
static uint64_t clue_of_label(const char *text, size_t size, enum clue clue, uint64_t shapes) {
    if (clue == BY_NAME)
        return size > 0 && (*text < '0' || *text > '9') ? hash_bytes(0, text, size) : 0;
    return clue == BY_SHAPES ? shapes : hash_bytes(shapes, text, size);
}

static void write_clues(const struct version *self, enum clue clue, uint64_t *keys) {
    uint64_t shapes = 0;
    for (uint32_t i = line_count(&self->listing); i-- > 0;) {
        const struct line *line = line_at(&self->listing, i);
        if (clue == BY_RARE_LINE)
            keys[i] = line->role == LINE_INSTRUCTION ? line->shape : 0;
        else if (line->role == LINE_LABEL)
            keys[i] =
                clue_of_label(text_of_line(self, line), line->size, clue, hash_pair(shapes, 0));
        shapes =
            line->role == LINE_END || line->role == LINE_LABEL ? 0 : hash_pair(shapes, line->shape);
    }
}

/// The number of each line's block, counted from 1. 0 for a line outside all blocks.
static uint32_t *number_blocks(struct differ *self, const struct listing *listing) {
    uint32_t *numbers = scratch_indexes(self, line_count(listing));
    for (uint32_t i = 0, block = 0; i < line_count(listing); i++) {
        block += line_at(listing, i)->role == LINE_LABEL;
        numbers[i] = line_at(listing, i)->role == LINE_END ? 0 : block;
    }
    return numbers;
}

/// Returns whether each block of the function is one of the loop's.
static bool *select_blocks(struct differ *self, enum side function) {
    const struct listing *listings[SIDES] = {&self->versions[OLD].listing,
                                             &self->versions[NEW].listing};
    const struct alignment clues =
        new_alignment(self, line_count(listings[OLD]), line_count(listings[NEW]));
    const uint32_t *blocks[SIDES] = {number_blocks(self, listings[OLD]),
                                     number_blocks(self, listings[NEW])};
    bool *is_selected = new_scratch(self, clues.counts[function], 1);
    bool *is_found = new_scratch(self, clues.counts[!function], 1);
    for (enum clue clue = BY_NAME; clue <= BY_RARE_LINE; clue++) {
        for (enum side side = OLD; side < SIDES; side++)
            write_clues(&self->versions[side], clue, clues.keys[side]);
        pair_keys(&clues, PAIR_UNIQUE);
        for (uint32_t i = 0; i < clues.counts[!function]; i++) {
            const uint32_t match = clues.matches[!function][i], block = blocks[!function][i];
            if (match != LLTOK_NONE && !is_found[block]) {
                is_selected[blocks[function][match]] = true;
                is_found[block] = clue != BY_RARE_LINE;
            }
        }
    }
    return is_selected;
}

static void keep_blocks(struct version *self, const bool *is_selected) {
    struct listing *listing = &self->listing;
    const uint32_t *blocks = number_blocks(self->differ, listing);
    uint32_t lines = 0, mentions = 0;
    for (uint32_t i = 0; i < line_count(listing); i++) {
        if (!blocks[i] || !is_selected[blocks[i]])
            continue;
        const struct mentions own = mentions_of(listing, i);
        const uint32_t count = (uint32_t)(own.end - own.first) + 1;
        memmove(ITEMS(uint32_t, listing->mentions) + mentions, own.first - 1, count * sizeof count);
        *line_at(listing, lines) = *line_at(listing, i);
        line_at(listing, lines++)->first_mention = mentions;
        mentions += count;
    }
    listing->lines.size = lines * sizeof(struct line);
    listing->mentions.size = mentions * sizeof mentions;
    listing->flow_blocks = listing->parameter_count = 0;
    listing->has_entry = false;
}

/// Makes each line's text its shape, and takes its locals away.
static void go_by_text(struct version *self) {
    struct listing *listing = &self->listing;
    for (uint32_t i = 0; i < line_count(listing); i++) {
        struct line *line = line_at(listing, i);
        const struct diff_text shown = show_line(self, line);
        line->shape = line->size > 0 ? hash_bytes(0, shown.text, shown.size) : 1;
        line->role = LINE_OTHER;
        ITEMS(uint32_t, listing->mentions)[line->first_mention = i] = LLTOK_NONE;
    }
    listing->mentions.size = line_count(listing) * sizeof(uint32_t);
}

/// The hash of all that a dump's listing depends on, or 0 if that is more than one row.
static uint64_t key_of_listing(const struct version *self) {
    const struct version *versions = self->differ->versions;
    if (row_count(self->ir) != 1 || self->differ->options.compares_debug_info)
        return 0;
    const bool has_pointees =
        lltok_has_typed_pointers(versions[OLD].ir) && lltok_has_typed_pointers(versions[NEW].ir);
    return hash_bytes(hash_pair(self->hashes[0], has_pointees), self->text.text, self->text.size);
}

/// Passes run one after another on a function, so the last new dump is mostly the next old one.
static void list_dumps(struct differ *self) {
    struct version *old = &self->versions[OLD], *new = &self->versions[NEW];
    if (self->key_of_new_listing && self->key_of_new_listing == key_of_listing(old)) {
        const struct listing spare = old->listing;
        old->listing = new->listing;
        new->listing = spare;
    } else {
        list_dump(old);
    }
    self->key_of_new_listing = 0;
    list_dump(new);
    self->key_of_new_listing = key_of_listing(new);
}

static void compare_dumps(struct differ *self) {
    struct version *versions = self->versions;
    for (struct version *side = versions; side < versions + SIDES; side++) {
        struct ir *ir = NULL;
        require_status(self, lltok_hold_module(side->reader, side->text.text, side->text.size,
                                               side->text.is_loop ? AS_LOOP : AS_ONE_MODULE, &ir));
        start_module(side, ir);
    }
    pair_names(self);
    self->skipping = NO_SKIPPING;
    const enum side function = versions[OLD].text.is_loop ? NEW : OLD;
    const bool selects = versions[!function].text.is_loop && !versions[function].text.is_loop;
    const struct diff_options options = self->options;
    const bool *is_selected = NULL;
    // A pass may change only names, debug information or the order of blocks or predecessors.
    bool differs = false, by_text = false;
    for (int turn = 0; turn < 2 && !differs; turn++) {
        by_text = turn > 0;
        self->options.compares_debug_info |=
            by_text || !versions[OLD].text.size || !versions[NEW].text.size;
        list_dumps(self);
        if (selects && function == NEW)
            self->key_of_new_listing = 0;
        if (selects)
            keep_blocks(&versions[function],
                        is_selected = is_selected ? is_selected : select_blocks(self, function));
        for (enum side side = OLD; side < SIDES && by_text; side++)
            go_by_text(&versions[side]);
        differs = match_lines(self);
    }
    self->options = options;
    if (differs)
        report_difference(self,
                          (struct difference){.kind = "function", .is_only_in_text = by_text});
    require(self, !lacks_memory(versions[OLD].ir) && !lacks_memory(versions[NEW].ir));
}

lltok_status lltok_diff_dumps(struct differ *self, const struct diff_text texts[SIDES]) {
    return compare_safely(self, texts, compare_dumps);
}
