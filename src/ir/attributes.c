#include "ir/attributes.h"

#include "ir/constants.h"
#include "ir/evaluate.h"
#include "ir/report.h"

enum { ANY_MEMORY = 0xFFF, ONLY_READS = 0x555 };

/// What a word for functions of up to LLVM 15 allows, as `memory(...)` has it.
static uint64_t memory_of_old_word(lltok_kind word) {
    switch (word) {
    case LLTOK_WORD_readnone:
        return 0;
    case LLTOK_WORD_readonly:
        return ONLY_READS;
    case LLTOK_WORD_writeonly:
        return ONLY_READS << 1;
    case LLTOK_WORD_argmemonly:
        return 3 << 2 * MEMORY_ARGUMENTS;
    case LLTOK_WORD_inaccessiblememonly:
        return 3 << 2 * MEMORY_INACCESSIBLE;
    case LLTOK_WORD_inaccessiblemem_or_argmemonly:
        return 3 << 2 * MEMORY_ARGUMENTS | 3 << 2 * MEMORY_INACCESSIBLE;
    default:
        return ANY_MEMORY;
    }
}

static ir_id make_plain_attribute(struct ir *ir, lltok_kind word, uint64_t number) {
    return intern_with_number(&ir->pool, (struct item){.tag = ITEM_ATTRIBUTE, .word = word}, NULL,
                              number);
}

static ir_id make_attribute(struct view *view, const struct written_attribute *written) {
    struct item head = {.tag = ITEM_ATTRIBUTE, .word = written->word};
    ir_id parts[2] = {0};
    if (written->word == LLTOK_WORD_nocapture)
        return make_plain_attribute(view->ir, LLTOK_WORD_captures, 0);
    if (written->type_end > written->type_first) {
        const ir_id type = type_at(view, (struct span){written->type_first, written->type_end});
        head.type = plain_type(view->ir, type);
    }
    if (written->word == LLTOK_KIND_STRING_LITERAL)
        parts[head.count++] = lltok_string_at(view, written->first);
    else if (written->word == LLTOK_KIND_PLAIN_WORD)
        parts[head.count++] = lltok_join_tokens(view, ITEM_STRING, span_of_token(written->first));
    if (written->has_list) {
        parts[head.count++] =
            lltok_join_tokens(view, ITEM_STRING, (struct span){written->first + 1, written->end});
    } else if (written->word == LLTOK_WORD_range) {
        for (; head.count < 2; head.count++)
            parts[head.count] =
                lltok_constant_at(view, head.type, span_of_token(written->token + 2 * head.count),
                                  FIND_VALUE)
                    .id;
    } else if (written->token != LLTOK_NONE && token_length(entity_of(view), written->token) > 2) {
        parts[head.count++] = lltok_string_at(view, written->token);
    }
    return intern_with_number(&view->ir->pool, head, parts, written->number);
}

// Sets.

struct sorted_attribute {
    const struct item *attribute, *key;
    ir_id id;
    uint32_t order;
};

static int compare_keys(const struct sorted_attribute *a, const struct sorted_attribute *b) {
    if (a->attribute->word != b->attribute->word || !a->key)
        return a->attribute->word - b->attribute->word;
    const int order =
        memcmp(data_of(a->key), data_of(b->key), min_size(a->key->size, b->key->size));
    return order ? order : (a->key->size > b->key->size) - (a->key->size < b->key->size);
}

static int compare_attributes(const void *left, const void *right) {
    const struct sorted_attribute *a = left, *b = right;
    const int order = compare_keys(a, b);
    return order ? order : (a->order > b->order) - (a->order < b->order);
}

/// Of two attributes with one word or key, the later counts.
static ir_id make_set(struct view *view, ir_id *ids, size_t count) {
    struct ir *ir = view->ir;
    view->bytes.size = 0;
    ir->out_of_memory |= !buffer_reserve(&view->bytes, count * sizeof(struct sorted_attribute));
    if (count == 0 || lacks_memory(ir))
        return NO_ID;
    struct sorted_attribute *sorted = ITEMS(struct sorted_attribute, view->bytes);
    for (uint32_t i = 0; i < count; i++) {
        const struct item *item = item_at(ir, ids[i]);
        const bool has_key =
            item->word == LLTOK_KIND_STRING_LITERAL || item->word == LLTOK_KIND_PLAIN_WORD;
        sorted[i] = (struct sorted_attribute){item, has_key ? item_at(ir, item->parts[0]) : NULL,
                                              ids[i], i};
    }
    qsort(sorted, count, sizeof *sorted, compare_attributes);
    struct item head = {.tag = ITEM_ATTRIBUTES};
    for (size_t i = 0; i < count; i++) {
        head.memo |= lltok_need_of_attribute(sorted[i].attribute->word);
        if (i + 1 == count || compare_keys(&sorted[i], &sorted[i + 1]) != 0)
            ids[head.count++] = sorted[i].id;
    }
    return lltok_intern_item(&ir->pool, head, ids, NULL);
}

ir_id lltok_find_attribute(const struct ir *ir, ir_id set, lltok_kind word) {
    const struct item *item = item_at(ir, set);
    for (size_t low = 0, high = item->count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        const lltok_kind found = item_at(ir, item->parts[middle])->word;
        if (found == word)
            return item->parts[middle];
        *(found < word ? &low : &high) = middle + (found < word);
    }
    return NO_ID;
}

// Reading.

static const char *noun_of_place(enum attribute_place place) {
    return place == ON_PARAMETER ? "a parameter"
           : place == ON_RESULT  ? "a result"
           : place == ON_GROUP   ? "a group of a function's attributes"
                                 : "a function";
}

static bool parse_attribute(struct view *view, uint32_t token, enum attribute_place place,
                            struct written_attribute *written) {
    struct syntax_error error;
    if (!lltok_parse_attribute(entity_of(view), token, place, written, &error)) {
        lltok_report_syntax(view, error);
        return false;
    }
    if (!(lltok_places_of_attribute(written->word) & place))
        return lltok_complain(view, RULE_ATTRIBUTE, span_of_token(token), "%s cannot have %k",
                              noun_of_place(place), token);
    return lltok_accept_word(view, token) &&
           (!written->old_release || lltok_accept_old_syntax(view, token, written->old_release));
}

/// Reads the attributes that are written out, and holds their ids in the view. Returns the token of
/// the next group, or else the end.
static uint32_t hold_attributes(struct view *view, struct span span, enum attribute_place place) {
    struct written_attribute written;
    uint64_t memory = ANY_MEMORY;
    for (; span.first < span.end; span.first = written.end) {
        if (!parse_attribute(view, span.first, place, &written))
            return LLTOK_NONE;
        if (written.word == LLTOK_KIND_ATTRIBUTE_GROUP_ID)
            break;
        const uint64_t allowed =
            place & (ON_FUNCTION | ON_GROUP) ? memory_of_old_word(written.word) : ANY_MEMORY;
        memory &= allowed;
        hold_id(view, allowed == ANY_MEMORY
                          ? make_attribute(view, &written)
                          : make_plain_attribute(view->ir, LLTOK_WORD_memory, memory));
    }
    return span.first;
}

static ir_id make_held_set(struct view *view, size_t first) {
    const ir_id set = view->ids.size > first
                          ? make_set(view, (ir_id *)(void *)(view->ids.data + first),
                                     (view->ids.size - first) / sizeof(ir_id))
                          : NO_ID;
    view->ids.size = first;
    return set;
}

/// LLVM takes a group that is not defined for an empty one.
static ir_id group_named(struct ir *ir, symbol_id symbol) {
    struct binding *binding = binding_of(&ir->symbols, symbol);
    if (binding && binding->meaning == 0) {
        struct view *view = lltok_start_nested_view(ir);
        const struct property *list = view && lltok_view_row(view, binding->row, PARSE_HEAD)
                                          ? find_property(view->syntax, PROPERTY_ATTRIBUTES)
                                          : NULL;
        binding->meaning = NO_ID + 1;
        if (list) {
            if (hold_attributes(view, span_of_property(list), ON_GROUP) == LLTOK_NONE)
                view->ids.size = 0;
            binding->meaning += make_held_set(view, 0);
        }
        end_nested_view(ir);
    }
    return binding ? binding->meaning - 1 : NO_ID;
}

ir_id lltok_evaluate_attributes(struct view *view, struct span span, enum attribute_place place) {
    const ir_id recalled = *lltok_recall_text(view, span, place);
    if (recalled)
        return recalled;
    const uint32_t error_count = view->error_count;
    const size_t first = view->ids.size;
    uint32_t token = span.first;
    for (; (token = hold_attributes(view, (struct span){token, span.end}, place)) < span.end;
         token++) {
        const ir_id group = group_named(view->ir, symbol_at(view, token));
        for (uint32_t i = 0; i < item_at(view->ir, group)->count; i++)
            hold_id(view, item_at(view->ir, group)->parts[i]);
    }
    view->ids.size = token == LLTOK_NONE ? first : view->ids.size;
    const ir_id set = make_held_set(view, first);
    if (view->error_count == error_count)
        *lltok_recall_text(view, span, place) = set;
    return set;
}

bool lltok_is_implied_attribute(const struct ir *ir, ir_id set, lltok_kind word) {
    if (word == LLTOK_WORD_mustprogress)
        return lltok_find_attribute(ir, set, LLTOK_WORD_willreturn);
    const ir_id memory = lltok_find_attribute(ir, set, LLTOK_WORD_memory);
    const uint64_t effects = memory ? number_of(item_at(ir, memory)) : ANY_MEMORY;
    if (word == LLTOK_WORD_nosync)
        return !effects && !lltok_find_attribute(ir, set, LLTOK_WORD_convergent);
    return word == LLTOK_WORD_nofree && !(effects & ONLY_READS << 1);
}
