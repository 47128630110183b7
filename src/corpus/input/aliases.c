// Most texts have no alias that matters, and a search for the word shows that. Only the others are
// scanned for their aliases.
#include "corpus/input/aliases.h"

#include "corpus/input/pipeline.h"
#include "corpus/input/skip.h"
#include "corpus/input/stream.h"
#include "ir/ends.h"
#include "lex/scan/kernel.h"
#include "support/ascii.h"

#include <unistd.h>

enum { READ_SIZE = 192 << 10 };

static const char KEYWORD[] = "alias";

static bool holds_needle(const struct interner *needles, const char *text, size_t size) {
    for (size_t i = 0, length = 0; needles && i < interned_count(needles); i++) {
        const char *needle = interned_string(needles, i, &length);
        if (memmem(text, size, needle, length))
            return true;
    }
    return !needles;
}

// The two passes over a text.

struct alias_reader {
    const struct input_job *job;
    const struct interner *needles;
    struct whole_text text;
    struct buffer block;

    struct aliases *aliases;
    struct module_ends ends;
    bool has_tokens;
    struct buffer gap; ///< The spaces and comments before `next_offset`.
    uint64_t next_offset;
};

/// Empty at the end of the text, and on failure.
static struct string_ref block_at(struct alias_reader *self, uint64_t offset) {
    size_t size = min_size(self->text.size - offset, READ_SIZE);
    struct halt *halt = self->job->inputs.halt;
    if (is_halted(halt))
        return (struct string_ref){"", 0};
    if (self->text.bytes)
        return (struct string_ref){self->text.bytes + offset, size};
    ssize_t got = allocated(halt, buffer_reserve(&self->block, size))
                      ? pread(self->text.descriptor, self->block.data, size, (off_t)offset)
                      : 0;
    return got > 0 ? (struct string_ref){self->block.data, (size_t)got}
                   : (struct string_ref){"", 0};
}

static size_t find_keyword(const struct skimmer *skimmer, struct string_ref text, size_t from) {
    const char *start = text.data + from, *found = NULL;
    if (skimmer)
        return from + skimmer->find((const uint8_t *)start, text.size - from,
                                    (const uint8_t *)KEYWORD, strlen(KEYWORD));
    found = memmem(start, text.size - from, KEYWORD, strlen(KEYWORD));
    return found ? (size_t)(found - text.data) : text.size;
}

/// Whether the keyword is followed by a needle, or by an escape that could spell one.
static bool may_have_alias(const struct alias_reader *self, struct string_ref text) {
    const struct kernel *kernel =
        self->job->kernel ? lltok_find_kernel(self->job->kernel) : lltok_usable_kernel(0);
    for (size_t at = 0; (at = find_keyword(kernel->skimmer, text, at)) < text.size; at++) {
        if (at > 0 && (is_letter(text.data[at - 1]) || text.data[at - 1] == '!'))
            continue; // `noalias` and `!alias.scope` are common.
        size_t end = find_entity_cut_after(text.data, text.size, at);
        if (end == text.size || memchr(text.data + at, '\\', end - at) ||
            holds_needle(self->needles, text.data + at, end - at))
            return true;
        at = end - 1;
    }
    return false;
}

static bool may_have_aliases(struct alias_reader *self) {
    for (uint64_t offset = 0;; offset += READ_SIZE - strlen("noalias")) {
        struct string_ref text = block_at(self, offset);
        if (may_have_alias(self, text))
            return true;
        if (text.size < READ_SIZE)
            return false;
    }
}

/// Ends the gap. NULL stands for entities that were skipped or not asked for. False if memory is
/// short.
static bool add_entity(struct alias_reader *self, const lltok_entity *entity) {
    const size_t size = self->gap.size;
    const bool is_directive = entity && entity->kind == LLTOK_ENTITY_DIRECTIVE;
    if (!buffer_append(&self->gap, is_directive ? entity->text : "",
                       is_directive ? entity->size : 0))
        return false;
    const char *gap = self->gap.data;
    size_t start =
        lltok_boundary_in_gap(&self->ends, gap, size, self->next_offset - size, self->has_tokens);
    if (is_directive)
        start = min_size(start, lltok_boundary_at_directive(&self->ends, gap, size, entity->size));
    self->ends.has_definitions |= !is_directive;
    self->has_tokens = true;
    self->gap.size = 0;
    return (start == SIZE_MAX ||
            buffer_append(&self->aliases->module_starts, &self->next_offset, sizeof(uint64_t))) &&
           (!entity || lltok_add_alias(self->aliases, entity));
}

static lltok_status take_entity(void *state, const lltok_entity *entity) {
    struct alias_reader *self = state;
    const bool has_room =
        (entity->offset == self->next_offset || add_entity(self, NULL)) &&
        (entity->kind == LLTOK_ENTITY_GAP ? buffer_append(&self->gap, entity->text, entity->size)
                                          : add_entity(self, entity));
    self->next_offset = entity->offset + entity->size;
    return has_room ? LLTOK_OK : LLTOK_ERROR_MEMORY;
}

static bool list_needles(struct alias_reader *self, struct interner *needles) {
    const struct string_ref start = block_at(self, 0);
    for (const char *const *needle = lltok_boundary_needles(start.data, start.size); *needle;
         needle++)
        if (lltok_intern(needles, *needle, strlen(*needle)) == NOT_INTERNED)
            return false;
    return lltok_intern(needles, KEYWORD, strlen(KEYWORD)) != NOT_INTERNED;
}

/// False if memory is short.
static bool collect(struct alias_reader *self) {
    struct interner needles = {0};
    const struct consumer consumer = {.cuts = CUT_AT_ENTITIES,
                                      .reading = READ_FILTERED,
                                      .entity_kinds = 1 << LLTOK_SYMBOL_ALIAS |
                                                      1 << LLTOK_ENTITY_DIRECTIVE |
                                                      UINT64_C(1) << LLTOK_ENTITY_GAP,
                                      .needles = &needles,
                                      .take_entity = take_entity};
    struct pipeline pipeline = {.consumer = &consumer, .state = self};
    lltok_status status = list_needles(self, &needles) && pipeline_open(&pipeline, self->job)
                              ? LLTOK_OK
                              : LLTOK_ERROR_MEMORY;
    for (struct slice slice = {.first = true, .needs_log_filter = self->text.is_log, .name = ""};
         status == LLTOK_OK && !slice.last; slice.offset += slice.size, slice.first = false) {
        const struct string_ref text = block_at(self, slice.offset);
        slice.bytes = text.data;
        slice.size = text.size;
        slice.last = text.size < READ_SIZE;
        status = pipeline_feed(&pipeline, &slice);
    }
    pipeline_close(&pipeline);
    interner_free(&needles);
    buffer_free(&self->gap);
    return status != LLTOK_ERROR_MEMORY;
}

/// Makes each alias lead straight to the next name that holds a needle, so that a long chain costs
/// a call nothing. It also cuts cycles. False if no alias leads anywhere then.
static bool shorten_chains(struct alias_reader *self) {
    enum { UNSEEN, ON_PATH, DONE };
    const size_t count = ITEM_COUNT(int64_t, self->aliases->targets);
    int64_t *targets = ITEMS(int64_t, self->aliases->targets);
    int64_t *path = calloc(count + 1, sizeof *path);
    uint8_t *states = calloc(count + 1, 1);
    bool leads_anywhere = false;
    for (size_t first = 0; allocated(self->job->inputs.halt, path && states) && first < count;
         first++) {
        size_t length = 0;
        int64_t next = (int64_t)first;
        for (; next != NO_ALIAS && states[next] == UNSEEN; next = targets[next])
            states[path[length++] = next] = ON_PATH;
        next = next != NO_ALIAS && states[next] == ON_PATH ? NO_ALIAS : next;
        for (; length > 0; next = path[--length]) {
            const int64_t alias = path[length - 1];
            states[alias] = DONE;
            targets[alias] = next;
            if (next == NO_ALIAS)
                continue;
            struct global_name name = name_of_alias_key(self->aliases, next);
            if (holds_needle(self->needles, name.bytes, name.size))
                leads_anywhere = true;
            else
                targets[alias] = targets[next];
        }
    }
    free(path);
    free(states);
    return leads_anywhere;
}

/// The consumer's needles do not find the calls of aliases, so the aliases' names are added. It
/// stops once they are too many to skip by. False if memory is short.
static bool extend_needles(struct aliases *aliases, const struct interner *given) {
    struct interner *needles = &aliases->needles;
    if (!are_few_needles(given))
        return true;
    for (size_t i = 0, size = 0; i < interned_count(given); i++) {
        const char *needle = interned_string(given, i, &size);
        if (lltok_intern(needles, needle, size) == NOT_INTERNED)
            return false;
    }
    for (size_t i = 0; i < interned_count(&aliases->keys) && are_few_needles(needles); i++) {
        const struct global_name name = name_of_alias_key(aliases, (int64_t)i);
        if (ITEMS(int64_t, aliases->targets)[i] != NO_ALIAS &&
            lltok_intern(needles, name.size > 0 ? name.bytes : "@", max_size(name.size, 1)) ==
                NOT_INTERNED)
            return false;
    }
    return true;
}

struct aliases *read_aliases(const struct input_job *job, const struct consumer *consumer,
                             struct whole_text text) {
    struct alias_reader self = {
        .job = job, .needles = consumer->alias_needles, .text = text, .ends.joins_excerpts = true};
    if (may_have_aliases(&self) &&
        allocated(job->inputs.halt, (self.aliases = calloc(1, sizeof *self.aliases)) != NULL)) {
        self.aliases->users = 1;
        if (!allocated(job->inputs.halt, collect(&self)) || !shorten_chains(&self) ||
            !allocated(job->inputs.halt, extend_needles(self.aliases, consumer->needles))) {
            release_aliases(self.aliases);
            self.aliases = NULL;
        }
    }
    buffer_free(&self.block);
    return self.aliases;
}

// The result.

struct aliases *share_aliases(struct aliases *aliases) {
    if (aliases)
        aliases->users++;
    return aliases;
}

void release_aliases(struct aliases *aliases) {
    if (!aliases || atomic_fetch_sub(&aliases->users, 1) > 1)
        return;
    lltok_free_aliases(aliases);
    free(aliases);
}
