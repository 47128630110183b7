#include "cli/output/tags_file.h"
#include "cli/readers/inputs.h"

#include <errno.h>
#include <unistd.h>

static const struct field FIELDS[] = {
    {"name", CELL_TEXT}, {"file", CELL_TEXT}, {"line", CELL_NUMBER}, {"kind", CELL_TEXT}};

static char *folder;        ///< The current one. NULL if it has no name.
static bool goes_elsewhere; ///< Editors resolve a relative path from the folder of the tags file.

static void put_path(struct buffer *out, const char *file) {
    if (*file == '/' || !folder || !(goes_elsewhere || vim_expands(file))) {
        put_tag_path(out, file);
        return;
    }
    struct buffer absolute = {0};
    put_format(&absolute, "%s/%s", folder, file);
    put_tag_path(out, as_string(&absolute));
    buffer_free(&absolute);
}

static void put_tag(struct command_state *self, const lltok_symbol *symbol) {
    put_tag_name(&self->out, symbol->name, symbol->name_size);
    put_string(&self->out, "\t");
    put_path(&self->out, self->file);
    put_string(&self->out, "\t");
    put_number(&self->out, symbol->line);
    put_string(&self->out, ";\"\t");
    put(&self->out, symbol_kind_name(symbol->kind), 1);
    put_string(&self->out, "\n");
}

static void take_symbol(void *state, const lltok_symbol *symbol) {
    struct command_state *self = state;
    // A comdat has the name of its function, and would come before it.
    if (!symbol->defined || symbol->kind == LLTOK_SYMBOL_COMDAT || symbol->name_size == 0)
        return;
    if (self->format == FORMAT_TEXT)
        put_tag(self, symbol);
    else
        put_record(&self->out, self->format, COLUMNS(FIELDS, ALL_FIELDS),
                   (struct cell[]){cell_of(symbol->name, symbol->name_size),
                                   string_cell(self->file), number_cell(symbol->line),
                                   string_cell(symbol_kind_name(symbol->kind))});
}

static void collect(void *lines, void *state) {
    struct buffer *out = &((struct command_state *)state)->out;
    put(lines, out->data, out->size);
    out->size = 0;
}

static int compare_lines(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

/// The apostrophe that guards a name does not move its row.
static int compare_csv_lines(const void *left, const void *right) {
    const char *a = *(const char *const *)left + 1, *b = *(const char *const *)right + 1;
    return strcmp(a + (*a == '\''), b + (*b == '\''));
}

static void write_sorted(struct buffer *text, enum format format) {
    struct buffer lines = {0};
    for (char *rest = (char *)as_string(text); *rest;)
        put(&lines, &(char *){strsep(&rest, "\n")}, sizeof(char *));
    if (lines.size > 0)
        qsort(lines.data, ITEM_COUNT(char *, lines), sizeof(char *),
              format == FORMAT_CSV ? compare_csv_lines : compare_lines);
    for (size_t i = 0; i < ITEM_COUNT(char *, lines); i++) {
        output_write(ITEMS(char *, lines)[i], strlen(ITEMS(char *, lines)[i]));
        output_write("\n", 1);
    }
    buffer_free(&lines);
}

static bool is_in_another_folder(const char *path) {
    return path && strchr(path + (strncmp(path, "./", 2) == 0 ? 2 : 0), '/');
}

/// `lltok tags -o *.ll` is an easy slip, and would cost the first module.
static void refuse_to_replace_other_file(const char *path) {
    static char line[1 << 20];
    FILE *file = fopen(path, "re");
    if (!file)
        give_up("%s: cannot tell whether it is a tags file: %s", path, strerror(errno));
    bool may_replace = fgets(line, sizeof line, file) ? starts_tags_file(line) : !ferror(file);
    fclose(file);
    if (!may_replace)
        give_up("%s: not a tags file, so it is not replaced; remove it, or give -o another name",
                path);
}

static int run(struct invocation *invocation) {
    static const char HEADER[] = "!_TAG_FILE_FORMAT\t2\t//\n"
                                 "!_TAG_FILE_SORTED\t1\t//\n"
                                 "!_TAG_PROGRAM_NAME\tlltok\t//\n";
    if (output_replaces_file())
        refuse_to_replace_other_file(invocation->output);
    goes_elsewhere = is_in_another_folder(invocation->output);
    if (!(folder = getcwd(NULL, 0)) && goes_elsewhere)
        give_up("the current folder: %s", strerror(errno));
    static struct buffer lines;
    struct consumer consumer = symbol_consumer(take_symbol);
    consumer.context = &lines;
    consumer.commit = collect;
    int status = consume_inputs(invocation, &consumer);
    write_header(invocation->format, COLUMNS(FIELDS, ALL_FIELDS));
    if (invocation->format == FORMAT_TEXT)
        output_write(HEADER, sizeof HEADER - 1);
    write_sorted(&lines, invocation->format);
    return status;
}

const struct command tags_command = {
    .name = "tags",
    .audience = FOR_TOOL_AUTHORS,
    .summary = "Write a ctags file of the definitions",
    .examples = "  lltok tags -o tags corpus/ && vim -t main\n",
    .suffixes = IR_SUFFIXES,
    .formats = ROW_FORMATS,
    .run = run,
};
