#include "kinds/list.h"

#define KIND(name) "LLTOK_KIND_" #name

#define VARIABLE(number, edition, identifier, name, traits, llvm, llir)                            \
    {number, edition, KIND(identifier), name, false, NULL, #traits, NULL, llvm, llir},
#define PUNCTUATION(number, edition, identifier, spelling, llvm, llir)                             \
    {number, edition, KIND(identifier), spelling, true, NULL, "PUNCTUATION", NULL, llvm, llir},
#define INSTRUCTION(number, edition, word, opcode, traits, llir)                                   \
    {number,                                                                                       \
     edition,                                                                                      \
     "LLTOK_WORD_" #word,                                                                          \
     #word,                                                                                        \
     true,                                                                                         \
     KIND(RESERVED_WORD),                                                                          \
     "INSTRUCTION | " #traits,                                                                     \
     opcode,                                                                                       \
     NULL,                                                                                         \
     llir},
#define WORD(number, edition, word, base, traits, llir)                                            \
    {number, edition, "LLTOK_WORD_" #word, #word, true, KIND(base), #traits, NULL, NULL, llir},
#define NODE(number, edition, word, llir)                                                          \
    {                                                                                              \
        number,       edition, "LLTOK_NODE_" #word,                                                \
        "!" #word,    true,    KIND(METADATA_NAME),                                                \
        "DEBUG_INFO", NULL,    NULL,                                                               \
        llir},
#define FIELD(number, edition, word, llir)                                                         \
    {number, edition, "LLTOK_FIELD_" #word, #word ":", true, KIND(LABEL_NAME), "DEBUG_INFO", NULL, \
     NULL,   llir},

const struct listed_kind listed_kinds[] = {
#include "kinds/kinds.def"
};

const size_t listed_kind_count = sizeof listed_kinds / sizeof listed_kinds[0];
