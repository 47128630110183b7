// Reads metadata, and numbers its nodes.
#include "bitcode/metadata.h"

#include "bitcode/layouts.h"
#include "bitcode/types.h"

enum { MOST_KINDS = 1 << 20 };

static void add_inline_node(reader *self, uint8_t code, struct span fields) {
    PUSH(self, self->nodes, {.fields = fields, .slot = PRINTED_INLINE, .code = code});
}

/// The blob has the strings' sizes and then their bytes. The nodes point into the file.
static void take_strings(reader *self) {
    uint64_t count = take(self), offset = take(self);
    check(self, offset <= self->blob.size && count <= offset * 8 / 6,
          "strings lie outside their record");
    uint64_t blob = (uint64_t)(self->blob.data - (const char *)self->file);
    uint64_t position = blob * 8, start = blob + offset, end = blob + self->blob.size;
    if (end > UINT32_MAX)
        lltok_bc_fail(self, LLTOK_ERROR_TOO_LARGE, "metadata strings lie past 4 GiB");
    for (; count > 0; count--) {
        uint64_t size = lltok_bc_read_size(self, &position);
        check(self, position <= (blob + offset) * 8 && size <= end - start,
              "strings lie outside their record");
        add_inline_node(self, METADATA_STRINGS, (struct span){(uint32_t)start, (uint32_t)size});
        start += size;
    }
}

/// The form of LLVM 3.8 and before. It is kept with its quotes.
static void take_string(reader *self) {
    add_inline_node(self, METADATA_STRING, keep_quoted(self, lltok_bc_take_text(self)));
}

static void take_value(reader *self) {
    take_type(self);
    uint32_t value = take_index(self);
    self->module.metadata_has_structs |= value < self->values.count &&
                                         self->values.items[value].unsearched &&
                                         self->structs.count < self->module.struct_count;
    add_inline_node(self, METADATA_VALUE, (struct span){value, 0});
}

/// For the lists that cannot hold `null`, and so count nodes from 0.
static struct span take_nodes(reader *self) {
    size_t start = self->words.count;
    while (has_field(self))
        PUSH(self, self->words, take_index(self) + 1);
    return words_since(self, start);
}

static void take_fields(reader *self, struct node *node) {
    size_t count = fields_left(self);
    RESERVE(self, self->words, 2 * count);
    node->fields = (struct span){(uint32_t)self->words.count, (uint32_t)count};
    uint32_t *words = words_of(self, node->fields);
    uint64_t all_bits = 0;
    for (size_t i = 0; i < count; i++) {
        all_bits |= self->field[i];
        words[i] = (uint32_t)self->field[i];
    }
    node->is_wide = all_bits >> 32;
    for (size_t i = 0; node->is_wide && i < count; i++)
        words[count + i] = (uint32_t)(self->field[i] >> 32);
    self->words.count += count << node->is_wide;
    self->field = self->fields_end;
}

uint32_t lltok_bc_take_location(reader *self) {
    size_t count = fields_left(self);
    check(self, count >= LOCATION_INLINED_AT, "a record is too short");
    check_known(self, count < LOCATION_SIZE, "size of a location:", count);
    RESERVE(self, self->words, LOCATION_SIZE);
    uint32_t *words = self->words.items + self->words.count;
    memset(words, 0, LOCATION_SIZE * sizeof *words);
    uint64_t all_bits = 0;
    for (size_t i = 0; i < count; i++) {
        all_bits |= self->field[i];
        words[1 + i] = (uint32_t)self->field[i];
    }
    check_known(self, all_bits <= UINT32_MAX, "bits of a location:", all_bits);
    self->field = self->fields_end;
    self->words.count += LOCATION_SIZE;
    return (uint32_t)(self->words.count - LOCATION_SIZE);
}

static uint8_t find_layout(reader *self, int code) {
    check_known(self, code < METADATA_LIMIT && lltok_bc_layouts[code][0].name, "metadata record",
                (uint64_t)code);
    size_t count = fields_left(self);
    check(self, count > 0, "a record is too short");
    for (uint8_t i = 0; i < MOST_LAYOUTS && lltok_bc_layouts[code][i].name; i++) {
        const struct layout *layout = &lltok_bc_layouts[code][i];
        if ((*self->field & ~(uint64_t)(layout->options | 1)) == layout->version &&
            count >= layout->least && (count <= layout->most || layout->most == 0))
            return i;
    }
    lltok_bc_unknown(self, "layout of metadata record", (uint64_t)code);
}

static void take_node(reader *self, int code) {
    struct node node = {.slot = code == METADATA_EXPRESSION ? PRINTED_INLINE : UNNUMBERED,
                        .code = (uint8_t)code};
    if (code != METADATA_TUPLE && code != METADATA_DISTINCT_TUPLE)
        node.layout = find_layout(self, code);
    if (code == METADATA_LOCATION) {
        uint32_t is_distinct = (uint32_t)take(self);
        node.fields = (struct span){lltok_bc_take_location(self), LOCATION_SIZE};
        words_of(self, node.fields)[0] = is_distinct;
        words_of(self, node.fields)[LOCATION_SCOPE]++; // Only here it counts from 0.
    } else {
        take_fields(self, &node);
    }
    PUSH(self, self->nodes, node);
}

static void take_kind(reader *self) {
    uint64_t kind = take(self);
    check_known(self, kind < MOST_KINDS, "kind of metadata", kind);
    struct span name = lltok_bc_keep_metadata_name(self, lltok_bc_take_text(self));
    EXTEND(self, self->metadata_kinds, (size_t)kind + 1);
    self->metadata_kinds.items[kind] = name;
}

void lltok_bc_take_attachments(reader *self, uint32_t *attachments) {
    struct span earlier = {*attachments + 1, 2 * self->words.items[*attachments]};
    spend(self, earlier.size);
    *attachments = (uint32_t)self->words.count;
    PUSH(self, self->words, (uint32_t)((earlier.size + fields_left(self)) / 2));
    for (size_t i = 0; i < earlier.size; i++)
        PUSH(self, self->words, words_of(self, earlier)[i]);
    while (has_field(self)) {
        PUSH(self, self->words, take_index(self));
        PUSH(self, self->words, take_index(self) + 1);
    }
}

static void take_global_attachments(reader *self) {
    const struct value *value = value_at(self, take(self));
    check(self, value->form == VALUE_GLOBAL, "metadata is attached to a constant");
    lltok_bc_take_attachments(self, &self->globals.items[value->detail].attachments);
}

static void take_named_node(reader *self, struct block *block) {
    struct span name = lltok_bc_keep_metadata_name(self, lltok_bc_take_text(self));
    check(self, next_record(self, block) == METADATA_NAMED, "named metadata has no operands");
    PUSH(self, self->named_nodes, {name, take_nodes(self)});
}

void lltok_bc_read_metadata(reader *self, struct extent extent) {
    // What a function's block adds is dropped when the function ends.
    const uint64_t MODULE_ONLY =
        CODE_BIT(METADATA_NAME) | CODE_BIT(METADATA_KIND) | CODE_BIT(METADATA_GLOBAL_ATTACHMENT);
    struct block block = lltok_bc_enter(self, extent, CODE_BIT(METADATA_NAME));
    self->blob = (struct string_ref){(const char *)self->file, 0};
    for (int code; (code = next_record(self, &block)) != END_OF_BLOCK; end_record(self, code)) {
        check(self, !self->module.shared_nodes || code >= 64 || !(MODULE_ONLY >> code & 1),
              "a function has metadata of the module");
        switch (code) {
        case METADATA_STRINGS:
            take_strings(self);
            break;
        case METADATA_STRING:
            take_string(self);
            break;
        case METADATA_VALUE:
            take_value(self);
            break;
        case METADATA_ARGUMENT_LIST:
            add_inline_node(self, METADATA_ARGUMENT_LIST, take_nodes(self));
            break;
        case METADATA_NAME:
            take_named_node(self, &block);
            break;
        case METADATA_KIND:
            take_kind(self);
            break;
        case METADATA_GLOBAL_ATTACHMENT:
            take_global_attachments(self);
            break;
        case METADATA_INDEX_OFFSET:
        case METADATA_INDEX: // They serve readers that load nodes on demand.
            self->field = self->fields_end;
            break;
        default:
            take_node(self, code);
        }
    }
}

ALWAYS_INLINE void push_child(reader *self, uint32_t child, bool wants_all) {
    bool is_wanted = node_at(self, child)->slot == UNNUMBERED || wants_all;
    self->stack.items[self->stack.count] = child;
    self->stack.count += is_wanted;
}

ALWAYS_INLINE void push_children(reader *self, const struct node *node, bool wants_all) {
    enum { FIRST_GENERIC_OPERAND = 4 };
    const char *children = lltok_bc_layouts[node->code][node->layout].children;
    bool is_list = node->code == METADATA_TUPLE || node->code == METADATA_DISTINCT_TUPLE ||
                   node->code == METADATA_ARGUMENT_LIST || node->code == METADATA_GENERIC;
    if (!is_list && !children)
        return;
    const uint32_t *fields = words_of(self, node->fields);
    size_t count = node->fields.size;
    RESERVE(self, self->stack, count);
    if (is_list) {
        while (count > (node->code == METADATA_GENERIC ? FIRST_GENERIC_OPERAND : 0))
            push_child(self, fields[--count], wants_all);
        return;
    }
    for (size_t i = strlen(children); i-- > 0;)
        if ((size_t)children[i] < count)
            push_child(self, fields[(size_t)children[i]], wants_all);
}

void lltok_bc_push_children(reader *self, const struct node *node, bool wants_all) {
    push_children(self, node, wants_all);
}

/// The bucket that holds the location, or else the empty one where it belongs.
ALWAYS_INLINE uint32_t *bucket_of(struct location_set *set, const uint32_t *fields) {
    // The address is a seed that no input can be made to collide under.
    uint64_t hash = (uintptr_t)set;
    for (size_t i = 0; i < LOCATION_SIZE - 1; i += 2) {
        hash ^= fields[i] | (i + 1 < LOCATION_SIZE - 1 ? (uint64_t)fields[i + 1] << 32 : 0);
        hash *= 0x9E3779B97F4A7C15U;
        hash ^= hash >> 32;
    }
    for (;; hash++) {
        uint32_t *bucket = &set->buckets.items[hash & (set->buckets.count - 1)];
        if (*bucket == 0)
            return bucket;
        const struct location *location = &set->locations.items[*bucket - 1];
        if (memcmp(location->fields, fields, sizeof location->fields) == 0)
            return bucket;
    }
}

static void resize_buckets(reader *self, struct location_set *set, size_t count) {
    set->buckets.count = 0;
    EXTEND(self, set->buckets, count);
    for (uint32_t i = 0; i < set->locations.count; i++)
        *bucket_of(set, set->locations.items[i].fields) = i + 1;
}

void lltok_bc_clear_locations(reader *self, struct location_set *set, size_t count) {
    set->locations.count = 0;
    resize_buckets(self, set, (size_t)4 << highest_one(count | 4));
}

/// Returns the location's number, which is the next free one if it is new. Only a location whose
/// operands belong to the module can occur in two functions.
ALWAYS_INLINE uint32_t intern_location(reader *self, const uint32_t *fields) {
    size_t shared = self->module.shared_nodes;
    bool is_shared = fields[LOCATION_SCOPE] < shared && fields[LOCATION_INLINED_AT] < shared;
    struct location_set *set = is_shared ? &self->shared_locations : &self->local_locations;
    if (UNLIKELY(2 * set->locations.count >= set->buckets.count))
        resize_buckets(self, set, 2 * set->buckets.count);
    uint32_t *bucket = bucket_of(set, fields + 1);
    if (*bucket != 0)
        return set->locations.items[*bucket - 1].slot;
    struct location *location = APPEND(self, set->locations);
    memcpy(location->fields, fields + 1, sizeof location->fields);
    *bucket = (uint32_t)set->locations.count;
    return location->slot = self->module.slot_count;
}

static void take_next_slot(reader *self, uint32_t node) {
    if (self->module.slot_count == PRINTED_INLINE)
        lltok_bc_fail(self, LLTOK_ERROR_TOO_LARGE, "the module has too many nodes");
    self->nodes.items[node].slot = self->module.slot_count++;
    PUSH(self, self->unprinted_nodes, node);
}

void lltok_bc_number_node(reader *self, uint32_t first) {
    size_t bottom = self->stack.count;
    PUSH(self, self->stack, first);
    while (self->stack.count > bottom) {
        uint32_t number = self->stack.items[--self->stack.count];
        struct node *node = &self->nodes.items[number];
        if (node->slot != UNNUMBERED)
            continue;
        if (node->code == METADATA_LOCATION && !words_of(self, node->fields)[0]) {
            node->slot = intern_location(self, words_of(self, node->fields));
            if (node->slot != self->module.slot_count)
                continue;
        }
        take_next_slot(self, number);
        push_children(self, node, false);
    }
}

uint32_t lltok_bc_number_location(reader *self, uint32_t fields) {
    uint32_t slot = intern_location(self, self->words.items + fields);
    if (slot == self->module.slot_count) {
        PUSH(self, self->nodes, {.fields = {fields, LOCATION_SIZE}, .code = METADATA_LOCATION});
        take_next_slot(self, (uint32_t)self->nodes.count - 1);
        number_node(self, self->words.items[fields + LOCATION_SCOPE]);
        number_node(self, self->words.items[fields + LOCATION_INLINED_AT]);
    }
    return slot;
}
