#include "syntax/attribute.h"

#include <lltok/values.h>

#include "stream/entity/entity.h"
#include "syntax/brackets.h"
#include "syntax/forks.h"

enum { F = ON_FUNCTION, P = ON_PARAMETER, R = ON_RESULT, N = 16 };

/// Those that are left out are for functions alone. N is for words that only variables have.
/// `noreturn` is no hint: a call of Objective-C's runtime can be valid only with it.
static const struct {
    uint8_t places, need, effect;
} RULES[KIND_ROOM] = {
    [LLTOK_KIND_PLAIN_WORD] = {F | P | R, 0, 0},
    [LLTOK_KIND_STRING_LITERAL] = {F | P | R, 0, 0},
    [LLTOK_WORD_align] = {P | R, NEEDS_POINTERS, IS_HINT},
    [LLTOK_WORD_alignstack] = {F | P, 0, 0},
    [LLTOK_WORD_allocalign] = {P, NEEDS_INTEGER, IS_HINT},
    [LLTOK_WORD_allockind] = {F, 0, IS_HINT},
    [LLTOK_WORD_allocptr] = {P, NEEDS_POINTER, IS_HINT},
    [LLTOK_WORD_allocsize] = {F, 0, IS_HINT},
    [LLTOK_WORD_argmemonly] = {F, 0, IS_HINT},
    [LLTOK_WORD_byref] = {P, NEEDS_POINTER, PASSES_COPY},
    [LLTOK_WORD_byval] = {P, NEEDS_POINTER, PASSES_COPY},
    [LLTOK_WORD_captures] = {P, NEEDS_POINTER, IS_HINT},
    [LLTOK_WORD_cold] = {F, 0, IS_HINT},
    [LLTOK_WORD_dead_on_return] = {P, NEEDS_POINTER, IS_HINT},
    [LLTOK_WORD_dead_on_unwind] = {P, NEEDS_POINTER, IS_HINT},
    [LLTOK_WORD_dereferenceable] = {P | R, NEEDS_POINTER, IS_HINT},
    [LLTOK_WORD_dereferenceable_or_null] = {P | R, NEEDS_POINTER, IS_HINT},
    [LLTOK_WORD_elementtype] = {P, NEEDS_POINTER, PASSES_VALUE},
    [LLTOK_WORD_hot] = {F, 0, IS_HINT},
    [LLTOK_WORD_immarg] = {P, 0, PASSES_VALUE},
    [LLTOK_WORD_inaccessiblemem_or_argmemonly] = {F, 0, IS_HINT},
    [LLTOK_WORD_inaccessiblememonly] = {F, 0, IS_HINT},
    [LLTOK_WORD_inalloca] = {P, NEEDS_POINTER, PASSES_COPY},
    [LLTOK_WORD_initializes] = {P, NEEDS_POINTER, IS_HINT},
    [LLTOK_WORD_inlinehint] = {F, 0, IS_HINT},
    [LLTOK_WORD_inreg] = {P | R, 0, PASSES_VALUE},
    [LLTOK_WORD_memory] = {F, 0, IS_HINT},
    [LLTOK_WORD_minsize] = {F, 0, IS_HINT},
    [LLTOK_WORD_mustprogress] = {F, 0, IS_HINT},
    [LLTOK_WORD_nest] = {P, NEEDS_POINTER, PASSES_VALUE},
    [LLTOK_WORD_no_sanitize_address] = {N, 0, 0},
    [LLTOK_WORD_no_sanitize_hwaddress] = {N, 0, 0},
    [LLTOK_WORD_noalias] = {P | R, NEEDS_POINTER, IS_HINT},
    [LLTOK_WORD_nocallback] = {F, 0, IS_HINT},
    [LLTOK_WORD_nocapture] = {P, NEEDS_POINTER, IS_HINT},
    [LLTOK_WORD_nocreateundeforpoison] = {F, 0, IS_HINT},
    [LLTOK_WORD_nodivergencesource] = {F, 0, IS_HINT},
    [LLTOK_WORD_noext] = {P | R, 0, PASSES_VALUE},
    [LLTOK_WORD_nofpclass] = {P | R, NEEDS_FLOATS, IS_HINT},
    [LLTOK_WORD_nofree] = {F | P, 0, IS_HINT},
    [LLTOK_WORD_nonlazybind] = {F, 0, IS_HINT},
    [LLTOK_WORD_nonnull] = {P | R, NEEDS_POINTER, IS_HINT},
    [LLTOK_WORD_norecurse] = {F, 0, IS_HINT},
    [LLTOK_WORD_nosync] = {F, 0, IS_HINT},
    [LLTOK_WORD_noundef] = {P | R, NEEDS_VALUE, IS_HINT},
    [LLTOK_WORD_nounwind] = {F, 0, IS_HINT},
    [LLTOK_WORD_optdebug] = {F, 0, IS_HINT},
    [LLTOK_WORD_optnone] = {F, 0, IS_HINT},
    [LLTOK_WORD_optsize] = {F, 0, IS_HINT},
    [LLTOK_WORD_preallocated] = {F | P, NEEDS_POINTER, PASSES_COPY},
    [LLTOK_WORD_range] = {P | R, NEEDS_INTEGERS, IS_HINT},
    [LLTOK_WORD_readnone] = {F | P, NEEDS_POINTER, IS_HINT},
    [LLTOK_WORD_readonly] = {F | P, NEEDS_POINTER, IS_HINT},
    [LLTOK_WORD_returned] = {P, 0, IS_HINT},
    [LLTOK_WORD_sanitize_address_dyninit] = {N, 0, 0},
    [LLTOK_WORD_signext] = {P | R, NEEDS_INTEGER, PASSES_VALUE},
    [LLTOK_WORD_speculatable] = {F, 0, IS_HINT},
    [LLTOK_WORD_sret] = {P, NEEDS_POINTER, PASSES_COPY},
    [LLTOK_WORD_swiftasync] = {P, 0, PASSES_VALUE},
    [LLTOK_WORD_swifterror] = {P, NEEDS_POINTER, PASSES_VALUE},
    [LLTOK_WORD_swiftself] = {P, 0, PASSES_VALUE},
    [LLTOK_WORD_uwtable] = {F, 0, IS_HINT},
    [LLTOK_WORD_willreturn] = {F, 0, IS_HINT},
    [LLTOK_WORD_writable] = {P, NEEDS_POINTER, IS_HINT},
    [LLTOK_WORD_writeonly] = {F | P, NEEDS_POINTER, IS_HINT},
    [LLTOK_WORD_zeroext] = {P | R, NEEDS_INTEGER, PASSES_VALUE},
};

unsigned lltok_places_of_attribute(lltok_kind word) {
    unsigned places = RULES[word].places ? RULES[word].places & (F | P | R) : F;
    places |= word == LLTOK_WORD_align ? F : 0; // The alignment of its code.
    return places & F && word != LLTOK_KIND_ATTRIBUTE_GROUP_ID ? places | ON_GROUP : places;
}

unsigned lltok_need_of_attribute(lltok_kind word) {
    return RULES[word].need;
}

enum attribute_effect lltok_effect_of_attribute(lltok_kind word) {
    return RULES[word].effect;
}

struct reader {
    const lltok_entity *entity;
    uint32_t at;
    struct written_attribute *attribute;
    struct syntax_error *error;
};

static lltok_kind next_kind(const struct reader *self) {
    return self->entity->token_kind[self->at];
}

static bool accept(struct reader *self, lltok_kind kind) {
    bool is_there = next_kind(self) == kind;
    self->at += is_there;
    return is_there;
}

static bool refuse(struct reader *self, unsigned wanted) {
    *self->error = (struct syntax_error){self->at, LLTOK_NONE, (uint16_t)wanted};
    return false;
}

static bool require(struct reader *self, lltok_kind kind) {
    return accept(self, kind) || refuse(self, kind == LLTOK_KIND_INTEGER_LITERAL  ? WANT_NUMBER
                                              : kind == LLTOK_KIND_STRING_LITERAL ? WANT_STRING
                                                                                  : kind);
}

/// A word that may be joined to a colon, and so be a label.
static bool accept_label(struct reader *self, const char *word) {
    const size_t size = strlen(word);
    const bool is_label = part_of(next_kind(self)) == PART_LABEL;
    if (!next_kind(self) || token_length(self->entity, self->at) != size + is_label ||
        memcmp(token_text(self->entity, self->at), word, size) != 0 ||
        (!is_label && self->entity->token_kind[self->at + 1] != LLTOK_KIND_COLON))
        return false;
    self->at += is_label ? 1 : 2;
    return true;
}

static bool read_number(struct reader *self, uint64_t most, uint64_t *number) {
    if (next_kind(self) != LLTOK_KIND_INTEGER_LITERAL ||
        lltok_value_unsigned(LLTOK_KIND_INTEGER_LITERAL, token_text(self->entity, self->at),
                             token_length(self->entity, self->at), number) != LLTOK_OK ||
        *number > most)
        return refuse(self, WANT_NUMBER);
    self->at++;
    return true;
}

struct word_bits {
    lltok_kind word;
    uint16_t bits;
};

/// Adds the bits of the next word, from a list that ends with a 0.
static bool accept_bits(struct reader *self, const struct word_bits *list, uint64_t *bits) {
    while (list->word && !accept(self, list->word))
        list++;
    *bits |= list->bits;
    return list->word;
}

/// `read, argmem: readwrite`
static bool read_memory(struct reader *self, uint64_t *effects) {
    static const struct word_bits ACCESSES[] = {{LLTOK_WORD_none, 0},
                                                {LLTOK_WORD_read, 1},
                                                {LLTOK_WORD_write, 2},
                                                {LLTOK_WORD_readwrite, 3},
                                                {0}};
    static const struct {
        const char *name;
        uint16_t lanes;
    } KINDS[] = {
        {"argmem", 1 << 2 * MEMORY_ARGUMENTS},   {"inaccessiblemem", 1 << 2 * MEMORY_INACCESSIBLE},
        {"errnomem", 1 << 2 * MEMORY_ERRNO},     {"target_mem0", 1 << 2 * MEMORY_TARGET},
        {"target_mem1", 4 << 2 * MEMORY_TARGET}, {"target_mem", 5 << 2 * MEMORY_TARGET}};
    enum { ALL_LANES = 0x555 };
    bool has_had_kind = false;
    do {
        uint64_t lanes = ALL_LANES, access = 0;
        for (size_t i = 0; i < COUNT_OF(KINDS) && lanes == ALL_LANES; i++)
            lanes = accept_label(self, KINDS[i].name) ? KINDS[i].lanes : lanes;
        if ((lanes == ALL_LANES && has_had_kind) || !accept_bits(self, ACCESSES, &access))
            return refuse(self, WANT_ATTRIBUTE_ARGUMENT);
        has_had_kind = lanes != ALL_LANES;
        *effects = (*effects & ~(3 * lanes)) | access * lanes;
    } while (accept(self, LLTOK_KIND_COMMA));
    return true;
}

/// `address, ret: provenance`. The bits of what the result captures are the upper four.
static bool read_captures(struct reader *self, uint64_t *captures) {
    static const struct word_bits PARTS[] = {
        {LLTOK_WORD_none, 0},        {LLTOK_WORD_address_is_null, 1},
        {LLTOK_WORD_address, 3},     {LLTOK_WORD_read_provenance, 4},
        {LLTOK_WORD_provenance, 12}, {0}};
    uint64_t bits[2] = {0};
    bool is_of_result = false;
    do {
        is_of_result = is_of_result || accept_label(self, "ret");
        if (!accept_bits(self, PARTS, &bits[is_of_result]))
            return refuse(self, WANT_ATTRIBUTE_ARGUMENT);
    } while (accept(self, LLTOK_KIND_COMMA));
    *captures = bits[0] | bits[is_of_result] << 4;
    return true;
}

static bool read_float_classes(struct reader *self, uint64_t *classes) {
    static const struct word_bits CLASSES[] = {{LLTOK_WORD_snan, 0x001},
                                               {LLTOK_WORD_qnan, 0x002},
                                               {LLTOK_WORD_ninf, 0x004},
                                               {LLTOK_WORD_nnorm, 0x008},
                                               {LLTOK_WORD_nsub, 0x010},
                                               {LLTOK_WORD_nzero, 0x020},
                                               {LLTOK_WORD_pzero, 0x040},
                                               {LLTOK_WORD_psub, 0x080},
                                               {LLTOK_WORD_pnorm, 0x100},
                                               {LLTOK_WORD_pinf, 0x200},
                                               {LLTOK_WORD_nan, 0x003},
                                               {LLTOK_WORD_inf, 0x204},
                                               {LLTOK_WORD_norm, 0x108},
                                               {LLTOK_WORD_sub, 0x090},
                                               {LLTOK_WORD_zero, 0x060},
                                               {LLTOK_WORD_all, 0x3FF},
                                               {0}};
    if (next_kind(self) == LLTOK_KIND_INTEGER_LITERAL)
        return read_number(self, 0x3FF, classes);
    do
        if (!accept_bits(self, CLASSES, classes))
            return refuse(self, WANT_ATTRIBUTE_ARGUMENT);
    while (next_kind(self) != LLTOK_KIND_RIGHT_PAREN);
    return true;
}

/// `1` or `1, 16`
static bool read_two_numbers(struct reader *self, uint64_t *numbers) {
    if (!read_number(self, UINT32_MAX, numbers))
        return false;
    uint64_t second = self->attribute->word == LLTOK_WORD_allocsize ? UINT32_MAX : *numbers;
    if (accept(self, LLTOK_KIND_COMMA) && !read_number(self, UINT32_MAX, &second))
        return false;
    *numbers |= second << 32;
    return true;
}

/// Passes over all but the last `spared` tokens in the parentheses that are open.
static bool skip_arguments(struct reader *self, uint32_t spared) {
    const lltok_kind *kinds = self->entity->token_kind;
    const lltok_kind *end = lltok_skip_brackets(kinds + self->at - 1);
    if (!end)
        return refuse(self, LLTOK_KIND_RIGHT_PAREN);
    if (end - kinds <= self->at + spared + 1)
        return refuse(self, WANT_ATTRIBUTE_ARGUMENT);
    self->at = (uint32_t)(end - kinds) - spared - 1;
    return true;
}

static bool read_type(struct reader *self, uint32_t spared) {
    self->attribute->type_first = self->at;
    bool is_read = skip_arguments(self, spared);
    self->attribute->type_end = self->at;
    return is_read;
}

/// `(0, 4), (8, 12)`
static bool read_ranges(struct reader *self) {
    do
        if (!require(self, LLTOK_KIND_LEFT_PAREN) || !require(self, LLTOK_KIND_INTEGER_LITERAL) ||
            !require(self, LLTOK_KIND_COMMA) || !require(self, LLTOK_KIND_INTEGER_LITERAL) ||
            !require(self, LLTOK_KIND_RIGHT_PAREN))
            return false;
    while (accept(self, LLTOK_KIND_COMMA));
    return true;
}

enum form { NO_ARGUMENTS, NUMBER, TWO_NUMBERS, TYPE, OWN_FORM };

static enum form form_of(lltok_kind word) {
    switch (word) {
    case LLTOK_WORD_align:
    case LLTOK_WORD_alignstack:
    case LLTOK_WORD_dead_on_return:
    case LLTOK_WORD_dereferenceable:
    case LLTOK_WORD_dereferenceable_or_null:
        return NUMBER;
    case LLTOK_WORD_allocsize:
    case LLTOK_WORD_vscale_range:
        return TWO_NUMBERS;
    case LLTOK_WORD_byref:
    case LLTOK_WORD_byval:
    case LLTOK_WORD_elementtype:
    case LLTOK_WORD_inalloca:
    case LLTOK_WORD_preallocated:
    case LLTOK_WORD_sret:
        return TYPE;
    case LLTOK_WORD_allockind:
    case LLTOK_WORD_captures:
    case LLTOK_WORD_denormal_fpenv:
    case LLTOK_WORD_initializes:
    case LLTOK_WORD_memory:
    case LLTOK_WORD_nofpclass:
    case LLTOK_WORD_range:
    case LLTOK_WORD_uwtable:
        return OWN_FORM;
    default:
        return NO_ARGUMENTS;
    }
}

static bool read_own_form(struct reader *self, struct written_attribute *attribute) {
    switch (attribute->word) {
    case LLTOK_WORD_allockind:
        attribute->token = self->at;
        return require(self, LLTOK_KIND_STRING_LITERAL);
    case LLTOK_WORD_captures:
        return read_captures(self, &attribute->number);
    case LLTOK_WORD_memory:
        return read_memory(self, &attribute->number);
    case LLTOK_WORD_nofpclass:
        return read_float_classes(self, &attribute->number);
    case LLTOK_WORD_range:
        if (!read_type(self, 3))
            return false;
        attribute->token = self->at;
        return require(self, LLTOK_KIND_INTEGER_LITERAL) && require(self, LLTOK_KIND_COMMA) &&
               require(self, LLTOK_KIND_INTEGER_LITERAL);
    case LLTOK_WORD_uwtable:
        attribute->number = accept(self, LLTOK_WORD_sync);
        return attribute->number || accept(self, LLTOK_WORD_async) ||
               refuse(self, WANT_ATTRIBUTE_ARGUMENT);
    default:
        attribute->has_list = true;
        return attribute->word == LLTOK_WORD_initializes ? read_ranges(self)
                                                         : skip_arguments(self, 0);
    }
}

/// For a word that can have arguments, but has no parenthesis after it.
static bool read_bare_form(struct reader *self, struct written_attribute *attribute,
                           enum attribute_place place) {
    switch (attribute->word) {
    case LLTOK_WORD_align:
    case LLTOK_WORD_alignstack:
        if (place == ON_GROUP
                ? require(self, LLTOK_KIND_EQUAL)
                : attribute->word == LLTOK_WORD_align || require(self, LLTOK_KIND_LEFT_PAREN))
            return read_number(self, UINT64_MAX, &attribute->number);
        return false;
    case LLTOK_WORD_byval:
    case LLTOK_WORD_sret:
    case LLTOK_WORD_inalloca:
        attribute->old_release = attribute->word == LLTOK_WORD_inalloca ? LLVM(12) : LLVM(11);
        return true;
    case LLTOK_WORD_dead_on_return:
    case LLTOK_WORD_uwtable:
        return true;
    default:
        return require(self, LLTOK_KIND_LEFT_PAREN);
    }
}

static bool read_arguments(struct reader *self, struct written_attribute *attribute,
                           enum attribute_place place) {
    if (attribute->word == LLTOK_KIND_STRING_LITERAL && accept(self, LLTOK_KIND_EQUAL)) {
        attribute->token = self->at;
        return require(self, LLTOK_KIND_STRING_LITERAL);
    }
    const enum form form = form_of(attribute->word);
    if (form == NO_ARGUMENTS)
        return true;
    if (!accept(self, LLTOK_KIND_LEFT_PAREN))
        return read_bare_form(self, attribute, place);
    return (form == NUMBER        ? read_number(self, UINT64_MAX, &attribute->number)
            : form == TWO_NUMBERS ? read_two_numbers(self, &attribute->number)
            : form == TYPE        ? read_type(self, 0)
                                  : read_own_form(self, attribute)) &&
           require(self, LLTOK_KIND_RIGHT_PAREN);
}

bool lltok_parse_attribute(const lltok_entity *entity, uint32_t token, enum attribute_place place,
                           struct written_attribute *attribute, struct syntax_error *error) {
    struct reader reader = {entity, token, attribute, error};
    const lltok_kind word = next_kind(&reader);
    *attribute = (struct written_attribute){.word = word, .first = token, .token = LLTOK_NONE};
    bool is_attribute =
        word == LLTOK_KIND_PLAIN_WORD
            ? lltok_trait_in_forks(token_text(entity, token), token_length(entity, token)) ==
                  LLTOK_TRAIT_ATTRIBUTE
            : has_trait(word, LLTOK_TRAIT_ATTRIBUTE) || word == LLTOK_KIND_STRING_LITERAL ||
                  word == LLTOK_KIND_ATTRIBUTE_GROUP_ID;
    if (!is_attribute)
        return refuse(&reader, WANT_ATTRIBUTE);
    reader.at++;
    bool is_read = read_arguments(&reader, attribute, place);
    attribute->end = reader.at;
    return is_read;
}

bool lltok_pass_attribute(const lltok_entity *entity, uint32_t token, enum attribute_place place,
                          struct written_attribute *attribute) {
    struct syntax_error error;
    if (lltok_parse_attribute(entity, token, place, attribute, &error))
        return true;
    const lltok_kind *next = entity->token_kind + token + 1;
    const lltok_kind *end = *next == LLTOK_KIND_LEFT_PAREN ? lltok_skip_brackets(next) : next;
    attribute->end = end ? (uint32_t)(end - entity->token_kind) : entity->token_count;
    return false;
}
