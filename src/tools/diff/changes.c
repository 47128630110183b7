// Works out from the steps what a user is told: counts and causes.
#include "tools/diff/edits.h"

/// Causes are shown again for each definition only while they are few and short. Of a chain that is
/// deeper, only the ends are shown.
enum { MOST_REPEATED_CAUSES = 32, LONGEST_REPEATED_CAUSE = 1024, DEEPEST_CAUSE = 8 };

enum criterion { BY_SHAPE, BY_CALLEE, BY_SUBJECT };

static uint64_t key_of_line(const struct differ *differ, enum side side, uint32_t index,
                            enum criterion criterion) {
    const struct listing *listing = &differ->versions[side].listing;
    const struct line *line = line_at(listing, index);
    if (criterion == BY_SHAPE)
        return line->shape;
    const struct facet subject = differ->options.on_edit
                                     ? *facets_of(listing, index)
                                     : (struct facet){(uint32_t)line->opcode << 8 | line->role, 0};
    return (uint64_t)subject.name << 32 | (criterion == BY_CALLEE ? subject.hash : 0);
}

static struct changes list_changes(struct differ *differ) {
    const uint32_t count = COUNT(struct step, differ->steps);
    uint32_t changed[SIDES] = {0};
    for (uint32_t i = 0; i < count; i++)
        for (enum side side = OLD; side < SIDES; side++)
            changed[side] += ITEMS(struct step, differ->steps)[i].lines[!side] == LLTOK_NONE;
    struct changes self = {
        differ,
        new_alignment(differ, changed[OLD], changed[NEW]),
        {scratch_indexes(differ, changed[OLD]), scratch_indexes(differ, changed[NEW])}};
    uint32_t *counts = self.alignment.counts;
    // Each criterion fills the gaps that the last has left. Lines stay in their run of changes.
    for (enum criterion criterion = BY_SHAPE; criterion <= BY_SUBJECT; criterion++) {
        if (criterion == BY_CALLEE && !differ->options.on_edit)
            continue;
        counts[OLD] = counts[NEW] = 0;
        for (uint32_t i = 0, run = 0; i < count; i++) {
            const uint32_t *lines = ITEMS(struct step, differ->steps)[i].lines;
            const enum side side = lines[OLD] == LLTOK_NONE ? NEW : OLD;
            run += lines[!side] != LLTOK_NONE;
            if (lines[!side] != LLTOK_NONE)
                continue;
            self.lines[side][counts[side]] = lines[side];
            self.alignment.keys[side][counts[side]++] =
                hash_pair(run, key_of_line(differ, side, lines[side], criterion));
        }
        align_keys(&self.alignment);
    }
    for (uint32_t i = 0; i < counts[OLD]; i++)
        if (self.alignment.matches[OLD][i] != LLTOK_NONE)
            self.alignment.matches[NEW][self.alignment.matches[OLD][i]] = i;
    return self;
}

// Counts.

/// A switch has changed, on both sides, if one of its cases has.
static void count_instructions(struct differ *self, struct difference *difference) {
    uint64_t *counts[SIDES] = {&difference->lost, &difference->gained};
    bool is_switch_kept = false;
    for (uint32_t i = 0; i < COUNT(struct step, self->steps); i++) {
        const uint32_t *lines = ITEMS(struct step, self->steps)[i].lines;
        const bool is_kept = lines[OLD] != LLTOK_NONE && lines[NEW] != LLTOK_NONE;
        const enum side own = lines[OLD] == LLTOK_NONE ? NEW : OLD;
        const struct line *line = line_at(&self->versions[own].listing, lines[own]);
        const bool spoils_switch = line->role == LINE_CASE && !is_kept && is_switch_kept;
        if (line->role == LINE_INSTRUCTION || spoils_switch)
            is_switch_kept = is_kept && line->opcode == LLTOK_WORD_switch;
        for (enum side side = OLD; side < SIDES; side++) {
            const bool is_instruction = line->role == LINE_INSTRUCTION && lines[side] != LLTOK_NONE;
            const bool has_changed = (is_instruction && !is_kept) || spoils_switch;
            difference->instructions[side] += is_instruction;
            *counts[side] += has_changed;
            if (self->options.opcodes)
                self->options.opcodes[line->opcode][side] += has_changed;
        }
    }
}

// Causes.

/// Keeps those of each side's `rows` whose content is not among the other's.
static void drop_shared_rows(struct differ *self) {
    for (struct version *side = self->versions; side < self->versions + SIDES; side++) {
        interner_clear(&side->contents);
        for (struct mentions at = mentions_in(&side->rows); at.first < at.end; at.first++)
            add_content(side, side->hashes[*at.first - MENTIONS_ROW]);
    }
    for (enum side side = OLD; side < SIDES; side++) {
        struct version *version = &self->versions[side];
        uint32_t kept = 0;
        for (struct mentions at = mentions_in(&version->rows); at.first < at.end; at.first++) {
            const uint64_t hash = version->hashes[*at.first - MENTIONS_ROW];
            if (hash && !has_content(&self->versions[!side], hash))
                ITEMS(uint32_t, version->rows)[kept++] = *at.first;
        }
        version->rows.size = kept * sizeof kept;
    }
}

/// Shows the rows, and puts those that they mention in their place.
static void descend(struct version *self, size_t depth) {
    self->next_rows.size = 0;
    for (struct mentions at = mentions_in(&self->rows); at.first < at.end; at.first++) {
        const uint32_t row = *at.first - MENTIONS_ROW;
        const size_t known = self->next_rows.size;
        if (self->flags[row] & IS_CAUSE ||
            (self->flags[row] & WAS_SHOWN &&
             (depth >= DEEPEST_CAUSE || COUNT(uint32_t, self->causes) >= MOST_REPEATED_CAUSES ||
              row_at(self->ir, row)->size > LONGEST_REPEATED_CAUSE)))
            continue;
        self->flags[row] |= WAS_SHOWN;
        list_mentions_of_row(self, row, &self->next_rows);
        if (depth < DEEPEST_CAUSE || self->next_rows.size != known + sizeof row)
            add_cause(self, row);
    }
    const struct buffer rows = self->rows;
    self->rows = self->next_rows;
    self->next_rows = rows;
}

/// Where lines read alike, only what they mention can show the difference. A line that is only on
/// one side shows its variables and types, the first time that they are met.
static void find_causes(const struct changes *self) {
    struct version *versions = self->differ->versions;
    for (enum side side = OLD; side < SIDES; side++) {
        struct version *version = &versions[side];
        version->rows.size = 0;
        for (uint32_t i = 0; i < self->alignment.counts[side]; i++) {
            for (struct mentions at = mentions_of(&version->listing, self->lines[side][i]);
                 at.first < at.end; at.first++) {
                const uint32_t row = *at.first - MENTIONS_ROW;
                if (*at.first >= MENTIONS_ROW && !(version->flags[row] & IS_UNUSED) &&
                    (self->alignment.matches[side][i] != LLTOK_NONE ||
                     (row_at(version->ir, row)->kind == LLTOK_SYMBOL_VARIABLE &&
                      !(version->flags[row] & WAS_SHOWN))))
                    PUSH(self->differ, version->rows, uint32_t, *at.first);
            }
        }
    }
    for (size_t depth = 0; versions[OLD].rows.size + versions[NEW].rows.size > 0; depth++) {
        drop_shared_rows(self->differ);
        descend(&versions[OLD], depth);
        descend(&versions[NEW], depth);
    }
}

void report_difference(struct differ *self, struct difference difference) {
    const size_t mark = self->scratch.size;
    const struct changes changes = list_changes(self);
    for (enum side side = OLD; side < SIDES; side++) {
        struct version *version = &self->versions[side];
        if (line_count(&version->listing) > 0)
            difference.lines[side] =
                line_number_of(version, text_of_line(version, line_at(&version->listing, 0)));
    }
    const bool is_whole =
        difference.name.sigil && (!difference.lines[OLD] || !difference.lines[NEW]);
    difference.change = !is_whole ? "changed" : difference.lines[OLD] ? "removed" : "added";
    count_instructions(self, &difference);
    find_causes(&changes);
    if (!self->options.on_edit) // The hunks of a large function need the room.
        release_scratch(self, mark);
    require(self, self->options.on_difference(self->options.user, &difference));
    if (self->options.on_edit)
        report_edits(&changes, is_whole);
    release_scratch(self, mark);
}
