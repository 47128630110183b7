// Tells what a stream holds from its first bytes.
#ifndef LLTOK_INPUT_MAGIC_H
#define LLTOK_INPUT_MAGIC_H

#include "input/stream.h"

enum content {
    CONTENT_TEXT,
    CONTENT_UTF_16,
    CONTENT_BITCODE,
    CONTENT_GZIP,
    CONTENT_COMPRESSED, ///< zstd, xz or bzip2.
    CONTENT_ZIP,
    CONTENT_BINARY, ///< Tar, if it is anything known.
};

#define UTF_16_CURE                                                                                \
    "this is UTF-16, as a PowerShell redirect writes; convert it with `iconv -f UTF-16 -t UTF-8`"

enum content content_of(struct stream *stream);

/// Whether all that the stream holds is the start of a magic number, or nothing.
bool ends_in_magic(struct stream *stream);

#endif
