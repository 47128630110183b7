// Interns types, constants, attributes and metadata as items, so that equal ones have one id.
//
// An item is made after its parts, so each part's id is lower than its own. Only names lead back.
#ifndef LLTOK_IR_POOL_H
#define LLTOK_IR_POOL_H

#include <lltok/kinds.h>

#include "support/buffer.h"

/// An item's place in the pool, or else an immediate: a small value that needs no item.
typedef uint32_t ir_id;

/// What the text leaves unknown, such as a type with an error in it. No check blames it again.
enum { NO_ID = 0 };

enum immediate { NOT_IMMEDIATE, IMMEDIATE_LOCAL, IMMEDIATE_NUMBER, IMMEDIATE_NODE_NAME };
enum { ID_BITS = 30, ID_LIMIT = 1 << ID_BITS };

ALWAYS_INLINE ir_id make_immediate(enum immediate kind, uint32_t payload) {
    return (uint32_t)kind << ID_BITS | payload;
}

ALWAYS_INLINE enum immediate immediate_of(ir_id id) {
    return id >> ID_BITS;
}

/// The index of a local, a number, or the symbol of a node.
ALWAYS_INLINE uint32_t payload_of(ir_id id) {
    return id & (ID_LIMIT - 1);
}

/// The comments give an item's parts, and after a semicolon its data.
enum tag {
    TAG_UNKNOWN,

    TYPE_VOID,
    TYPE_LABEL,
    TYPE_METADATA,
    TYPE_TOKEN,
    TYPE_OPAQUE,   ///< The body of a named type that has none.
    TYPE_MACHINE,  ///< ; its bits. `x86_amx` or `x86_mmx`.
    TYPE_INTEGER,  ///< ; its bits.
    TYPE_BYTE,     ///< ; its bits.
    TYPE_FLOAT,    ///< ; its bits.
    TYPE_POINTER,  ///< What it points to, if that is written; its address space.
    TYPE_VECTOR,   ///< The element; the length.
    TYPE_ARRAY,    ///< The element; the length.
    TYPE_STRUCT,   ///< The members.
    TYPE_NAMED,    ///< ; its symbol. Only a struct keeps its name.
    TYPE_FUNCTION, ///< The result and the parameters.
    TYPE_TARGET,   ///< Its name, types and numbers.

    CONSTANT_ZERO, ///< Of any type: `0`, `0.0`, `null`, `none` or `zeroinitializer`.
    CONSTANT_UNDEF,
    CONSTANT_POISON,
    CONSTANT_INTEGER,        ///< ; its value, as an int64_t.
    CONSTANT_NUMBER,         ///< ; the start of a struct number. A float, or a wider integer.
    CONSTANT_SPELLED,        ///< ; its text. A number that is too long to be read.
    CONSTANT_BYTES,          ///< ; the bytes. Any array of `i8` that holds only numbers.
    CONSTANT_AGGREGATE,      ///< The elements of a struct, an array or a vector.
    CONSTANT_SPLAT,          ///< The element that a vector has in each lane.
    CONSTANT_GLOBAL,         ///< ; its symbol. Its word is 0, `no_cfi` or `dso_local_equivalent`.
    CONSTANT_BLOCK_ADDRESS,  ///< The function, and the block's name. It is marked if that is a
                             ///< number.
    CONSTANT_SIGNED_POINTER, ///< The operands of `ptrauth`.
    CONSTANT_ASSEMBLY,       ///< The text and the constraints. Its marks are ASSEMBLY_... bits.
    /// As a TERM_EXPRESSION's; its FLAG_... bits, and above those 32 its predicate.
    CONSTANT_EXPRESSION,

    /// Its operands, or else each field's kind as a number and then its value. A field that has no
    /// kind has its label as a string.
    METADATA_NODE,
    METADATA_NULL,
    METADATA_WORDS, ///< ; `DW_TAG_member`, `true` or `DIFlagA|DIFlagB`, without spaces.

    ITEM_STRING,     ///< ; the bytes.
    ITEM_DIGITS,     ///< ; the text of a number that has no type, and is no immediate.
    ITEM_ATTRIBUTE,  ///< Any strings or bounds; its number. Its type is its argument, if any.
    ITEM_ATTRIBUTES, ///< Attributes, by their words and then by their keys' bytes.
    ITEM_LIST,
};

struct item {
    uint32_t memo; ///< What is known of it. This is no part of its identity.
    uint8_t tag;
    uint8_t marks;   ///< TERM_IS_... bits, unless its tag says otherwise.
    lltok_kind word; ///< Of a type that is one word, of an opcode, a node or an attribute.
    /// A constant's type. For a type that has typed pointers in it, the same with opaque ones.
    ir_id type;
    uint32_t count, size; ///< Of its parts, and of the bytes of data that follow them.
    ir_id parts[];
};

/// All zeros is an empty one, which lltok_start_pool() must fill. It must not be moved.
struct pool {
    struct buffer items;
    struct buffer slots; ///< ir_id. Their count is a power of two.
    size_t count;
    bool out_of_memory; ///< Items have come out as NO_ID since.
};

/// It lasts until the next item is made. An immediate has the item of NO_ID.
ALWAYS_INLINE struct item *item_of(const struct pool *pool, ir_id id) {
    return (struct item *)(void *)(ITEMS(uint32_t, pool->items) + (id < ID_LIMIT ? id : NO_ID));
}

ALWAYS_INLINE char *data_of(const struct item *item) {
    return (char *)(item->parts + item->count);
}

/// For an item whose data starts with a number.
ALWAYS_INLINE uint64_t number_of(const struct item *item) {
    uint64_t number = 0;
    memcpy(&number, data_of(item), sizeof number);
    return number;
}

ALWAYS_INLINE size_t words_of(const struct item *item) {
    return sizeof *item / sizeof(ir_id) + item->count +
           (item->size + sizeof(ir_id) - 1) / sizeof(ir_id);
}

/// Makes the item of NO_ID. False if memory is short.
bool lltok_start_pool(struct pool *self);

/// Returns room for an item with this head, or NULL if memory is short. Fill in its parts and data,
/// and then call lltok_intern_draft() before anything else makes an item.
struct item *lltok_draft_item(struct pool *self, struct item head);
ir_id lltok_intern_draft(struct pool *self);

/// Both steps at once. The parts and data must not lie in the pool.
ir_id lltok_intern_item(struct pool *self, struct item head, const ir_id *parts, const void *data);

/// The same for an item whose data is one number.
static inline ir_id intern_with_number(struct pool *self, struct item head, const ir_id *parts,
                                       uint64_t number) {
    head.size = sizeof number;
    return lltok_intern_item(self, head, parts, &number);
}

/// The same without a search, for a caller that alone makes such items, and makes each only once.
ir_id lltok_add_new_item(struct pool *self, struct item head, uint64_t number);

/// Forgets all items from this one on.
void lltok_cut_pool(struct pool *self, ir_id first);

/// The id that the next new item will have.
static inline ir_id end_of_pool(const struct pool *self) {
    return (ir_id)ITEM_COUNT(ir_id, self->items);
}

static inline void pool_free(struct pool *self) {
    buffer_free(&self->items);
    buffer_free(&self->slots);
}

#endif
