// Reading a damaged folder gives a cause, or else the documents of the sound one.
//
// The first byte chooses a file and a way to damage it: to replace it, to cut it short and append,
// or to overwrite a part. The next two say where.
#include "fuzz/target.h"
#include "store/reader.h"

#include <unistd.h>

static struct buffer sound_files[STORE_FILE_COUNT], sound_ids;
static char folder_path[] = "/tmp/lltok-fuzz-XXXXXX";
static int folder = -1;

static void collect(void *context, const struct manifest *manifest, const uint16_t *ids,
                    size_t count) {
    (void)manifest;
    put(context, ids, count * sizeof *ids);
    put(context, "\xFF\xFF", 2);
}

static void write_file(enum store_file file, struct buffer bytes) {
    unlinkat(folder, store_file_name(file), 0);
    FILE *out = open_store_file(folder, file, true);
    require(out && fwrite(bytes.data, 1, bytes.size, out) == bytes.size && fclose(out) == 0,
            "writing a file");
}

static void clean_up(void) {
    for (enum store_file file = 0; file < STORE_FILE_COUNT; file++)
        unlinkat(folder, store_file_name(file), 0);
    rmdir(folder_path);
}

static void set_up(void) {
    require(mkdtemp(folder_path) && (folder = open(folder_path, O_RDONLY)) >= 0, "making a folder");
    must(atexit(clean_up) == 0);
    for (enum store_file file = 0; file < STORE_FILE_COUNT; file++) {
        char path[4096];
        snprintf(path, sizeof path, "%s/%s", LLTOK_STORED_FOLDER, store_file_name(file));
        sound_files[file] = read_file(path);
        write_file(file, sound_files[file]);
    }
    require(store_read(folder, collect, &sound_ids, &(struct store_fault){0}), "the sound folder");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (folder < 0)
        set_up();
    if (size < 3)
        return 0;
    enum store_file file = data[0] % STORE_FILE_COUNT;
    unsigned way = data[0] / STORE_FILE_COUNT % 3;
    struct buffer sound = sound_files[file], damaged = {0}, ids = {0};
    put(&damaged, sound.data, way == 0 ? 0 : (size_t)(data[1] << 8 | data[2]) % sound.size);
    put(&damaged, data + 3, size - 3);
    if (way == 2 && damaged.size < sound.size)
        put(&damaged, sound.data + damaged.size, sound.size - damaged.size);
    as_string(&damaged);
    write_file(file, damaged);

    struct store_fault fault = {0};
    if (store_read(folder, collect, &ids, &fault))
        require_same(sound_ids, ids, "what is read is what was written");
    else
        require(fault.cause[0] && ids.size == 0, "a refusal has a cause, and comes first");
    write_file(file, sound);
    buffer_free(&damaged);
    return 0;
}
