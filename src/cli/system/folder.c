#include "cli/system/folder.h"

#include "cli/output/escape.h"
#include "cli/system/temporary.h"
#include "cli/system/terminal.h"
#include "corpus/store/files.h"

#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

void folder_check(const struct folder *folder, bool succeeded) {
    if (!succeeded)
        give_up("%s: %s", folder->name, strerror(errno));
}

static char *path_in(const char *folder, const char *name) {
    struct buffer path = {0};
    put_format(&path, "%s/%s", folder, name);
    as_string(&path);
    return path.data;
}

static bool is_ours(const char *name) {
    for (enum store_file file = 0; file < STORE_FILE_COUNT; file++)
        if (strcmp(name, store_file_name(file)) == 0)
            return true;
    return strcmp(name, ".") == 0 || strcmp(name, "..") == 0;
}

/// One with other files in it, a mount point, or the one that the user is in.
static bool must_stay(const struct folder *folder) {
    int descriptor = open(folder->target, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    struct stat own, parent, current;
    folder_check(folder, descriptor >= 0 && fstat(descriptor, &own) == 0 &&
                             fstatat(descriptor, "..", &parent, 0) == 0);
    bool stays =
        own.st_dev != parent.st_dev || faccessat(descriptor, "..", W_OK, 0) != 0 ||
        (stat(".", &current) == 0 && current.st_dev == own.st_dev && current.st_ino == own.st_ino);
    DIR *listing = fdopendir(descriptor);
    folder_check(folder, listing);
    for (const struct dirent *entry; !stays && (entry = readdir(listing));)
        stays = !is_ours(entry->d_name);
    closedir(listing);
    return stays;
}

struct folder folder_start(const char *name, bool may_replace) {
    struct folder folder = {.name = name, .target = must_copy(name)};
    for (size_t size = strlen(name); size > 1 && name[size - 1] == '/';)
        folder.target[--size] = '\0';
    struct stat facts;
    folder.replaces = lstat(folder.target, &facts) == 0;
    folder_check(&folder, folder.replaces || errno == ENOENT);
    if (folder.replaces && !may_replace)
        give_up("%s: it exists; give --force to replace it", name);
    if (folder.replaces) {
        free(folder.target);
        folder.target = realpath(name, NULL); // A symbolic link stays one.
        folder_check(&folder, folder.target && stat(folder.target, &facts) == 0);
        folder.in_place = must_stay(&folder);
    }

    char *inside = path_in(folder.target, "");
    char *temporary = temporary_pattern(folder.in_place ? inside : folder.target);
    free(inside);
    remove_at_exit(temporary);
    folder_check(&folder, mkdtemp(temporary));
    for (enum store_file file = 0; file < STORE_FILE_COUNT; file++)
        remove_at_exit(path_in(temporary, store_file_name(file)));
    chmod(temporary, folder.replaces ? facts.st_mode & ALLPERMS : with_umask(ACCESSPERMS));
    folder.temporary = temporary;
    folder.descriptor = open(temporary, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    folder_check(&folder, folder.descriptor >= 0);
    return folder;
}

static bool exchange(const struct folder *folder) {
#ifdef RENAME_EXCHANGE
    return renameat2(AT_FDCWD, folder->temporary, AT_FDCWD, folder->target, RENAME_EXCHANGE) == 0;
#else
    return false;
#endif
}

/// The old manifest goes first and the new one comes last, so that no mix passes for whole.
static void move_files(const struct folder *folder) {
    int target = open(folder->target, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    folder_check(folder, target >= 0 && (unlinkat(target, store_file_name(MANIFEST_FILE), 0) == 0 ||
                                         errno == ENOENT));
    for (enum store_file file = 0; file < STORE_FILE_COUNT; file++)
        folder_check(folder, renameat(folder->descriptor, store_file_name(file), target,
                                      store_file_name(file)) == 0);
    close(target);
}

/// Otherwise a power cut could take both the old results and the new.
static void sync_temporary(const struct folder *folder) {
    for (enum store_file file = 0; file < STORE_FILE_COUNT; file++) {
        int descriptor = openat(folder->descriptor, store_file_name(file), O_RDONLY | O_CLOEXEC);
        folder_check(folder, descriptor >= 0 && sync_file(descriptor));
        close(descriptor);
    }
    folder_check(folder, sync_file(folder->descriptor));
}

void folder_publish(struct folder *folder) {
    if (folder->replaces)
        sync_temporary(folder);
    if (!folder->replaces)
        folder_check(folder, rename(folder->temporary, folder->target) == 0);
    else if (folder->in_place || must_stay(folder) || !exchange(folder))
        move_files(folder);
}

void folder_close(struct folder *folder) {
    close(folder->descriptor);
    free(folder->target);
}
