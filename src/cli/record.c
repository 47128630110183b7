#include "cli/record.h"

static void separate(struct record *record) {
    if (record->format != FORMAT_TSV)
        put_string(record->out, record->fields ? "," : "{");
    else if (record->fields)
        put_string(record->out, "\t");
    record->fields++;
}

void record_field(struct record *record, const char *name) {
    separate(record);
    if (record->format != FORMAT_TSV) {
        put_string(record->out, "\"");
        put_string(record->out, name);
        put_string(record->out, "\":");
    }
}

void record_text(struct record *record, const char *name, const char *bytes, size_t size) {
    separate(record);
    if (record->format == FORMAT_TSV)
        put_escaped(record->out, bytes, size, STYLE_TSV);
    else
        put_json_text(record->out, name, bytes, size);
}

void record_string(struct record *record, const char *name, const char *string) {
    if (string)
        record_text(record, name, string, strlen(string));
    else if (record->format == FORMAT_TSV)
        separate(record);
}

void record_number(struct record *record, const char *name, uint64_t number) {
    record_field(record, name);
    put_number(record->out, number);
}

void record_boolean(struct record *record, const char *name, bool value) {
    record_field(record, name);
    put_string(record->out, value ? "true" : "false");
}

void record_end(struct record *record) {
    put_string(record->out, record->format == FORMAT_TSV ? "\n" : "}\n");
}
