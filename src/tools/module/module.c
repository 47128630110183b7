// The handle, its text, and its entities.
#include "tools/module/module.h"

#include "lex/kinds/grammar.h"
#include "support/decimal.h"

enum { SEGMENT_SIZE = 16 << 10 };

lltok_status lltok_module_new(lltok_edition edition, lltok_module **module) {
    if (!module)
        return LLTOK_ERROR_ARGUMENT;
    *module = NULL;
    lltok_module *self = calloc(1, sizeof *self);
    if (!self)
        return LLTOK_ERROR_MEMORY;
    self->segment_size = SEGMENT_SIZE;
    self->edition = edition;
    self->kernel = lltok_kernel_name(0);
    const lltok_status status = !lltok_kind_limit(edition) ? LLTOK_ERROR_EDITION
                                : !(self->gap_syntax = lltok_syntax_new())
                                    ? LLTOK_ERROR_MEMORY
                                    : lltok_module_edit(self, 0, 0, NULL, 0);
    if (status)
        lltok_module_free(self);
    else
        *module = self;
    return status;
}

void lltok_module_free(lltok_module *module) {
    if (!module)
        return;
    lltok_contents_free(module->contents);
    lltok_syntax_free(module->gap_syntax);
    buffer_free(&module->messages);
    buffer_free(&module->places);
    free(module);
}

lltok_status lltok_module_set_kernel(lltok_module *module, const char *name) {
    const lltok_status status = module
                                    ? lltok_scanner_set_kernel(module->contents->ir->scanner, name)
                                    : LLTOK_ERROR_ARGUMENT;
    for (size_t i = 0; !status && lltok_kernel_name(i); i++)
        if (strcmp(lltok_kernel_name(i), name) == 0)
            module->kernel = lltok_kernel_name(i);
    return status;
}

uint64_t lltok_module_size(const lltok_module *module) {
    return module && module->contents ? module->contents->size : 0;
}

const char *lltok_module_text(const lltok_module *module, uint64_t offset, size_t *size) {
    const struct segment *segment =
        offset < lltok_module_size(module) ? lltok_segment_at(module->contents, offset) : NULL;
    if (size)
        *size = segment ? (size_t)(segment->offset + segment->size - offset) : 0;
    return segment ? segment->text + (offset - segment->offset) : "";
}

static bool is_unit(uint32_t unit) {
    return unit == LLTOK_COLUMN_BYTES || unit == LLTOK_COLUMN_UTF16;
}

lltok_status lltok_module_position(const lltok_module *module, uint64_t offset, uint32_t unit,
                                   uint64_t *line, uint64_t *column) {
    if (!module || !is_unit(unit) || !line || !column)
        return LLTOK_ERROR_ARGUMENT;
    if (offset > module->contents->size)
        return LLTOK_ERROR_RANGE;
    const struct segment *segment = lltok_segment_at(module->contents, offset);
    uint32_t lines = 0, columns = 0;
    lltok_segment_position(segment, (uint32_t)(offset - segment->offset),
                           unit == LLTOK_COLUMN_UTF16, &lines, &columns);
    *line = segment->line + lines;
    *column = columns + 1ULL;
    return LLTOK_OK;
}

lltok_status lltok_module_offset(const lltok_module *module, uint64_t line, uint64_t column,
                                 uint32_t unit, uint64_t *offset) {
    if (!module || !is_unit(unit) || !offset)
        return LLTOK_ERROR_ARGUMENT;
    if (line == 0 || column == 0)
        return LLTOK_ERROR_RANGE;
    const struct segment *segment = lltok_segment_at_line(module->contents, line);
    *offset = segment->offset + lltok_segment_offset(segment, line - segment->line, column - 1,
                                                     unit == LLTOK_COLUMN_UTF16);
    return LLTOK_OK;
}

// Entities.

static void locate(const struct contents *contents, lltok_entity *entity) {
    const struct segment *segment = lltok_segment_at(contents, entity->offset);
    uint32_t lines = 0, columns = 0;
    lltok_segment_position(segment, (uint32_t)(entity->offset - segment->offset), false, &lines,
                           &columns);
    entity->line = segment->line + lines;
    entity->column = columns + 1ULL;
}

static void name_entity(struct ir *ir, struct row_reader *reader) {
    lltok_entity *entity = &reader->view->entity.view;
    const struct row *row = row_at(ir, reader->view->row);
    if (row->symbol == NO_SYMBOL || row->flags & ROW_IS_NAMELESS) {
        entity->numbered = false;
        return;
    }
    char digits[MOST_DIGITS];
    struct string_ref name = name_of_symbol(&ir->symbols, row->symbol);
    if (!name.data)
        name = (struct string_ref){
            digits, (size_t)(write_decimal(digits, index_of_symbol(row->symbol)) - digits)};
    reader->name.size = 0;
    ir->out_of_memory |= !buffer_append_padded(&reader->name, name.data, name.size, 1);
    entity->numbered =
        is_numbered_space(space_of(row->symbol)) || row->kind == LLTOK_ENTITY_SUMMARY;
    entity->name = reader->name.data;
    entity->name_size = name.size;
}

/// Whether the view has grown out of proportion to the text, for one long entity.
static bool is_too_large(const struct contents *contents, const struct view *view) {
    return view && view->window.lengths.capacity > contents->size / 256 + (1 << 15);
}

const lltok_syntax *lltok_read_row(struct contents *contents, struct row_reader *reader,
                                   uint32_t row) {
    struct ir *ir = contents->ir;
    if (reader->has_row && reader->view->row == row)
        return reader->view->syntax;
    if (is_too_large(contents, reader->view)) {
        lltok_free_view(reader->view);
        reader->view = NULL;
    }
    if (row_at(ir, row)->flags & ROW_IS_NAMELESS) // Only its module gives it a number.
        lltok_bind_module(contents, lltok_section_at(contents, offset_of_row(ir, row)));
    if (!reader->view)
        ir->out_of_memory |= !(reader->view = lltok_new_view(ir));
    if (reader->view && lltok_view_row(reader->view, row, PARSE_OPERANDS)) {
        name_entity(ir, reader);
        locate(contents, &reader->view->entity.view);
    }
    reader->has_row = !lacks_memory(ir);
    return reader->has_row ? reader->view->syntax : NULL;
}

static const lltok_syntax *read_gap(lltok_module *module, uint64_t start, uint64_t end) {
    static const lltok_kind NO_KINDS[LOOKBEHIND + LOOKAHEAD];
    static const uint32_t NO_STARTS[1];
    const struct segment *segment = lltok_segment_at(module->contents, start);
    module->gap.view = (lltok_entity){.kind = LLTOK_ENTITY_GAP,
                                      .name = "",
                                      .text = scanned_text(segment) + (start - segment->offset),
                                      .size = (size_t)(end - start),
                                      .offset = start,
                                      .token_kind = NO_KINDS + LOOKBEHIND,
                                      .token_start = NO_STARTS};
    locate(module->contents, &module->gap.view);
    if (lltok_syntax_parse(module->gap_syntax, &module->gap.view) == LLTOK_OK)
        return module->gap_syntax;
    module->contents->ir->out_of_memory = true;
    return NULL;
}

static const lltok_syntax *read_in_section(lltok_module *module, const struct section *section,
                                           uint64_t offset, uint64_t kinds) {
    struct contents *contents = module->contents;
    const struct ir *ir = contents->ir;
    for (uint32_t row = lltok_row_from(ir, section, offset);; row++) {
        if (kinds >> LLTOK_ENTITY_GAP & 1) {
            const uint64_t start =
                row > section->rows.first ? end_of_row(ir, row - 1) : section->offset;
            const uint64_t end = row < section->rows.end ? offset_of_row(ir, row)
                                                         : end_of_section(contents, section);
            if (start < end && offset < end)
                return read_gap(module, start, end);
        }
        if (row == section->rows.end)
            return NULL;
        if (kinds >> row_at(ir, row)->kind & 1)
            return lltok_read_row(contents, &contents->for_caller, row);
    }
}

lltok_status lltok_module_read(lltok_module *module, uint64_t offset, uint64_t kinds,
                               const lltok_syntax **syntax) {
    if (!module || !syntax)
        return LLTOK_ERROR_ARGUMENT;
    struct contents *contents = module->contents;
    *syntax = NULL;
    for (const struct section *section = lltok_section_at(contents, offset);
         section < sections_end(contents) && !*syntax && !lacks_memory(contents->ir); section++)
        *syntax = read_in_section(module, section, offset, kinds);
    return *syntax ? LLTOK_OK : lltok_memory_status(contents) ? LLTOK_ERROR_MEMORY : LLTOK_END;
}

// The results of searches.

void lltok_add_place(lltok_module *module, lltok_place place) {
    module->contents->ir->out_of_memory |= !buffer_append(&module->places, &place, sizeof place);
}

lltok_status lltok_give_places(lltok_module *module, const lltok_place **first) {
    struct contents *contents = module->contents;
    const lltok_status status = lltok_memory_status(contents);
    lltok_place *places = ITEMS(lltok_place, module->places);
    const size_t count = status ? 0 : ITEM_COUNT(lltok_place, module->places);
    for (size_t i = 0; i < count; i++)
        places[i].next = i + 1 < count ? &places[i + 1] : NULL;
    *first = count > 0 ? places : NULL;
    module->places.size = 0;
    if (is_too_large(contents, contents->checker.view))
        lltok_free_checker(&contents->checker);
    if (is_too_large(contents, contents->ir->nested_views[0])) {
        lltok_free_view(contents->ir->nested_views[0]);
        contents->ir->nested_views[0] = NULL;
    }
    return status;
}
