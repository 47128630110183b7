#include "syntax/release.h"

#include "lex/kinds/classes.h"
#include "lex/kinds/lines.h"
#include "lex/kinds/spans.h"
#include "stream/entity/entity.h"
#include "support/ascii.h"
#include "syntax/block_comments.h"
#include "syntax/syntax.h"

static const llvm_release FIRST_RELEASES[KIND_ROOM] = {
    [LLTOK_KIND_ATTRIBUTE_GROUP_ID] = LLVM_3(3),
    [LLTOK_WORD_distinct] = LLVM_3(6),
    [LLTOK_NODE_DIFile] = LLVM_3(7),
    [LLTOK_NODE_DILocation] = LLVM_3(7),
    [LLTOK_WORD_norecurse] = LLVM_3(8),
    [LLTOK_WORD_local_unnamed_addr] = LLVM_3(9),
    [LLTOK_WORD_source_filename] = LLVM_3(9),
    [LLTOK_WORD_speculatable] = LLVM(5),
    [LLTOK_WORD_syncscope] = LLVM(5),
    [LLTOK_WORD_dso_local] = LLVM(6),
    [LLTOK_FIELD_retainedNodes] = LLVM(7),
    [LLTOK_FIELD_spFlags] = LLVM(8),
    [LLTOK_WORD_fneg] = LLVM(8),
    [LLTOK_WORD_nosync] = LLVM(9),
    [LLTOK_WORD_vscale] = LLVM(9),
    [LLTOK_WORD_immarg] = LLVM(9),
    [LLTOK_WORD_nofree] = LLVM(9),
    [LLTOK_WORD_willreturn] = LLVM(9),
    [LLTOK_WORD_freeze] = LLVM(10),
    [LLTOK_WORD_noundef] = LLVM(11),
    [LLTOK_WORD_mustprogress] = LLVM(12),
    [LLTOK_WORD_poison] = LLVM(12),
    [LLTOK_WORD_elementtype] = LLVM(13),
    [LLTOK_WORD_ptr] = LLVM(14),
    [LLTOK_WORD_allockind] = LLVM(15),
    [LLTOK_WORD_memory] = LLVM(16),
    [LLTOK_WORD_nofpclass] = LLVM(17),
    [LLTOK_WORD_dead_on_unwind] = LLVM(18),
    [LLTOK_WORD_disjoint] = LLVM(18),
    [LLTOK_WORD_nneg] = LLVM(18),
    [LLTOK_WORD_splat] = LLVM(18),
    [LLTOK_WORD_writable] = LLVM(18),
    [LLTOK_WORD_dbg_assign] = LLVM(19),
    [LLTOK_WORD_dbg_declare] = LLVM(19),
    [LLTOK_WORD_dbg_value] = LLVM(19),
    [LLTOK_WORD_initializes] = LLVM(19),
    [LLTOK_WORD_nusw] = LLVM(19),
    [LLTOK_WORD_range] = LLVM(19),
    [LLTOK_WORD_captures] = LLVM(20),
    [LLTOK_WORD_samesign] = LLVM(20),
    [LLTOK_WORD_dead_on_return] = LLVM(21),
    [LLTOK_WORD_errnomem] = LLVM(21),
    [LLTOK_WORD_nocreateundeforpoison] = LLVM(22),
    [LLTOK_WORD_ptrtoaddr] = LLVM(22),
    [LLTOK_KIND_BYTE_TYPE] = LLVM(23),
    [LLTOK_WORD_denormal_fpenv] = LLVM(23),
    [LLTOK_WORD_prefalign] = LLVM(23),
    [LLTOK_WORD_target_mem] = LLVM(23),
};

/// `f0x3F800000`, `+inf` or `-qnan`
static bool is_new_float(const char *text) {
    return is_letter(text[*text == '+' || *text == '-']);
}

llvm_release lltok_first_release_of(const lltok_entity *entity) {
    llvm_release first = LLVM_3(0);
    for (const lltok_kind *at = entity->token_kind; at < entity->token_kind + entity->token_count;
         at++) {
        bool names_its_type = (*at == LLTOK_WORD_load || *at == LLTOK_WORD_getelementptr) &&
                              at[1] && at[2] == LLTOK_KIND_COMMA;
        llvm_release own = names_its_type ? LLVM_3(7) : FIRST_RELEASES[*at];
        if (UNLIKELY(*at == LLTOK_KIND_FLOAT_LITERAL) &&
            is_new_float(token_text(entity, (uint32_t)(at - entity->token_kind))))
            own = LLVM(23);
        first = own > first ? own : first;
    }
    return first;
}

llvm_release lltok_last_release_of(lltok_kind word) {
    switch (word) {
    case LLTOK_WORD_hotpatch:
        return LLVM_3(0);
    case LLTOK_WORD_address_safety:
    case LLTOK_WORD_linker_private_weak_def_auto:
    case LLTOK_WORD_linkonce_odr_auto_hide:
        return LLVM_3(3);
    case LLTOK_WORD_linker_private:
    case LLTOK_WORD_linker_private_weak:
        return LLVM_3(5);
    case LLTOK_WORD_singlethread:
    case LLTOK_WORD_x86_64_win64cc:
        return LLVM(4);
    case LLTOK_WORD_noduplicates:
        return LLVM(12);
    case LLTOK_WORD_webkit_jscc:
        return LLVM(17);
    case LLTOK_WORD_x86_mmx:
        return LLVM(19);
    default:
        return 0;
    }
}

static bool is_pointer_token(lltok_kind kind) {
    return (kind == LLTOK_WORD_ptr) | (kind == LLTOK_KIND_STAR);
}

enum pointer_syntax lltok_pointer_syntax_of(const lltok_entity *entity) {
    const size_t token = count_up_to(is_pointer_token, entity->token_kind, entity->token_count);
    if (token == entity->token_count)
        return NO_POINTERS;
    return entity->token_kind[token] == LLTOK_WORD_ptr ? OPAQUE_POINTERS : TYPED_POINTERS;
}

ALWAYS_INLINE bool is_common_since_9(lltok_kind kind) {
    return (kind == LLTOK_WORD_ptr) | (kind == LLTOK_KIND_LABEL_ID);
}

bool lltok_needs_release_9(const lltok_entity *entity) {
    const size_t count = entity->token_count;
    return count_up_to(is_common_since_9, entity->token_kind, count) < count ||
           lltok_first_release_of(entity) >= LLVM(9);
}

static bool is_gone_by_9(lltok_kind kind) {
    return lltok_last_release_of(kind) && lltok_last_release_of(kind) < LLVM(9);
}

bool lltok_predates_release_9(const lltok_syntax *syntax) {
    const lltok_entity *entity = syntax->entity;
    const char *at = entity->text, *end = at + entity->size;
    for (; (at = memchr(at, ';', (size_t)(end - at))); at++)
        if (has_at(at, (size_t)(end - at), 0, LABEL_COMMENT))
            return true;
    const struct properties all = properties_of(syntax);
    for (const struct property *property = all.first; property < all.end; property++)
        if (property->role == PROPERTY_OLD_SYNTAX && property->value < LLVM(9))
            return true;
    return count_up_to(is_gone_by_9, entity->token_kind, entity->token_count) < entity->token_count;
}
