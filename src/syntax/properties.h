// The parts of a head or a statement that are not operands. Only a detailed parse lists them.
#ifndef LLTOK_SYNTAX_PROPERTIES_H
#define LLTOK_SYNTAX_PROPERTIES_H

#include "support/bits.h"

/// Unless a comment says otherwise, `value` is the token of the word, number, string or name that
/// tells one such property from another.
enum property_role {
    PROPERTY_NAME = 1,
    PROPERTY_LINKAGE,
    PROPERTY_PREEMPTION,
    PROPERTY_VISIBILITY,
    PROPERTY_DLL_STORAGE,
    PROPERTY_THREAD_LOCAL,
    PROPERTY_UNNAMED_ADDRESS,
    PROPERTY_ADDRESS_SPACE,
    PROPERTY_EXTERNALLY_INITIALIZED,
    PROPERTY_STORAGE, ///< `global`, `constant`, `alias` or `ifunc`
    PROPERTY_CONVENTION,
    PROPERTY_RESULT_ATTRIBUTES,
    PROPERTY_TYPE, ///< Of a function's result, of a global's value, or what a type's name stands
                   ///< for.
    PROPERTY_TARGET_TYPE, ///< That of the initializer of an alias, if it is written.
    PROPERTY_INITIALIZER,
    PROPERTY_ELLIPSIS,
    PROPERTY_ATTRIBUTES, ///< Of a function, a call, a variable or a group.
    PROPERTY_SECTION,
    PROPERTY_PARTITION,
    PROPERTY_CODE_MODEL,
    PROPERTY_COMDAT, ///< Its value is the word itself if the comdat is named like the global.
    PROPERTY_ALIGNMENT,
    PROPERTY_PREFERRED_ALIGNMENT,
    PROPERTY_COLLECTOR,
    PROPERTY_SANITIZER,
    PROPERTY_PREFIX, ///< The value of each of these three is the index of its operand.
    PROPERTY_PROLOGUE,
    PROPERTY_PERSONALITY,
    PROPERTY_BODY, ///< The brace that opens it.

    PROPERTY_FLAGS, ///< Its value is their FLAG_... bits.
    PROPERTY_OPERATION,
    PROPERTY_SCOPE,
    PROPERTY_ORDERING,
    PROPERTY_BUNDLE, ///< Its tag.
    PROPERTY_CLAUSE, ///< `cleanup`, or the `catch` or `filter` before an operand.
    PROPERTY_UNWIND, ///< The word before the block that an exception goes to.
    PROPERTY_USE_ORDER,

    PROPERTY_NODE,      ///< What `!0` or `!name` stands for.
    PROPERTY_SELECTION, ///< Of a comdat.
    PROPERTY_SOURCE_FILENAME,
    PROPERTY_TRIPLE,
    PROPERTY_DATA_LAYOUT,
    PROPERTY_ASSEMBLY,

    PROPERTY_OLD_SYNTAX, ///< Its value is the last release that reads it.
};

/// Whether a property with this role may be one that only some releases read.
ALWAYS_INLINE bool is_dated_property(uint8_t role) {
    const uint64_t one = 1;
    return (one << PROPERTY_OLD_SYNTAX | one << PROPERTY_LINKAGE | one << PROPERTY_CONVENTION |
            one << PROPERTY_SCOPE | one << PROPERTY_SELECTION) >>
               role &
           1;
}

/// The range has the whole property, without any comma before it.
struct property {
    uint32_t first, end, value;
    uint8_t role;
};

#endif
