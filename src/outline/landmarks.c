#include "outline/landmarks.h"

enum pattern {
    ALONE = 1 << 0,       // add
    ASSIGNMENT = 1 << 1,  // @name =
    NAMED_TYPE = 1 << 2,  // %name = type
    BLOCK_LABEL = 1 << 3, // entry: store
    BANNER = 1 << 4,      // * * *
};

static uint32_t patterns_started_by(const struct grammar *grammar, lltok_kind kind) {
    switch (kind) {
    case LLTOK_KIND_LEFT_BRACE:
    case LLTOK_KIND_RIGHT_BRACE:
    case LLTOK_WORD_attributes:
    case LLTOK_WORD_declare:
    case LLTOK_WORD_define:
    case LLTOK_WORD_module:
    case LLTOK_WORD_target:
    case LLTOK_WORD_uselistorder:
    case LLTOK_WORD_uselistorder_bb:
        return ALONE;
    case LLTOK_KIND_COMDAT_NAME:
    case LLTOK_KIND_METADATA_ID:
    case LLTOK_KIND_SUMMARY_ID:
    case LLTOK_WORD_deplibs:
    case LLTOK_WORD_source_filename:
        return ASSIGNMENT;
    case LLTOK_KIND_STAR:
        return BANNER;
    default:
        break;
    }
    static const uint8_t BY_PART[PART_CLOSER + 1] = {
        [PART_OPCODE] = ALONE,      [PART_OPERATOR] = ALONE,
        [PART_GLOBAL] = ASSIGNMENT, [PART_METADATA_NAME] = ASSIGNMENT,
        [PART_LOCAL] = NAMED_TYPE,  [PART_LABEL] = BLOCK_LABEL,
    };
    return BY_PART[part_of(grammar, kind)];
}

void lltok_landmarks_init(struct landmarks *landmarks, const struct grammar *grammar) {
    for (size_t i = 0; i < KIND_ROOM; i++) {
        lltok_kind kind = (lltok_kind)i;
        uint32_t banner = kind == LLTOK_KIND_STAR ? BANNER : 0;
        uint32_t second = ALONE | banner |
                          (kind == LLTOK_KIND_EQUAL ? ASSIGNMENT | NAMED_TYPE : 0) |
                          (can_start_statement(grammar, kind) ? BLOCK_LABEL : 0);
        uint32_t third =
            ALONE | banner | ASSIGNMENT | BLOCK_LABEL | (kind == LLTOK_WORD_type ? NAMED_TYPE : 0);
        landmarks->patterns[kind] = patterns_started_by(grammar, kind) | second << 8 | third << 16;
    }
}

size_t lltok_find_landmarks(const struct landmarks *landmarks, const lltok_kind *kinds,
                            size_t count, uint16_t *found) {
    uint32_t first = landmarks->patterns[kinds[0]], second = landmarks->patterns[kinds[1]];
    size_t found_count = 0;
#pragma GCC unroll 6
    for (size_t i = 0; i < count; i++) {
        uint32_t third = landmarks->patterns[kinds[i + 2]];
        found[found_count] = (uint16_t)i;
        found_count += (first & second >> 8 & third >> 16) != 0;
        first = second;
        second = third;
    }
    return found_count;
}
