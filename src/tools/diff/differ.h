// The inside of a differ. It holds lines for one definition at a time, and hashes of 64 bits for
// all else.
//
//   diff         pairs the modules of two texts, and `definitions` goes through each pair
//   same_text    shows that a definition has not changed, without parsing it
//   nameless     the target, module assembly, and the private variables that nothing uses
//   names        pairs the definitions that go by name, by way of their `stems`
//   values       the hash of a type, a constant, attributes or metadata
//   anonymous    the hash of a row that goes by its content
//   blocks       the hash of a `blockaddress`
//   lines        a definition as lines, each with its mentions and with a hash from `shapes`
//   match        which lines are the same, by way of `align`
//   partners     tells apart what reads alike, such as two distinct nodes
//   changes      counts and explains what differs, `edits` describes it and `hunks` writes it
//   dumps        compares the functions and loops of a log
#ifndef LLTOK_TOOLS_DIFF_DIFFER_H
#define LLTOK_TOOLS_DIFF_DIFFER_H

#include "ir/reader.h"
#include "ir/view.h"
#include "tools/diff/diff.h"

#include <setjmp.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

/// What is known of a row.
enum {
    IS_ANONYMOUS = 1, ///< It is compared where it is used: `!1`, `#2`, `@.str.3` or a type.
    IS_OPEN = 1 << 1, ///< Its hash waits for those of the rows that it mentions.
    IS_HASHED = 1 << 2,
    IS_CYCLIC = 1 << 3,    ///< It leads to a cycle, so the hashes of other rows leave it out.
    HAS_IDENTITY = 1 << 4, ///< Another that reads alike is not the same.
    LEADS_TO_IDENTITY = 1 << 5,
    IS_LOOP = 1 << 6, ///< Whether inlined loops share a node is chance, so it has no identity.
    DIFFERS = 1 << 7, ///< From its partner.
    IS_UNREADABLE = 1 << 8, ///< A group with an attribute that we do not know.
    IS_UNUSED = 1 << 9,
    WAS_SHOWN = 1 << 10,
    IS_CAUSE = 1 << 11, ///< Of the present difference.
    IS_USED_COMDAT = 1 << 12,
    IS_PINNED = 1 << 13, ///< A local global whose very name means something.
    IS_PAIRED = 1 << 14, ///< An anonymous row with a partner. Only the old side says which.
};

/// Hashes that stand for any debug information, and for what the parser does not know.
enum { DEBUG_HASH = 1, UNKNOWN_HASH };

enum { LARGE_ROW = 1 << 18 }; ///< In bytes.

/// The facets whose names are interned first.
enum { FACET_CALLEE, FACET_OPERAND, FACET_TYPE, FACET_CONSTANT, FACET_GLOBAL };
static const char *const FACET_NAMES[] = {"its callee", "an operand", "a type", "a constant",
                                          "a global"};

enum line_role { LINE_OTHER, LINE_LABEL, LINE_INSTRUCTION, LINE_CASE, LINE_END };

/// A mention is the number of a local, or else this bit and an anonymous row.
#define MENTIONS_ROW (UINT32_C(1) << 31)

/// A statement, a label or the like, however the text is laid out. Each case of a `switch` is one.
struct line {
    uint64_t shape;         ///< The hash of all but its locals.
    uint32_t start, size;   ///< An unwritten label has no size.
    uint32_t first_mention; ///< That one is the local that it defines, or LLTOK_NONE.
    lltok_kind opcode;
    uint8_t role, start_high;
};

/// A named part of a line, such as a flag. The first of each line names the line, and has its
/// callee.
struct facet {
    uint32_t name, hash;
};

struct listing {
    struct buffer lines, mentions;
    struct buffer facets, first_facets; ///< Only for on_edit().
    uint32_t local_count, parameter_count;
    uint32_t flow_blocks; ///< How many blocks it has, or 0 if they make up no whole flow.
    bool has_entry;       ///< Its first block is a function's, and follows the parameters.
};

/// One side.
struct version {
    struct differ *differ;
    struct diff_text text;
    struct buffer line_counts; ///< uint64_t: the line feeds before each page of the text.
    struct module_reader *reader;
    struct buffer modules;

    struct ir *ir;
    /// For the definition that is listed, for an anonymous row, and for a `blockaddress`.
    struct view *view, *row_view, *block_view;
    lltok_syntax *attachments, *row_attachments; ///< For what has errors in the first two.
    uint64_t *hashes; ///< By row: of its content if it is anonymous, and else of its identity.
    uint32_t *partners;
    uint32_t *next_pieces; ///< Of named metadata that is written in several. 0 after the last.
    uint16_t *flags;
    bool knows_used_comdats;

    // For hashing values.
    uint32_t open_row;      ///< The anonymous row that is being hashed, or LLTOK_NONE.
    struct buffer awaited;  ///< Rows that must be hashed first.
    struct buffer memos;    ///< uint64_t: the hashes of the pool's items, or 0.
    struct interner blocks; ///< Each function that has a `blockaddress`, and then its blocks.
    uint32_t pool_resets;
    bool is_unsettled; ///< A hash has been used that may differ next time, so no memo may hold it.

    struct listing listing;
    struct buffer rows, next_rows; ///< Mentions, for any short piece of work.
    struct interner contents;      ///< Hashes of rows, for the same.
    struct buffer causes;          ///< The rows that explain the present difference.
};

/// A line, a row or a module of each side. Either may be LLTOK_NONE.
struct step {
    uint32_t lines[SIDES];
};

/// While each name means the same on both sides, a definition with the same bytes is not even read.
/// That ends when rows of different names are to be partners: those definitions may forbid it.
enum skipping { NO_SKIPPING, SKIPPING, SKIPPING_MUST_END };

/// All memory hangs from here, so that a failure can jump straight out.
struct differ {
    struct diff_options options;
    struct version versions[SIDES];
    jmp_buf on_failure;
    lltok_status failure;
    enum skipping skipping;
    uint32_t changed_texts;      ///< How many definitions in a row have not had the same text.
    uint64_t key_of_new_listing; ///< For a dump that may come again as the old side. Else 0.
    struct buffer scratch;       ///< Of pointers.
    struct buffer waiting_items, fresh_memos, attached_names, pairs, bytes, steps;
    bool stops_text[KIND_ROOM]; ///< The kinds that a hash of text cannot take as they are.
    struct interner visited_pairs, facet_names;
};

static inline bool has_local_linkage(const struct row *row) {
    return row->word == LLTOK_WORD_internal || row->word == LLTOK_WORD_private;
}

// Memory.

static inline void require(struct differ *self, bool has_memory) {
    if (UNLIKELY(!has_memory))
        longjmp(self->on_failure, 1);
}

static inline void require_status(struct differ *self, lltok_status status) {
    self->failure = status < 0 ? status : self->failure;
    require(self, status >= 0);
}

#define PUSH(differ, buffer, type, ...)                                                            \
    require(differ, buffer_append(&(buffer), (type[]){__VA_ARGS__}, sizeof(type)))
#define COUNT(type, buffer) ((uint32_t)ITEM_COUNT(type, buffer))

/// Zeros, which last until release_scratch() gets an earlier size of `scratch`.
void *new_scratch(struct differ *self, size_t count, size_t size);
void release_scratch(struct differ *self, size_t mark);

/// The same, with each LLTOK_NONE.
static inline uint32_t *scratch_indexes(struct differ *self, size_t count) {
    return memset(new_scratch(self, count, sizeof(uint32_t)), 0xFF, count * sizeof(uint32_t));
}

static inline uint32_t intern(struct differ *self, struct interner *interner, const void *bytes,
                              size_t size) {
    const int64_t number = lltok_intern(interner, bytes, size);
    require(self, number != NOT_INTERNED);
    return (uint32_t)number;
}

// Hashes.

static inline uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    return XXH3_64bits_withSeed(bytes, size, hash);
}

ALWAYS_INLINE uint64_t hash_pair(uint64_t first, uint64_t second) {
    return XXH3_64bits((uint64_t[]){first, second}, 2 * sizeof first);
}

static inline void add_content(struct version *self, uint64_t hash) {
    intern(self->differ, &self->contents, &hash, sizeof hash);
}

static inline bool has_content(const struct version *self, uint64_t hash) {
    return lltok_find_interned(&self->contents, (const char *)&hash, sizeof hash) != NOT_INTERNED;
}

static inline int compare_numbers(const void *left, const void *right) {
    const uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

// Lines.

static inline uint32_t line_count(const struct listing *self) {
    return COUNT(struct line, self->lines);
}

static inline struct line *line_at(const struct listing *self, uint32_t line) {
    return &ITEMS(struct line, self->lines)[line];
}

struct mentions {
    const uint32_t *first, *end;
};

static inline struct mentions mentions_in(const struct buffer *buffer) {
    const uint32_t *first = ITEMS(uint32_t, *buffer);
    return (struct mentions){first, first ? first + COUNT(uint32_t, *buffer) : NULL};
}

/// Without the local that the line defines, which is just before them.
static inline struct mentions mentions_of(const struct listing *self, uint32_t line) {
    const uint32_t *all = ITEMS(uint32_t, self->mentions);
    const struct line *own = line_at(self, line);
    const bool is_last = (line + (size_t)1) * sizeof *own == self->lines.size;
    return (struct mentions){
        all + own->first_mention + 1,
        all + (is_last ? COUNT(uint32_t, self->mentions) : own[1].first_mention)};
}

static inline uint32_t local_of(const struct listing *self, uint32_t line) {
    return ITEMS(uint32_t, self->mentions)[line_at(self, line)->first_mention];
}

static inline struct facet *facets_of(const struct listing *listing, uint32_t line) {
    return ITEMS(struct facet, listing->facets) +
           (line < line_count(listing) ? ITEMS(uint32_t, listing->first_facets)[line]
                                       : COUNT(struct facet, listing->facets));
}

static inline const char *text_of_line(const struct version *self, const struct line *line) {
    return self->text.text + ((uint64_t)line->start_high << 32 | line->start);
}

// diff.c

/// Starts on two texts, and catches any failure.
lltok_status compare_safely(struct differ *self, const struct diff_text texts[SIDES],
                            void (*compare)(struct differ *self));

/// Makes a module the version's, until the scratch memory is released.
void start_module(struct version *self, struct ir *ir);
void view_row(struct version *self, struct view *view, uint32_t row, enum depth depth);

/// Frees the view and the pool if a row has made them large. All ids end then.
void release_large_view(struct version *self);
const char *kind_of_row(const struct ir *ir, uint32_t row);

// definitions.c

void compare_modules(struct differ *self, struct ir *const modules[SIDES]);

// same_text.c

bool have_same_bytes(const struct differ *self, struct step rows);

/// True only if the rows mean the same. False says nothing.
bool have_same_text(struct differ *self, struct step rows);
bool can_skip(const struct differ *self);
void end_skipping(struct differ *self);

// nameless.c

void compare_directives(struct differ *self);
void compare_unused_variables(struct differ *self);

// stems.c

/// The hash of a symbol's name. A stem leaves out Rust's hashes, and may leave out any `.N`.
enum name_form { WHOLE_NAME, STEM, STEM_WITHOUT_SUFFIX };
uint64_t hash_name(struct version *self, symbol_id symbol, enum name_form form);
uint64_t hash_without_rust_hashes(struct differ *self, const char *text, size_t size);

/// Finds the rows that are IS_PINNED.
void pin_names(struct version *self);

// names.c

/// Whether the row is compared with a partner that its name leads to.
bool goes_by_name(const struct version *self, uint32_t row);

/// Sets the partners and the hashes of those rows. False if two partners have different names.
bool pair_names(struct differ *self);

// values.c

/// An excerpt has numbers of nodes and groups without their definitions. They are paired as locals.
static inline bool is_only_a_number(symbol_id undefined) {
    return space_of(undefined) >= SPACE_NODE;
}

/// A hash is final only if no row is awaited after it.
uint64_t hash_symbol(struct version *self, symbol_id symbol);
uint64_t hash_item(struct version *self, ir_id id);

/// Empties the pool if it has outgrown its share of the text. All ids end then.
static inline void trim_pool(struct version *self) {
    // Emptying the pool takes a step for each symbol, so it is not done without end.
    enum { LEAST_POOL = 1 << 18, POOL_SHARE = 32, MOST_RESETS = 128 };
    if (UNLIKELY(self->ir->pool.items.size > LEAST_POOL + self->ir->size / POOL_SHARE) &&
        self->pool_resets++ < MOST_RESETS) {
        lltok_forget_meanings(self->ir);
        buffer_free(&self->memos);
    }
}

/// Whether an operand that is an attachment is compared. It notes which nodes are loops.
bool counts_attachment(struct version *self, struct view *view, const lltok_syntax *syntax,
                       uint32_t operand);

/// Appends the symbol's row, if that is anonymous.
void mention_row(struct version *self, symbol_id symbol, struct buffer *out);

// anonymous.c

/// False if the row has a hash or is on its way to one, or is LLTOK_NONE.
static inline bool await_row(struct version *self, uint32_t row) {
    if (row == LLTOK_NONE ||
        (self->flags[row] & (IS_ANONYMOUS | IS_HASHED | IS_OPEN)) != IS_ANONYMOUS)
        return false;
    PUSH(self->differ, self->awaited, uint32_t, row);
    return true;
}

/// Hashes the rows that values have had to wait for. False if there were none.
bool hash_awaited_rows(struct version *self);

/// Appends the anonymous rows that a row mentions.
void list_mentions_of_row(struct version *self, uint32_t row, struct buffer *out);

// blocks.c

uint64_t hash_block_address(struct version *self, const struct item *address);

/// Reads them ahead of need, so that none is held together with a large table of its addresses.
void number_large_functions(struct version *self);

// lines.c

void clear_listing(struct listing *self);
void add_line(struct version *self, enum line_role role, const char *text, size_t size,
              uint32_t local);

/// Appends the lines of a row to the version's listing.
void list_row(struct version *self, uint32_t row);

// match.c

/// Sets the steps that lead from the old listing to the new one. False if they are the same.
bool match_lines(struct differ *self);

// partners.c

/// Pairs the rows that have an identity. False if one has another partner, or differs from it.
bool have_same_partners(struct differ *self, struct mentions old, struct mentions new);
void add_cause(struct version *self, uint32_t row);
void forget_causes(struct differ *self);

// changes.c

/// Reports the steps as a difference, of which the caller gives the kind and the name.
void report_difference(struct differ *self, struct difference difference);

// hunks.c

/// With its indentation and its comment.
struct diff_text show_line(const struct version *self, const struct line *line);
uint64_t line_number_of(struct version *self, const char *at);

#endif
