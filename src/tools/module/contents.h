// A text as a list of segments, whose entities are the rows of one `ir`.
//
// The text may hold several modules, and the `ir` is bound to one of them at a time.
#ifndef LLTOK_TOOLS_MODULE_CONTENTS_H
#define LLTOK_TOOLS_MODULE_CONTENTS_H

#include "analysis/check.h"
#include "tools/module/segment.h"

/// A part of a segment in which no module ends. Most segments are one section.
struct section {
    uint64_t offset;
    struct row_range rows;
    uint8_t boundary; ///< What a comment or a banner at its start makes of it.
    bool starts_with_directive;
    bool starts_module, is_excerpt; ///< These two depend on the sections before it.

    // What its tokens tell, once `names` is not NULL.
    llvm_release first_release;
    enum pointer_syntax pointers;
    bool names_blocks;   ///< It may name blocks of other functions.
    bool follows_others; ///< Its errors can depend on entities that it does not name.
    uint32_t name_words;
    uint64_t *names; ///< A Bloom filter.

    llvm_release module_release; ///< With these two it was checked.
    enum pointer_syntax module_pointers;
    bool is_checked;
    struct section_errors *errors; ///< NULL if it has none.
};

/// The sections of one module.
struct sections {
    struct section *first, *end;
};

/// Holds the syntax of one row, with the name and position that <lltok/entities.h> promises.
struct row_reader {
    struct view *view;
    bool has_row;
    struct buffer name;
};

/// It must not be moved. In a module it has at least one segment.
struct contents {
    struct buffer segments, sections;
    uint64_t size;
    bool is_log;
    size_t log_test_size;    ///< An edit past this many bytes cannot change `is_log`.
    struct module_ends ends; ///< As the comments before the first token leave it.
    uint64_t waste;          ///< An estimate of the bytes that edits have left behind in the `ir`.

    struct ir *ir;
    size_t first_bound, bound_count; ///< Of the sections. The count is 0 if none is bound.
    struct interner dumped_symbols;  ///< The bytes of each symbol that a log may define.
    struct checker checker;
    struct row_reader for_caller, for_searches;
};

/// What the cutter makes of some text. Its pieces and rows are the last ones of the `ir`.
struct cut_text {
    struct buffer segments, sections;
    struct module_ends ends;
};

ALWAYS_INLINE struct segment *first_segment(const struct contents *contents) {
    return ITEMS(struct segment, contents->segments);
}

ALWAYS_INLINE struct segment *segments_end(const struct contents *contents) {
    return first_segment(contents) + ITEM_COUNT(struct segment, contents->segments);
}

ALWAYS_INLINE struct section *first_section(const struct contents *contents) {
    return ITEMS(struct section, contents->sections);
}

ALWAYS_INLINE struct section *sections_end(const struct contents *contents) {
    return first_section(contents) + ITEM_COUNT(struct section, contents->sections);
}

static inline uint64_t end_of_section(const struct contents *contents,
                                      const struct section *section) {
    return section + 1 < sections_end(contents) ? section[1].offset : contents->size;
}

static inline uint64_t end_of_row(const struct ir *ir, uint32_t row) {
    return offset_of_row(ir, row) + row_at(ir, row)->size;
}

/// The one that holds the byte, or else the last.
struct segment *lltok_segment_at(const struct contents *contents, uint64_t offset);
struct segment *lltok_segment_at_line(const struct contents *contents, uint64_t line);
struct section *lltok_section_at(const struct contents *contents, uint64_t offset);

/// The section's first row that ends after the offset, or else the end of its rows.
uint32_t lltok_row_from(const struct ir *ir, const struct section *section, uint64_t offset);

struct sections lltok_module_around(const struct contents *contents, struct section *section);

/// Binds the `ir` to the module of this section, unless it is.
void lltok_bind_module(struct contents *contents, struct section *section);

/// Says whether an allocation has failed since the last call, and then drops all that may be
/// incomplete.
lltok_status lltok_memory_status(struct contents *contents);

/// Replaces `count` segments from index `first` on with those that were made, which it takes over.
/// Both lists must have room for them. False, with nothing changed, if memory is short.
bool lltok_replace_segments(struct contents *contents, size_t first, size_t count,
                            struct cut_text *made);

void lltok_free_cut_text(struct cut_text *made);

/// NULL if memory is short. The edition and the kernel must be known ones.
struct contents *lltok_contents_new(lltok_edition edition, const char *kernel);

/// NULL is allowed.
void lltok_contents_free(struct contents *contents);

#endif
