#include "corpus/input/names.h"

#include <string.h>
#include <strings.h>

#include "support/string_ref.h"

static const char *const COMPRESSED[] = {".gz",  ".zst",  ".zstd", ".xz", ".bz2",
                                         ".lz4", ".lzma", ".lz",   NULL};
static const char *const ARCHIVES[] = {".tar",  ".zip", ".7z",  ".tgz",  ".tzst", ".txz",
                                       ".tbz2", ".tbz", ".tlz", ".tlz4", NULL};
static const char *const OTHER_PACKINGS[] = {".a", ".rlib", ".rar", ".br", ".parquet", NULL};
static const char *const BITCODE[] = {".bc", NULL};

static struct string_ref suffix_before(const char *path, const char *end) {
    for (const char *at = end; at > path && at[-1] != '/'; at--)
        if (at[-1] == '.')
            return (struct string_ref){at - 1, (size_t)(end - at) + 1};
    return (struct string_ref){end, 0};
}

/// Every file of a corpus comes here, so its first letter is tried before any call.
static bool is_among(struct string_ref suffix, const char *const *suffixes) {
    for (; *suffixes && suffix.size > 1; suffixes++)
        if ((suffix.data[1] | ' ') == (*suffixes)[1] && strlen(*suffixes) == suffix.size &&
            strncasecmp(suffix.data, *suffixes, suffix.size) == 0)
            return true;
    return false;
}

static struct string_ref last_suffix(const char *path) {
    return suffix_before(path, path + strlen(path));
}

static struct string_ref suffix_under_compression(const char *path) {
    struct string_ref last = last_suffix(path);
    return is_among(last, COMPRESSED) ? suffix_before(path, last.data) : last;
}

bool has_suffix_compressed_or_not(const char *path, const char *const *suffixes) {
    return is_among(suffix_under_compression(path), suffixes);
}

const char *suffix_with_compression(const char *path) {
    return suffix_under_compression(path).data;
}

bool is_named_archive(const char *path) {
    return has_suffix_compressed_or_not(path, ARCHIVES);
}

bool is_named_compressed(const char *path) {
    return is_among(last_suffix(path), COMPRESSED);
}

bool is_named_bitcode(const char *path) {
    return has_suffix_compressed_or_not(path, BITCODE);
}

bool is_named_packed(const char *path, bool was_compressed) {
    struct string_ref inner = suffix_under_compression(path);
    return is_among(inner, ARCHIVES) || is_among(inner, OTHER_PACKINGS) ||
           (!was_compressed && is_named_compressed(path));
}
