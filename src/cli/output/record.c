#include "cli/output/record.h"

#include "cli/system/output.h"

void write_header(enum format format, struct columns columns) {
    if (!is_table(format))
        return;
    struct buffer out = {0};
    struct record record = {.out = &out, .format = format};
    for (size_t i = 0; i < columns.count; i++) {
        if (columns.shown >> i & 1) {
            record_field(&record, "");
            put_string(&out, columns.fields[i].name);
        }
    }
    record_end(&record);
    output_finish(&out);
}

/// Spreadsheets in East Asian locales take the full-width forms of `=+-@` for those signs.
static bool starts_with_wide_sign(const char *bytes, size_t size) {
    static const uint8_t LAST_BYTES[] = {0x9D, 0x8B, 0x8D, 0xA0};
    return size >= 3 && memcmp(bytes, "\xEF\xBC", 2) == 0 &&
           memchr(LAST_BYTES, bytes[2], sizeof LAST_BYTES);
}

static void open_csv_cell(struct buffer *out, const char *bytes, size_t size) {
    put_string(out, "\"");
    if (size > 0 && (needs_guard(*bytes) || starts_with_wide_sign(bytes, size)))
        put_string(out, "'");
}

void record_text(struct record *record, const char *name, const char *bytes, size_t size) {
    struct buffer *out = record->out;
    if (record->format == FORMAT_TSV) {
        put_escaped(out, bytes, size, STYLE_TSV);
        return;
    }
    if (record->format == FORMAT_CSV) {
        open_csv_cell(out, bytes, size);
        put_escaped(out, bytes, size, STYLE_CSV);
    } else {
        put_string(out, "\"");
        if (!put_escaped(out, bytes, size, STYLE_JSON)) {
            put_format(out, "\",\"%s_hex\":\"", name);
            put_hex(out, bytes, size);
        }
    }
    put_string(out, "\"");
}

ALWAYS_INLINE void put_item(struct buffer *out, struct string_ref item, enum style style) {
    const char *rest = item.data, *end = rest + item.size;
    for (const char *comma; (comma = memchr(rest, ',', (size_t)(end - rest))); rest = comma + 1) {
        put_escaped(out, rest, (size_t)(comma - rest), style);
        put_string(out, "\\x2c");
    }
    put_escaped(out, rest, (size_t)(end - rest), style);
}

/// With `are_pairs`, `count` is that of keys and values together.
ALWAYS_INLINE void put_joined(struct record *record, const struct string_ref *items, size_t count,
                              bool are_pairs) {
    bool is_quoted = record->format == FORMAT_CSV && count > 0;
    if (is_quoted)
        open_csv_cell(record->out, items->data, items->size);
    for (size_t i = 0; i < count; i++) {
        if (i > 0)
            put(record->out, are_pairs && i % 2 ? "=" : ",", 1);
        put_item(record->out, items[i], is_quoted ? STYLE_CSV : STYLE_TSV);
    }
    if (is_quoted)
        put_string(record->out, "\"");
}

static void put_array(struct buffer *out, const char *name, const struct string_ref *items,
                      size_t count) {
    bool all_valid = true;
    put_string(out, "[");
    for (size_t i = 0; i < count; i++) {
        if (i > 0)
            put_string(out, ",");
        put_string(out, "\"");
        all_valid &= put_escaped(out, items[i].data, items[i].size, STYLE_JSON);
        put_string(out, "\"");
    }
    put_string(out, "]");
    if (all_valid)
        return;
    put_format(out, ",\"%s_hex\":[\"", name);
    for (size_t i = 0; i < count; i++) {
        put_hex(out, items[i].data, items[i].size);
        put_string(out, i + 1 < count ? "\",\"" : "\"]");
    }
}

void record_list(struct record *record, const char *name, const struct string_ref *items,
                 size_t count) {
    if (is_table(record->format))
        put_joined(record, items, count, false);
    else
        put_array(record->out, name, items, count);
}

static void put_pair(struct buffer *out, struct string_ref key, struct string_ref value) {
    put_string(out, "\"");
    put_escaped(out, key.data, key.size, STYLE_JSON);
    put_string(out, "\":\"");
    if (!put_escaped(out, value.data, value.size, STYLE_JSON)) {
        put_string(out, "\",\"");
        put_escaped(out, key.data, key.size, STYLE_JSON);
        put_string(out, "_hex\":\"");
        put_hex(out, value.data, value.size);
    }
    put_string(out, "\"");
}

void record_pairs(struct record *record, const struct string_ref *items, size_t count) {
    if (is_table(record->format)) {
        put_joined(record, items, 2 * count, true);
        return;
    }
    put_string(record->out, "{");
    for (size_t i = 0; i < count; i++) {
        put(record->out, ",", i > 0);
        put_pair(record->out, items[2 * i], items[2 * i + 1]);
    }
    put_string(record->out, "}");
}
