#include "store/writer.h"

#include "store/npy.h"

#include <unistd.h>

static bool write_items(struct store_writer *writer, enum store_file file, const void *items,
                        size_t size, size_t count) {
    return count == 0 || fwrite(items, size, count, writer->files[file]) == count;
}

static bool write_offset(struct store_writer *writer) {
    return write_items(writer, OFFSETS_FILE, &writer->manifest.ids, sizeof(uint64_t), 1);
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
    setvbuf(writer->files[IDS_FILE], writer->ids_buffer, _IOFBF, sizeof writer->ids_buffer);
    XXH3_128bits_reset(&writer->hash);
    return write_headers(writer) && write_offset(writer);
}

bool store_add(struct store_writer *writer, const uint16_t *ids, size_t count) {
    hash_add_ids(&writer->hash, ids, count);
    writer->open_ids += count;
    return write_items(writer, IDS_FILE, ids, sizeof *ids, count);
}

bool store_drop_document(struct store_writer *writer) {
    bool has_written = writer->open_ids > 0;
    writer->open_ids = 0;
    XXH3_128bits_reset(&writer->hash);
    return !has_written ||
           fseeko(writer->files[IDS_FILE], end_of_whole_documents(writer), SEEK_SET) == 0;
}

bool store_end_document(struct store_writer *writer, const uint16_t *ids, size_t count,
                        const char *row_start, size_t size) {
    hash_add_ids(&writer->hash, ids, count);
    XXH128_hash_t hash = XXH3_128bits_digest(&writer->hash);
    if (writer->manifest.dedup && !hash_set_add(&writer->seen, hash)) {
        writer->manifest.duplicates++;
        return store_drop_document(writer);
    }
    writer->manifest.documents++;
    writer->manifest.ids += writer->open_ids + count;
    writer->open_ids = 0;
    XXH3_128bits_reset(&writer->hash);
    char text[LLTOK_HASH_SIZE];
    hash_to_text(hash, text);
    return write_items(writer, IDS_FILE, ids, sizeof *ids, count) && write_offset(writer) &&
           write_items(writer, DOCUMENTS_FILE, row_start, 1, size) &&
           fprintf(writer->files[DOCUMENTS_FILE], "\"%s\"}\n", text) > 0;
}

bool store_close(struct store_writer *writer) {
    hash_set_free(&writer->seen);
    bool written =
        write_headers(writer) &&
        ftruncate(fileno(writer->files[IDS_FILE]), end_of_whole_documents(writer)) == 0 &&
        manifest_write(writer->files[MANIFEST_FILE], &writer->manifest);
    for (enum store_file file = 0; written && file < STORE_FILE_COUNT; file++)
        written = fclose(writer->files[file]) == 0;
    return written;
}
