// Hashes cannot tell two distinct nodes apart, nor see round a cycle. So the rows that matched
// lines mention become partners, and both graphs are walked in step from there. Each pair is
// visited once for the whole module.
#include "tools/diff/differ.h"

void add_cause(struct version *self, uint32_t row) {
    if (!(self->flags[row] & IS_CAUSE))
        PUSH(self->differ, self->causes, uint32_t, row);
    self->flags[row] |= IS_CAUSE;
}

void forget_causes(struct differ *self) {
    for (struct version *side = self->versions; side < self->versions + SIDES; side++) {
        for (struct mentions at = mentions_in(&side->causes); at.first < at.end; at.first++)
            side->flags[*at.first] &= (uint16_t)~IS_CAUSE;
        side->causes.size = 0;
    }
}

static bool blame(struct differ *self, struct step pair) {
    add_cause(&self->versions[OLD], pair.lines[OLD]);
    add_cause(&self->versions[NEW], pair.lines[NEW]);
    return false;
}

/// Takes the next row that needs a partner, or else returns LLTOK_NONE.
static uint32_t next_row_of(const struct version *self, struct mentions *mentions) {
    while (mentions->first < mentions->end) {
        const uint32_t mention = *mentions->first++, row = mention - MENTIONS_ROW;
        if (mention >= MENTIONS_ROW && self->flags[row] & (HAS_IDENTITY | LEADS_TO_IDENTITY))
            return row;
    }
    return LLTOK_NONE;
}

/// A new pair goes on the stack, for its rows to be compared.
static bool pair_rows(struct differ *self, struct step pair) {
    struct version *old = &self->versions[OLD], *new = &self->versions[NEW];
    const uint32_t partner =
        old->flags[pair.lines[OLD]] & IS_PAIRED ? old->partners[pair.lines[OLD]] : LLTOK_NONE;
    const unsigned flags = old->flags[pair.lines[OLD]] | new->flags[pair.lines[NEW]];
    const size_t visited = interned_count(&self->visited_pairs);
    if (self->skipping == SKIPPING && partner != pair.lines[NEW] && !have_same_bytes(self, pair))
        self->skipping = SKIPPING_MUST_END;
    if (self->skipping == SKIPPING_MUST_END)
        return true;
    if (flags & IS_PINNED && !have_same_bytes(self, pair))
        return blame(self, pair);
    if (!(flags & IS_PAIRED)) {
        old->partners[pair.lines[OLD]] = pair.lines[NEW];
        old->flags[pair.lines[OLD]] |= IS_PAIRED;
        new->flags[pair.lines[NEW]] |= IS_PAIRED;
    } else if (partner != pair.lines[NEW] && flags & HAS_IDENTITY && !(flags & IS_LOOP)) {
        return blame(self, pair);
    } else if (partner == pair.lines[NEW] ||
               intern(self, &self->visited_pairs, &pair, sizeof pair) < visited) {
        return !(old->flags[pair.lines[OLD]] & new->flags[pair.lines[NEW]] & DIFFERS);
    }
    PUSH(self, self->pairs, struct step, pair);
    return true;
}

static bool compare_pairs(struct differ *self) {
    struct version *old = &self->versions[OLD], *new = &self->versions[NEW];
    bool agree = true;
    while (self->pairs.size > 0) {
        self->pairs.size -= sizeof(struct step);
        const struct step pair = ITEMS(struct step, self->pairs)[COUNT(struct step, self->pairs)];
        bool is_same = old->hashes[pair.lines[OLD]] == new->hashes[pair.lines[NEW]];
        if (is_same &&
            (old->flags[pair.lines[OLD]] | new->flags[pair.lines[NEW]]) & LEADS_TO_IDENTITY) {
            old->next_rows.size = new->next_rows.size = 0;
            list_mentions_of_row(old, pair.lines[OLD], &old->next_rows);
            list_mentions_of_row(new, pair.lines[NEW], &new->next_rows);
            struct mentions left = mentions_in(&old->next_rows),
                            right = mentions_in(&new->next_rows);
            for (struct step parts; (parts.lines[OLD] = next_row_of(old, &left)) != LLTOK_NONE &&
                                    (parts.lines[NEW] = next_row_of(new, &right)) != LLTOK_NONE;)
                is_same &= pair_rows(self, parts);
        }
        agree &= is_same || blame(self, pair);
    }
    return agree;
}

bool have_same_partners(struct differ *self, struct mentions left, struct mentions right) {
    struct version *old = &self->versions[OLD], *new = &self->versions[NEW];
    bool agree = true;
    for (struct step pair; (pair.lines[OLD] = next_row_of(old, &left)) != LLTOK_NONE &&
                           (pair.lines[NEW] = next_row_of(new, &right)) != LLTOK_NONE;) {
        const bool is_paired = pair_rows(self, pair);
        if (is_paired && compare_pairs(self))
            continue;
        old->flags[pair.lines[OLD]] |= is_paired ? DIFFERS : 0;
        new->flags[pair.lines[NEW]] |= is_paired ? DIFFERS : 0;
        agree = false;
    }
    return agree;
}
