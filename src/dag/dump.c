#include "dag/dump.h"

#include "support/decimal.h"

static bool is_address(struct text id) {
    return starts_with(id, "0x");
}

enum novelty dump_add(struct dump *dump, const struct node *node) {
    size_t number = set_add(&dump->defined, node->id);
    if (number < dump->texts.count) {
        struct text earlier = set_string(&dump->texts, number);
        return same_text(earlier, node->text)          ? NODE_REPEATED
               : starts_with_text(earlier, node->text) ? NODE_SHORTENED
                                                       : NODE_REDEFINED;
    }
    set_add(&dump->texts, node->text);
    const struct text *ids = ITEMS(struct text, node->ids);
    for (size_t i = 0; i < ITEM_COUNT(struct text, node->ids); i++)
        if (!is_address(ids[i]))
            set_add(&dump->kept, ids[i]);
    return NODE_NEW;
}

struct text intrinsic_name(struct text words) {
    if (!take(&words, "intrinsic %") && !take(&words, "target intrinsic %") &&
        !(take(&words, "unknown intrinsic ") && peek(words) == '#'))
        return NO_TEXT;
    struct text rest = words;
    take(&rest, "#");
    return take_while(&rest, is_name_byte) && is_empty(rest) ? words : NO_TEXT;
}

static struct text spell_id(char spelling[static 1 + MOST_DIGITS], uint64_t number) {
    spelling[0] = 't';
    return (struct text){spelling, write_decimal(spelling + 1, number)};
}

static void put_new_id(struct dump *dump, struct text address) {
    char spelling[1 + MOST_DIGITS];
    size_t index = set_add(&dump->addresses, address);
    if (index == ITEM_COUNT(uint64_t, dump->new_numbers)) {
        while (set_find(&dump->kept, spell_id(spelling, dump->next_number)) < dump->kept.count)
            dump->next_number++;
        put(&dump->new_numbers, &dump->next_number, sizeof dump->next_number);
        dump->next_number++;
    }
    put_text(&dump->renamed_text, spell_id(spelling, ITEMS(uint64_t, dump->new_numbers)[index]));
}

static struct text renamed(struct dump *dump, struct text text) {
    parse_node(text, &dump->raw);
    dump->renamed_text.size = 0;
    const struct text *ids = ITEMS(struct text, dump->raw.ids);
    for (size_t i = 0; i < ITEM_COUNT(struct text, dump->raw.ids); i++) {
        if (is_address(ids[i])) {
            put_text(&dump->renamed_text, taken(text, ids[i]));
            put_new_id(dump, ids[i]);
            text.start = ids[i].end;
        }
    }
    put_text(&dump->renamed_text, text);
    return text_in(&dump->renamed_text);
}

const struct node *dump_next(struct dump *dump) {
    struct node *node = &dump->renamed;
    size_t number = dump->nodes_given++;
    if (dump->intrinsic.size > 0 && number == 0) {
        node->text = text_in(&dump->intrinsic);
        node->opcode = intrinsic_name(node->text);
        node->id = node->types = NO_TEXT;
        return node;
    }
    if (number >= dump->texts.count)
        return NULL;
    // The parser treats both forms of id alike, so what parsed before parses again.
    parse_node(renamed(dump, set_string(&dump->texts, number)), node);
    return node;
}

void dump_free(struct dump *dump) {
    buffer_free(&dump->function);
    buffer_free(&dump->intrinsic);
    set_free(&dump->defined);
    set_free(&dump->texts);
    set_free(&dump->kept);
    set_free(&dump->addresses);
    buffer_free(&dump->new_numbers);
    node_free(&dump->raw);
    node_free(&dump->renamed);
    buffer_free(&dump->renamed_text);
    *dump = (struct dump){0};
}
