#include "cli/command.h"

#include "cli/output/readable.h"
#include "cli/system/stored_folder.h"
#include "corpus/tables/name_set.h"
#include "support/ascii.h"
#include "tools/encode/decode.h"

static const char *numbers_flag, *split_flag;
static const char **name_flags, **source_flags;
static int has_headings;

struct range {
    uint64_t first, last;
};

struct globs {
    const char *const *given;
    size_t count;
    bool *found;
};

struct decode {
    struct globs names, sources;
    enum format format;
    struct buffer ranges;
    struct id_text *id_texts;
    bool holds_text; ///< A whole document, since escaping needs whole characters.
    struct buffer text, out;
    bool line_is_open;
    uint64_t printed;
};

// Selecting.

static bool read_number(const char **text, uint64_t *number) {
    const char *start = *text;
    char *rest = NULL;
    *number = strtoull(start, &rest, 10);
    *text = rest;
    return is_digit(*start);
}

static void read_ranges(struct buffer *ranges) {
    for (const char *rest = numbers_flag; rest; rest = *rest ? rest + 1 : NULL) {
        struct range range;
        bool is_valid = read_number(&rest, &range.first);
        range.last = range.first;
        if (is_valid && *rest == '-') {
            rest++;
            is_valid = read_number(&rest, &range.last) && range.last >= range.first;
        }
        if (!is_valid || (*rest && *rest != ','))
            give_up("--documents %s: expected numbers from 0 and ranges, as in 0,10-19",
                    numbers_flag);
        put(ranges, &range, sizeof range);
    }
}

static bool is_in_ranges(const struct buffer *ranges, uint64_t number) {
    for (size_t i = 0; i < ITEM_COUNT(struct range, *ranges); i++)
        if (number >= ITEMS(struct range, *ranges)[i].first &&
            number <= ITEMS(struct range, *ranges)[i].last)
            return true;
    return ranges->size == 0;
}

static struct globs globs_of(const char *const *given) {
    struct globs globs = {.given = given};
    while (given && given[globs.count])
        globs.count++;
    globs.found = given ? must_allocate(globs.count * sizeof(bool)) : NULL;
    return globs;
}

static bool fits_a_glob(struct globs *globs, struct string_ref text) {
    bool any = globs->count == 0;
    for (size_t i = 0; i < globs->count && text.data; i++)
        if (fits_glob(globs->given[i], text.data))
            any = globs->found[i] = true;
    return any;
}

static void report_unmatched_globs(const struct globs *globs, const char *what) {
    for (size_t i = 0; i < globs->count; i++)
        if (!globs->found[i])
            complain("%s: found no document %s", globs->given[i], what);
}

static bool is_selected(struct decode *self, const struct stored_document *document) {
    const bool has_name = fits_a_glob(&self->names, document->name);
    const bool has_source = fits_a_glob(&self->sources, document->source);
    return has_name && has_source && is_in_ranges(&self->ranges, document->number) &&
           (!split_flag || (document->split.data && !strcmp(document->split.data, split_flag)));
}

// Printing.

static void on_text(void *context, const char *text, size_t size) {
    struct decode *self = context;
    self->line_is_open = text[size - 1] != '\n';
    if (self->holds_text)
        put(&self->text, text, size);
    else
        output_write(text, size);
}

static void decode_ids(struct decode *self, const struct stored_document *document) {
    const struct recipe *recipe = &document->manifest->recipe;
    if (recipe->learned) {
        lltok_learned_decode(recipe->learned, document->ids, document->count, 0, on_text, self);
        return;
    }
    if (!self->id_texts)
        must((self->id_texts = lltok_make_id_texts(recipe->edition)) != NULL);
    lltok_decode_by_table(self->id_texts, document->ids, document->count, on_text, self);
}

static struct cell stored_cell(struct string_ref text) {
    return only_if(text.data, cell_of(text.data, text.size));
}

static void put_row(struct decode *self, const struct stored_document *document) {
    static const struct field FIELDS[] = {
        {"source", CELL_TEXT}, {"name", CELL_TEXT}, {"text", CELL_TEXT}, {"split", CELL_TEXT}};
    decode_ids(self, document);
    const struct cell cells[] = {stored_cell(document->source), stored_cell(document->name),
                                 cell_of(as_string(&self->text), self->text.size),
                                 stored_cell(document->split)};
    put_record(&self->out, self->format,
               (struct columns){FIELDS, COUNT_OF(FIELDS), ALL_FIELDS, .nullable = 1 << 1}, cells);
}

static void write_heading(struct decode *self, const struct stored_document *document) {
    struct buffer heading = {0};
    put_string(&heading, self->printed > 0 ? "\n; " : "; ");
    put_number(&heading, document->number);
    put_text_cell(&heading, ": ", stored_cell(document->source));
    if (document->source.data)
        put_text_cell(&heading, ": ", stored_cell(document->name));
    put_string(&heading, "\n");
    on_text(self, heading.data, heading.size);
    buffer_free(&heading);
}

static void write_source(struct decode *self, const struct stored_document *document) {
    // After the last document, a line break could become part of an unclosed string.
    if (self->line_is_open)
        on_text(self, "\n", 1);
    if (has_headings)
        write_heading(self, document);
    decode_ids(self, document);
    if (document->manifest->recipe.flags & LLTOK_ENCODE_KINDS)
        on_text(self, "\n", 1);
    put_escaped(&self->out, self->text.data, self->text.size, STYLE_SOURCE);
}

static void on_document(void *context, const struct stored_document *document) {
    struct decode *self = context;
    if (!is_selected(self, document))
        return;
    (self->format == FORMAT_TEXT ? write_source : put_row)(self, document);
    output_drain(&self->out);
    output_help_write();
    self->text.size = 0;
    self->printed++;
}

static int run(struct invocation *invocation) {
    static struct decode decode;
    decode.format = invocation->format;
    decode.holds_text = decode.format != FORMAT_TEXT || output_is_terminal();
    read_ranges(&decode.ranges);
    decode.names = globs_of(name_flags);
    decode.sources = globs_of(source_flags);
    bool asks_rows = name_flags || source_flags || split_flag;
    struct store_visitor visitor = {.context = &decode,
                                    .reads_rows =
                                        asks_rows || has_headings || decode.format != FORMAT_TEXT,
                                    .visit = on_document};
    if (!read_stored_folder(*invocation->operand, &visitor))
        return EXIT_TROUBLE;
    output_flush();
    report_unmatched_globs(&decode.names, "with such a name");
    report_unmatched_globs(&decode.sources, "from such an input");
    if (decode.printed > 0 || !(asks_rows || numbers_flag))
        return EXIT_SUCCESS;
    complain("%s: no document fits the selection", *invocation->operand);
    return EXIT_FINDINGS;
}

const struct command decode_command = {
    .name = "decode",
    .audience = FOR_RESEARCHERS,
    .summary = "Print the IR in a folder that encode wrote",
    .examples = "  lltok decode --headings modules | less\n"
                "  lltok decode --documents 0-9 --name '*sort*' functions\n"
                "  lltok decode --format jsonl --split test -o test.jsonl functions\n",
    .operand = "DIR",
    .formats = 1 << FORMAT_JSONL,
    .flags =
        (const struct poptOption[]){
            {"documents", 0, POPT_ARG_STRING, &numbers_flag, 0,
             "only those with these numbers, from 0, as in 0,10-19", "LIST"},
            {"name", 0, POPT_ARG_ARGV, &name_flags, 0, "only functions with such a name", "GLOB"},
            {"source", 0, POPT_ARG_ARGV, &source_flags, 0, "only documents from such an input",
             "GLOB"},
            {"split", 0, POPT_ARG_STRING, &split_flag, 0, "only the documents of this split",
             "NAME"},
            {"headings", 0, POPT_ARG_NONE, &has_headings, 0,
             "start each document with a comment that names it", NULL},
            POPT_TABLEEND},
    .run = run,
};
