// Parses one attribute, and says where each may stand.
#ifndef LLTOK_SYNTAX_ATTRIBUTE_H
#define LLTOK_SYNTAX_ATTRIBUTE_H

#include <lltok/syntax.h>

#include "lex/kinds/releases.h"
#include "syntax/errors.h"

enum attribute_place {
    ON_FUNCTION = 1,
    ON_PARAMETER = 2,
    ON_RESULT = 4,
    ON_GROUP = 8, ///< Any attribute of a function but a group, in a group's own spelling.
};

/// What the type of a value must be, for it to have an attribute.
enum attribute_need {
    NEEDS_VALUE = 1, ///< Anything but `void`.
    NEEDS_INTEGER = 2,
    NEEDS_INTEGERS = 4, ///< Or a vector of them.
    NEEDS_POINTER = 8,
    NEEDS_POINTERS = 16,
    NEEDS_FLOATS = 32,
};

/// The `enum attribute_place` bits of a word, a string or a group's number.
unsigned lltok_places_of_attribute(lltok_kind word);

/// One `enum attribute_need`, or 0.
unsigned lltok_need_of_attribute(lltok_kind word);

enum attribute_effect {
    IS_HINT = 1,  ///< It only lets an optimizer assume more, or guides its choices.
    PASSES_VALUE, ///< It says how a value is passed.
    PASSES_COPY,  ///< The value is passed as a copy, and `align` says where that lies.
};

/// 0 for any other effect, and for one that is not known.
enum attribute_effect lltok_effect_of_attribute(lltok_kind word);

/// `memory(...)` has two bits for each kind of memory, from its lowest bits on: 1 to read it, and 2
/// to write it.
enum {
    MEMORY_ARGUMENTS,
    MEMORY_INACCESSIBLE,
    MEMORY_ERRNO,
    MEMORY_TARGET,
    MEMORY_SECOND_TARGET,
    MEMORY_OTHER
};

struct written_attribute {
    lltok_kind word; ///< A string's kind for `"key"="value"`, and that of `#0` for a group.
    uint32_t first, end;
    uint32_t type_first, type_end; ///< Empty if it has no type.
    /// The token of a string's value, or of `range`'s lower bound, which is two before the upper.
    /// Else LLTOK_NONE.
    uint32_t token;
    bool has_list; ///< Its arguments are numbers or words whose meaning only the verifier knows.
    /// Its number, the bits that its words stand for, or two numbers of 32 bits with the first low.
    uint64_t number;
    llvm_release old_release; ///< The last that reads it so, or 0.
};

/// Parses the attribute that starts at a token. Otherwise it sets the error and returns false.
bool lltok_parse_attribute(const lltok_entity *entity, uint32_t token, enum attribute_place place,
                           struct written_attribute *attribute, struct syntax_error *error);

/// The same for a caller that goes on after an error, which then ends with its word and arguments.
bool lltok_pass_attribute(const lltok_entity *entity, uint32_t token, enum attribute_place place,
                          struct written_attribute *attribute);

/// The token of the value in `"key"="value"`, or in a module flag's `!"key", !"value"`. LLTOK_NONE
/// if the string at `key` is neither.
static inline uint32_t value_of_key(const lltok_entity *entity, uint32_t key) {
    const lltok_kind *kinds = entity->token_kind + key;
    if (key + 2 < entity->token_count && kinds[1] == LLTOK_KIND_EQUAL)
        return key + 2;
    return key + 3 < entity->token_count && kinds[2] == LLTOK_KIND_EXCLAIM ? key + 3 : LLTOK_NONE;
}

#endif
