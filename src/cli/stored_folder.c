#include "cli/stored_folder.h"

#include "cli/terminal.h"

#include <errno.h>
#include <unistd.h>

static void refuse_own_file_as_output(const char *path, int folder, const struct stat *output) {
    struct stat facts;
    for (enum store_file file = 0; output && file < STORE_FILE_COUNT; file++)
        if (fstatat(folder, store_file_name(file), &facts, 0) == 0 &&
            facts.st_dev == output->st_dev && facts.st_ino == output->st_ino)
            give_up("%s/%s: this input is also the output", path, store_file_name(file));
}

bool read_stored_folder(const char *path, const struct stat *output,
                        const struct store_visitor *visitor) {
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0) {
        complain("%s: %s", path, strerror(errno));
        return false;
    }
    refuse_own_file_as_output(path, folder, output);
    struct store_fault fault;
    bool sound = store_read(folder, visitor, &fault);
    if (!sound && faccessat(folder, "_manifest.json", F_OK, 0) == 0)
        complain("%s: this is the Ray job's output, which only Python reads", path);
    else if (!sound)
        complain("%s/%s: %s", path, store_file_name(fault.file), fault.cause);
    close(folder);
    return sound;
}
