// Writes the contents of a document, and the named metadata that lists some of them.
#include "tools/rewrite/document.h"

/// Copies the text, but for the loops that go and the symbols that are renamed.
static void resolve(struct document *self, struct edited edited, struct buffer *out) {
    const struct editor *editor = self->editor;
    const char *text = editor->text.data + edited.start;
    const bool renames = renames_symbols(self);
    size_t done = 0;
    for (uint32_t i = 0; i < edited.reference_count; i++) {
        struct reference reference = reference_at(editor, edited, i);
        if (is_empty_loop(editor, reference) && i + 1 < edited.reference_count) {
            append(self->ir, out, text + done, reference.offset - done);
            reference = reference_at(editor, edited, ++i);
            done = (size_t)reference.offset + reference.size;
        } else if (renames && reference.size > 0 && reference.role < AS_OWN_COMDAT) {
            struct use *use = use_symbol(self, reference.symbol);
            if (use->spelling == NOT_SPELLED)
                lltok_rename(self, use);
            if (use->spelling == KEEPS_SPELLING)
                continue;
            uint32_t size = 0;
            memcpy(&size, self->spellings.data + use->spelling, sizeof size);
            append(self->ir, out, text + done, reference.offset - done);
            append(self->ir, out, self->spellings.data + use->spelling + sizeof size, size);
            done = (size_t)reference.offset + reference.size;
        }
    }
    append(self->ir, out, text + done, edited.size - done);
}

/// The normal layout has its own line breaks.
static void end_line(struct document *self, struct buffer *out) {
    append(self->ir, out, "\n", !(self->module->flags & LLTOK_REWRITE_NORMALIZE));
}

static void put_symbol(struct document *self, const char *before, symbol_id symbol) {
    append_string(self->ir, &self->editor->scratch, before);
    append_symbol(self->ir, &self->editor->scratch, symbol);
}

/// Writes the entity in the editor's `scratch`, which `end` completes, as a line.
static void write_scratch(struct document *self, uint32_t kind, symbol_id symbol, const char *end,
                          struct buffer *out) {
    append_string(self->ir, &self->editor->scratch, end);
    const uint32_t edited = lltok_edit_scratch(self->editor, kind, symbol);
    resolve(self, edited_at(self->editor, edited), out);
    lltok_forget_edited(self->editor, edited);
    end_line(self, out);
}

/// The normal form drops this flag, but without it LLVM ignores the list of compile units. No other
/// node can have the number that it gets until it is renamed.
static void restore_debug_version(struct document *self, struct buffer *out) {
    const symbol_id node = lltok_symbol_numbered(&self->ir->symbols, SPACE_NODE, UINT64_MAX);
    put_symbol(self, "!llvm.module.flags = !{", node);
    write_scratch(self, LLTOK_ENTITY_NAMED_METADATA, NO_SYMBOL, "}", out);
    put_symbol(self, "", node);
    write_scratch(self, LLTOK_ENTITY_METADATA, node, " = !{i32 2, !\"Debug Info Version\", i32 3}",
                  out);
}

/// The module's own list is stripped, or has too many. LLVM wants one of those that are left.
static void list_compile_units(struct document *self, struct buffer *out) {
    const struct buffer *list = &self->editor->scratch;
    self->lists_units = true;
    if (find_use(self, find_symbol(self->ir, SPACE_NAMED_NODE, "llvm.dbg.cu")))
        return;
    for (size_t i = 0; i < content_count(self); i++)
        if (has_fact(self->module, content_at(self, i).row, IS_COMPILE_UNIT))
            put_symbol(self, list->size ? ", " : "!llvm.dbg.cu = !{", content_at(self, i).symbol);
    if (list->size == 0)
        return;
    write_scratch(self, LLTOK_ENTITY_NAMED_METADATA, NO_SYMBOL, "}", out);
    if (self->module->flags & LLTOK_REWRITE_NORMALIZE)
        restore_debug_version(self, out);
}

void lltok_write_entity(struct document *self, struct edited edited, struct buffer *out) {
    if (has_fact(self->module, edited.row, IS_COMPILE_UNIT) && !self->lists_units)
        list_compile_units(self, out);
    resolve(self, edited, out);
}

/// Each list of named metadata has only the document's own marks, unless it is there whole.
static void write_marks(struct document *self, struct buffer *out) {
    const struct mark_of_global *all = ITEMS(struct mark_of_global, self->module->marks);
    const uint32_t *marks = ITEMS(uint32_t, self->marks);
    const size_t count = ITEM_COUNT(uint32_t, self->marks);
    lltok_sort_indexes(&self->marks);
    self->marks.size = 0;
    for (size_t i = 0; i < count; i++) {
        const struct mark_of_global mark = all[marks[i]];
        const bool starts_list = self->editor->scratch.size == 0;
        if (find_use(self, mark.list))
            continue;
        if (starts_list)
            put_symbol(self, "", mark.list);
        put_symbol(self, starts_list ? " = !{" : ", ", mark.node);
        if (i + 1 == count || all[marks[i + 1]].list != mark.list)
            write_scratch(self, LLTOK_ENTITY_NAMED_METADATA, NO_SYMBOL, "}", out);
    }
}

void lltok_write_module(struct document *self, struct buffer *out) {
    for (size_t i = 0; i < content_count(self); i++) {
        const struct edited edited = content_at(self, i);
        if (i > 0 &&
            (edited.kind != content_at(self, i - 1).kind || edited.kind == LLTOK_SYMBOL_FUNCTION))
            end_line(self, out);
        if (edited.kind == LLTOK_ENTITY_METADATA && self->marks.size > 0)
            write_marks(self, out);
        lltok_write_entity(self, edited, out);
        end_line(self, out);
    }
}
