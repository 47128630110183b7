#include "store/manifest.h"

#include "store/files.h"
#include "support/must.h"

#include <jansson.h>

enum { FORMAT_VERSION = 1 };

static json_t *vocabulary_of(lltok_edition edition) {
    json_t *vocabulary = json_array();
    char entry[LLTOK_ENTRY_SIZE];
    for (size_t id = 0; lltok_vocabulary_entry(edition, id, entry) == LLTOK_OK; id++)
        must(json_array_append_new(vocabulary, json_string(entry)) == 0);
    return vocabulary;
}

bool manifest_write(FILE *file, const struct manifest *manifest) {
    json_t *root =
        json_pack("{si si s{ss ss sb sb} sI sI sI sI so}", "format_version", FORMAT_VERSION, //
                  "edition", (int)manifest->edition,                                         //
                  "options",                                                                 //
                  "mode", manifest->flags & LLTOK_ENCODE_KINDS ? "kinds" : "full",           //
                  "unit", manifest->flags & LLTOK_ENCODE_FUNCTIONS ? "function" : "module",  //
                  "normalize", (manifest->flags & LLTOK_ENCODE_NORMALIZE) != 0,              //
                  "dedup", manifest->dedup,                                                  //
                  "documents", (json_int_t)manifest->documents,                              //
                  "ids", (json_int_t)manifest->ids,                                          //
                  "duplicates", (json_int_t)manifest->duplicates,                            //
                  "failed_inputs", (json_int_t)manifest->failed_inputs,                      //
                  "vocabulary", vocabulary_of(manifest->edition));
    must(root != NULL);
    if (manifest->flags & LLTOK_ENCODE_STANDALONE) // The older flags keep giving the same bytes.
        must(json_object_set_new(json_object_get(root, "options"), "standalone", json_true()) == 0);
    bool written = json_dumpf(root, file, JSON_INDENT(1)) == 0 && fputc('\n', file) != EOF;
    json_decref(root);
    return written;
}

static void read_fields(json_t *root, struct manifest *manifest, char cause[CAUSE_SIZE]) {
    json_int_t version = json_integer_value(json_object_get(root, "format_version"));
    json_int_t edition = 0, documents = 0, ids = 0;
    const char *mode = NULL;
    json_t *vocabulary = NULL, *expected = NULL;
    json_error_t error;
    if (version > FORMAT_VERSION)
        snprintf(cause, CAUSE_SIZE,
                 "format version %lld is newer than this lltok reads; upgrade it", version);
    else if (version < 1)
        snprintf(cause, CAUSE_SIZE, "damaged: it has no format_version");
    else if (json_unpack_ex(root, &error, 0, "{sI s{ss} sI sI so}", "edition", &edition, "options",
                            "mode", &mode, "documents", &documents, "ids", &ids, "vocabulary",
                            &vocabulary) != 0)
        snprintf(cause, CAUSE_SIZE, "damaged: %s", error.text);
    else if (edition < 1 || documents < 0 || ids < 0)
        snprintf(cause, CAUSE_SIZE, "damaged: its edition or a count is out of range");
    else if (edition > UINT32_MAX || lltok_vocabulary_size((lltok_edition)edition) == 0)
        snprintf(cause, CAUSE_SIZE, "edition %lld is newer than this lltok knows; upgrade it",
                 edition);
    else if (!json_equal(vocabulary, expected = vocabulary_of((lltok_edition)edition)))
        snprintf(cause, CAUSE_SIZE, "damaged: its vocabulary is not that of its edition");
    else
        *manifest = (struct manifest){.edition = (lltok_edition)edition,
                                      .flags = strcmp(mode, "kinds") == 0 ? LLTOK_ENCODE_KINDS : 0,
                                      .documents = (uint64_t)documents,
                                      .ids = (uint64_t)ids};
    json_decref(expected);
}

bool manifest_read(FILE *file, struct manifest *manifest, char cause[CAUSE_SIZE]) {
    json_error_t error;
    skip_byte_order_mark(file);
    json_t *root = json_loadf(file, 0, &error);
    *cause = '\0';
    if (root)
        read_fields(root, manifest, cause);
    else
        snprintf(cause, CAUSE_SIZE, "damaged: line %d: %s", error.line, error.text);
    json_decref(root);
    return *cause == '\0';
}
