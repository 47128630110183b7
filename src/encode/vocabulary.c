#include "encode/vocabulary.h"

#include "support/decimal.h"

#include <stdio.h>

_Static_assert(ID_LINE_BREAK == LLTOK_FIELD_vtableHolder + 1, "the last kind of edition 1");

const struct family lltok_families[FAMILY_COUNT] = {
    [FAMILY_INTEGER] = {LLTOK_KIND_INTEGER_LITERAL, "", ""},
    [FAMILY_NEGATIVE] = {LLTOK_KIND_INTEGER_LITERAL, "-", ""},
    [FAMILY_LOCAL] = {LLTOK_KIND_LOCAL_ID, "%", ""},
    [FAMILY_LABEL] = {LLTOK_KIND_LABEL_ID, "", ":"},
    [FAMILY_METADATA] = {LLTOK_KIND_METADATA_ID, "!", ""},
    [FAMILY_ATTRIBUTE_GROUP] = {LLTOK_KIND_ATTRIBUTE_GROUP_ID, "#", ""},
};

lltok_kind lltok_kind_of_id(uint16_t id) {
    if (id >= FIRST_NUMBER_ID)
        return lltok_families[(id - FIRST_NUMBER_ID) / SMALL_NUMBERS].kind;
    if (id == ID_OWN_NAME || id == ID_OWN_COMDAT)
        return id == ID_OWN_NAME ? LLTOK_KIND_GLOBAL_NAME : LLTOK_KIND_COMDAT_NAME;
    return id < ID_LINE_BREAK ? id : 0;
}

static char *append(char *at, const char *text) {
    while (*text)
        *at++ = *text++;
    return at;
}

size_t lltok_name_id(uint16_t id, char entry[LLTOK_ENTRY_SIZE]) {
    static const char *const SPECIALS[] = {"<line-break>", "@.self", "$.self"};
    char *end = entry;
    if (id >= FIRST_NUMBER_ID) {
        const struct family *family = &lltok_families[(id - FIRST_NUMBER_ID) / SMALL_NUMBERS];
        end = write_decimal(append(end, family->prefix),
                            (unsigned)(id - FIRST_NUMBER_ID) % SMALL_NUMBERS);
        end = append(end, family->suffix);
    } else if (id >= FIRST_BYTE_ID) {
        end += snprintf(entry, LLTOK_ENTRY_SIZE, "<0x%02X>", (unsigned)(id - FIRST_BYTE_ID));
    } else if (id >= ID_LINE_BREAK) {
        end = append(end, SPECIALS[id - ID_LINE_BREAK]);
    } else if (lltok_kind_spelling(id)) {
        end = append(end, lltok_kind_spelling(id));
    } else {
        end = append(append(append(end, "<"), id == ID_PADDING ? "pad" : lltok_kind_name(id)), ">");
    }
    *end = '\0';
    return (size_t)(end - entry);
}

size_t lltok_vocabulary_size(lltok_edition edition) {
    return edition == LLTOK_EDITION_1 ? VOCABULARY_SIZE : 0;
}

lltok_status lltok_vocabulary_entry(lltok_edition edition, size_t id,
                                    char entry[LLTOK_ENTRY_SIZE]) {
    if (!entry)
        return LLTOK_ERROR_ARGUMENT;
    if (id >= lltok_vocabulary_size(edition))
        return lltok_vocabulary_size(edition) ? LLTOK_ERROR_RANGE : LLTOK_ERROR_EDITION;
    lltok_name_id((uint16_t)id, entry);
    return LLTOK_OK;
}
