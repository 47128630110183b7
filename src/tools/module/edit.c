// An edit replaces the segments that it touches, and any whose reading depended on those.
#include "tools/module/cutter.h"
#include "tools/module/logs.h"
#include "tools/module/repair.h"

struct edit {
    uint64_t start, end;
    const char *bytes;
    size_t size;
};

static bool append_old_text(struct source *source, const struct contents *contents, uint64_t start,
                            uint64_t end) {
    for (const struct segment *segment = lltok_segment_at(contents, start); start < end;
         segment++) {
        size_t size = min_size(end, segment->offset + segment->size) - start;
        if (!lltok_source_append(source, segment->text + (start - segment->offset), size))
            return false;
        start += size;
    }
    return true;
}

/// Makes the source the edited text from the old offset `start` up to `end`, but no more than
/// `limit` bytes. The edit must lie between the two.
static bool gather(struct source *source, const struct contents *contents, const struct edit *edit,
                   uint64_t start, uint64_t end, size_t limit) {
    source->own_text.size = source->size = source->comment_end.end = 0;
    return append_old_text(source, contents, start, start + min_size(edit->start - start, limit)) &&
           lltok_source_append(source, edit->bytes, min_size(edit->size, limit - source->size)) &&
           append_old_text(source, contents, edit->end,
                           edit->end + min_size(end - edit->end, limit - source->size));
}

static bool replace_segments(struct contents *contents, size_t first, size_t count,
                             struct cut_text *made) {
    return buffer_reserve(&contents->segments, made->segments.size) &&
           buffer_reserve(&contents->sections, made->sections.size) &&
           lltok_replace_segments(contents, first, count, made);
}

/// Reads the whole edited text into new contents.
static lltok_status read_whole_text(lltok_module *module, const struct edit *edit) {
    struct contents *old = module->contents,
                    *contents = lltok_contents_new(module->edition, module->kernel);
    struct source source = {.text = edit->size > 0 ? edit->bytes : "", .size = edit->size};
    struct cut_text made = {0};
    bool keeps_text = old && edit->end - edit->start < old->size;
    lltok_status status = LLTOK_ERROR_MEMORY;
    if (contents && (!keeps_text || gather(&source, old, edit, 0, old->size, SIZE_MAX))) {
        contents->is_log = lltok_is_log(source.text, source.size, &contents->log_test_size);
        status = lltok_cut_source(module, contents, &source, 0, &made);
        contents->ends = made.ends;
    }
    if (!status && !replace_segments(contents, 0, 0, &made))
        status = LLTOK_ERROR_MEMORY;
    if (!status)
        module->contents = contents;
    lltok_contents_free(status ? contents : old);
    lltok_free_cut_text(&made);
    buffer_free(&source.own_text);
    return status;
}

/// Stores whether the edited text is a log, and on how many bytes that depends.
static bool detect_log(const struct contents *contents, const struct edit *edit, bool *is_log,
                       size_t *tested) {
    *is_log = contents->is_log;
    *tested = contents->log_test_size;
    if (edit->start > contents->log_test_size)
        return true;
    struct source head = {0};
    bool fits = gather(&head, contents, edit, 0, contents->size, SNIFFED_SIZE);
    if (fits && lltok_needs_log_filter(head.text, head.size))
        fits = gather(&head, contents, edit, 0, contents->size, LONGEST_PREAMBLE);
    if (fits)
        *is_log = lltok_is_log(head.text, head.size, tested);
    buffer_free(&head.own_text);
    return fits;
}

/// The earliest segment with an open quote or comment that the source now closes, or else `first`.
static const struct segment *earliest_closed(const struct contents *contents,
                                             const struct segment *first, struct source *source) {
    const struct segment *earliest = first;
    for (enum opener opener = 0; opener < OPENER_COUNT; opener++) {
        const struct segment *awaiting = NULL;
        for (const struct segment *segment = first; segment > first_segment(contents);) {
            segment--;
            awaiting = segment->awaited >> opener & 1 ? segment : awaiting;
            if (opener == OPEN_QUOTE && segment->has_quote)
                break;
        }
        if (awaiting && awaiting < earliest &&
            closes(lltok_find_closer(source, opener, 0), opener, true))
            earliest = awaiting;
    }
    return earliest;
}

/// Makes the source whole lines of the edited text, from the start of `first`.
static bool gather_segments(struct source *source, const struct contents *contents,
                            const struct edit *edit, const struct segment *first) {
    // It holds the byte after the edit, so the source ends as this segment did.
    const struct segment *last = lltok_segment_at(contents, edit->end);
    source->following = last + 1;
    source->following_end = segments_end(contents);
    return gather(source, contents, edit, first->offset, last->offset + last->size, SIZE_MAX);
}

/// LLTOK_END, with nothing changed, if the edit changes which comments start modules.
static lltok_status replace_touched(lltok_module *module, const struct edit *edit) {
    struct contents *contents = module->contents;
    const struct segment *first = lltok_segment_at(contents, edit->start);
    // Its first line is what makes it a segment.
    if (first->offset > 0 && !memchr(first->text, '\n', edit->start - first->offset))
        first--;
    struct source source = {0};
    struct cut_text made = {0};
    bool fits = gather_segments(&source, contents, edit, first);
    const struct segment *earliest = fits ? earliest_closed(contents, first, &source) : first;
    if (earliest != first)
        fits = gather_segments(&source, contents, edit, earliest);
    lltok_status status = fits
                              ? lltok_cut_source(module, contents, &source, earliest->offset, &made)
                              : LLTOK_ERROR_MEMORY;
    if (!status && (made.ends.has_sections != contents->ends.has_sections ||
                    made.ends.has_headings != contents->ends.has_headings))
        status = LLTOK_END;
    if (!status && !replace_segments(contents, (size_t)(earliest - first_segment(contents)),
                                     (size_t)(source.following - earliest), &made))
        status = LLTOK_ERROR_MEMORY;
    lltok_free_cut_text(&made);
    buffer_free(&source.own_text);
    return status;
}

static lltok_status apply(lltok_module *module, const struct edit *edit) {
    struct contents *contents = module->contents;
    if (!contents || contents->size == 0)
        return read_whole_text(module, edit);
    // A full reading happens only after enough edits to amortize it.
    enum { WASTE_OF_AN_EDIT = 256 };
    const uint64_t removed = edit->end - edit->start;
    const uint64_t waste = contents->waste + WASTE_OF_AN_EDIT + max_size(removed, edit->size);
    if (waste > contents->size / 8 + (1 << 16))
        return read_whole_text(module, edit);

    bool is_log = false;
    size_t log_test_size = 0;
    if (!detect_log(contents, edit, &is_log, &log_test_size))
        return LLTOK_ERROR_MEMORY;
    if (is_log != contents->is_log)
        return read_whole_text(module, edit);
    const size_t rows = contents->ir->rows.size;
    const lltok_status status = replace_touched(module, edit);
    contents->waste = waste + contents->ir->rows.size - rows;
    if (!status)
        contents->log_test_size = log_test_size;
    lltok_memory_status(contents);
    return status == LLTOK_END ? read_whole_text(module, edit) : status;
}

lltok_status lltok_module_edit(lltok_module *module, uint64_t start, uint64_t end,
                               const void *bytes, size_t size) {
    if (!module || (!bytes && size > 0))
        return LLTOK_ERROR_ARGUMENT;
    if (start > end || end > lltok_module_size(module))
        return LLTOK_ERROR_RANGE;
    // The bytes may be the module's own, so nothing is freed before they are copied.
    lltok_status status = apply(module, &(struct edit){start, end, bytes, size});
    if (module->contents)
        module->contents->for_caller.has_row = module->contents->for_searches.has_row = false;
    buffer_free(&module->places);
    return status;
}
