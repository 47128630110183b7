// Compressed streams and archives, through libarchive.
#ifndef LLTOK_INPUT_UNPACK_H
#define LLTOK_INPUT_UNPACK_H

#include "input/stream.h"

// Each of these takes `below` over, and passes its bytes on unchanged if they are not packed.

/// Undoes zstd, xz and bzip2.
struct stream *decompressing_stream(struct stream *below);

/// Opens tar and zip. If it `seeks`, `below` is a descriptor_stream() of a whole regular file.
/// That suits zip, whose directory is at the end. In a tar, seeks would hide a truncation.
struct stream *archive_stream(struct stream *below, bool seeks);

/// Whether a stream made by either found its kind of packing.
bool was_packed(const struct stream *stream);

/// Opens the next regular file of an archive, and gives its name. Both last until the next call.
/// NULL at the end, which leaves a fault in `archive` if it came early and no member told of it.
struct stream *next_member(struct stream *archive, const char **name);

#endif
