#include "ir/properties.h"

static bool is_implicitly_local(const struct view *view) {
    const lltok_kind linkage = entity_of(view)->linkage;
    const struct property *visibility =
        property_in(lltok_properties_of_head(view), PROPERTY_VISIBILITY);
    return linkage == LLTOK_WORD_internal || linkage == LLTOK_WORD_private ||
           (linkage != LLTOK_WORD_extern_weak && visibility &&
            kind_at(view, visibility->value) != LLTOK_WORD_default);
}

bool lltok_is_default_property(const struct view *view, const struct property *property) {
    uint64_t number = 0;
    switch (property->role) {
    case PROPERTY_LINKAGE:
        return kind_at(view, property->value) == LLTOK_WORD_external;
    case PROPERTY_VISIBILITY:
        return kind_at(view, property->value) == LLTOK_WORD_default;
    case PROPERTY_PREEMPTION:
        return kind_at(view, property->value) == LLTOK_WORD_dso_preemptable ||
               is_implicitly_local(view);
    case PROPERTY_CONVENTION:
        return !lltok_convention_of(view, property);
    case PROPERTY_ADDRESS_SPACE:
        return lltok_number_at(view, property->value, 0, &number) &&
               view->ir->address_spaces.program == 0;
    case PROPERTY_SECTION:
    case PROPERTY_PARTITION:
    case PROPERTY_SCOPE:
    case PROPERTY_SOURCE_FILENAME:
    case PROPERTY_TRIPLE:
    case PROPERTY_DATA_LAYOUT:
        return token_length(entity_of(view), property->value) == strlen("\"\"");
    default:
        return false;
    }
}

symbol_id lltok_comdat_of(const struct view *view, const struct property *property) {
    struct symbols *symbols = &view->ir->symbols;
    const symbol_id own = row_at(view->ir, view->row)->symbol;
    if (property->value != property->first)
        return symbol_at(view, property->value);
    const struct string_ref name = name_of_symbol(symbols, own);
    return space_of(own) == SPACE_GLOBAL
               ? lltok_symbol_named(symbols, SPACE_COMDAT, name.data, name.size)
               : NO_SYMBOL;
}
