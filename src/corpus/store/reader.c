#include "corpus/store/reader.h"

#include "corpus/store/npy.h"
#include "support/must.h"

#include <errno.h>
#include <inttypes.h>
#include <jansson.h>
#include <stdarg.h>

struct reader {
    FILE *files[STORE_FILE_COUNT];
    struct manifest manifest;
    struct store_fault *fault;

    // Of one document.
    struct buffer ids;
    json_t *row;
};

/// Always false.
__attribute__((format(printf, 3, 4))) static bool fail(struct reader *self, enum store_file file,
                                                       const char *format, ...) {
    self->fault->file = file;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(self->fault->cause, CAUSE_SIZE, format, arguments);
    va_end(arguments);
    return false;
}

static bool open_file(struct reader *self, int folder, enum store_file file) {
    self->files[file] = open_store_file(folder, file, false);
    return self->files[file] || fail(self, file, "%s", strerror(errno));
}

static bool start_array(struct reader *self, enum store_file file, unsigned size, uint64_t count) {
    const char *cause = npy_read_header(self->files[file], size, count);
    return !cause || fail(self, file, "damaged: %s", cause);
}

static bool read_offset(struct reader *self, uint64_t least, uint64_t most, uint64_t *offset) {
    return (fread(offset, sizeof *offset, 1, self->files[OFFSETS_FILE]) == 1 && *offset >= least &&
            *offset <= most) ||
           fail(self, OFFSETS_FILE, "damaged: its offsets do not rise from 0 to the number of ids");
}

WIDE_PASS uint16_t highest_of(const uint16_t *ids, size_t count) {
    uint16_t highest = 0;
    for (size_t i = 0; i < count; i++)
        highest = ids[i] > highest ? ids[i] : highest;
    return highest;
}

static bool read_ids(struct reader *self, size_t count) {
    self->ids.size = 0;
    if (fread(room(&self->ids, count * sizeof(uint16_t)), sizeof(uint16_t), count,
              self->files[IDS_FILE]) != count)
        return fail(self, IDS_FILE, "damaged: it is cut short");
    uint16_t highest = highest_of(ITEMS(uint16_t, self->ids), count);
    return highest < vocabulary_size_of(&self->manifest) ||
           fail(self, IDS_FILE, "damaged: id %u is outside the vocabulary", highest);
}

static bool read_row(struct reader *self, uint64_t document) {
    char *line = NULL;
    ssize_t size = getline(&line, &(size_t){0}, self->files[DOCUMENTS_FILE]);
    json_decref(self->row);
    // A kept column may hold integers that are too large for Jansson's.
    size_t flags = JSON_ALLOW_NUL | JSON_DECODE_INT_AS_REAL;
    self->row = size < 0 ? NULL : json_loadb(line, (size_t)size, flags, NULL);
    free(line);
    if (size < 0)
        return fail(self, DOCUMENTS_FILE, "damaged: it has fewer lines than there are documents");
    return json_is_string(json_object_get(self->row, "hash")) ||
           fail(self, DOCUMENTS_FILE, "damaged: line %" PRIu64 " is no JSON object with a hash",
                document + 1);
}

static struct string_ref text_of(const struct reader *self, const char *field) {
    const json_t *value = json_object_get(self->row, field);
    return (struct string_ref){json_string_value(value), json_string_length(value)};
}

static bool check_hash(struct reader *self, uint64_t document, size_t count) {
    char hash[LLTOK_HASH_SIZE];
    lltok_hash_ids(ITEMS(uint16_t, self->ids), count, hash);
    return strcmp(text_of(self, "hash").data, hash) == 0 ||
           fail(self, IDS_FILE, "damaged: document %" PRIu64 " lacks the hash that %s gives it",
                document, store_file_name(DOCUMENTS_FILE));
}

static void show(const struct reader *self, const struct store_visitor *visitor, uint64_t number,
                 size_t count) {
    struct stored_document document = {.manifest = &self->manifest,
                                       .number = number,
                                       .ids = ITEMS(uint16_t, self->ids),
                                       .count = count};
    if (visitor->reads_rows) {
        document.source = text_of(self, "source");
        document.name = text_of(self, "name");
        document.split = text_of(self, "split");
    }
    visitor->visit(visitor->context, &document);
}

static bool check_end_of_rows(struct reader *self) {
    for (int byte; (byte = getc(self->files[DOCUMENTS_FILE])) != EOF;)
        if (byte != '\n' && byte != '\r')
            return fail(self, DOCUMENTS_FILE,
                        "damaged: it has more lines than there are documents");
    return true;
}

/// Without a visitor it checks the hashes.
static bool read_documents(struct reader *self, const struct store_visitor *visitor) {
    const struct manifest *manifest = &self->manifest;
    uint64_t start = 0, end = 0;
    if (!start_array(self, IDS_FILE, sizeof(uint16_t), manifest->ids) ||
        !start_array(self, OFFSETS_FILE, sizeof(uint64_t), manifest->documents + 1) ||
        !read_offset(self, manifest->documents ? 0 : manifest->ids, 0, &start))
        return false;
    skip_byte_order_mark(self->files[DOCUMENTS_FILE]);
    for (uint64_t document = 0; document < manifest->documents; document++, start = end) {
        bool is_last = document + 1 == manifest->documents;
        if (!read_offset(self, is_last ? manifest->ids : start, manifest->ids, &end) ||
            !read_ids(self, (size_t)(end - start)) ||
            ((!visitor || visitor->reads_rows) && !read_row(self, document)))
            return false;
        if (visitor)
            show(self, visitor, document, (size_t)(end - start));
        else if (!check_hash(self, document, (size_t)(end - start)))
            return false;
    }
    return visitor || check_end_of_rows(self);
}

bool store_read(int folder, const struct store_visitor *visitor, struct store_fault *fault) {
    struct reader reader = {.fault = fault};
    fault->file = MANIFEST_FILE;
    // A newer format may have other files, so the manifest is judged first.
    bool sound = open_file(&reader, folder, MANIFEST_FILE) &&
                 manifest_read(reader.files[MANIFEST_FILE], &reader.manifest, fault->cause);
    for (enum store_file file = 0; sound && file < MANIFEST_FILE; file++)
        sound = open_file(&reader, folder, file);
    if (sound && (!visitor->start || visitor->start(visitor->context, &reader.manifest)))
        sound = read_documents(&reader, NULL) && read_documents(&reader, visitor);
    for (enum store_file file = 0; file < STORE_FILE_COUNT; file++)
        if (reader.files[file])
            fclose(reader.files[file]);
    vocabulary_free(&reader.manifest.vocabulary);
    buffer_free(&reader.ids);
    json_decref(reader.row);
    return sound;
}
