#include "ir/spelling.h"

#include "support/ascii.h"
#include "support/decimal.h"

struct speller {
    const struct ir *ir;
    struct buffer *out;
    size_t limit;
    bool has_room;
};

static void put(struct speller *self, const char *string) {
    self->has_room &= buffer_append(self->out, string, strlen(string));
}

static void put_number(struct speller *self, uint64_t number) {
    char digits[MOST_DIGITS + 1];
    *write_decimal(digits, number) = '\0';
    put(self, digits);
}

bool lltok_spell_escape(struct buffer *out, char byte) {
    static const char DIGITS[] = "0123456789ABCDEF";
    const char escape[] = {'\\', DIGITS[(uint8_t)byte >> 4], DIGITS[byte & 15]};
    return buffer_append(out, escape, sizeof escape);
}

static void put_quoted(struct speller *self, const char *bytes, size_t size) {
    put(self, "\"");
    for (size_t i = 0; i < size && i <= self->limit; i++) {
        if (bytes[i] == '\\')
            put(self, "\\\\");
        else
            self->has_room &= bytes[i] >= ' ' && bytes[i] <= '~' && bytes[i] != '"'
                                  ? buffer_append(self->out, bytes + i, 1)
                                  : lltok_spell_escape(self->out, bytes[i]);
    }
    put(self, "\"");
}

/// The name of metadata has escapes, and never quotes.
static void put_escaped(struct speller *self, const char *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        self->has_room &= is_name_byte(bytes[i]) && (i > 0 || !is_digit(*bytes))
                              ? buffer_append(self->out, bytes + i, 1)
                              : lltok_spell_escape(self->out, bytes[i]);
}

static void put_symbol(struct speller *self, symbol_id symbol) {
    static const char SIGILS[SPACE_COUNT][2] = {"@", "%", "$", "!", "@", "%", "!", "#"};
    struct string_ref name = name_of_symbol(&self->ir->symbols, symbol);
    name.size = name.size > self->limit ? self->limit + 1 : name.size;
    put(self, SIGILS[space_of(symbol)]);
    bool is_bare = name.size > 0 && (is_numbered_space(space_of(symbol)) || !is_digit(*name.data));
    for (size_t i = 0; i < name.size; i++)
        is_bare &= is_name_byte(name.data[i]) && name.data[i] != '$';
    if (!name.data)
        put_number(self, index_of_symbol(symbol));
    else if (space_of(symbol) == SPACE_NAMED_NODE)
        put_escaped(self, name.data, name.size);
    else if (is_bare)
        self->has_room &= buffer_append(self->out, name.data, name.size);
    else
        put_quoted(self, name.data, name.size);
}

bool lltok_spell_symbol(const struct ir *ir, symbol_id symbol, size_t limit, struct buffer *out) {
    struct speller speller = {ir, out, limit, true};
    put_symbol(&speller, symbol);
    return speller.has_room;
}

static void put_address_space(struct speller *self, uint64_t space) {
    if (space == 0)
        return;
    put(self, " addrspace(");
    put_number(self, space);
    put(self, ")");
}

/// What comes before its first part.
static void open_type(struct speller *self, ir_id id) {
    const struct item *type = item_at(self->ir, id);
    switch (type->tag) {
    case TAG_UNKNOWN:
        if (immediate_of(id) == IMMEDIATE_NUMBER)
            put_number(self, payload_of(id));
        else
            put(self, "?");
        break;
    case ITEM_DIGITS:
        self->has_room &= buffer_append(self->out, data_of(type), type->size);
        break;
    case ITEM_STRING:
        put_quoted(self, data_of(type), type->size);
        break;
    case TYPE_INTEGER:
    case TYPE_BYTE:
        put(self, type->tag == TYPE_INTEGER ? "i" : "b");
        put_number(self, number_of(type));
        break;
    case TYPE_POINTER:
        put(self, type->count ? "" : "ptr");
        break;
    case TYPE_VECTOR:
    case TYPE_ARRAY:
        put(self, type->tag == TYPE_ARRAY ? "[" : type->marks ? "<vscale x " : "<");
        put_number(self, number_of(type));
        put(self, " x ");
        break;
    case TYPE_STRUCT:
        put(self, type->marks ? "<{" : "{");
        put(self, type->count ? " " : "");
        break;
    case TYPE_NAMED:
        put_symbol(self, (symbol_id)number_of(type));
        break;
    case TYPE_FUNCTION:
        break;
    case TYPE_TARGET:
        put(self, "target(");
        break;
    default:
        put(self, lltok_kind_spelling(type->word));
    }
}

static void close_type(struct speller *self, const struct item *type) {
    switch (type->tag) {
    case TYPE_POINTER:
        put_address_space(self, number_of(type));
        put(self, type->count ? "*" : "");
        break;
    case TYPE_VECTOR:
    case TYPE_ARRAY:
        put(self, type->tag == TYPE_ARRAY ? "]" : ">");
        break;
    case TYPE_STRUCT:
        put(self, type->count ? " " : "");
        put(self, type->marks ? "}>" : "}");
        break;
    case TYPE_FUNCTION:
        put(self, type->count == 1 ? " (" : type->marks ? ", " : "");
        put(self, type->marks ? "...)" : ")");
        break;
    default:
        put(self, type->tag == TYPE_TARGET ? ")" : "");
    }
}

struct open_type {
    ir_id id;
    uint32_t next_part;
};

bool lltok_spell_type(const struct ir *ir, ir_id type, size_t limit, struct buffer *out) {
    struct speller speller = {ir, out, limit, true};
    struct buffer stack = {0};
    struct open_type top = {type, 0};
    open_type(&speller, type);
    for (const size_t start = out->size; speller.has_room && out->size - start <= limit;) {
        const struct item *item = item_at(ir, top.id);
        if (top.next_part < item->count) {
            const uint32_t part = top.next_part++;
            put(&speller, part == 0 ? "" : part == 1 && item->tag == TYPE_FUNCTION ? " (" : ", ");
            speller.has_room &= buffer_append(&stack, &top, sizeof top);
            top = (struct open_type){item->parts[part], 0};
            open_type(&speller, top.id);
            continue;
        }
        close_type(&speller, item);
        if (stack.size == 0)
            break;
        memcpy(&top, stack.data + (stack.size -= sizeof top), sizeof top);
    }
    buffer_free(&stack);
    return speller.has_room;
}
