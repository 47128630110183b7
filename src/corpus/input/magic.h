// Tells what an input holds from its first bytes, and whether its name says otherwise.
#ifndef LLTOK_CORPUS_INPUT_MAGIC_H
#define LLTOK_CORPUS_INPUT_MAGIC_H

#include <stdbool.h>
#include <stddef.h>

/// The head of an input is so many of its first bytes, or all if there are fewer.
enum { HEAD_SIZE = 512 };

enum content {
    CONTENT_TEXT,
    CONTENT_BINARY,  ///< Of no known format. It may be an old tar, which has no magic number.
    CONTENT_FOREIGN, ///< Of a known format that lltok does not read.
    CONTENT_BITCODE,
    CONTENT_OBJECT, ///< It may embed bitcode.
    CONTENT_GZIP,
    CONTENT_LZMA,
    CONTENT_COMPRESSED, ///< zstd, xz, bzip2, lz4 or lzip.
    CONTENT_TAR,
    CONTENT_ZIP,
    CONTENT_7Z,
    CONTENT_LIBRARY, ///< An ar archive, which may be thin.
};

static inline bool is_compressed(enum content content) {
    return content == CONTENT_GZIP || content == CONTENT_LZMA || content == CONTENT_COMPRESSED;
}

struct format {
    enum content content;
    /// What it is and what to do, for a reader that wants text. NULL if the format is unknown.
    const char *refusal;
};

#define UTF_16_CURE                                                                                \
    "this is UTF-16, as a PowerShell redirect writes; convert it with `iconv -f UTF-16 -t UTF-8`"

#define HOW_TO_GET_BITCODE                                                                         \
    "build with clang's -emit-llvm or -fembed-bitcode, or rustc's --emit=llvm-bc"

/// How the fault of damaged data starts.
#define CORRUPT "truncated or corrupt: "

struct format format_of(const char *head, size_t size);

/// Whether some line is plainly IR, or there are only comments.
bool looks_like_ir(const char *head, size_t size);

/// For bytes of no known format: the fault if the name says that they are packed or bitcode, and
/// they are not IR either, else NULL. A suffix like `.gz` was right if they were decompressed.
const char *fault_of_wrong_name(const char *name, bool was_compressed, const char *head,
                                size_t size);

#endif
