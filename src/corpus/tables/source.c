#include "corpus/tables/source.h"

#include "analysis/source.h"
#include "support/decimal.h"

static bool add_call_site(struct source_lister *self, const struct source_table *table,
                          const struct source_place *place) {
    size_t size = 0;
    const char *file = interned_string(&table->files, place->file, &size);
    if (!buffer_reserve(&self->text, size + 2 * (size_t)(1 + MOST_DIGITS)))
        return false;
    char *start = self->text.data + self->text.size, *at = (char *)memcpy(start, file, size) + size;
    *at++ = ':';
    at = write_decimal(at, place->line);
    *at++ = ':';
    const struct string_ref item = {NULL, (size_t)(write_decimal(at, place->column) - start)};
    self->text.size += item.size;
    return buffer_append(&self->items, &item, sizeof item);
}

bool fill_place(struct source_lister *self, const struct source_table *table, uint32_t place,
                struct cell cells[SOURCE_FIELD_COUNT]) {
    for (size_t i = 0; i < SOURCE_FIELD_COUNT; i++)
        cells[i].present = false;
    if (!is_place(place))
        return true;
    const struct source_place *own = place_at(table, place);
    size_t size = 0;
    const char *file = interned_string(&table->files, own->file, &size);
    cells[SOURCE_FILE] = cell_of(file, size);
    cells[SOURCE_LINE] = number_cell(own->line);
    cells[SOURCE_COLUMN] = number_cell(own->column);
    self->text.size = self->items.size = 0;
    for (place = own->inlined_at; is_place(place); place = place_at(table, place)->inlined_at)
        if (!add_call_site(self, table, place_at(table, place)))
            return false;
    cells[SOURCE_INLINED_AT] = only_if(self->items.size > 0, list_cell(&self->items, &self->text));
    return true;
}
