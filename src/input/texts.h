// Opens paths one after another, and finds the texts in them: each is a file or a member of an
// archive, decompressed or disassembled as need be.
#ifndef LLTOK_INPUT_TEXTS_H
#define LLTOK_INPUT_TEXTS_H

#include "input/stream.h"
#include "input/walk.h"
#include "support/buffer.h"

/// Start with `options` and `paths` set and the rest zero.
struct texts {
    const struct input_options *options;
    struct buffer paths; ///< Of struct found_path.
    size_t opened;

    // The current text.
    struct buffer name;
    struct stream *stream; ///< NULL if the text cannot be opened.
    char fault[FAULT_SIZE];
    bool is_plain_file; ///< The text is just what `descriptor` holds, from its start.

    int descriptor;
    bool owns_descriptor;
    struct stream *archive;
};

/// Moves to the next text, which has a stream or a fault. False after the last.
bool texts_next(struct texts *texts);

/// Call it once texts_next() has returned false.
void texts_free(struct texts *texts);

#endif
