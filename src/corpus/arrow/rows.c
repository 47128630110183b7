#include "corpus/arrow/rows.h"

/// Rows with more than this are not kept as spares.
enum { LARGEST_SPARE = 8 << 20 };

ALWAYS_INLINE bool append_32(struct buffer *buffer, uint32_t number) {
    return buffer_append(buffer, &number, sizeof number);
}

ALWAYS_INLINE bool append_64(struct buffer *buffer, uint64_t number) {
    return buffer_append(buffer, &number, sizeof number);
}

// Strings. Offsets wrap around past 4 GiB, and the export refuses half of that.

bool strings_start(struct strings *strings) {
    strings->offsets.size = strings->bytes.size = 0;
    return buffer_reserve(&strings->bytes, 0) && append_32(&strings->offsets, 0);
}

bool strings_add(struct strings *strings, const void *bytes, size_t size) {
    return buffer_append(&strings->bytes, bytes, size) &&
           append_32(&strings->offsets, (uint32_t)strings->bytes.size);
}

static void strings_free(struct strings *strings) {
    buffer_free(&strings->offsets);
    buffer_free(&strings->bytes);
}

static bool strings_append(struct strings *strings, const struct strings *more) {
    if (more->offsets.size == 0)
        return true;
    const size_t count = string_count(more), start = ITEM_COUNT(uint32_t, strings->offsets);
    const uint32_t shift = (uint32_t)strings->bytes.size;
    if (!buffer_append(&strings->offsets, ITEMS(uint32_t, more->offsets) + 1, count * sizeof shift))
        return false;
    uint32_t *added = ITEMS(uint32_t, strings->offsets) + start;
    for (size_t i = 0; i < count; i++)
        added[i] += shift;
    return buffer_append(&strings->bytes, more->bytes.data, more->bytes.size);
}

// Columns.

static bool is_list(enum cell_type type) {
    return type == CELL_TEXTS || type == CELL_PAIRS || type == CELL_IDS;
}

/// It allocates only the first time.
static bool column_start(struct column *column, enum cell_type type) {
    column->present.size = column->values.size = 0;
    bool has_strings = is_list(type) || type == CELL_TEXT;
    return (!has_strings || strings_start(&column->strings)) &&
           (type != CELL_PAIRS || strings_start(&column->keys)) &&
           (!is_list(type) || append_64(&column->values, 0));
}

static bool add_items(struct column *column, struct cell cell, bool are_pairs) {
    const struct string_ref *item = cell.data;
    for (size_t i = 0; i < cell.value; i++, item++) {
        if (are_pairs && !strings_add(&column->keys, item->data, item->size))
            return false;
        item += are_pairs;
        if (!strings_add(&column->strings, item->data, item->size))
            return false;
    }
    return append_64(&column->values, string_count(&column->strings));
}

ALWAYS_INLINE bool column_add(struct column *column, enum cell_type type, struct cell cell) {
    if (!buffer_append(&column->present, &cell.present, 1))
        return false;
    cell.value = cell.present ? cell.value : 0;
    switch (type) {
    case CELL_TEXT:
        return strings_add(&column->strings, cell.data, cell.value);
    case CELL_NUMBER:
        return append_64(&column->values, cell.value);
    case CELL_TEXTS:
    case CELL_PAIRS:
        return add_items(column, cell, type == CELL_PAIRS);
    case CELL_IDS:
        return buffer_append(&column->strings.bytes, cell.data, cell.value * sizeof(uint16_t)) &&
               append_64(&column->values, ITEM_COUNT(uint16_t, column->strings.bytes));
    default:
        return buffer_append(&column->values, &(bool){cell.value != 0}, 1);
    }
}

static bool append_values(struct column *column, enum cell_type type, const struct column *more) {
    if (!is_list(type))
        return buffer_append(&column->values, more->values.data, more->values.size);
    uint64_t shift = ITEMS(uint64_t, column->values)[ITEM_COUNT(uint64_t, column->values) - 1];
    for (size_t i = 1; i < ITEM_COUNT(uint64_t, more->values); i++)
        if (!append_64(&column->values, ITEMS(uint64_t, more->values)[i] + shift))
            return false;
    return true;
}

// Rows.

static void destroy(struct rows *rows) {
    for (struct column *column = rows->columns; column < rows->columns + MOST_FIELDS; column++) {
        buffer_free(&column->present);
        buffer_free(&column->values);
        strings_free(&column->strings);
        strings_free(&column->keys);
    }
    free(rows);
}

static bool start(struct rows *rows) {
    rows->count = 0;
    for (size_t i = 0; i < rows->shape->field_count; i++)
        if (is_shown(rows->shape, i) &&
            !column_start(&rows->columns[i], rows->shape->fields[i].type))
            return false;
    return true;
}

void rows_clear(struct rows *rows) {
    start(rows);
}

static struct rows *take_spare(struct shape *shape) {
    pthread_mutex_lock(&shape->lock);
    struct rows *rows = shape->spare;
    if (rows) {
        shape->spare = rows->next_spare;
        shape->spare_count--;
    }
    pthread_mutex_unlock(&shape->lock);
    return rows;
}

struct rows *rows_new(struct shape *shape, bool will_be_many) {
    struct rows *rows = will_be_many ? take_spare(shape) : NULL;
    if (!rows && !(rows = calloc(1, sizeof *rows)))
        return NULL;
    rows->shape = shape;
    if (!start(rows)) {
        destroy(rows);
        return NULL;
    }
    shape->users++;
    return rows;
}

void rows_free(struct rows *rows) {
    if (!rows)
        return;
    struct shape *shape = rows->shape;
    bool is_kept = rows_size(rows) <= LARGEST_SPARE;
    pthread_mutex_lock(&shape->lock);
    is_kept &= shape->spare_count < shape->most_spare;
    if (is_kept) {
        rows->next_spare = shape->spare;
        shape->spare = rows;
        shape->spare_count++;
    }
    pthread_mutex_unlock(&shape->lock);
    if (!is_kept)
        destroy(rows);
    shape_leave(shape);
}

size_t rows_size(const struct rows *rows) {
    size_t size = 0;
    for (size_t i = 0; i < rows->shape->field_count; i++) {
        const struct column *column = &rows->columns[i];
        size += column->present.size + column->values.size + column->strings.offsets.size +
                column->strings.bytes.size + column->keys.bytes.size;
    }
    return size;
}

bool rows_add(struct rows *rows, const struct cell *cells) {
    const struct field *fields = rows->shape->fields;
    for (field_set rest = rows->shape->shown; rest; rest &= rest - 1) {
        size_t i = lowest_one(rest);
        if (!column_add(&rows->columns[i], fields[i].type, cells[i]))
            return false;
    }
    rows->count++;
    return true;
}

bool rows_append(struct rows *rows, const struct rows *more) {
    for (field_set rest = rows->shape->shown; rest; rest &= rest - 1) {
        size_t i = lowest_one(rest);
        struct column *column = &rows->columns[i];
        const struct column *added = &more->columns[i];
        if (!buffer_append(&column->present, added->present.data, added->present.size) ||
            !append_values(column, rows->shape->fields[i].type, added) ||
            !strings_append(&column->strings, &added->strings) ||
            !strings_append(&column->keys, &added->keys))
            return false;
    }
    rows->count += more->count;
    return true;
}

// Shapes.

struct shape *shape_new(const struct field *fields, size_t count, field_set shown, bool is_raw) {
    struct shape *shape = malloc(sizeof *shape);
    if (shape)
        *shape = (struct shape){.fields = fields,
                                .field_count = count,
                                .shown = shown & ((1U << count) - 1),
                                .is_raw = is_raw,
                                .users = 1,
                                .lock = PTHREAD_MUTEX_INITIALIZER};
    return shape;
}

void shape_drop_spares(struct shape *shape) {
    pthread_mutex_lock(&shape->lock);
    shape->most_spare = 0;
    pthread_mutex_unlock(&shape->lock);
    for (struct rows *rows; (rows = take_spare(shape));)
        destroy(rows);
}

void shape_leave(struct shape *shape) {
    if (atomic_fetch_sub(&shape->users, 1) > 1)
        return;
    shape_drop_spares(shape);
    strings_free(&shape->kinds);
    free(shape);
}
