// First the lines are aligned by their shapes. That is a guess, which serves to pair the locals.
// The old blocks are then put in the order of their partners, and the lines are aligned again with
// each local standing for its pair. That answer is exact: a bad guess shows more lines than it had
// to, and hides none.
#include "tools/diff/align.h"

enum { DEEPEST = 2 }; ///< How many steps around a line the last guess looks.

enum guess { IN_TEXT_ORDER, IN_FLOW_ORDER, BY_NEIGHBOURS };

struct matcher {
    struct differ *differ;
    const struct listing *listings[SIDES];
    struct alignment alignment; ///< Of the lines in some order.
    uint32_t *orders[SIDES];
    uint32_t *partners[SIDES]; ///< By local.
};

static bool is_label(const struct listing *listing, uint32_t line) {
    return line_at(listing, line)->role == LINE_LABEL;
}

// The order of blocks.

static uint32_t end_of_block(const struct listing *listing, uint32_t line) {
    while (++line < line_count(listing) && !is_label(listing, line) &&
           line_at(listing, line)->role != LINE_END)
        ;
    return line;
}

/// Sorts the blocks by their ranks, which are in the high halves over their first lines.
static void order_blocks(struct matcher *self, enum side side, uint64_t *blocks, uint32_t count) {
    const struct listing *listing = self->listings[side];
    uint32_t place = count > 0 ? (uint32_t)blocks[0] : 0;
    uint32_t sorted = 1;
    while (sorted < count && blocks[sorted - 1] < blocks[sorted])
        sorted++;
    if (sorted < count)
        qsort(blocks, count, sizeof *blocks, compare_numbers);
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t line = (uint32_t)blocks[i], end = end_of_block(listing, line); line < end;)
            self->orders[side][place++] = line++;
}

/// For each local, the line that is its label, or LLTOK_NONE.
static uint32_t *find_labels(struct differ *differ, const struct listing *listing) {
    uint32_t *labels = scratch_indexes(differ, listing->local_count);
    for (uint32_t line = 0; line < line_count(listing); line++)
        if (is_label(listing, line))
            labels[local_of(listing, line)] = line;
    return labels;
}

/// What the block's terminator mentions, in all its lines.
static struct mentions exits_of(const struct listing *listing, uint32_t label) {
    const uint32_t last = end_of_block(listing, label) - 1;
    uint32_t first = last;
    while (line_at(listing, first)->role == LINE_CASE)
        first--;
    return (struct mentions){mentions_of(listing, first).first, mentions_of(listing, last).end};
}

/// As a search from the entry finds them. Blocks that it does not reach come last, by their shapes.
static void order_by_flow(struct matcher *self, enum side side) {
    const struct listing *listing = self->listings[side];
    const size_t mark = self->differ->scratch.size;
    uint32_t *labels = find_labels(self->differ, listing), count = 0, entry = 0;
    bool *is_found = new_scratch(self->differ, line_count(listing), sizeof(bool));
    uint64_t *blocks = self->alignment.keys[side];
    while (entry < line_count(listing) && !is_label(listing, entry))
        entry++;
    if (listing->flow_blocks > 0 && entry < line_count(listing)) {
        is_found[entry] = true;
        blocks[count++] = entry;
    }
    for (uint32_t next = 0; next < count; next++) {
        for (struct mentions at = exits_of(listing, (uint32_t)blocks[next]); at.first < at.end;
             at.first++) {
            const uint32_t label = *at.first < MENTIONS_ROW ? labels[*at.first] : LLTOK_NONE;
            if (label == LLTOK_NONE || is_found[label])
                continue;
            is_found[label] = true;
            blocks[count] = (uint64_t)count << 32 | label;
            count++;
        }
    }
    for (uint32_t line = entry; line < line_count(listing); line++) {
        if (!is_label(listing, line) || is_found[line])
            continue;
        uint64_t rank = LLTOK_NONE;
        for (uint32_t i = line, end = end_of_block(listing, line); i < end; i++)
            rank = hash_pair(rank, line_at(listing, i)->shape) | UINT32_C(1) << 31;
        blocks[count++] = rank << 32 | line;
    }
    release_scratch(self->differ, mark);
    order_blocks(self, side, blocks, count);
}

/// A block without a partner stays after the one before it.
static void follow_partners(struct matcher *self) {
    const struct listing *old = self->listings[OLD];
    uint32_t *labels = find_labels(self->differ, self->listings[NEW]), count = 0;
    uint64_t *blocks = self->alignment.keys[OLD], rank = 0;
    for (uint32_t line = 0; line < line_count(old); line++) {
        if (!is_label(old, line))
            continue;
        const uint32_t partner = self->partners[OLD][local_of(old, line)];
        rank = partner != LLTOK_NONE && labels[partner] != LLTOK_NONE ? labels[partner] : rank;
        blocks[count++] = rank << 32 | line;
    }
    order_blocks(self, OLD, blocks, count);
}

static void start_alignment(struct matcher *self) {
    for (enum side side = OLD; side < SIDES; side++)
        for (uint32_t i = 0; i < self->alignment.counts[side]; i++)
            self->orders[side][i] = i;
    memset(self->alignment.matches[OLD], 0xFF, self->alignment.counts[OLD] * sizeof(uint32_t));
}

static uint32_t count_matches(const struct matcher *self) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < self->alignment.counts[OLD]; i++)
        count += self->alignment.matches[OLD][i] != LLTOK_NONE;
    return count;
}

// Guessing.

/// Mixes into each key those of the line's operands and users. That tells apart lines of one shape,
/// such as the many `alloca` and `load` of code that is not optimized.
static void deepen(struct differ *differ, const struct listing *listing, uint64_t *keys) {
    const size_t mark = differ->scratch.size;
    uint64_t *defined = new_scratch(differ, listing->local_count, sizeof *keys),
             *used = new_scratch(differ, listing->local_count, sizeof *keys);
    for (uint32_t parameter = 0; parameter < listing->parameter_count; parameter++)
        defined[parameter] = parameter + 1;
    for (uint32_t i = 0; i < line_count(listing); i++)
        if (local_of(listing, i) != LLTOK_NONE)
            defined[local_of(listing, i)] = keys[i];
    for (uint32_t i = 0; i < line_count(listing); i++) {
        const uint64_t own = keys[i];
        for (struct mentions at = mentions_of(listing, i); at.first < at.end; at.first++) {
            if (*at.first < MENTIONS_ROW) {
                keys[i] = hash_pair(keys[i], defined[*at.first]);
                used[*at.first] += own;
            }
        }
    }
    for (uint32_t i = 0; i < line_count(listing); i++)
        if (local_of(listing, i) != LLTOK_NONE)
            keys[i] = hash_pair(keys[i], used[local_of(listing, i)]);
    release_scratch(differ, mark);
}

/// The deepest keys go first, and each of the others fills the gaps that are left.
static void make_guess(struct matcher *self, enum guess guess) {
    start_alignment(self);
    for (enum side side = OLD; guess == IN_FLOW_ORDER && side < SIDES; side++)
        order_by_flow(self, side);
    for (unsigned depth = guess == BY_NEIGHBOURS ? DEEPEST + 1 : 1; depth-- > 0;) {
        for (enum side side = OLD; side < SIDES; side++) {
            uint64_t *keys = self->alignment.keys[side];
            for (uint32_t i = 0; i < self->alignment.counts[side]; i++)
                keys[i] = line_at(self->listings[side], self->orders[side][i])->shape;
            for (unsigned level = 0; level < depth; level++)
                deepen(self->differ, self->listings[side], keys);
        }
        align_keys(&self->alignment);
    }
}

// Pairing.

static void pair(struct matcher *self, uint32_t old, uint32_t new) {
    if (old < MENTIONS_ROW && new < MENTIONS_ROW && self->partners[OLD][old] == LLTOK_NONE &&
        self->partners[NEW][new] == LLTOK_NONE) {
        self->partners[OLD][old] = new;
        self->partners[NEW][new] = old;
    }
}

/// All labels have one shape, so blocks are paired by the first lines that they share.
static void pair_definitions(struct matcher *self) {
    uint32_t labels[SIDES] = {LLTOK_NONE, LLTOK_NONE}, next = 0;
    const struct listing *old = self->listings[OLD], *new = self->listings[NEW];
    for (uint32_t i = 0; i < self->alignment.counts[OLD]; i++) {
        const uint32_t line = self->orders[OLD][i], match = self->alignment.matches[OLD][i];
        if (is_label(old, line))
            labels[OLD] = local_of(old, line);
        if (match == LLTOK_NONE || is_label(old, line) || line_at(old, line)->role == LINE_END)
            continue;
        for (; next < match; next++)
            if (is_label(new, self->orders[NEW][next]))
                labels[NEW] = local_of(new, self->orders[NEW][next]);
        pair(self, labels[OLD], labels[NEW]);
        pair(self, local_of(old, line), local_of(new, self->orders[NEW][match]));
    }
}

/// A value whose definition has changed or moved is paired by its uses, so those do not show.
static void pair_locals(struct matcher *self) {
    const struct listing *old = self->listings[OLD], *new = self->listings[NEW];
    for (enum side side = OLD; side < SIDES; side++)
        self->partners[side] = scratch_indexes(self->differ, self->listings[side]->local_count);
    if (old->parameter_count == new->parameter_count)
        for (uint32_t parameter = 0; parameter < old->parameter_count; parameter++)
            pair(self, parameter, parameter);
    if (old->has_entry && new->has_entry)
        pair(self, old->parameter_count, new->parameter_count);
    pair_definitions(self);
    for (int by_label = 0; by_label <= 1; by_label++) {
        for (uint32_t i = 0; i < self->alignment.counts[OLD]; i++) {
            const uint32_t match = self->alignment.matches[OLD][i];
            if (match == LLTOK_NONE)
                continue;
            struct mentions left = mentions_of(old, self->orders[OLD][i]),
                            right = mentions_of(new, self->orders[NEW][match]);
            if (by_label)
                pair(self, left.first[-1], right.first[-1]);
            for (; !by_label && left.first < left.end && right.first < right.end; left.first++)
                pair(self, *left.first, *right.first++);
        }
    }
}

static void align_exactly(struct matcher *self) {
    const size_t mark = self->differ->scratch.size;
    pair_locals(self);
    start_alignment(self);
    follow_partners(self);
    for (enum side side = OLD; side < SIDES; side++) {
        for (uint32_t i = 0; i < self->alignment.counts[side]; i++) {
            const uint32_t line = self->orders[side][i];
            struct mentions at = mentions_of(self->listings[side], line);
            uint64_t key = line_at(self->listings[side], line)->shape;
            for (at.first--; at.first < at.end; at.first++)
                if (*at.first < MENTIONS_ROW)
                    key = hash_pair(key, side == OLD ? *at.first : self->partners[NEW][*at.first]);
            self->alignment.keys[side][i] = key;
        }
    }
    release_scratch(self->differ, mark);
    align_keys(&self->alignment);
}

// Steps.

static void write_steps(const struct matcher *self) {
    struct differ *differ = self->differ;
    const uint32_t *counts = self->alignment.counts;
    uint32_t next = 0;
    differ->steps.size = 0;
    for (uint32_t i = 0; i <= counts[OLD]; i++) {
        const uint32_t match = i < counts[OLD] ? self->alignment.matches[OLD][i] : counts[NEW];
        for (; match != LLTOK_NONE && next < match; next++)
            PUSH(differ, differ->steps, struct step, {{LLTOK_NONE, next}});
        next += match != LLTOK_NONE;
        if (i < counts[OLD])
            PUSH(differ, differ->steps, struct step, {{self->orders[OLD][i], match}});
    }
}

/// Parts the lines that read alike but mention other rows, and drops the unwritten labels.
static bool check_steps(struct differ *differ) {
    const struct listing *listings[SIDES] = {&differ->versions[OLD].listing,
                                             &differ->versions[NEW].listing};
    const size_t mark = differ->scratch.size;
    const uint32_t count = COUNT(struct step, differ->steps);
    struct step *steps = new_scratch(differ, count, sizeof *steps);
    bool differs = false;
    if (count > 0)
        memcpy(steps, differ->steps.data, differ->steps.size);
    differ->steps.size = 0;
    for (const struct step *step = steps; step < steps + count; step++) {
        const uint32_t *lines = step->lines;
        const bool is_kept = lines[OLD] != LLTOK_NONE && lines[NEW] != LLTOK_NONE &&
                             have_same_partners(differ, mentions_of(listings[OLD], lines[OLD]),
                                                mentions_of(listings[NEW], lines[NEW]));
        for (enum side side = is_kept ? NEW : OLD; side < SIDES; side++) {
            if (lines[side] == LLTOK_NONE || line_at(listings[side], lines[side])->size == 0)
                continue;
            struct step own = *step;
            own.lines[!side] = is_kept ? lines[!side] : LLTOK_NONE;
            PUSH(differ, differ->steps, struct step, own);
            differs |= !is_kept;
        }
    }
    release_scratch(differ, mark);
    return differs;
}

/// The parser numbers locals as they come, so a new name or number leaves a listing as it was.
static bool have_same_lines(const struct listing *old, const struct listing *new) {
    if (line_count(old) != line_count(new) || old->mentions.size != new->mentions.size)
        return false;
    for (uint32_t i = 0; i < line_count(old); i++)
        if (line_at(old, i)->shape != line_at(new, i)->shape ||
            line_at(old, i)->first_mention != line_at(new, i)->first_mention)
            return false;
    for (uint32_t i = 0; i < COUNT(uint32_t, old->mentions); i++)
        if (min_size(ITEMS(uint32_t, old->mentions)[i], MENTIONS_ROW) !=
            min_size(ITEMS(uint32_t, new->mentions)[i], MENTIONS_ROW))
            return false;
    return true;
}

/// Tries the guesses that may help, and keeps the steps of the best.
static void find_steps(struct differ *differ) {
    const size_t mark = differ->scratch.size;
    struct matcher self = {
        differ, .listings = {&differ->versions[OLD].listing, &differ->versions[NEW].listing}};
    const uint32_t counts[SIDES] = {line_count(self.listings[OLD]), line_count(self.listings[NEW])};
    self.alignment = (struct alignment){differ, .counts = {counts[OLD], counts[NEW]},
                                        .matches[OLD] = scratch_indexes(differ, counts[OLD])};
    for (enum side side = OLD; side < SIDES; side++) {
        self.alignment.keys[side] = new_scratch(differ, counts[side], sizeof(uint64_t));
        self.orders[side] = scratch_indexes(differ, counts[side]);
    }
    uint32_t best = 0, first_guess = 0;
    for (enum guess guess = IN_TEXT_ORDER; guess <= BY_NEIGHBOURS; guess++) {
        if ((guess == IN_FLOW_ORDER && (self.listings[OLD]->flow_blocks == 1 ||
                                        best + 1 >= min_size(counts[OLD], counts[NEW]))) ||
            (guess == BY_NEIGHBOURS && best >= first_guess))
            continue;
        make_guess(&self, guess);
        first_guess = guess == IN_TEXT_ORDER ? count_matches(&self) : first_guess;
        align_exactly(&self);
        if (guess == IN_TEXT_ORDER || count_matches(&self) > best) {
            best = count_matches(&self);
            write_steps(&self);
        }
    }
    release_scratch(differ, mark);
}

bool match_lines(struct differ *differ) {
    const struct listing *old = &differ->versions[OLD].listing;
    differ->steps.size = 0;
    if (have_same_lines(old, &differ->versions[NEW].listing))
        for (uint32_t line = 0; line < line_count(old); line++)
            PUSH(differ, differ->steps, struct step, {{line, line}});
    else
        find_steps(differ);
    return check_steps(differ);
}
