#include "tools/dag/armisd.h"

#include "lex/kinds/hash.h"

// Generated. A word's `kind` is its row in FACTS.
extern const uint32_t armisd_seed;
extern const uint16_t armisd_slots[LONG_SLOTS];
extern const struct long_word armisd_words[];

static const struct armisd_facts FACTS[] = {
#define NODE(name, position, memory) {position, memory},
#include "tools/dag/armisd.def"
#undef NODE
};

const struct armisd_facts *armisd_find(struct string_ref opcode) {
    if (opcode.size <= SHORT_WORD)
        return NULL;
    uint64_t hash = long_hash(opcode.data, opcode.size, armisd_seed);
    const struct long_word *word = &armisd_words[armisd_slots[hash % LONG_SLOTS]];
    return same_string(opcode, (struct string_ref){word->spelling, word->length})
               ? &FACTS[word->kind]
               : NULL;
}
