#include "cli/outliner.h"
#include "cli/symbol_names.h"

#include <errno.h>
#include <unistd.h>

struct tags {
    struct outline_job job;
    char *folder; ///< What relative paths must start from, if the file goes elsewhere.
    struct buffer lines;
};

/// In IR's own escapes, which Vim and readtags both take literally. With those of ctags, which only
/// readtags decodes, no one order would suit the binary searches of both.
static void put_tag_name(struct buffer *out, const char *name, size_t size) {
    size_t start = out->size;
    put_escaped(out, name, size, STYLE_TERMINAL);
    bool is_text = out->size - start == size;
    out->size = start;
    for (size_t i = 0; i < size; i++) {
        uint8_t byte = (uint8_t)name[i];
        // Only the header may sort before a first byte of `"`.
        if (byte < (i == 0 ? '"' : ' ') || byte == '\\' || (byte > '~' && !is_text))
            put_format(out, "\\%02X", byte);
        else
            put(out, &byte, 1);
    }
}

/// Vim would run what is between backquotes.
static void put_tag_path(struct buffer *out, const char *path) {
    for (size_t size; *path; path += size + (path[size] != '\0')) {
        size = strcspn(path, "`");
        put_escaped(out, path, size, STYLE_TERMINAL);
        put_string(out, path[size] ? "\\x60" : "");
    }
}

static void put_tag(struct outliner *self, const lltok_symbol *symbol) {
    const char *folder = ((const struct tags *)self->job)->folder;
    put_tag_name(&self->out, symbol->name, symbol->name_size);
    put_string(&self->out, "\t");
    if (folder && self->file[0] != '/') {
        put_tag_path(&self->out, folder);
        put_string(&self->out, "/");
    }
    put_tag_path(&self->out, self->file);
    put_string(&self->out, "\t");
    put_number(&self->out, symbol->line);
    put_string(&self->out, ";\"\t");
    put(&self->out, symbol_kind_name(symbol->kind), 1);
    put_string(&self->out, "\n");
}

static void on_symbol(void *state, const lltok_symbol *symbol) {
    struct outliner *self = state;
    // A comdat has the name of its function, and would come before it.
    if (!symbol->defined || symbol->kind == LLTOK_SYMBOL_COMDAT || symbol->name_size == 0)
        return;
    struct record record = {.out = &self->out, .format = self->job->invocation->format};
    if (record.format == FORMAT_TEXT) {
        put_tag(self, symbol);
        return;
    }
    record_text(&record, "name", symbol->name, symbol->name_size);
    record_string(&record, "file", self->file);
    record_number(&record, "line", symbol->line);
    record_string(&record, "kind", symbol_kind_name(symbol->kind));
    record_end(&record);
}

static void collect(void *context, void *state) {
    struct buffer *lines = state;
    put(&((struct tags *)context)->lines, lines->data, lines->size);
    lines->size = 0;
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

/// Editors resolve a relative path from the folder of the tags file.
static char *folder_for_paths(const char *output) {
    if (!output || !strchr(output + (strncmp(output, "./", 2) == 0 ? 2 : 0), '/'))
        return NULL;
    char *folder = getcwd(NULL, 0);
    if (!folder)
        give_up("the current folder: %s", strerror(errno));
    return folder;
}

static int run(struct invocation *invocation) {
    static const char HEADER[] = "!_TAG_FILE_FORMAT\t2\t//\n"
                                 "!_TAG_FILE_SORTED\t1\t//\n"
                                 "!_TAG_PROGRAM_NAME\tlltok\t//\n";
    struct tags tags = {.job = {.invocation = invocation, .on_symbol = on_symbol},
                        .folder = folder_for_paths(invocation->output)};
    struct consumer consumer = outline_consumer(&tags.job);
    consumer.commit = collect;
    int status = consume_inputs(invocation, &consumer);
    write_header(invocation, "name file line kind");
    if (invocation->format == FORMAT_TEXT)
        output_write(HEADER, sizeof HEADER - 1);
    write_sorted(&tags.lines, invocation->format);
    buffer_free(&tags.lines);
    free(tags.folder);
    return status;
}

const struct command tags_command = {
    .name = "tags",
    .summary = "Write a ctags file of the definitions",
    .examples = "  lltok tags -o tags corpus/ && vim -t main\n",
    .suffixes = IR_SUFFIXES,
    .formats = ROW_FORMATS,
    .run = run,
};
