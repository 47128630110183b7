#include "corpus/store/writer.h"

#include "corpus/store/npy.h"
#include "support/decimal.h"
#include "support/must.h"

#include <fcntl.h>
#include <unistd.h>

static const char ROW_END[] = "}\n";

static bool write_offset(struct store_writer *writer) {
    return fwrite(&writer->manifest.ids, sizeof(uint64_t), 1, writer->files[OFFSETS_FILE]) == 1;
}

static bool write_headers(struct store_writer *writer) {
    return npy_write_header(writer->files[IDS_FILE], sizeof(uint16_t), writer->manifest.ids) &&
           npy_write_header(writer->files[OFFSETS_FILE], sizeof(uint64_t),
                            writer->manifest.documents + 1);
}

static off_t end_of_whole_documents(const struct store_writer *writer) {
    return (off_t)(NPY_HEADER_SIZE + writer->manifest.ids * sizeof(uint16_t));
}

bool store_open(struct store_writer *writer, int folder) {
    for (enum store_file file = 0; file < STORE_FILE_COUNT; file++)
        if (!(writer->files[file] = open_store_file(folder, file, true)))
            return false;
    writer->folder = folder;
    writer->selection.recipe = &writer->manifest.recipe;
    twin_search_open(&writer->search);
    writer->queue = (struct write_queue)EMPTY_WRITE_QUEUE;
    return write_headers(writer) && write_offset(writer);
}

// A module that spans loads.

/// XXH3 cannot be shared between threads, so such a document is hashed here.
static void extend_open_document(struct store_writer *writer, const struct buffer *ids,
                                 size_t start, size_t end, struct origin origin) {
    add_part(&writer->open_origin, origin);
    if (start == end)
        return;
    if (writer->open_ids == 0)
        XXH3_128bits_reset(&writer->open_hash);
    size_t count = (end - start) / sizeof(uint16_t);
    hash_add_ids(&writer->open_hash, (const void *)(ids->data + start), count);
    writer->open_ids += count;
}

static void close_open_document(struct store_writer *writer, const struct buffer *ids,
                                struct document *document) {
    size_t start = writer->open_ids > 0 ? document->ids_start : document->ids_end;
    extend_open_document(writer, ids, start, document->ids_end, document->origin);
    if (writer->open_ids > 0)
        document->key = document->hash = XXH3_128bits_digest(&writer->open_hash);
    document->origin.instructions = writer->open_origin.instructions;
    document->origin.length = writer->open_origin.length;
    document->origin.is_cut_short = writer->open_origin.is_cut_short;
    writer->open_ids = 0;
    writer->open_origin = (struct origin){0};
}

// Adding.

ALWAYS_INLINE void put_field(struct buffer *row, const char *start, uint64_t number) {
    put_string(row, start);
    row->size = (size_t)(write_decimal(room(row, MOST_DIGITS), number) - row->data);
}

static void put_row(struct buffer *rows, const struct buffer *labels,
                    const struct document *document, uint64_t id_count) {
    put(rows, labels->data + document->label_start, document->label_end - document->label_start);
    put_string(rows, ",\"hash\":\"");
    hash_to_text(document->hash, room(rows, LLTOK_HASH_SIZE));
    rows->size += LLTOK_HASH_SIZE - 1;
    put_field(rows, "\",\"ids\":", id_count);
    put_field(rows, ",\"instructions\":", document->origin.instructions);
    put_field(rows, ",\"line\":", document->origin.line);
    put_field(rows, ",\"offset\":", document->origin.offset);
    put_field(rows, ",\"length\":", document->origin.length);
    put_string(rows, ROW_END);
}

static bool keep(struct store_writer *writer, const struct documents *documents,
                 const struct document *document, uint64_t earlier_ids) {
    uint64_t count = earlier_ids + (document->ids_end - document->ids_start) / sizeof(uint16_t);
    put_row(&writer->rows, &documents->labels, document, count);
    writer->lengths[highest_one(count | 1)]++;
    writer->manifest.documents++;
    writer->manifest.ids += count;
    return write_offset(writer);
}

/// ext4 takes a third less time to write into blocks that it has already. Closing frees the rest.
static void reserve_blocks(struct store_writer *writer, uint64_t end) {
    enum { STEP = 16 << 20 };
    if (end <= writer->reserved)
        return;
    writer->reserved = end + min_size(end, STEP);
    fallocate(fileno(writer->files[IDS_FILE]), FALLOC_FL_KEEP_SIZE, (off_t)end,
              (off_t)(writer->reserved - end));
}

bool store_place(struct store_writer *writer, struct documents *documents, struct buffer *pairs) {
    uint64_t ids_offset = (uint64_t)end_of_whole_documents(writer), written_ids = writer->open_ids;
    bool succeeded = true;
    for (size_t i = 0; i < document_count(documents) && succeeded; i++) {
        struct document *document = document_at(documents, i);
        uint64_t earlier_ids = writer->open_ids;
        close_open_document(writer, &documents->ids, document);
        must(pairs ? lltok_settle(&writer->selection, documents, document)
                   : lltok_select(&writer->selection, documents, document));
        if (document->fate == KEPT) {
            succeeded = keep(writer, documents, document, earlier_ids);
            continue;
        }
        if (document->ids_start < document->ids_end)
            put(&writer->ids_left_out, &(struct extent){document->ids_start, document->ids_end},
                sizeof(struct extent));
        if (earlier_ids > 0) { // What comes next overwrites those, so they must be written first.
            written_ids = 0;
            succeeded = finish_writes(&writer->queue);
        }
    }
    if (pairs)
        lltok_join_pairs(&writer->selection, pairs);
    if (!is_by_function(&writer->manifest.recipe))
        extend_open_document(writer, &documents->ids, open_ids_start(documents),
                             documents->ids.size, documents->open);
    reserve_blocks(writer,
                   (uint64_t)end_of_whole_documents(writer) + writer->open_ids * sizeof(uint16_t));
    queue_write(&writer->queue, fileno(writer->files[IDS_FILE]),
                ids_offset + written_ids * sizeof(uint16_t), &documents->ids,
                &writer->ids_left_out);
    uint64_t rows_offset = writer->rows_size;
    writer->rows_size += writer->rows.size;
    queue_write(&writer->queue, fileno(writer->files[DOCUMENTS_FILE]), rows_offset, &writer->rows,
                NULL);
    documents_clear(documents);
    return succeeded;
}

bool store_add(struct store_writer *writer, struct documents *documents) {
    if (!compares_documents(&writer->manifest.recipe))
        return store_place(writer, documents, NULL);
    twin_search_add(&writer->search, &writer->selection, documents);
    return true;
}

bool store_help_write(struct store_writer *writer) {
    return twin_search_help(writer) && help_write(&writer->queue);
}

// Closing.

static bool copy_rows_with_splits(struct store_writer *writer, FILE *from, FILE *to) {
    struct splits *splits = &writer->manifest.splits;
    struct buffer numbers = {0};
    must(lltok_assign_splits(&writer->selection, splits, &numbers));
    char *row = NULL;
    size_t capacity = 0;
    bool copied = true;
    for (size_t i = 0; copied && i < numbers.size; i++) {
        uint8_t split = ITEMS(uint8_t, numbers)[i];
        ssize_t size = getline(&row, &capacity, from) - (ssize_t)strlen(ROW_END);
        copied = size > 0 && fwrite(row, (size_t)size, 1, to) == 1 &&
                 fprintf(to, ",\"split\":\"%s\"%s", splits->names[split], ROW_END) > 0;
    }
    free(row);
    buffer_free(&numbers);
    return copied;
}

/// Splits are known only after the last document, so the rows are written once more.
static bool add_splits_to_rows(struct store_writer *writer) {
    FILE **rows = &writer->files[DOCUMENTS_FILE];
    FILE *old = open_store_file(writer->folder, DOCUMENTS_FILE, false);
    bool added = old && unlinkat(writer->folder, store_file_name(DOCUMENTS_FILE), 0) == 0 &&
                 fclose(*rows) == 0 &&
                 (*rows = open_store_file(writer->folder, DOCUMENTS_FILE, true)) &&
                 copy_rows_with_splits(writer, old, *rows);
    if (old)
        fclose(old);
    return added;
}

bool store_close(struct store_writer *writer) {
    struct manifest *manifest = &writer->manifest;
    bool placed = twin_search_help(writer);
    memcpy(manifest->dropped, writer->selection.fates, sizeof manifest->dropped);
    bool written =
        placed && finish_writes(&writer->queue) && write_headers(writer) &&
        ftruncate(fileno(writer->files[IDS_FILE]), end_of_whole_documents(writer)) == 0 &&
        (manifest->splits.count == 0 || add_splits_to_rows(writer)) &&
        manifest_write(writer->files[MANIFEST_FILE], manifest);
    for (enum store_file file = 0; written && file < STORE_FILE_COUNT; file++)
        written = fclose(writer->files[file]) == 0;
    twin_search_close(&writer->search);
    lltok_selection_free(&writer->selection);
    buffer_free(&writer->rows);
    buffer_free(&writer->ids_left_out);
    return written;
}
