#include "tools/dag/dump.h"

#include "support/decimal.h"
#include "support/take.h"

static bool is_address(struct string_ref id) {
    return starts_with(id, "0x");
}

enum node_status dump_add(struct dump *dump, const struct node *node, size_t indent) {
    size_t number = intern_text(&dump->defined, node->id);
    if (number < interned_count(&dump->texts)) {
        struct string_ref earlier = interned_text(&dump->texts, number);
        if (same_string(earlier, node->text))
            return NODE_REPEATED;
        earlier.size = min_size(earlier.size, node->text.size);
        return same_string(earlier, node->text) ? NODE_SHORTENED : NODE_REDEFINED;
    }
    intern_text(&dump->texts, node->text);
    put(&dump->indents, &indent, sizeof indent);
    if (number <= dump->failed || indent < dump->least_indent)
        dump->least_indent = indent;
    const struct string_ref *ids = ITEMS(struct string_ref, node->ids);
    for (size_t i = 0; i < ITEM_COUNT(struct string_ref, node->ids); i++)
        if (!is_address(ids[i]))
            intern_text(&dump->kept, ids[i]);
    return NODE_NEW;
}

struct string_ref intrinsic_name(struct string_ref words) {
    if (!take(&words, "intrinsic %") && !take(&words, "target intrinsic %") &&
        !(take(&words, "unknown intrinsic ") && peek(words) == '#'))
        return EMPTY_STRING;
    struct string_ref rest = words;
    take(&rest, "#");
    return take_while(&rest, is_name_byte) && is_empty(rest) ? words : EMPTY_STRING;
}

/// `tN` with the lowest number that is free.
static void put_new_id(struct dump *dump, struct string_ref address) {
    char spelling[1 + MOST_DIGITS] = "t";
    struct string_ref id;
    size_t index = intern_text(&dump->addresses, address);
    if (index == ITEM_COUNT(uint64_t, dump->new_numbers)) {
        uint64_t number;
        do {
            number = dump->next_number++;
            id = string_between(spelling, write_decimal(spelling + 1, number));
        } while (is_interned(&dump->kept, id));
        put(&dump->new_numbers, &number, sizeof number);
    }
    id = string_between(spelling,
                        write_decimal(spelling + 1, ITEMS(uint64_t, dump->new_numbers)[index]));
    put_string_ref(&dump->renamed_text, id);
}

static struct string_ref renamed(struct dump *dump, struct string_ref text) {
    parse_node(text, &dump->raw);
    dump->renamed_text.size = 0;
    const struct string_ref *ids = ITEMS(struct string_ref, dump->raw.ids);
    for (size_t i = 0; i < ITEM_COUNT(struct string_ref, dump->raw.ids); i++) {
        if (is_address(ids[i])) {
            put_string_ref(&dump->renamed_text, taken(text, ids[i]));
            put_new_id(dump, ids[i]);
            text = string_between(end_of_string(ids[i]), end_of_string(text));
        }
    }
    put_string_ref(&dump->renamed_text, text);
    return string_in(&dump->renamed_text);
}

const struct node *dump_next(struct dump *dump) {
    struct node *node = &dump->renamed;
    size_t number = dump->nodes_given++;
    if (dump->intrinsic.size > 0 && number == 0) {
        node->text = string_in(&dump->intrinsic);
        node->opcode = intrinsic_name(node->text);
        node->id = node->types = EMPTY_STRING;
        return node;
    }
    if (number >= interned_count(&dump->texts))
        return NULL;
    // The parser treats both forms of id alike, so what parsed before parses again.
    parse_node(renamed(dump, interned_text(&dump->texts, number)), node);
    return node;
}

size_t dump_indent(const struct dump *dump) {
    return ITEMS(size_t, dump->indents)[dump->nodes_given - 1] - dump->least_indent + 2;
}

void dump_free(struct dump *dump) {
    FREE_BUFFERS(&dump->indents, &dump->function, &dump->intrinsic);
    interner_free(&dump->defined);
    interner_free(&dump->texts);
    interner_free(&dump->kept);
    interner_free(&dump->addresses);
    buffer_free(&dump->new_numbers);
    node_free(&dump->raw);
    node_free(&dump->renamed);
    buffer_free(&dump->renamed_text);
    *dump = (struct dump){0};
}
