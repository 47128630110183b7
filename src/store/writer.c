#include "store/writer.h"

#include "store/npy.h"
#include "support/must.h"

#include <unistd.h>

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
    writer->queue = (struct write_queue)EMPTY_WRITE_QUEUE;
    return write_headers(writer) && write_offset(writer);
}

/// XXH3 cannot be shared between threads, so a document that spans loads is hashed here.
static void extend_open_document(struct store_writer *writer, const struct buffer *ids,
                                 size_t start, size_t end) {
    if (start == end)
        return;
    if (writer->open_ids == 0)
        XXH3_128bits_reset(&writer->hash);
    size_t count = (end - start) / sizeof(uint16_t);
    hash_add_ids(&writer->hash, (const void *)(ids->data + start), count);
    writer->open_ids += count;
}

static bool keeps(struct store_writer *writer, const struct document_end *end) {
    bool is_duplicate =
        end->is_whole && writer->manifest.dedup && !hash_set_add(&writer->seen, end->hash);
    writer->manifest.duplicates += is_duplicate;
    return end->is_whole && !is_duplicate;
}

static void leave_out(struct buffer *extents, size_t start, size_t end) {
    if (start < end)
        put(extents, &(struct extent){start, end}, sizeof(struct extent));
}

bool store_add(struct store_writer *writer, struct documents *documents) {
    uint64_t ids_offset = (uint64_t)end_of_whole_documents(writer);
    uint64_t rows_offset = writer->rows_size, written_ids = writer->open_ids;
    struct document_end start = {0};
    bool succeeded = true;
    for (size_t i = 0; i < ITEM_COUNT(struct document_end, documents->ends) && succeeded; i++) {
        struct document_end *end = &ITEMS(struct document_end, documents->ends)[i];
        uint64_t earlier_ids = writer->open_ids;
        if (earlier_ids > 0 && end->is_whole) {
            extend_open_document(writer, &documents->ids, start.ids, end->ids);
            documents_set_hash(documents, end, XXH3_128bits_digest(&writer->hash));
        }
        writer->open_ids = 0;
        if (keeps(writer, end)) {
            writer->manifest.documents++;
            writer->manifest.ids += earlier_ids + (end->ids - start.ids) / sizeof(uint16_t);
            writer->rows_size += end->rows - start.rows;
            succeeded = write_offset(writer);
        } else {
            leave_out(&writer->ids_left_out, start.ids, end->ids);
            leave_out(&writer->rows_left_out, start.rows, end->rows);
            if (earlier_ids >
                0) { // What comes next overwrites those, so they must be written first.
                written_ids = 0;
                succeeded = finish_writes(&writer->queue);
            }
        }
        start = *end;
    }
    extend_open_document(writer, &documents->ids, start.ids, documents->ids.size);
    queue_write(&writer->queue, fileno(writer->files[IDS_FILE]),
                ids_offset + written_ids * sizeof(uint16_t), &documents->ids,
                &writer->ids_left_out);
    queue_write(&writer->queue, fileno(writer->files[DOCUMENTS_FILE]), rows_offset,
                &documents->rows, &writer->rows_left_out);
    documents->ends.size = 0;
    return succeeded;
}

bool store_help_write(struct store_writer *writer) {
    return help_write(&writer->queue);
}

bool store_close(struct store_writer *writer) {
    hash_set_free(&writer->seen);
    buffer_free(&writer->ids_left_out);
    buffer_free(&writer->rows_left_out);
    bool written =
        finish_writes(&writer->queue) && write_headers(writer) &&
        ftruncate(fileno(writer->files[IDS_FILE]), end_of_whole_documents(writer)) == 0 &&
        manifest_write(writer->files[MANIFEST_FILE], &writer->manifest);
    for (enum store_file file = 0; written && file < STORE_FILE_COUNT; file++)
        written = fclose(writer->files[file]) == 0;
    return written;
}
