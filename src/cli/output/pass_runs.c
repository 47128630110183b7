#include "cli/output/pass_runs.h"

#include "cli/flags/flags.h"
#include "cli/output/hunks.h"
#include "corpus/tables/passes.h"
#include "tools/passes/replay.h"

#include <inttypes.h>

static void put_words(struct buffer *out, struct string_ref words) {
    put_escaped(out, words.data, words.size, STYLE_TERMINAL);
}

static void put_banner_place(struct buffer *out, struct place banner) {
    put_words(out, string_from(banner.file));
    put_format(out, ":%" PRIu64, banner.line);
}

/// As --before and --after take it.
static void put_pass(struct buffer *out, struct string_ref pass, uint32_t ordinal) {
    put_words(out, pass);
    if (ordinal > 0)
        put_format(out, ":%" PRIu32, ordinal);
}

static const char *name_function(struct run_writer *self, const struct function_name *function) {
    self->name.size = 0;
    if (function)
        put_name(&self->name, name_of_function(function));
    else
        put_string(&self->name, "the module outside its functions");
    return as_string(&self->name);
}

// Comparing two copies of a function.

static bool on_difference(void *user, const struct difference *difference) {
    struct run_writer *self = user;
    self->values_differ = !difference->is_only_in_text;
    if (self->writes_hunks)
        lltok_write_hunks(self->differ, as_string(&self->name), &self->hunks);
    return true;
}

static struct diff_text text_of(const struct copy *copy) {
    return copy ? (struct diff_text){copy->text.data, copy->text.size, copy->line, copy->is_loop}
                : (struct diff_text){0};
}

/// If one copy is a loop's and the other a function's, only the loop's blocks are compared.
bool values_differ(struct run_writer *self, const struct copy *old, const struct copy *new) {
    if (!self->differ)
        self->differ = lltok_new_differ(&(struct diff_options){
            .context = given_context(), .user = self, .on_difference = on_difference});
    must(self->differ);
    self->values_differ = false;
    lltok_status status =
        lltok_diff_dumps(self->differ, (struct diff_text[]){text_of(old), text_of(new)});
    if (status != LLTOK_OK)
        give_up("%s", lltok_diff_failure(status));
    return self->values_differ;
}

static void put_change(struct run_writer *self, struct buffer *out, const struct copy *old,
                       const struct copy *new, const struct function_name *function) {
    name_function(self, function);
    self->hunks.size = 0;
    self->writes_hunks = true;
    values_differ(self, old, new);
    self->writes_hunks = false;
    put_hunks(out, self->hunks.data, self->hunks.size);
}

static void put_diff(struct run_writer *self, struct buffer *out, const struct outcome *outcome) {
    bool has_changed = outcome->verdict.changed || self->style->blames;
    if (has_changed && (outcome->copy || outcome->is_removed))
        put_change(self, out, outcome->verdict.earlier, outcome->copy, outcome->function);
}

// A function before or after a run.

static const struct snapshot *shown_snapshot(const struct run_writer *self,
                                             const struct outcome *outcome) {
    return self->style->text == SHOW_BEFORE ? &outcome->before : &outcome->after;
}

static void put_replay(struct buffer *out, const struct outcome *outcome) {
    struct replay replay = replay_of(outcome);
    if (replay.pipeline.size == 0) {
        put_string(
            out,
            "; This pass's name in `opt -passes` is not known, so there is no line to run it.\n");
        return;
    }
    put_format(out, "; RUN: opt -passes='%.*s' -S %%s\n", (int)replay.pipeline.size,
               replay.pipeline.data);
    for (const char *const *need = replay.needs; *need; need++)
        put_format(out, "; The result may differ: the pass goes by %s.\n", *need);
}

/// Empty if the log does not show it. A loop alone makes no module.
static struct string_ref text_of_snapshot(struct run_writer *self, const struct outcome *outcome) {
    const struct snapshot *snapshot = shown_snapshot(self, outcome);
    if (!snapshot->copy || (self->style->is_standalone && snapshot->copy->is_loop))
        return string_from("");
    if (!self->style->is_standalone)
        return string_in(&snapshot->copy->text);
    if (self->style->text == SHOW_BEFORE)
        put_replay(&self->text, outcome);
    must(append_module(&self->text, self->style->edition, outcome, snapshot, &self->missing) ==
         LLTOK_OK);
    return string_in(&self->text);
}

static const char *remark_on(const struct run_writer *self, const struct outcome *outcome) {
    const struct copy *copy = shown_snapshot(self, outcome)->copy;
    if (copy)
        return copy->is_loop ? ", of which the log has only this loop" : "";
    return outcome->is_removed && self->style->text == SHOW_AFTER ? " is gone"
                                                                  : " is not in the log";
}

static void put_function(struct run_writer *self, struct buffer *out,
                         const struct outcome *outcome) {
    start_colour(out, COLOUR_COMMENT);
    put_string(out, "; ");
    put_banner_place(out, outcome->banner);
    put_format(out, ": %s %s ", name_function(self, outcome->function),
               self->style->text == SHOW_BEFORE ? "before" : "after");
    put_pass(out, outcome->pass, self->style->shows_ordinals ? outcome->ordinal : 0);
    put_string(out, remark_on(self, outcome));
    end_colour(out, COLOUR_COMMENT);
    put_string(out, "\n");
    struct string_ref text = text_of_snapshot(self, outcome);
    if (text.size > 0) {
        put_ir(&self->rescanner, out, text.data, text.size);
        put_string(out, self->style->is_standalone ? "\n" : "\n\n");
    }
}

// Sentences.

static const char *verb_of(const struct outcome *outcome) {
    if (!outcome->verdict.changed)
        return outcome->is_removed ? "no longer shows" : "first shows";
    if (outcome->is_removed)
        return "removed";
    return outcome->verdict.is_certain ? "changed" : "may have changed";
}

static void put_instructions(const struct run_writer *self, struct buffer *out,
                             const struct outcome *outcome) {
    if (!outcome->copy || outcome->is_of_loop)
        return;
    put_string(out, ": ");
    if (outcome->is_comparable)
        put_format(out, "%" PRIu32 " -> ", outcome->verdict.earlier->instructions);
    put_amount(out, outcome->copy->instructions, "instruction");
    if (self->style->text == SHOW_DIFF && outcome->verdict.earlier && !outcome->is_comparable)
        put_string(out, "; the diff includes the work of the loop passes before it");
}

static void put_matches(struct buffer *out, const struct outcome *outcome) {
    put_string(out, ": ");
    if (!outcome->is_first)
        put_format(out, "%" PRIu32 " -> ", outcome->before.matches);
    put_format(out, "%" PRIu32 " match%s", outcome->after.matches,
               outcome->after.matches == 1 ? "" : "es");
    if (!is_blame_certain(outcome) && !outcome->is_first && !outcome->is_removed)
        put_string(out, "; a loop pass before it may have done this");
}

static void put_sentence(struct run_writer *self, struct buffer *out,
                         const struct outcome *outcome) {
    const struct run_style *style = self->style;
    enum colour colour = style->text == SHOW_DIFF ? COLOUR_HEADING : COLOUR_NONE;
    bool is_guess =
        style->blames && !outcome->is_first && !outcome->is_removed && !is_blame_certain(outcome);
    start_colour(out, colour);
    put_banner_place(out, outcome->banner);
    put_string(out, ": ");
    put_pass(out, outcome->pass, style->shows_ordinals ? outcome->ordinal : 0);
    put_format(out, " %s %s%s", is_guess ? "may have changed" : verb_of(outcome),
               outcome->is_of_loop ? "a loop of " : "", name_function(self, outcome->function));
    if (style->blames)
        put_matches(out, outcome);
    else
        put_instructions(self, out, outcome);
    end_colour(out, colour);
    put_string(out, "\n");
    if (style->text == SHOW_DIFF)
        put_diff(self, out, outcome);
}

// Rows.

static struct columns columns_of_runs(const struct run_style *style) {
    return COLUMNS(RUN_FIELDS, USUAL_RUN_FIELDS | (style->blames ? BLAME_FIELDS : 0U) |
                                   (field_set)style->shows_ordinals << RUN_ORDINAL |
                                   (demangles ? 1U << RUN_DEMANGLED : 0) |
                                   (field_set)(style->text != SHOW_NO_TEXT) << RUN_TEXT);
}

void write_run_header(const struct run_style *style) {
    write_header(style->format, columns_of_runs(style));
}

static void put_row(struct run_writer *self, struct buffer *out, const struct outcome *outcome) {
    const struct run_style *style = self->style;
    struct cell cells[RUN_FIELD_COUNT];
    fill_run(cells, outcome, style->blames);
    cells[RUN_DEMANGLED] =
        demangles && outcome->function
            ? demangled_cell(name_of_function(outcome->function), &self->demangled)
            : cells[RUN_FUNCTION];
    if (style->text == SHOW_DIFF)
        put_diff(self, &self->text, outcome);
    struct string_ref text =
        style->text >= SHOW_BEFORE ? text_of_snapshot(self, outcome) : string_in(&self->text);
    cells[RUN_TEXT] = only_if(text.size > 0, cell_of(text.data, text.size));
    put_record(out, style->format, columns_of_runs(style), cells);
}

void put_run(struct run_writer *self, struct buffer *out, const struct outcome *outcome) {
    self->text.size = self->missing.size = 0;
    if (self->style->format != FORMAT_TEXT)
        put_row(self, out, outcome);
    else if (self->style->text >= SHOW_BEFORE)
        put_function(self, out, outcome);
    else if (outcome->verdict.changed || outcome->is_first || outcome->is_removed ||
             self->style->blames)
        put_sentence(self, out, outcome);
}

// Two logs.

static struct columns columns_of_divergences(void) {
    static const struct field FIELDS[] = {
        {"function", CELL_TEXT}, {"pass", CELL_TEXT},       {"run", CELL_NUMBER},
        {"old_file", CELL_TEXT}, {"old_line", CELL_NUMBER}, {"file", CELL_TEXT},
        {"line", CELL_NUMBER},   {"demangled", CELL_TEXT},  {"text", CELL_TEXT}};
    enum { DEMANGLED = 1 << 7 };
    return COLUMNS(FIELDS, demangles ? ALL_FIELDS : ALL_FIELDS & ~DEMANGLED);
}

void write_divergence_header(const struct run_style *style) {
    write_header(style->format, columns_of_divergences());
}

static void put_divergence_row(struct run_writer *self, struct buffer *out,
                               const struct divergence *divergence) {
    const struct name name = name_of_function(&divergence->function);
    const struct place old = divergence->old_banner, new = divergence->new_banner;
    const struct cell cells[] = {
        cell_of(name.bytes, name.size),
        cell_of(divergence->pass.data, divergence->pass.size),
        number_cell(divergence->ordinal),
        string_cell(old.line > 0 ? old.file : NULL),
        only_if(old.line > 0, number_cell(old.line)),
        string_cell(new.line > 0 ? new.file : NULL),
        only_if(new.line > 0, number_cell(new.line)),
        demangles ? demangled_cell(name, &self->demangled) : NO_CELL,
        only_if(self->text.size > 0, cell_of(self->text.data, self->text.size))};
    put_record(out, self->style->format, columns_of_divergences(), cells);
}

void put_divergence(struct run_writer *self, struct buffer *out,
                    const struct divergence *divergence) {
    struct place old = divergence->old_banner, new = divergence->new_banner;
    self->text.size = 0;
    if (divergence->old_copy || divergence->new_copy)
        put_change(self, &self->text, divergence->old_copy, divergence->new_copy,
                   &divergence->function);
    if (self->style->format != FORMAT_TEXT) {
        put_divergence_row(self, out, divergence);
        return;
    }
    start_colour(out, COLOUR_HEADING);
    put_banner_place(out, new.line > 0 ? new : old);
    put_format(out, ": %s first differs after ", name_function(self, &divergence->function));
    put_pass(out, divergence->pass, divergence->ordinal);
    if (old.line > 0 && new.line > 0) {
        put_string(out, ", against ");
        put_banner_place(out, old);
    } else {
        put_string(out, ", a run that only this log has");
    }
    end_colour(out, COLOUR_HEADING);
    put_string(out, "\n");
    put(out, self->text.data, self->text.size);
}

void run_writer_free(struct run_writer *self) {
    lltok_free_differ(self->differ);
    buffer_free(&self->hunks);
    rescanner_free(&self->rescanner);
    FREE_BUFFERS(&self->name, &self->demangled, &self->text, &self->missing);
}
