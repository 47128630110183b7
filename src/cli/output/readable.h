// Names, statements and cells, as people read them on a terminal.
#ifndef LLTOK_CLI_OUTPUT_READABLE_H
#define LLTOK_CLI_OUTPUT_READABLE_H

#include "cli/flags/name_argument.h"
#include "cli/output/record.h"
#include "corpus/tables/entities.h"
#include "corpus/tables/source.h"

static inline struct name name_of_entity(const lltok_entity *entity) {
    return (struct name){sigil_of_kind(entity->kind), entity->numbered, entity->name,
                         entity->name_size};
}

/// The sigil and the name. With --demangle, a mangled name is shown demangled instead.
void put_name(struct buffer *out, struct name name);

/// That of a function, or "a loop" if a log has its blocks without their function.
void put_function_name(struct buffer *out, const lltok_entity *entity);

/// The demangled name, which the buffer then holds, or else the name itself.
struct cell demangled_cell(struct name name, struct buffer *demangled);

/// `%3 = `, if the statement has a result that the text leaves out.
static inline void put_unwritten_result(struct buffer *out, const lltok_syntax *syntax,
                                        uint32_t statement) {
    const uint32_t result = syntax->statement_result[statement];
    if (result != LLTOK_NONE && syntax->local_token[result] == LLTOK_NONE &&
        lltok_syntax_local_number(syntax, result) != LLTOK_NONE) {
        must(append_local(out, syntax, result));
        put_string(out, " = ");
    }
}

/// A cell of text, or the items of a list with commas between them, after a heading. Nothing if the
/// cell is absent or the list is empty.
void put_text_cell(struct buffer *out, const char *heading, struct cell cell);
void put_list_cell(struct buffer *out, const char *heading, struct cell cell);

/// ` at a.h:3:7, inlined at a.c:12:5`, or nothing.
void put_source(struct buffer *out, const struct cell cells[SOURCE_FIELD_COUNT]);

/// `1 block` or `2 blocks`.
void put_amount(struct buffer *out, uint64_t count, const char *unit);

#endif
