#include "syntax/brackets.h"

#include "stream/entity/entity.h"
#include "stream/outline/names.h"

static bool starts_statement(const lltok_kind *at) {
    switch (part_of(*at)) {
    case PART_LOCAL:
        return at[1] == LLTOK_KIND_EQUAL;
    case PART_OPCODE:
    case PART_OPERATOR:
        return is_instruction(at);
    case PART_MODIFIER:
        return part_of(at[1]) == PART_OPCODE; // `tail call`, or old IR's `volatile store`.
    default:
        return (*at == LLTOK_KIND_HASH && at[2] == LLTOK_KIND_LEFT_PAREN) || is_use_list(*at) ||
               (*at == LLTOK_KIND_PLAIN_WORD && lltok_is_unknown_opcode(at));
    }
}

bool lltok_is_statement_boundary(const lltok_kind *at) {
    if (part_of(*at) != PART_LABEL)
        return *at == 0 || starts_statement(at);
    // Metadata has labels too, but none of these follows them.
    return at[1] == 0 || at[1] == LLTOK_KIND_RIGHT_BRACE || part_of(at[1]) == PART_LABEL ||
           starts_statement(at + 1);
}

bool lltok_is_past_statement(const lltok_entity *entity, uint32_t token) {
    const lltok_kind *at = entity->token_kind + token;
    return lltok_is_statement_boundary(at) ||
           (*at == LLTOK_KIND_RIGHT_BRACE && token + 1 == entity->token_count);
}

uint32_t lltok_find_statement_past(const lltok_entity *entity, size_t offset, uint32_t end) {
    uint32_t found = 0;
    for (uint32_t token = 1; token < end && entity->token_start[found] <= offset; token++) {
        const lltok_kind *at = entity->token_kind + token;
        if (lltok_is_statement_boundary(at) && at[-1] != LLTOK_KIND_EQUAL &&
            at[-1] != LLTOK_KIND_PLAIN_WORD && part_of(at[-1]) != PART_MODIFIER)
            found = token;
    }
    return found;
}

int64_t lltok_depth_of_brackets(const lltok_entity *entity) {
    int64_t depth = 0, least = 0, most = 0;
    for (uint32_t token = 0; token < entity->token_count; token++) {
        const enum part part = part_of(entity->token_kind[token]);
        depth += (part == PART_OPENER) - (part == PART_CLOSER);
        least = depth < least ? depth : least;
        most = depth > most ? depth : most;
    }
    return most - least;
}

static bool is_own_name(struct syntax *self, const lltok_kind *at) {
    const lltok_entity *entity = self->view.entity;
    struct buffer *name = &self->index.spelling;
    uint32_t token = token_at(self, at);
    name->size = 0;
    self->out_of_memory |=
        !append_name(name, *at, token_text(entity, token), token_length(entity, token));
    return !self->out_of_memory && is_numbered(*at) == entity->numbered &&
           name->size == entity->name_size && memcmp(name->data, entity->name, name->size) == 0;
}

/// Only metadata holds values in brackets, each between its type and a comma or a bracket.
static uint8_t role_of_local(struct syntax *self, const lltok_kind *at) {
    enum part before = part_of(at[-1]), after = part_of(at[1]);
    if (is_named_block(at))
        return is_own_name(self, at - 2) ? LLTOK_NAME_LOCAL_MENTION : LLTOK_NAME_FOREIGN_BLOCK;
    bool follows_type = before == PART_TYPE || before == PART_CLOSER || before == PART_LOCAL ||
                        at[-1] == LLTOK_KIND_STAR;
    return follows_type && (after == PART_COMMA || after == PART_CLOSER) ? LLTOK_NAME_LOCAL_MENTION
                                                                         : LLTOK_NAME_TYPE;
}

void lltok_note_name(struct syntax *self, const lltok_kind *at) {
    static const uint8_t ROLES[] = {
        [LLTOK_KIND_GLOBAL_NAME] = LLTOK_NAME_GLOBAL,
        [LLTOK_KIND_GLOBAL_ID] = LLTOK_NAME_GLOBAL,
        [LLTOK_KIND_COMDAT_NAME] = LLTOK_NAME_COMDAT,
        [LLTOK_KIND_METADATA_ID] = LLTOK_NAME_METADATA,
        [LLTOK_KIND_ATTRIBUTE_GROUP_ID] = LLTOK_NAME_ATTRIBUTES,
        [LLTOK_KIND_SUMMARY_ID] = LLTOK_NAME_SUMMARY,
    };
    if (*at >= COUNT_OF(ROLES))
        return;
    uint8_t role = part_of(*at) == PART_LOCAL ? role_of_local(self, at) : ROLES[*at];
    if (role)
        add_name(self, at, role);
}

/// Each closing bracket's kind follows that of its opening one.
ALWAYS_INLINE uint64_t shape_of_bracket(lltok_kind kind) {
    return (uint64_t)(kind - LLTOK_KIND_LEFT_BRACKET) / 2;
}

/// For a token that is no bracket. False if a statement starts there.
ALWAYS_INLINE bool pass_token(struct syntax *self, const lltok_kind *at, enum part part,
                              bool lists_names) {
    if (part == PART_COMMA || part == PART_TYPE)
        return true;
    if (*at != LLTOK_KIND_METADATA_ID && lltok_is_statement_boundary(at))
        return false;
    if (lists_names)
        lltok_note_name(self, at);
    return true;
}

/// The shapes of the open brackets are a stack of two bits each. The parser of terms tells of a
/// mismatch that is deeper than those reach.
ALWAYS_INLINE const lltok_kind *pass_brackets(struct syntax *self, const lltok_kind *at,
                                              bool lists_names) {
    enum { KNOWN_DEPTH = 32 };
    uint64_t shapes = 0;
    for (size_t depth = 0;; at++) {
        enum part part = part_of(*at);
        if (part == PART_OPENER) {
            shapes = depth++ < KNOWN_DEPTH ? shapes << 2 | shape_of_bracket(*at) : shapes;
        } else if (part == PART_CLOSER) {
            if (depth <= KNOWN_DEPTH && (shapes & 3) != shape_of_bracket(*at))
                break;
            if (--depth == 0)
                return at + 1;
            shapes >>= depth < KNOWN_DEPTH ? 2 : 0;
        } else if (!pass_token(self, at, part, lists_names)) {
            break;
        }
    }
    return lists_names ? fail(self, at, LLTOK_KIND_RIGHT_BRACKET + 2 * (unsigned)(shapes & 3))
                       : NULL;
}

const lltok_kind *lltok_read_brackets(struct syntax *self, const lltok_kind *at) {
    return pass_brackets(self, at, true);
}

const lltok_kind *lltok_skip_brackets(const lltok_kind *at) {
    return pass_brackets(NULL, at, false);
}
