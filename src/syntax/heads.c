#include "syntax/heads.h"

#include "syntax/locals.h"
#include "syntax/operands.h"

static const lltok_kind *end_of_entity(const struct syntax *self) {
    return self->kinds + self->view.entity->token_count;
}

typedef const lltok_kind *reader_function(struct syntax *self, const lltok_kind *at);

/// Reads with `read`, and takes back all but the error if it fails.
static const lltok_kind *attempt(struct syntax *self, reader_function *read, const lltok_kind *at) {
    struct checkpoint start = checkpoint_of(self);
    const lltok_kind *end = read(self, at);
    if (!end)
        roll_back(self, start);
    return end;
}

/// Without a shape to go by, this lists the name that one token may be.
static void note_token(struct syntax *self, const lltok_kind *at) {
    self->has_passed_over_metadata = true;
    if (*at == LLTOK_WORD_comdat && at[1] != LLTOK_KIND_LEFT_PAREN &&
        self->view.entity->kind != LLTOK_SYMBOL_COMDAT)
        add_name(self, at, LLTOK_NAME_COMDAT);
    else if (has_trait(*at, LLTOK_TRAIT_NAME))
        lltok_note_name(self, at);
}

static const lltok_kind *note_rest(struct syntax *self, const lltok_kind *at) {
    for (const lltok_kind *end = end_of_entity(self); at < end; at++)
        if (has_trait(*at, LLTOK_TRAIT_NAME | LLTOK_TRAIT_COMDAT))
            note_token(self, at);
    return at;
}

// What functions and other globals share. Each takes a NULL, and may read nothing.

static const lltok_kind *read_if(struct syntax *self, const lltok_kind *at, lltok_kind word,
                                 lltok_kind other_word, uint8_t role) {
    return at && (*at == word || *at == other_word) ? read_word_as(self, at, role) : at;
}

static const lltok_kind *read_linkage(struct syntax *self, const lltok_kind *at) {
    if (has_trait(*at, LLTOK_TRAIT_LINKAGE))
        at = read_word_as(self, at, PROPERTY_LINKAGE);
    at = read_if(self, at, LLTOK_WORD_dso_local, LLTOK_WORD_dso_preemptable, PROPERTY_PREEMPTION);
    if (*at == LLTOK_WORD_default || *at == LLTOK_WORD_hidden || *at == LLTOK_WORD_protected)
        at = read_word_as(self, at, PROPERTY_VISIBILITY);
    return read_if(self, at, LLTOK_WORD_dllimport, LLTOK_WORD_dllexport, PROPERTY_DLL_STORAGE);
}

static const lltok_kind *read_unnamed_address(struct syntax *self, const lltok_kind *at) {
    return read_if(self, at, LLTOK_WORD_unnamed_addr, LLTOK_WORD_local_unnamed_addr,
                   PROPERTY_UNNAMED_ADDRESS);
}

/// `section "name"` and the like.
static const lltok_kind *read_string_after(struct syntax *self, const lltok_kind *at,
                                           lltok_kind word, uint8_t role) {
    if (!at || *at != word)
        return at;
    const lltok_kind *end = expect_as(self, at + 1, LLTOK_KIND_STRING_LITERAL, WANT_STRING);
    return add_property(self, role, (struct range){at, end}, at + 1);
}

static const lltok_kind *read_comdat(struct syntax *self, const lltok_kind *at) {
    if (!at || *at != LLTOK_WORD_comdat)
        return at;
    const lltok_kind *name = at, *end = at + 1;
    if (at[1] == LLTOK_KIND_COMDAT_NAME) {
        add_old_syntax(self, at, LLVM_3(5));
        end = (name = at + 1) + 1;
    } else if (at[1] == LLTOK_KIND_LEFT_PAREN) {
        name = at + 2;
        end = expect(self, expect(self, name, LLTOK_KIND_COMDAT_NAME), LLTOK_KIND_RIGHT_PAREN);
    }
    if (end)
        add_name(self, name, LLTOK_NAME_COMDAT);
    return add_property(self, PROPERTY_COMDAT, (struct range){at, end}, name);
}

static const lltok_kind *read_type_as(struct syntax *self, const lltok_kind *at, uint8_t role) {
    return at ? add_property(self, role, (struct range){at, read_type(self, at)}, at) : NULL;
}

static const lltok_kind *read_attachments(struct syntax *self, const lltok_kind *at) {
    while (at && starts_attachment(at))
        at = lltok_read_attachment(self, at);
    return at;
}

static const lltok_kind *expect_end(struct syntax *self, const lltok_kind *at) {
    return !at || at == end_of_entity(self) ? at : fail(self, at, WANT_END_OF_ENTITY);
}

// Functions.

/// From after `define` up to the name.
static const lltok_kind *read_before_name(struct syntax *self, const lltok_kind *at) {
    if (!self->view.entity->defined && !(at = read_attachments(self, at)))
        return NULL;
    at = lltok_read_convention(self, read_linkage(self, at));
    at = read_type_as(self, lltok_read_attributes(self, at, PROPERTY_RESULT_ATTRIBUTES),
                      PROPERTY_TYPE);
    return !at || part_of(*at) == PART_GLOBAL ? at : fail(self, at, WANT_GLOBAL);
}

static const lltok_kind *find_name(struct syntax *self, const lltok_kind *at) {
    const lltok_kind *end = end_of_entity(self);
    for (size_t braces = 0; at < end && (braces > 0 || part_of(*at) != PART_GLOBAL); at++) {
        braces += *at == LLTOK_KIND_LEFT_BRACE;
        braces -= *at == LLTOK_KIND_RIGHT_BRACE && braces > 0;
        note_token(self, at);
    }
    return at;
}

static const lltok_kind *read_parameter(struct syntax *self, const lltok_kind *at) {
    struct range type = {at, read_type(self, at)};
    at = lltok_read_attributes(self, type.end, 0);
    if (!at)
        return NULL;
    if (is_unknown_word(at))
        fail(self, at++, WANT_ATTRIBUTE);
    bool is_named = is_used_local(at);
    define_local(self, LLTOK_LOCAL_PARAMETER, is_named ? at : NULL, self->operands.rows.count);
    add_operand(self, LLTOK_OPERAND_PARAMETER, type, (struct range){at, at + is_named}, LLTOK_NONE);
    return at + is_named;
}

/// From the parenthesis. Returns how far they have their shape, and stores whether that is all.
static const lltok_kind *read_parameters(struct syntax *self, const lltok_kind *at,
                                         bool *is_whole) {
    const lltok_kind *end = expect(self, at, LLTOK_KIND_LEFT_PAREN);
    for (bool has_more = end && *end != LLTOK_KIND_RIGHT_PAREN; has_more; end += has_more) {
        bool is_last = *end == LLTOK_KIND_ELLIPSIS;
        end = is_last ? read_word_as(self, end, PROPERTY_ELLIPSIS)
                      : attempt(self, read_parameter, end);
        if (!end)
            break;
        at = end;
        has_more = *end == LLTOK_KIND_COMMA && !is_last;
    }
    end = expect_as(self, end, LLTOK_KIND_RIGHT_PAREN,
                    end && lltok_starts_type(end) ? LLTOK_KIND_COMMA : LLTOK_KIND_RIGHT_PAREN);
    self->view.parameter_count = self->locals.rows.count;
    *is_whole = end;
    return end ? end : at;
}

static const lltok_kind *read_data_after(struct syntax *self, const lltok_kind *at, lltok_kind word,
                                         uint8_t role) {
    if (!at || *at != word)
        return at;
    uint32_t operand = self->operands.rows.count;
    const lltok_kind *end = read_typed_value(self, at + 1, LLTOK_OPERAND_VALUE);
    if (end && self->is_detailed)
        list_property(self, role, (struct range){at, end}, operand);
    return end;
}

static const lltok_kind *read_preferred_alignment(struct syntax *self, const lltok_kind *at) {
    if (!at || *at != LLTOK_WORD_prefalign)
        return at;
    const lltok_kind *end = expect(self, at + 1, LLTOK_KIND_LEFT_PAREN);
    end = expect_as(self, end, LLTOK_KIND_INTEGER_LITERAL, WANT_NUMBER);
    end = expect(self, end, LLTOK_KIND_RIGHT_PAREN);
    return add_property(self, PROPERTY_PREFERRED_ALIGNMENT, (struct range){at, end}, at + 2);
}

/// Up to the first token of the body.
static const lltok_kind *read_after_parameters(struct syntax *self, const lltok_kind *at) {
    at = lltok_read_address_space(self, read_unnamed_address(self, at));
    at = lltok_read_attributes(self, at, PROPERTY_ATTRIBUTES);
    at = read_string_after(self, at, LLTOK_WORD_section, PROPERTY_SECTION);
    at = read_string_after(self, at, LLTOK_WORD_partition, PROPERTY_PARTITION);
    at = read_comdat(self, at);
    if (at && *at == LLTOK_WORD_align)
        at = read_alignment(self, at);
    at = read_preferred_alignment(self, at);
    at = read_string_after(self, at, LLTOK_WORD_gc, PROPERTY_COLLECTOR);
    at = read_data_after(self, at, LLTOK_WORD_prefix, PROPERTY_PREFIX);
    at = read_data_after(self, at, LLTOK_WORD_prologue, PROPERTY_PROLOGUE);
    at = read_data_after(self, at, LLTOK_WORD_personality, PROPERTY_PERSONALITY);
    if (!self->view.entity->defined)
        return expect_end(self, at);
    at = read_attachments(self, at);
    return expect(self, at, LLTOK_KIND_LEFT_BRACE) ? read_word_as(self, at, PROPERTY_BODY) : NULL;
}

static const lltok_kind *find_body(struct syntax *self, const lltok_kind *at) {
    const bool has_body = self->view.entity->defined;
    const lltok_kind *end = end_of_entity(self);
    for (; at < end; note_token(self, at++)) {
        if (has_body && *at == LLTOK_KIND_LEFT_BRACE &&
            (at[1] == LLTOK_KIND_RIGHT_BRACE ? at + 2 == end : lltok_is_statement_boundary(at + 1)))
            return at + 1;
        if (has_body && *at != LLTOK_KIND_PLAIN_WORD && lltok_is_statement_boundary(at))
            break; // The brace is not typed yet.
    }
    return at;
}

static struct range read_function(struct syntax *self) {
    const lltok_kind *end = end_of_entity(self);
    const lltok_kind *at = attempt(self, read_before_name, self->kinds + 1);
    at = at ? at : find_name(self, self->kinds + 1);
    if (at < end) {
        add_name(self, at, LLTOK_NAME_OWN);
        at = read_word_as(self, at, PROPERTY_NAME);
    }
    bool is_whole = false;
    at = read_parameters(self, at, &is_whole);
    const lltok_kind *body = is_whole ? attempt(self, read_after_parameters, at) : NULL;
    body = body ? body : find_body(self, at);
    return (struct range){body, end - (body < end && end[-1] == LLTOK_KIND_RIGHT_BRACE)};
}

void lltok_check_closing_brace(struct syntax *self, struct range body) {
    const lltok_entity *entity = self->view.entity;
    if (!self->is_detailed || entity->kind != LLTOK_SYMBOL_FUNCTION || !entity->defined)
        return;
    if (self->statements.rows.count == 0)
        fail(self, body.end, WANT_INSTRUCTION);
    else if (body.end == end_of_entity(self))
        fail(self, body.end, LLTOK_KIND_RIGHT_BRACE);
}

// Variables, aliases and ifuncs.

static const lltok_kind *read_thread_local(struct syntax *self, const lltok_kind *at) {
    if (*at != LLTOK_WORD_thread_local || at[1] != LLTOK_KIND_LEFT_PAREN)
        return read_if(self, at, LLTOK_WORD_thread_local, LLTOK_WORD_thread_local,
                       PROPERTY_THREAD_LOCAL);
    if (at[2] != LLTOK_WORD_localdynamic && at[2] != LLTOK_WORD_initialexec &&
        at[2] != LLTOK_WORD_localexec)
        return fail(self, at + 2, WANT_THREAD_MODEL);
    const lltok_kind *end = expect(self, at + 3, LLTOK_KIND_RIGHT_PAREN);
    return add_property(self, PROPERTY_THREAD_LOCAL, (struct range){at, end}, at + 2);
}

static const lltok_kind *read_initializer(struct syntax *self, const lltok_kind *at) {
    return at ? add_property(self, PROPERTY_INITIALIZER,
                             (struct range){at, lltok_read_constant(self, at)}, at)
              : NULL;
}

/// After `alias` or `ifunc`.
static const lltok_kind *read_target(struct syntax *self, const lltok_kind *at) {
    if (has_trait(*at, LLTOK_TRAIT_LINKAGE)) {
        add_old_syntax(self, at, LLVM_3(5));
        at = read_word_as(self, at, PROPERTY_LINKAGE);
    }
    struct range type = {at, part_of(*at) == PART_OPERATOR ? at : read_type(self, at)};
    if (!type.end)
        return NULL;
    if (*type.end != LLTOK_KIND_COMMA) {
        if (type.end > at && type.end[-1] != LLTOK_KIND_STAR)
            return fail(self, type.end, LLTOK_KIND_COMMA);
        add_old_syntax(self, at, LLVM_3(7));
        return read_initializer(
            self, type.end > at ? add_property(self, PROPERTY_TARGET_TYPE, type, at) : at);
    }
    at = add_property(self, PROPERTY_TYPE, type, at) + 1;
    // An expression tells its own type.
    return read_initializer(
        self, part_of(*at) == PART_OPERATOR ? at : read_type_as(self, at, PROPERTY_TARGET_TYPE));
}

static bool is_sanitizer(lltok_kind kind) {
    return kind == LLTOK_WORD_no_sanitize_address || kind == LLTOK_WORD_no_sanitize_hwaddress ||
           kind == LLTOK_WORD_sanitize_memtag || kind == LLTOK_WORD_sanitize_address_dyninit;
}

/// After a comma.
static const lltok_kind *read_global_property(struct syntax *self, const lltok_kind *at) {
    const uint32_t kind = self->view.entity->kind;
    if (*at == LLTOK_WORD_partition)
        return read_string_after(self, at, *at, PROPERTY_PARTITION);
    if (starts_attachment(at) && kind != LLTOK_SYMBOL_ALIAS)
        return lltok_read_attachment(self, at);
    if (kind != LLTOK_SYMBOL_VARIABLE)
        return fail(self, at, LLTOK_WORD_partition);
    switch (*at) {
    case LLTOK_WORD_section:
        return read_string_after(self, at, *at, PROPERTY_SECTION);
    case LLTOK_WORD_code_model:
        return read_string_after(self, at, *at, PROPERTY_CODE_MODEL);
    case LLTOK_WORD_align:
        return read_alignment(self, at);
    case LLTOK_WORD_comdat:
        return read_comdat(self, at);
    default:
        return is_sanitizer(*at) ? read_word_as(self, at, PROPERTY_SANITIZER)
                                 : fail(self, at, WANT_PROPERTY);
    }
}

/// From `global` or `constant`.
static const lltok_kind *read_variable(struct syntax *self, const lltok_kind *at) {
    const lltok_entity *entity = self->view.entity;
    if (*at != LLTOK_WORD_global && *at != LLTOK_WORD_constant)
        return fail(self, at, WANT_STORAGE);
    at = read_type_as(self, read_word_as(self, at, PROPERTY_STORAGE), PROPERTY_TYPE);
    if (!at || (has_trait(self->kinds[2], LLTOK_TRAIT_LINKAGE) && !entity->defined))
        return at;
    if (entity->defined || (*at != 0 && *at != LLTOK_KIND_COMMA))
        return read_initializer(self, at);
    add_old_syntax(self, self->kinds + 2, LLVM_3(4)); // `dllimport` was a linkage.
    return at;
}

/// From after the `=`.
static const lltok_kind *read_global(struct syntax *self, const lltok_kind *at) {
    at = read_unnamed_address(self, read_thread_local(self, read_linkage(self, at)));
    if (at && (*at == LLTOK_WORD_alias || *at == LLTOK_WORD_ifunc)) {
        at = read_target(self, read_word_as(self, at, PROPERTY_STORAGE));
    } else {
        at = lltok_read_address_space(self, at);
        if (at && *at == LLTOK_WORD_unnamed_addr) {
            add_old_syntax(self, at, LLVM_3(4));
            at = read_unnamed_address(self, at);
        }
        at = read_if(self, at, LLTOK_WORD_externally_initialized, LLTOK_WORD_externally_initialized,
                     PROPERTY_EXTERNALLY_INITIALIZED);
        at = at ? read_variable(self, at) : NULL;
    }
    while (at && *at == LLTOK_KIND_COMMA)
        at = read_global_property(self, at + 1);
    if (self->view.entity->kind == LLTOK_SYMBOL_VARIABLE)
        at = lltok_read_attributes(self, at, PROPERTY_ATTRIBUTES);
    return expect_end(self, at);
}

// Other entities.

/// The parsers of terms and attributes tell what is wrong in it.
static const lltok_kind *read_rest_as(struct syntax *self, const lltok_kind *at, uint8_t role) {
    return at ? add_property(self, role, (struct range){at, note_rest(self, at)}, at) : NULL;
}

static const lltok_kind *read_group(struct syntax *self, const lltok_kind *at) {
    const lltok_kind *end = end_of_entity(self) - 1;
    at = expect(self, expect(self, at, LLTOK_KIND_EQUAL), LLTOK_KIND_LEFT_BRACE);
    if (!at || end < at || *end != LLTOK_KIND_RIGHT_BRACE) {
        while (at && at <= end && *at != LLTOK_KIND_RIGHT_BRACE)
            at++;
        return expect_end(self, expect(self, at, LLTOK_KIND_RIGHT_BRACE));
    }
    add_property(self, PROPERTY_ATTRIBUTES, (struct range){at, end}, at);
    return note_rest(self, at);
}

static const lltok_kind *read_libraries(struct syntax *self, const lltok_kind *at) {
    add_old_syntax(self, at, LLVM(12));
    at = expect(self, at + 2, LLTOK_KIND_LEFT_BRACKET);
    while (at && *at == LLTOK_KIND_STRING_LITERAL)
        at += at[1] == LLTOK_KIND_COMMA ? 2 : 1;
    return expect(self, at, LLTOK_KIND_RIGHT_BRACKET);
}

static const lltok_kind *read_block_order(struct syntax *self, const lltok_kind *at) {
    if (part_of(at[1]) != PART_GLOBAL)
        return fail(self, at + 1, WANT_GLOBAL);
    if (!expect(self, at + 2, LLTOK_KIND_COMMA) || part_of(at[3]) != PART_LOCAL)
        return fail(self, at + 3, WANT_BLOCK);
    lltok_note_name(self, at + 1);
    lltok_note_name(self, at + 3);
    return lltok_read_use_order(self, at + 4);
}

static const lltok_kind *read_setting(struct syntax *self, const lltok_kind *string, uint8_t role) {
    const lltok_kind *end = expect_as(self, string, LLTOK_KIND_STRING_LITERAL, WANT_STRING);
    return add_property(self, role, (struct range){self->kinds, end}, string);
}

/// From `asm`. Since LLVM 23 it can have properties, and a string for each line.
static const lltok_kind *read_module_assembly(struct syntax *self, const lltok_kind *at) {
    if (!(at = read_word(self, at)))
        return NULL;
    do
        at = read_setting(self, at, PROPERTY_ASSEMBLY);
    while (at && *at == LLTOK_KIND_STRING_LITERAL);
    return at;
}

static const lltok_kind *read_directive(struct syntax *self, const lltok_kind *at) {
    switch (*at) {
    case LLTOK_WORD_source_filename:
        return read_setting(self, at + 2, PROPERTY_SOURCE_FILENAME);
    case LLTOK_WORD_target:
        return read_setting(self, expect(self, at + 2, LLTOK_KIND_EQUAL),
                            at[1] == LLTOK_WORD_triple ? PROPERTY_TRIPLE : PROPERTY_DATA_LAYOUT);
    case LLTOK_WORD_module:
        return read_module_assembly(self, at + 1);
    case LLTOK_WORD_deplibs:
        return read_libraries(self, at);
    case LLTOK_WORD_uselistorder_bb:
        return read_block_order(self, at);
    default:
        at = read_initializer(self, read_type_as(self, at + 1, PROPERTY_TYPE));
        return lltok_read_use_order(self, at);
    }
}

/// From the start of a directive, and from after the name of any other entity.
static const lltok_kind *read_other(struct syntax *self, const lltok_kind *at) {
    switch (self->view.entity->kind) {
    case LLTOK_SYMBOL_TYPE:
        return at[2] == LLTOK_WORD_opaque ? expect_end(self, at + 3)
                                          : read_rest_as(self, at + 2, PROPERTY_TYPE);
    case LLTOK_SYMBOL_COMDAT:
        if (!has_trait(at[2], LLTOK_TRAIT_COMDAT) || at[2] == LLTOK_WORD_comdat)
            return fail(self, at + 2, WANT_SELECTION);
        return expect_end(self, read_word_as(self, at + 2, PROPERTY_SELECTION));
    case LLTOK_ENTITY_METADATA:
    case LLTOK_ENTITY_NAMED_METADATA:
        return read_rest_as(self, at + 1, PROPERTY_NODE);
    case LLTOK_ENTITY_ATTRIBUTES:
        return read_group(self, at);
    case LLTOK_ENTITY_DIRECTIVE:
        return expect_end(self, read_directive(self, at));
    case LLTOK_ENTITY_SUMMARY: // Only ThinLTO reads one, and it is no part of the module.
        return note_rest(self, at);
    default:
        return read_global(self, at + 1);
    }
}

struct range lltok_read_head(struct syntax *self) {
    const uint32_t kind = self->view.entity->kind;
    const lltok_kind *at = self->kinds, *end = end_of_entity(self);
    if (kind == LLTOK_SYMBOL_FUNCTION)
        return read_function(self);
    if (kind == LLTOK_ENTITY_LOOP || kind == LLTOK_ENTITY_STRAY || kind == LLTOK_ENTITY_GAP)
        return (struct range){at, end};
    if (kind != LLTOK_ENTITY_DIRECTIVE) {
        at += kind == LLTOK_ENTITY_ATTRIBUTES;
        add_name(self, at, LLTOK_NAME_OWN);
        at = read_word_as(self, at, PROPERTY_NAME);
    }
    if (!attempt(self, read_other, at))
        note_rest(self, at);
    return (struct range){end, end};
}
