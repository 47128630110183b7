#include "cli/flags/flags.h"
#include "cli/output/colour.h"
#include "cli/output/diff_summary.h"
#include "cli/output/hunks.h"
#include "cli/output/readable.h"
#include "cli/readers/file_pairs.h"
#include "corpus/tables/differences.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

static int shows_stat, shows_groups, compares_debug_info;
static const char **given_functions, **given_strips;

static const struct poptOption FLAGS[] = {
    {"stat", 0, POPT_ARG_NONE, &shows_stat, 0, "rank what differs by instructions gained and lost",
     NULL},
    {"group", 0, POPT_ARG_NONE, &shows_groups, 0, "show each recurring change once, with its count",
     NULL},
    {"function", 0, POPT_ARG_ARGV, (void *)&given_functions, 0,
     "compare only the functions that match (repeatable)", "GLOB"},
    {"strip", 0, POPT_ARG_ARGV, (void *)&given_strips, 0, "leave out metadata or attributes",
     "LIST"},
    {"debug-info", 0, POPT_ARG_NONE, &compares_debug_info, 0, "compare debug information too",
     NULL},
    {"demangle", 0, POPT_ARG_NONE, &demangles, 0, "show and match C++ and Rust names demangled",
     NULL},
    {NULL, 0, POPT_ARG_INCLUDE_TABLE, (void *)UNIFIED_FLAGS, 0, NULL, NULL},
    {NULL, 0, POPT_ARG_INCLUDE_TABLE, (void *)COLOUR_FLAGS, 0, NULL, NULL},
    POPT_TABLEEND};

struct diff_job {
    struct file_pairs pairs; ///< First, so that each converts to the other.
    struct differ *differ;
    enum format format;
    const char *const *files;
    struct difference *whole_file; ///< While a file that only one side has is counted.
    bool has_named_files, differs;
    struct name_matcher functions;
    struct diff_table table;
    struct edit_groups groups;
    struct buffer out, name, place, hunks, demangled;
};

static struct name name_of(struct diff_name name) {
    return (struct name){name.sigil, name.is_numbered, name.bytes, name.size};
}

static void put_file(struct buffer *out, const char *file) {
    file = file ? file : "/dev/null";
    put_escaped(out, file, strlen(file), STYLE_TERMINAL);
}

static struct columns columns(void) {
    static const struct field FIELDS[] = {{"old_file", CELL_TEXT},
                                          {"new_file", CELL_TEXT},
                                          DIFFERENCE_FIELDS,
                                          {"demangled", CELL_TEXT}};
    enum { DEMANGLED = 1 << (COUNT_OF(FIELDS) - 1) };
    return COLUMNS(FIELDS, demangles ? ALL_FIELDS : DEMANGLED - 1);
}

static void put_row(struct diff_job *self, const struct difference *difference) {
    const struct name name = name_of(difference->name);
    struct cell cells[SIDES + DIFFERENCE_FIELD_COUNT + 1] = {string_cell(self->files[OLD]),
                                                             string_cell(self->files[NEW])};
    fill_difference_cells(difference, cells + SIDES);
    cells[COUNT_OF(cells) - 1] =
        demangles && name.sigil ? demangled_cell(name, &self->demangled) : NO_CELL;
    put_record(&self->out, self->format, columns(), cells);
}

/// output_drain() would hold some megabytes back.
static void write_at_once(struct buffer *hunks) {
    output_write(hunks->data, hunks->size);
    hunks->size = 0;
}

static void put_unified(struct diff_job *self) {
    for (enum side side = OLD; side < SIDES && !self->has_named_files; side++) {
        start_colour(&self->out, COLOUR_HEADING);
        put_string(&self->out, side == OLD ? "--- " : "+++ ");
        put_file(&self->out, self->files[side]);
        end_colour(&self->out, COLOUR_HEADING);
        put_string(&self->out, "\n");
    }
    self->has_named_files = true;
    self->hunks.size = 0;
    lltok_write_hunks(self->differ, as_string(&self->name),
                      writes_verbatim() ? &self->out : &self->hunks);
    put_hunks(&self->out, self->hunks.data, self->hunks.size);
}

static void put_difference(struct diff_job *self, const struct difference *difference) {
    const char *file = self->files[self->files[NEW] ? NEW : OLD];
    const bool is_file = strcmp(difference->kind, "file") == 0;
    self->differs = true;
    self->name.size = self->place.size = 0;
    if (difference->name.sigil)
        put_name(&self->name, name_of(difference->name));
    if (self->pairs.has_many_files) {
        put_file(&self->place, file);
        put_string(&self->place, ": ");
    }
    put_string(&self->place, self->name.size > 0 ? as_string(&self->name)
                             : is_file           ? "the whole file"
                                                 : "the module");
    if (self->format == FORMAT_TEXT && shows_stat) {
        add_to_table(&self->table, difference, as_string(&self->place));
    } else if (shows_groups) {
        return;
    } else if (self->format != FORMAT_TEXT) {
        put_row(self, difference);
    } else if (is_file) {
        put_format(&self->out, "Only in the %s files: ", self->files[NEW] ? "new" : "old");
        put_file(&self->out, file);
        put_string(&self->out, "\n");
    } else {
        put_unified(self);
    }
    output_drain(&self->out);
}

static bool on_difference(void *user, const struct difference *difference) {
    struct diff_job *self = user;
    if (!self->whole_file) {
        put_difference(self, difference);
        return true;
    }
    self->whole_file->lost = self->whole_file->instructions[OLD] += difference->lost;
    self->whole_file->gained = self->whole_file->instructions[NEW] += difference->gained;
    return true;
}

static void on_edit(void *user, const struct edit *edit) {
    struct diff_job *self = user;
    if (!self->whole_file)
        add_to_group(&self->groups, edit, as_string(&self->place));
}

static bool wants_function(void *user, struct diff_name name) {
    struct diff_job *self = user;
    return is_wanted_name(&self->functions, name_of(name));
}

static void on_pair(struct file_pairs *pairs, const char *const files[SIDES],
                    const struct diff_text texts[SIDES]) {
    struct diff_job *self = (struct diff_job *)pairs;
    struct difference whole = {.kind = "file", .change = files[NEW] ? "added" : "removed"};
    const bool is_whole = (!files[OLD] || !files[NEW]) && !given_functions;
    self->files = files;
    self->has_named_files = false;
    self->whole_file = is_whole ? &whole : NULL;
    const lltok_status status = lltok_diff_texts(self->differ, texts);
    if (status != LLTOK_OK)
        give_up("%s: %s", files[files[NEW] ? NEW : OLD], lltok_diff_failure(status));
    self->whole_file = NULL;
    if (is_whole)
        put_difference(self, &whole);
    if (is_whole && shows_groups)
        on_edit(self, &(struct edit){"file", "", .verb = files[NEW] ? VERB_ADDED : VERB_REMOVED});
}

/// Names and comments never count, and debug information only on request.
static void choose_strips(struct diff_options *options) {
    static const char *const STRIPS[] = {"debug",    "metadata", "attributes",
                                         "comments", "names",    NULL};
    enum { DEBUG_INFO = 1, METADATA = 2, ATTRIBUTES = 4 };
    const uint32_t strips = choose_several("--strip", given_strips, STRIPS);
    if (compares_debug_info && strips & (DEBUG_INFO | METADATA))
        give_up("--debug-info cannot compare what --strip %s leaves out",
                STRIPS[!(strips & DEBUG_INFO)]);
    options->ignores_metadata = strips & METADATA;
    options->ignores_attributes = strips & ATTRIBUTES;
}

static int run(struct invocation *invocation) {
    const char *const *paths = invocation->job.inputs.paths;
    if (invocation->job.inputs.files_from || !paths[OLD] || !paths[NEW] || paths[SIDES])
        give_up("diff takes two arguments, OLD and NEW; try `lltok diff --help`");
    choose_colours(invocation);
#ifdef M_MMAP_THRESHOLD
    // Otherwise glibc raises it at the first large free(), and the second side's tables, which then
    // grow by being copied, take half as much again.
    mallopt(M_MMAP_THRESHOLD, 1 << 20);
    mallopt(M_TRIM_THRESHOLD, 4 << 20);
#endif
    struct diff_job self = {.pairs = {invocation, .on_pair = on_pair},
                            .format = invocation->format,
                            .table.rows.wanted = SIZE_MAX};
    struct diff_options options = {.compares_debug_info = compares_debug_info,
                                   .finds_annotations = shows_stat,
                                   .context = given_context(),
                                   .user = &self,
                                   .on_difference = on_difference,
                                   .wants_function = given_functions ? wants_function : NULL,
                                   .on_edit = shows_groups ? on_edit : NULL,
                                   .drain = writes_verbatim() ? write_at_once : NULL,
                                   .opcodes = self.table.opcodes};
    choose_strips(&options);
    self.functions.wanted = invocation->functions = wanted_names_new(given_functions, true);
    write_header(self.format, shows_groups ? COLUMNS(EDIT_GROUP_FIELDS, ALL_FIELDS) : columns());
    must((self.differ = lltok_new_differ(&options)));
    read_file_pairs(&self.pairs);
    lltok_free_differ(self.differ);
    finish_groups(&self.groups, self.format, &self.out);
    finish_table(&self.table, &self.out);
    output_drain(&self.out);
    commit_matches(&self.functions);
    self.pairs.failed = self.pairs.failed || !report_unmatched(invocation->functions, "function");
    name_matcher_free(&self.functions);
    FREE_BUFFERS(&self.out, &self.name, &self.place, &self.hunks, &self.demangled);
    return self.pairs.failed ? EXIT_TROUBLE : self.differs ? EXIT_FINDINGS : EXIT_SUCCESS;
}

const struct command diff_command = {
    .name = "diff",
    .audience = FOR_ENGINEERS,
    .summary = "Compare two modules or folders, blind to numbering",
    .examples = "  lltok diff old.ll new.ll\n"
                "  lltok diff --stat --demangle old/ new/\n"
                "  lltok diff --group old/ new/\n"
                "  opt -S -passes=gvn a.bc | lltok diff a.bc -\n",
    .inputs = "OLD NEW",
    .suffixes = IR_SUFFIXES,
    .formats = ROW_FORMATS,
    .flags = FLAGS,
    .run = run,
};
