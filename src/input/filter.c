#include "input/filter.h"

#include <fnmatch.h>
#include <string.h>
#include <strings.h>

static const char *const COMPRESSED[] = {".gz", ".zst", ".zstd", ".xz", ".bz2", NULL};
static const char *const ARCHIVES[] = {".tar", ".zip",  ".tgz", ".tzst",
                                       ".txz", ".tbz2", ".tbz", NULL};
static const char *const BITCODE[] = {".bc", NULL};

/// The length of the suffix that the first `length` bytes end with, or 0.
static size_t match_suffix(const char *path, size_t length, const char *const *suffixes) {
    for (; *suffixes; suffixes++) {
        size_t size = strlen(*suffixes);
        if (size <= length && strncasecmp(path + length - size, *suffixes, size) == 0)
            return size;
    }
    return 0;
}

static bool has_suffix_compressed_or_not(const char *path, const char *const *suffixes) {
    size_t length = strlen(path);
    return match_suffix(path, length - match_suffix(path, length, COMPRESSED), suffixes) > 0;
}

bool is_named_archive(const char *path) {
    return has_suffix_compressed_or_not(path, ARCHIVES);
}

bool is_named_compressed(const char *path) {
    return match_suffix(path, strlen(path), COMPRESSED) > 0;
}

bool is_named_bitcode(const char *path) {
    return has_suffix_compressed_or_not(path, BITCODE);
}

/// A glob without a slash is tried on names below the root, and one with a slash on each tail of
/// the whole path.
static bool matches_any(const char *const *globs, const char *path, size_t root, int flags) {
    for (; globs && *globs; globs++) {
        bool spans_folders = strchr(*globs, '/');
        for (const char *tail = spans_folders ? path : path + root; tail;) {
            if (fnmatch(*globs, tail, flags | (spans_folders ? 0 : FNM_PATHNAME)) == 0)
                return true;
            const char *slash = strchr(tail, '/');
            tail = slash ? slash + 1 : NULL;
        }
    }
    return false;
}

static bool name_starts_with(const char *path, const char *prefix) {
    const char *slash = strrchr(path, '/');
    return strncmp(slash ? slash + 1 : path, prefix, strlen(prefix)) == 0;
}

bool is_excluded(const struct input_options *options, const char *path, size_t root) {
    return name_starts_with(path, TEMPORARY_PREFIX) ||
           matches_any(options->excludes, path, root, FNM_LEADING_DIR);
}

bool is_wanted(const struct input_options *options, const char *path, size_t root) {
    // macOS keeps the attributes of `a.ll` in `._a.ll`.
    if (is_excluded(options, path, root) || name_starts_with(path, "._"))
        return false;
    if (is_named_archive(path))
        return true;
    return options->includes ? matches_any(options->includes, path, root, 0)
                             : has_suffix_compressed_or_not(path, options->suffixes);
}

bool is_the_output(const struct input_options *options, int descriptor) {
    struct stat facts;
    return options->output && fstat(descriptor, &facts) == 0 &&
           facts.st_dev == options->output->st_dev && facts.st_ino == options->output->st_ino;
}
