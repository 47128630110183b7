#include "tools/diff/shapes.h"

#include "ir/attributes.h"
#include "ir/evaluate.h"
#include "ir/intrinsics.h"
#include "ir/nodes.h"
#include "ir/properties.h"
#include "lex/kinds/classes.h"

static bool is_listed(const struct shaper *self) {
    return self->view == self->version->view;
}

/// The first row of a column of rising tokens that is not before this one.
static uint32_t first_from(const uint32_t *tokens, uint32_t count, uint32_t token) {
    const uint32_t *low = tokens;
    for (; count > 1; count -= count / 2)
        low += low[count / 2 - 1] < token ? count / 2 : 0;
    return (uint32_t)(low - tokens) + (count > 0 && *low < token);
}

// Mentions.

static void mention_name(struct shaper *self, uint32_t name) {
    struct version *version = self->version;
    lltok_syntax *syntax = self->view->syntax;
    const symbol_id symbol = symbol_of_name(self->view, name);
    uint32_t local = is_listed(self) ? syntax->name_local[name] : LLTOK_NONE;
    if (symbol != NO_SYMBOL && !(self->ignores_attributes && space_of(symbol) == SPACE_GROUP)) {
        mention_row(version, symbol, self->mentions);
        if (is_only_a_number(symbol) && is_listed(self) &&
            !binding_of(&version->ir->symbols, symbol))
            require(version->differ, (local = lltok_local_for_key(syntax, symbol)) != LLTOK_NONE);
    }
    if (local != LLTOK_NONE)
        PUSH(version->differ, *self->mentions, uint32_t, version->listing.local_count + local);
}

/// Moves on to a token, and returns the names that it has passed.
static struct span take_names(struct shaper *self, uint32_t token) {
    const lltok_syntax *syntax = self->view->syntax;
    const uint32_t first = self->next_name;
    while (self->next_name < syntax->name_count && syntax->name_token[self->next_name] < token)
        self->next_name++;
    return (struct span){first, self->next_name};
}

static void mention_names_before(struct shaper *self, uint32_t token) {
    for (struct span names = take_names(self, token); names.first < names.end; names.first++)
        mention_name(self, names.first);
}

// What the parser does not know.

static uint64_t hash_tokens(struct shaper *self, struct span span, uint64_t hash) {
    const lltok_syntax *syntax = self->view->syntax;
    uint32_t name = first_from(syntax->name_token, syntax->name_count, span.first);
    self->has_unknown_part = true;
    for (uint32_t token = span.first; token < span.end; token++) {
        const bool is_name = name < syntax->name_count && syntax->name_token[name] == token;
        const uint8_t role = is_name ? syntax->name_role[name] : 0;
        const symbol_id symbol = is_name ? symbol_of_name(self->view, name++) : NO_SYMBOL;
        const bool is_local = part_of(kind_at(self->view, token)) == PART_LOCAL &&
                              role != LLTOK_NAME_FOREIGN_BLOCK && is_listed(self);
        if (symbol != NO_SYMBOL)
            hash = hash_pair(hash, hash_symbol(self->version, symbol));
        else if (is_local || role == LLTOK_NAME_OWN)
            hash = hash_pair(hash, 0);
        else
            hash = hash_bytes(hash + 1, token_text(syntax->entity, token),
                              token_length(syntax->entity, token));
    }
    return hash;
}

/// The parser can still find the attachments, so those that do not count are left out.
static void add_unknown_line(struct shaper *self) {
    struct version *version = self->version;
    if (!self->attachments) {
        self->attachments = is_listed(self) ? version->attachments : version->row_attachments;
        require_status(version->differ,
                       lltok_parse(self->attachments, entity_of(self->view), PARSE_METADATA));
    }
    const lltok_syntax *syntax = self->attachments;
    struct span rest = self->line->tokens;
    for (uint32_t operand = first_from(syntax->operand_first, syntax->operand_count, rest.first);
         operand < syntax->operand_count && syntax->operand_end[operand] <= rest.end; operand++) {
        if (counts_attachment(version, self->view, syntax, operand))
            continue;
        const struct span ignored = span_of_attachment(syntax, operand);
        self->shape = hash_tokens(self, (struct span){rest.first, ignored.first}, self->shape);
        mention_names_before(self, ignored.first);
        take_names(self, rest.first = ignored.end);
    }
    self->shape = hash_tokens(self, rest, self->shape);
    if (self->has_facets)
        add_facet(version, "its text", strlen("its text"), self->shape);
}

/// The id is what the tokens evaluate to.
static uint64_t hash_value(struct shaper *self, ir_id id, struct span span) {
    const uint64_t hash = hash_item(self->version, id);
    return hash == UNKNOWN_HASH ? hash_tokens(self, span, hash_pair(0, 0)) : hash;
}

// Parts.

void add_facet(struct version *self, const char *name, size_t size, uint64_t hash) {
    struct differ *differ = self->differ;
    PUSH(differ, self->listing.facets, struct facet,
         {intern(differ, &differ->facet_names, name, size), (uint32_t)hash});
}

/// A part without a name is no facet.
ALWAYS_INLINE void add_part(struct shaper *self, const char *name, uint64_t hash) {
    self->shape += hash_pair(self->place, hash);
    if (self->has_facets && name)
        add_facet(self->version, name, strlen(name), hash);
}

/// A group with an attribute that we do not know counts as empty in a set, so its own hash is
/// added.
static uint64_t hash_groups(struct shaper *self, struct span span) {
    struct version *version = self->version;
    uint64_t hash = 0;
    for (uint32_t token = span.first; token < span.end; token++) {
        const symbol_id group = kind_at(self->view, token) == LLTOK_KIND_ATTRIBUTE_GROUP_ID
                                    ? symbol_at(self->view, token)
                                    : NO_SYMBOL;
        if (group != NO_SYMBOL && binding_of(&version->ir->symbols, group)) {
            const uint64_t own = hash_symbol(version, group);
            hash += version->flags[row_of_symbol(version->ir, group)] & IS_UNREADABLE ? own : 0;
        }
    }
    return hash;
}

static void add_attributes(struct shaper *self, struct span span, enum attribute_place place) {
    if (span.first == span.end || self->ignores_attributes)
        return;
    const struct ir *ir = self->view->ir;
    const uint32_t error_count = self->view->error_count;
    const ir_id set = attributes_at(self->view, span, place);
    // An optimizer adds the implied attributes to an intrinsic, and LLVM drops them as it reads
    // one.
    const bool drops_implied = self->line->declares_intrinsic && place == ON_FUNCTION;
    uint64_t hash = place == ON_FUNCTION ? hash_groups(self, span) : 0;
    if (set ? !drops_implied : self->view->error_count != error_count)
        hash += hash_value(self, set, span);
    for (uint32_t i = 0; (drops_implied || self->has_facets) && i < item_at(ir, set)->count; i++) {
        const ir_id id = item_at(ir, set)->parts[i];
        const char *word = lltok_kind_spelling(item_at(ir, id)->word);
        const struct item *key = item_at(ir, word ? NO_ID : item_at(ir, id)->parts[0]);
        if (drops_implied && !lltok_is_implied_attribute(ir, set, item_at(ir, id)->word))
            hash += hash_item(self->version, id);
        if (self->has_facets)
            add_facet(self->version, word ? word : data_of(key), word ? strlen(word) : key->size,
                      hash_item(self->version, id));
    }
    if (hash)
        add_part(self, set ? NULL : "its attributes", hash + place);
}

/// What a typed pointer points to counts only if the other side can say it too. A named type goes
/// by its stem there, since it may hold a pointer to itself.
static uint64_t hash_pointees(struct shaper *self, struct span span) {
    const struct version *versions = self->version->differ->versions;
    uint64_t hash = 0;
    if (!lltok_has_typed_pointers(versions[OLD].ir) || !lltok_has_typed_pointers(versions[NEW].ir))
        return hash;
    for (uint32_t token = span.first; token < span.end; token++) {
        const symbol_id type = symbol_at(self->view, token);
        hash = type != NO_SYMBOL
                   ? hash_pair(hash, hash_name(self->version, type, STEM_WITHOUT_SUFFIX))
                   : hash_bytes(hash + 1, token_text(entity_of(self->view), token),
                                token_length(entity_of(self->view), token));
    }
    return hash;
}

/// The id is what the tokens evaluate to.
static void add_type(struct shaper *self, ir_id type, struct span span, bool is_of_callee) {
    const struct ir *ir = self->view->ir;
    ir_id plain = plain_type(ir, type);
    const uint64_t pointees = plain != type && !is_of_callee ? hash_pointees(self, span) : 0;
    // A call may give its callee's whole type where the result's would do.
    if (is_of_callee && tag_at(ir, plain) == TYPE_FUNCTION && !item_at(ir, plain)->marks)
        plain = item_at(ir, plain)->parts[0];
    add_part(self, FACET_NAMES[FACET_TYPE], hash_value(self, plain, span) + pointees);
}

/// Without a type, it is an expression or a pointer.
static ir_id constant_at(struct view *view, ir_id type, struct span span) {
    if (!type && part_of(kind_at(view, span.first)) != PART_OPERATOR)
        type = pointer_type(view->ir, 0);
    return lltok_constant_at(view, type, span, FIND_VALUE).id;
}

static uint64_t hash_metadata(struct shaper *self, enum goal goal, struct span span) {
    return hash_value(self, lltok_metadata_at(self->view, goal, span, FIND_VALUE), span);
}

// Operands.

static bool is_undefined(const struct ir *ir, ir_id id) {
    return tag_at(ir, id) == CONSTANT_UNDEF || tag_at(ir, id) == CONSTANT_POISON;
}

/// LLVM keeps a shuffle's mask as numbers, with one for both `undef` and `poison`.
static uint64_t hash_mask(struct shaper *self, ir_id mask, uint64_t hash) {
    const struct ir *ir = self->view->ir;
    if (tag_at(ir, mask) != CONSTANT_AGGREGATE)
        return is_undefined(ir, mask) ? 0 : hash;
    hash = 0;
    for (uint32_t lane = 0; lane < item_at(ir, mask)->count; lane++)
        if (!is_undefined(ir, item_at(ir, mask)->parts[lane]))
            hash += hash_pair(lane, hash_item(self->version, item_at(ir, mask)->parts[lane]));
    return hash;
}

static void add_constant(struct shaper *self, uint32_t operand, ir_id type, struct span span) {
    const bool is_callee = self->view->syntax->operand_role[operand] == LLTOK_OPERAND_CALLEE;
    const ir_id id = constant_at(self->view, is_callee ? NO_ID : type, span);
    uint64_t hash = hash_value(self, id, span);
    if (self->line->opcode == LLTOK_WORD_shufflevector && operand == self->line->first_operand + 2)
        hash = hash_mask(self, id, hash);
    add_part(self,
             FACET_NAMES[is_callee                                       ? FACET_CALLEE
                         : tag_at(self->view->ir, id) == CONSTANT_GLOBAL ? FACET_GLOBAL
                                                                         : FACET_CONSTANT],
             hash);
    if (self->has_facets && is_callee)
        facets_of(&self->version->listing, line_count(&self->version->listing) - 1)->hash =
            (uint32_t)hash;
}

static void add_value(struct shaper *self, uint32_t operand) {
    struct view *view = self->view;
    const lltok_syntax *syntax = view->syntax;
    const uint8_t role = syntax->operand_role[operand];
    const struct span span = {syntax->operand_first[operand], syntax->operand_end[operand]};
    const struct span typed = {syntax->operand_type_first[operand],
                               syntax->operand_type_end[operand]};
    const bool has_type = typed.first < typed.end && role != LLTOK_OPERAND_BLOCK;
    const ir_id type = has_type ? type_at(view, typed) : NO_ID;
    uint64_t count = 0;
    if (self->line->opcode == LLTOK_WORD_alloca && type == view->ir->word_types[LLTOK_WORD_i32] &&
        role == LLTOK_OPERAND_VALUE && lltok_number_at(view, span.first, 1, &count) && count == 1)
        return; // That is the count if none is given.
    self->place += 1 << 8;
    add_part(self, FACET_NAMES[FACET_OPERAND], role);
    if (has_type && (operand == 0 || syntax->operand_type_first[operand - 1] != typed.first))
        add_type(self, type, typed, role == LLTOK_OPERAND_CALLEE);
    if (role == LLTOK_OPERAND_ARGUMENT || role == LLTOK_OPERAND_PARAMETER)
        add_attributes(self, span_of_attributes(view, operand), ON_PARAMETER);
    if (span.first == span.end || (is_listed(self) && syntax->operand_local[operand] != LLTOK_NONE))
        return;
    if (has_type ? tag_at(view->ir, type) == TYPE_METADATA
                 : lltok_kind_base(self->line->opcode) == LLTOK_KIND_DEBUG_RECORD)
        add_part(self, "metadata", hash_metadata(self, GOAL_METADATA, span));
    else
        add_constant(self, operand, type, span);
}

/// Its mentions wait, to be sorted by its name: both sides must mention their nodes in one order.
static void add_attachment(struct shaper *self, uint32_t operand) {
    struct view *view = self->view;
    const lltok_syntax *syntax = view->syntax;
    const uint32_t token = syntax->operand_first[operand];
    mention_names_before(self, token);
    struct span names = take_names(self, syntax->operand_end[operand]);
    const uint64_t hash = counts_attachment(self->version, view, syntax, operand)
                              ? hash_metadata(self, GOAL_METADATA, span_of_node(syntax, operand))
                              : DEBUG_HASH;
    if (hash == DEBUG_HASH)
        return;
    size_t size = 0;
    const char *name = name_of_attachment(view, syntax, operand, &size);
    const uint64_t key = hash_bytes(0, name, size);
    self->shape += hash_pair(key, hash);
    if (self->has_facets)
        add_facet(self->version, token_text(syntax->entity, token),
                  token_length(syntax->entity, token), hash);
    struct differ *differ = self->version->differ;
    for (; names.first < names.end; names.first++)
        PUSH(differ, differ->attached_names, uint64_t, key << 32 | names.first);
}

// Properties.

/// Of the numbers, strings and words that follow the property's first token.
static uint64_t hash_arguments(struct shaper *self, const struct property *property) {
    const lltok_entity *entity = entity_of(self->view);
    uint64_t hash = property->role;
    for (uint32_t token = property->first; ++token < property->end;) {
        uint64_t number = 0;
        if (!lltok_number_at(self->view, token, UINT64_MAX, &number)) {
            size_t size = token_length(entity, token);
            const char *bytes = kind_at(self->view, token) == LLTOK_KIND_STRING_LITERAL
                                    ? lltok_bytes_at(self->view, token, &size)
                                    : token_text(entity, token);
            number = hash_without_rust_hashes(self->version->differ, bytes, size);
        }
        hash = hash_pair(hash, number);
    }
    return hash;
}

/// For a property that is a word and perhaps its arguments. That word names the facet.
static void add_word(struct shaper *self, const struct property *property) {
    const lltok_entity *entity = entity_of(self->view);
    const char *word = token_text(entity, property->first);
    size_t size = token_length(entity, property->first);
    uint64_t hash = property->role;
    if (property->role == PROPERTY_COMDAT)
        hash = hash_symbol(self->version, lltok_comdat_of(self->view, property));
    else if (property->role == PROPERTY_CONVENTION &&
             lltok_convention_of(self->view, property) != kind_at(self->view, property->first))
        size = strlen(word = lltok_kind_spelling(lltok_convention_of(self->view, property)));
    else if (property->role < PROPERTY_PREFIX || property->role > PROPERTY_PERSONALITY)
        hash = hash_arguments(self, property); // The values of those three are operands.
    self->place += property->role == PROPERTY_ORDERING || property->role == PROPERTY_BUNDLE;
    add_part(self, NULL, hash_bytes(hash, word, size));
    if (self->has_facets)
        add_facet(self->version, word, size, hash);
}

static void add_initializer(struct shaper *self, struct span span) {
    struct view *view = self->view;
    const bool is_variable = entity_of(view)->kind == LLTOK_SYMBOL_VARIABLE;
    const struct property *type =
        find_property(view->syntax, is_variable ? PROPERTY_TYPE : PROPERTY_TARGET_TYPE);
    const ir_id id = constant_at(view, type ? type_at(view, span_of_property(type)) : NO_ID, span);
    add_part(self, "its value", hash_value(self, id, span));
}

static void add_any_property(struct shaper *self, const struct property *property) {
    const struct span span = span_of_property(property);
    const bool is_group = entity_of(self->view)->kind == LLTOK_ENTITY_ATTRIBUTES;
    switch (property->role) {
    case PROPERTY_NAME:
    case PROPERTY_BODY:
    case PROPERTY_TARGET_TYPE:
    case PROPERTY_OLD_SYNTAX:
        break;
    case PROPERTY_TYPE:
        add_type(self, type_at(self->view, span), span, false);
        break;
    case PROPERTY_INITIALIZER:
        add_initializer(self, span);
        break;
    case PROPERTY_NODE:
        if (entity_of(self->view)->kind == LLTOK_ENTITY_METADATA)
            self->shape =
                hash_metadata(self, GOAL_NODE, span); // The same as where it is written out.
        else
            add_part(self, "metadata", hash_metadata(self, GOAL_NAMED_NODE, span));
        break;
    case PROPERTY_ATTRIBUTES:
        add_attributes(self, span, is_group ? ON_GROUP : ON_FUNCTION);
        break;
    case PROPERTY_RESULT_ATTRIBUTES:
        add_attributes(self, span, ON_RESULT);
        break;
    case PROPERTY_FLAGS:
        // `inbounds` implies `nusw`.
        for (uint32_t bit = 0, flags = property->value; flags >> bit; bit++)
            if (flags >> bit & 1 && (1U << bit != FLAG_NUSW || !(flags & FLAG_INBOUNDS)))
                add_part(self, lltok_kind_spelling(lltok_flag_words[bit]),
                         hash_pair(PROPERTY_FLAGS, bit));
        break;
    default:
        if (!lltok_is_default_property(self->view, property))
            add_word(self, property);
    }
}

// Lines.

static void add_known_line(struct shaper *self) {
    const lltok_syntax *syntax = self->view->syntax;
    const struct line_syntax *line = self->line;
    const struct property *property = line->properties.first;
    add_part(self, line->predicate ? "its predicate" : NULL,
             (uint64_t)line->predicate << 16 | line->opcode);
    for (uint32_t operand = line->first_operand; operand < line->end_operand; operand++) {
        if (syntax->operand_role[operand] == LLTOK_OPERAND_ATTACHMENT) {
            add_attachment(self, operand);
            continue;
        }
        while (property < line->properties.end && property->first < syntax->operand_first[operand])
            add_any_property(self, property++);
        add_value(self, operand);
        trim_pool(self->version);
    }
    while (property < line->properties.end)
        add_any_property(self, property++);
}

uint64_t hash_shape(struct shaper *self, const struct line_syntax *line) {
    const struct view *view = self->view;
    struct differ *differ = self->version->differ;
    const bool is_retry =
        self->next_name > 0 && view->syntax->name_token[self->next_name - 1] >= line->tokens.first;
    self->line = line;
    self->shape = line->seed;
    self->place = 0;
    if (is_retry)
        self->next_name =
            first_from(view->syntax->name_token, view->syntax->name_count, line->tokens.first);
    take_names(self, line->tokens.first);
    self->has_facets = differ->options.on_edit && is_listed(self);
    // LLVM gives the intrinsics that it knows their attributes anew whenever it reads a module.
    self->ignores_attributes =
        differ->options.ignores_attributes ||
        (line->declares_intrinsic &&
         lltok_is_common_intrinsic(view->ir, row_at(view->ir, view->row)->symbol));
    differ->attached_names.size = 0;
    if (line->is_unknown)
        add_unknown_line(self);
    else
        add_known_line(self);
    mention_names_before(self, line->tokens.end);
    uint64_t *attached = ITEMS(uint64_t, differ->attached_names);
    const size_t count = COUNT(uint64_t, differ->attached_names);
    if (count > 1)
        qsort(attached, count, sizeof *attached, compare_numbers);
    for (size_t i = 0; i < count; i++)
        mention_name(self, (uint32_t)attached[i]);
    return self->shape;
}

struct line_syntax syntax_of_head(const struct view *view) {
    const lltok_syntax *syntax = view->syntax;
    const struct row *row = row_at(view->ir, view->row);
    return (struct line_syntax){
        {0, syntax->block_count > 0 ? syntax->block_first[0] : syntax->entity->token_count},
        .end_operand = syntax->statement_operands[0],
        .properties = lltok_properties_of_head(view),
        .seed = hash_pair(row->kind, row->flags & ROW_IS_DEFINED),
        .is_unknown = lltok_error_of_head(view),
        .declares_intrinsic =
            row->kind == LLTOK_SYMBOL_FUNCTION && is_intrinsic(view->ir, row->symbol)};
}
