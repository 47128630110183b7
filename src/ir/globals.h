// What the head of a function, a variable, an alias or an ifunc tells those who use it.
#ifndef LLTOK_IR_GLOBALS_H
#define LLTOK_IR_GLOBALS_H

#include "ir/view.h"

/// Its row has its kind and linkage, and its syntax has its other properties.
struct global {
    ir_id type;    ///< Of its value. For a function that is the function's type.
    ir_id pointer; ///< The type that its name has as a value.
    ir_id result_type, attributes;
    ir_id parameter_attributes; ///< A list with a set for each.
    ir_id target;               ///< The constant that an alias or an ifunc is given.
    lltok_kind convention;      ///< 0 for that of C.

    symbol_id final_symbol; ///< Of an alias, once lltok_resolve_alias() has passed it.
    uint8_t resolution;
};

/// Whether the linkage hides a global from other modules.
static inline bool is_local_linkage(lltok_kind word) {
    return word == LLTOK_WORD_private || word == LLTOK_WORD_internal ||
           word == LLTOK_WORD_linker_private;
}

/// As symbol_at(), also for that word.
ALWAYS_INLINE symbol_id symbol_or_comdat_at(const struct view *view, uint32_t token) {
    const lltok_entity *entity = entity_of(view);
    return is_own_comdat(entity, token) ? lltok_symbol_named(&view->ir->symbols, SPACE_COMDAT,
                                                             entity->name, entity->name_size)
                                        : symbol_at(view, token);
}

/// For the name of a block of another function, as in `blockaddress(@f, %a)`: the token of that
/// function, or LLTOK_NONE.
static inline uint32_t function_of_foreign_block(const lltok_syntax *syntax, uint32_t name) {
    return name > 0 ? syntax->name_token[name - 1] : LLTOK_NONE;
}

/// Whether a name of the syntax is a global for which a declaration is not enough.
bool lltok_needs_definition(const lltok_syntax *syntax, uint32_t name);

/// The properties of the view's entity, without those of its statements.
struct properties lltok_properties_of_head(const struct view *view);

/// The first with that role, or NULL.
ALWAYS_INLINE const struct property *property_in(struct properties properties, uint8_t role) {
    for (const struct property *property = properties.first; property < properties.end; property++)
        if (property->role == role)
            return property;
    return NULL;
}

/// The word of a calling convention, also where it is given by its number. That is 0 for the
/// convention of C, and `cc` for one without a name.
lltok_kind lltok_convention_of(const struct view *view, const struct property *convention);

/// The same for a property that may be NULL.
static inline lltok_kind convention_of(const struct view *view, const struct property *convention) {
    return convention ? lltok_convention_of(view, convention) : 0;
}

/// Reports old syntax and old words among some properties.
void lltok_accept_properties(struct view *view, struct properties properties);

/// NULL if the syntax has none outside its statements and its closing brace.
const struct syntax_error *lltok_error_of_head(const struct view *view);

/// Reports the error of any entity's head, and returns whether it has none.
bool lltok_accept_head(struct view *view);

/// Reads the view's entity, but not a variable's initializer, and reports the errors in its types.
struct global lltok_read_global(struct view *view);

/// All zeros for a symbol that is not defined.
struct global lltok_global_named(struct ir *ir, symbol_id symbol);

/// Follows aliases to a symbol that is none. NO_SYMBOL if one of them is made of no global, or if
/// they lead round in a circle, which it then stores in `is_circular`. That may be NULL.
symbol_id lltok_resolve_alias(struct ir *ir, symbol_id symbol, bool *is_circular);

#endif
