#include "tools/module/contents.h"

#include "tools/module/changes.h"

/// The last whose offset and line are within the limits.
static struct segment *last_segment_within(const struct contents *contents, uint64_t offset,
                                           uint64_t line) {
    struct segment *low = first_segment(contents);
    for (size_t count = (size_t)(segments_end(contents) - low); count > 1; count -= count / 2)
        low += low[count / 2].offset <= offset && low[count / 2].line <= line ? count / 2 : 0;
    return low;
}

struct segment *lltok_segment_at(const struct contents *contents, uint64_t offset) {
    return last_segment_within(contents, offset, UINT64_MAX);
}

struct segment *lltok_segment_at_line(const struct contents *contents, uint64_t line) {
    return last_segment_within(contents, UINT64_MAX, line);
}

struct section *lltok_section_at(const struct contents *contents, uint64_t offset) {
    struct section *low = first_section(contents);
    for (size_t count = (size_t)(sections_end(contents) - low); count > 1; count -= count / 2)
        low += low[count / 2].offset <= offset ? count / 2 : 0;
    return low;
}

uint32_t lltok_row_from(const struct ir *ir, const struct section *section, uint64_t offset) {
    uint32_t low = section->rows.first;
    for (uint32_t high = section->rows.end; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (end_of_row(ir, middle) <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// Modules.

struct sections lltok_module_around(const struct contents *contents, struct section *section) {
    struct sections module = {section, section + 1};
    while (!module.first->starts_module)
        module.first--;
    while (module.end < sections_end(contents) && !module.end->starts_module)
        module.end++;
    return module;
}

void lltok_bind_module(struct contents *contents, struct section *section) {
    struct ir *ir = contents->ir;
    if ((size_t)(section - first_section(contents)) - contents->first_bound < contents->bound_count)
        return;
    const struct sections module = lltok_module_around(contents, section);
    size_t count = 0;
    for (section = module.first; section < module.end; section++)
        count += section->rows.end - section->rows.first;
    lltok_start_binding(ir, count);
    for (section = module.first; section < module.end; section++)
        lltok_bind_rows(ir, section->rows);
    struct row_walk walk = {0};
    ir->is_excerpt = module.first->is_excerpt;
    ir->is_other_language = module.first->boundary == BOUNDARY_SECTION && next_row(ir, &walk) &&
                            row_at(ir, walk.row)->kind == LLTOK_ENTITY_STRAY;
    contents->first_bound = (size_t)(module.first - first_section(contents));
    contents->bound_count = (size_t)(module.end - module.first);
}

/// Whether the directive that the section starts with starts a module.
static bool take_directive(const struct ir *ir, const struct section *section,
                           struct module_ends *ends) {
    const uint32_t row = section->rows.first;
    const size_t gap = (size_t)(offset_of_row(ir, row) - section->offset);
    return lltok_boundary_at_directive(ends, text_of_row(ir, row) - gap, gap,
                                       row_at(ir, row)->size) != SIZE_MAX;
}

/// Marks the sections that start modules. Returns those from the first to the last whose marks have
/// changed, or NULL.
static struct sections find_modules(struct contents *contents) {
    const struct ir *ir = contents->ir;
    struct module_ends ends = {0};
    struct sections changed = {0};
    bool is_excerpt = false;
    for (struct section *at = first_section(contents); at < sections_end(contents); at++) {
        bool starts = at->boundary != BOUNDARY_NONE || at == first_section(contents);
        if (starts) {
            start_next_module(&ends);
            is_excerpt = at->boundary == BOUNDARY_EXCERPT;
        }
        if (at->starts_with_directive && take_directive(ir, at, &ends)) {
            starts = true;
            is_excerpt &= contents->is_log;
        }
        for (uint32_t row = at->rows.first + at->starts_with_directive;
             row < at->rows.end && !ends.has_definitions; row++)
            ends.has_definitions = row_at(ir, row)->kind != LLTOK_ENTITY_STRAY;
        if (at->starts_module != starts || (starts && at->is_excerpt != is_excerpt))
            changed = (struct sections){changed.first ? changed.first : at, at + 1};
        at->starts_module = starts;
        at->is_excerpt = is_excerpt;
    }
    return changed;
}

/// Modules have been split or joined at these sections.
static void outdate_modules_at(struct contents *contents, struct sections ends) {
    struct section *before = ends.first - (ends.first > first_section(contents));
    const struct section *end = lltok_module_around(contents, ends.end - 1).end;
    for (struct section *at = lltok_module_around(contents, before).first; at < end; at++)
        at->is_checked = false;
    contents->bound_count = 0;
}

// Replacing segments.

static void free_segments(struct segment *first, const struct segment *end) {
    for (; first < end; first++)
        lltok_segment_free(first);
}

static void free_sections(struct sections sections) {
    for (; sections.first < sections.end; sections.first++) {
        free(sections.first->names);
        free(sections.first->errors);
    }
}

/// The list must have room. `made` is left empty.
static void splice(struct buffer *list, void *first, const void *end, struct buffer *made) {
    const size_t removed = (size_t)((const char *)end - (char *)first);
    if (made->size != removed)
        memmove((char *)first + made->size, end,
                list->size - (size_t)((const char *)end - list->data));
    memcpy(first, made->data, made->size);
    list->size += made->size - removed;
    made->size = 0;
}

/// Gives each segment from this one on its place, and moves the sections from `moved` on along.
static void line_up(struct contents *contents, struct segment *segment, struct section *moved) {
    struct position at = FIRST_POSITION;
    if (segment > first_segment(contents))
        at = (struct position){segment[-1].offset + segment[-1].size,
                               segment[-1].line + segment[-1].line_ends, 1};
    for (; segment < segments_end(contents); segment++) {
        ITEMS(struct piece, contents->ir->pieces)[segment->piece].position = at;
        segment->offset = at.offset;
        segment->line = at.line;
        at.offset += segment->size;
        at.line += segment->line_ends;
    }
    for (; moved < sections_end(contents); moved++)
        moved->offset += at.offset - contents->size;
    contents->size = at.offset;
}

/// Lets a new segment have the piece and the rows of an old one, so that the `ir` stays bound.
static void reuse_rows(struct ir *ir, const struct segment *old, struct cut_text *made) {
    const struct piece *pieces = ITEMS(struct piece, ir->pieces);
    struct segment *segment = ITEMS(struct segment, made->segments);
    const uint32_t shift = pieces[segment->piece].first_row - pieces[old->piece].first_row;
    for (size_t i = 0; i < ITEM_COUNT(struct section, made->sections); i++) {
        ITEMS(struct section, made->sections)[i].rows.first -= shift;
        ITEMS(struct section, made->sections)[i].rows.end -= shift;
    }
    lltok_replace_piece(ir, segment->piece = old->piece);
}

bool lltok_replace_segments(struct contents *contents, size_t first, size_t count,
                            struct cut_text *made) {
    const size_t added = ITEM_COUNT(struct section, made->sections);
    struct segment *segment = first_segment(contents) + first, *end = segment + count;
    struct sections old = {first_section(contents), first_section(contents)};
    struct changes changes = {.affects_all = true, .changes_rows = true};
    if (count > 0) {
        old.first = lltok_section_at(contents, ITEMS(struct section, made->sections)->offset);
        old.end = end < segments_end(contents) ? lltok_section_at(contents, end->offset)
                                               : sections_end(contents);
        changes = lltok_find_changes(contents->ir, old, made);
    }
    if (lacks_memory(contents->ir))
        return false;

    bool loses_end = false;
    for (const struct section *at = old.first; at < old.end; at++)
        loses_end |= at->offset > 0 ? at->starts_module : at->boundary != BOUNDARY_NONE;
    if (!changes.changes_rows && !changes.affects_all && count == 1 &&
        made->segments.size == sizeof *segment && old.first + added == old.end)
        reuse_rows(contents->ir, segment, made);
    else
        contents->bound_count = 0;
    if (contents->bound_count > 0 && changes.changes_heads)
        lltok_forget_meanings(contents->ir);
    free_segments(segment, end);
    free_sections(old);
    splice(&contents->segments, segment, end, &made->segments);
    splice(&contents->sections, old.first, old.end, &made->sections);
    line_up(contents, segment, old.first + added);

    const struct sections moved_ends = find_modules(contents);
    if (moved_ends.first)
        outdate_modules_at(contents, moved_ends);
    if (loses_end)
        outdate_modules_at(contents, (struct sections){old.first, old.first + added});
    lltok_outdate_sections(lltok_module_around(contents, old.first), &changes);
    return true;
}

// Memory.

lltok_status lltok_memory_status(struct contents *contents) {
    struct ir *ir = contents->ir;
    if (!lacks_memory(ir))
        return LLTOK_OK;
    ir->out_of_memory = ir->pool.out_of_memory = ir->symbols.out_of_memory = false;
    contents->bound_count = 0;
    contents->for_searches.has_row = false;
    lltok_free_checker(&contents->checker);
    return LLTOK_ERROR_MEMORY;
}

void lltok_free_cut_text(struct cut_text *made) {
    struct segment *segments = ITEMS(struct segment, made->segments);
    if (segments)
        free_segments(segments, segments + ITEM_COUNT(struct segment, made->segments));
    buffer_free(&made->segments);
    buffer_free(&made->sections);
}

struct contents *lltok_contents_new(lltok_edition edition, const char *kernel) {
    struct contents *contents = calloc(1, sizeof *contents);
    if (contents && (contents->ir = lltok_new_ir(edition))) {
        lltok_scanner_set_kernel(contents->ir->scanner, kernel);
        return contents;
    }
    free(contents);
    return NULL;
}

void lltok_contents_free(struct contents *contents) {
    if (!contents)
        return;
    if (contents->sections.size > 0)
        free_sections((struct sections){first_section(contents), sections_end(contents)});
    lltok_free_cut_text(&(struct cut_text){contents->segments, contents->sections, {0}});
    lltok_free_checker(&contents->checker);
    lltok_free_view(contents->for_caller.view);
    lltok_free_view(contents->for_searches.view);
    buffer_free(&contents->for_caller.name);
    buffer_free(&contents->for_searches.name);
    interner_free(&contents->dumped_symbols);
    lltok_free_ir(contents->ir);
    free(contents);
}
