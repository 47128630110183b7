// The reader's state, and how it fails.
//
// A module is read twice over: first all but the bodies, then each body as it is printed. Any step
// may fail by a long jump to the public call. The reader owns all memory, so nothing leaks.
#ifndef LLTOK_BITCODE_READER_H
#define LLTOK_BITCODE_READER_H

#include <lltok/bitcode.h>

#include "bitcode/releases.h"
#include "bitcode/tables.h"
#include "support/interner.h"
#include "support/string_ref.h"

#include <setjmp.h>

/// Where a block is. Positions count bits from the start of the bitcode file.
struct extent {
    uint64_t start, end;
    uint32_t id;
    uint32_t width; ///< Of its abbreviations' numbers.
};

/// How an abbreviation stores one field. A literal has no bits, and `more` marks a chunk of a
/// variable-width number that another chunk follows.
struct encoding {
    uint64_t literal;
    uint32_t mask, more;
    uint8_t width;
    uint8_t kind;
};

struct abbreviation {
    struct span scalars;     ///< In `encodings`.
    struct encoding element; ///< Of the array.
    bool has_array, has_blob;
    bool is_invalid; ///< Zig defines such a one, and never uses it.
};

struct abbreviations {
    ARRAY(struct abbreviation) list;
    ARRAY(struct encoding) encodings;
};

struct text {
    char *start, *at;
    char *limit; ///< TEXT_SLACK bytes can be written at any place up to here.
    size_t capacity;
};

struct listed_module {
    lltok_bitcode_module facts;
    struct extent block;
    struct string_ref string_table;
    size_t modules_in_file;
    char producer[64];
    bool is_of_other_epoch; ///< LLVM would start one to break with all earlier bitcode.
};

/// Every array that starts empty for each module.
#define MODULE_ARRAYS(X)                                                                           \
    X(char, strings)   /* Text that is used many times. A function's is dropped after it. */       \
    X(uint32_t, words) /* Lists of operands, likewise. */                                          \
    X(uint32_t, stack) /* Work still to do, in place of recursion. */                              \
    X(uint32_t, limbs) /* Of a wide integer. */                                                    \
    X(struct type, types)                                                                          \
    X(uint32_t, type_parts)                                                                        \
    X(uint32_t, keyed_types) /* The type for each of `type_keys`. */                               \
    X(uint32_t, structs)     /* Those in use, in the order of their definitions. */                \
    X(struct attribute_group, groups)                                                              \
    X(struct attribute_list, lists)                                                                \
    X(uint32_t, numbered_groups)                                                                   \
    X(struct span, sections)                                                                       \
    X(struct span, collectors)                                                                     \
    X(struct span, bundle_tags)                                                                    \
    X(struct span, sync_scopes)                                                                    \
    X(struct span, module_asm)                                                                     \
    X(struct span, metadata_kinds)                                                                 \
    X(struct comdat, comdats)                                                                      \
    X(struct global, globals)                                                                      \
    X(struct extent, bodies)                                                                       \
    X(struct value, values)                                                                        \
    X(struct constant, constants)                                                                  \
    X(struct node, nodes)                                                                          \
    X(struct named_node, named_nodes)                                                              \
    X(uint32_t, unprinted_nodes) /* Those that have a number but no text yet. */                   \
    X(struct instruction, instructions)                                                            \
    X(struct debug_record, debug_records)                                                          \
    X(uint32_t, pending_bundles) /* A tag, a start and a size for each, until the call. */         \
    X(struct basic_block, blocks)                                                                  \
    X(struct edge, edges)

/// What one printing of a module learns for the next. See lltok_bc_print_module().
#define LEARNED_ARRAYS(X)                                                                          \
    X(uint32_t, struct_numbers) /* By type, for those without a name. */                           \
    X(struct span, labels_of)   /* By global, its range of `labels`. */                            \
    X(struct span, labels)      /* In `label_text`. */                                             \
    X(char, label_text)

#define DECLARE_ARRAY(type, name) ARRAY(type) name; // NOLINT(bugprone-macro-parentheses)

/// The facts that start as zero for each module.
struct module {
    llvm_release release;
    bool has_version, has_string_table, has_typed_pointers, has_asm_properties;
    bool has_relocate;         ///< It declares `llvm.experimental.gc.relocate`.
    bool metadata_has_structs; ///< A constant in metadata may hold a struct.
    bool is_incomplete;        ///< Something was printed before it was known.
    uint32_t program_space, alloca_space;
    uint32_t boolean_type;
    uint32_t struct_count; ///< Of identified structs, used or not.
    uint32_t slot_count;
    size_t shared_nodes; ///< How many of `nodes` are the module's, not a function's.
    size_t kept_strings; ///< A function must leave so many, since new types use them.
    struct span source, data_layout, triple;
    struct extent groups, lists;
    uint64_t work_left;
};

typedef struct lltok_bitcode {
    struct text out;

    // The record that was read last.
    const uint64_t *field, *fields_end;
    ARRAY(uint64_t) fields;
    size_t text_size; ///< Of a last array that was read as text. See take_text().
    struct string_ref blob;
    struct extent inner; ///< The block that was met in place of a record.

    const uint8_t *file;
    size_t file_size;
    uint64_t position, record_position;
    struct abbreviations local, inherited;
    struct span inherited_by[BLOCK_LIMIT];

    MODULE_ARRAYS(DECLARE_ARRAY)
    struct module module;
    struct interner type_keys;
    struct location_set shared_locations, local_locations;

    LEARNED_ARRAYS(DECLARE_ARRAY)
    bool keeps_labels;

    /// The text has three pieces, since they are not made in the order in which they are read. The
    /// one being written is swapped into `out`.
    struct text head, body, metadata;
    size_t pieces_left;
    uint64_t text_limit;

    struct string_ref input, string_table;
    ARRAY(struct listed_module) listed;

    jmp_buf escape;
    lltok_status status;
    uint64_t fault_offset;
    char cause[96];
} reader;

_Noreturn void lltok_bc_fail(reader *self, lltok_status status, const char *cause);

/// Fails as unsupported, with "unknown `what` `number`".
_Noreturn void lltok_bc_unknown(reader *self, const char *what, uint64_t number);

/// Returns the items with room for `needed` of them, and updates the capacity.
void *lltok_bc_grow(reader *self, void *items, size_t *capacity, uint64_t needed, size_t item_size);

#define RESERVE(self, array, extra)                                                                \
    (UNLIKELY((array).capacity - (array).count < (extra))                                          \
         ? (void)((array).items = lltok_bc_grow(self, (array).items, &(array).capacity,            \
                                                (array).count + (extra), sizeof *(array).items))   \
         : (void)0)

/// The address of a new last item, which is not initialized.
#define APPEND(self, array) (RESERVE(self, array, 1), &(array).items[(array).count++])

#define PUSH(self, array, ...)                                                                     \
    do {                                                                                           \
        __typeof__(*(array).items) pushed = __VA_ARGS__;                                           \
        *APPEND(self, array) = pushed;                                                             \
    } while (0)

/// Adds zeroed items until there are at least `wanted`.
#define EXTEND(self, array, wanted)                                                                \
    do {                                                                                           \
        if ((array).count < (wanted)) {                                                            \
            size_t added = (wanted) - (array).count;                                               \
            RESERVE(self, array, added);                                                           \
            memset((array).items + (array).count, 0, added * sizeof *(array).items);               \
            (array).count += added;                                                                \
        }                                                                                          \
    } while (0)

/// Fails as damaged unless the condition holds.
ALWAYS_INLINE void check(reader *self, bool condition, const char *cause) {
    if (UNLIKELY(!condition))
        lltok_bc_fail(self, LLTOK_ERROR_DAMAGED, cause);
}

/// Fails as unsupported unless the condition holds.
ALWAYS_INLINE void check_known(reader *self, bool condition, const char *what, uint64_t number) {
    if (UNLIKELY(!condition))
        lltok_bc_unknown(self, what, number);
}

/// Counts work that leaves no text of its size in the output, in the units of the text's limit.
ALWAYS_INLINE void spend(reader *self, uint64_t work) {
    if (UNLIKELY(work > self->module.work_left))
        lltok_bc_fail(self, LLTOK_ERROR_TOO_LARGE, "the module takes too much work for its size");
    self->module.work_left -= work;
}

ALWAYS_INLINE bool since(const reader *self, unsigned release) {
    return self->module.release >= release;
}

ALWAYS_INLINE struct value *value_at(reader *self, uint64_t number) {
    check(self, number < self->values.count, "an operand names no value");
    return &self->values.items[number];
}

ALWAYS_INLINE struct node *node_at(reader *self, uint64_t number) {
    check(self, number < self->nodes.count, "an operand names no metadata");
    return &self->nodes.items[number];
}

/// The words since `start`.
ALWAYS_INLINE struct span words_since(const reader *self, size_t start) {
    return (struct span){(uint32_t)start, (uint32_t)(self->words.count - start)};
}

ALWAYS_INLINE uint32_t *words_of(const reader *self, struct span span) {
    return self->words.items + span.start;
}

/// Fills `listed` from `input`.
void lltok_bc_list_modules(reader *self);

/// Adds the modules of a part of the input that has only bitcode files and padding.
void lltok_bc_list_files(reader *self, struct string_ref rest);

/// Adds the modules in the sections of the input, which must be an object file.
void lltok_bc_list_object(reader *self);

/// Reads all of a module but its bodies.
void lltok_bc_read_module(reader *self, const struct listed_module *module);

/// Fills the three pieces of text.
void lltok_bc_print_module(reader *self, const struct listed_module *module, const char *name);

#endif
