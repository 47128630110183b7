#include "tools/match/words.h"

#include "lex/kinds/editions.h"
#include "lex/scan/reference.h"
#include "support/ascii.h"
#include "support/nearest.h"

lltok_kind lltok_swapped_predicate(lltok_kind predicate) {
    static const lltok_kind PAIRS[][2] = {
        {LLTOK_WORD_ult, LLTOK_WORD_ugt}, {LLTOK_WORD_ule, LLTOK_WORD_uge},
        {LLTOK_WORD_slt, LLTOK_WORD_sgt}, {LLTOK_WORD_sle, LLTOK_WORD_sge},
        {LLTOK_WORD_olt, LLTOK_WORD_ogt}, {LLTOK_WORD_ole, LLTOK_WORD_oge}};
    for (size_t i = 0; i < COUNT_OF(PAIRS); i++)
        if (predicate == PAIRS[i][0] || predicate == PAIRS[i][1])
            return PAIRS[i][predicate == PAIRS[i][0]];
    return predicate;
}

static struct arity arity_of_list(const struct opcode *rule) {
    switch (rule->then) {
    case THEN_ANYTHING:
    case THEN_VALUES:
        return (struct arity){rule->values, UINT32_MAX};
    case THEN_INDICES:
        return (struct arity){rule->values + 1U, UINT32_MAX};
    case THEN_ALLOCATION:
        return (struct arity){0, 1};
    case THEN_TARGETS:
        return (struct arity){1, 3};
    default:
        return (struct arity){rule->values, rule->values};
    }
}

struct arity lltok_arity_of(lltok_kind opcode) {
    static const struct arity BY_SHAPE[] = {
        [SHAPE_BARE] = {0, 0},          [SHAPE_BINARY] = {2, 2},
        [SHAPE_COMPARE] = {2, 2},       [SHAPE_CAST] = {1, 1},
        [SHAPE_RETURN] = {0, 1},        [SHAPE_TABLE] = {1, UINT32_MAX},
        [SHAPE_PHI] = {0, UINT32_MAX},  [SHAPE_LANDING_PAD] = {0, UINT32_MAX},
        [SHAPE_CALL] = {1, UINT32_MAX}, [SHAPE_FUNCLET] = {1, UINT32_MAX}};
    return opcode == LLTOK_WORD_switch             ? (struct arity){2, UINT32_MAX}
           : shape_of_opcode(opcode) == SHAPE_LIST ? arity_of_list(&lltok_opcodes[opcode])
                                                   : BY_SHAPE[shape_of_opcode(opcode)];
}

lltok_kind lltok_kind_spelled(const char *word, size_t size) {
    struct reader reader = {.text = (const uint8_t *)word,
                            .size = size,
                            .kind_limit = lltok_kind_limit(NEWEST_EDITION)};
    const struct lexeme token = lltok_read_token(&reader, 0);
    return token.end == size ? token.kind : 0;
}

const char *lltok_nearest_word(const char *word, size_t size, bool (*is_candidate)(lltok_kind),
                               size_t most_edits) {
    static const char *const SHORT_FORMS[][2] = {
        {"gep", "getelementptr"}, {"shuffle", "shufflevector"}, {"shuf", "shufflevector"}};
    enum { LONGEST_WORD = 24 };
    char small[LONGEST_WORD + 1] = {0};
    size = min_size(size, LONGEST_WORD);
    for (size_t i = 0; i < size; i++)
        small[i] = (char)(is_letter(word[i]) ? word[i] | 0x20 : word[i]);
    for (size_t i = 0; i < COUNT_OF(SHORT_FORMS) && is_candidate(LLTOK_WORD_getelementptr); i++)
        if (strcmp(small, SHORT_FORMS[i][0]) == 0)
            return SHORT_FORMS[i][1];
    struct nearest nearest = {small, size, .limit = min_size(most_edits, LONGEST_WORD) + 1};
    for (lltok_kind kind = 1; lltok_kind_name(kind); kind++) {
        const char *spelling = is_candidate(kind) ? lltok_kind_spelling(kind) : NULL;
        if (spelling && strcmp(spelling, small) == 0)
            return spelling;
        if (spelling)
            lltok_compare_with_nearest(&nearest, spelling, strlen(spelling), kind);
    }
    return nearest.is_found ? lltok_kind_spelling((lltok_kind)nearest.candidate) : NULL;
}
