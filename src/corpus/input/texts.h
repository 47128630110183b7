// Opens paths one after another, and finds the texts in them: each is a file or a member of an
// archive, decompressed as need be, or a module of the bitcode in one.
#ifndef LLTOK_CORPUS_INPUT_TEXTS_H
#define LLTOK_CORPUS_INPUT_TEXTS_H

#include "corpus/input/bitcode.h"

/// Start with the first three set and the rest zero. The options must have a halt.
struct texts {
    const struct input_options *options;
    struct disassembler *disassembler;
    struct buffer paths; ///< Of struct found_path.
    size_t opened;

    // The current text.
    struct buffer name;    ///< A NUL follows.
    const char *cells;     ///< As in struct found_path.
    struct stream *stream; ///< NULL for bitcode, and if the text cannot be opened.
    struct bitcode *bitcode;
    size_t module;
    char fault[FAULT_SIZE];
    bool is_passed_over; ///< The fault is only a warning.
    bool is_plain_file;  ///< The text is just what `descriptor` holds, from its start.

    int descriptor;
    bool owns_descriptor;
    struct stream *archive;
    size_t name_size; ///< Without the number of a module.

    // Of the archive, if it is a library.
    bool is_in_library;
    uint64_t members, native_members; ///< The latter are objects without bitcode.
    int member_descriptor;            ///< For a thin one, if `owns_member`.
    bool owns_member;
};

static inline bool has_more_in_path(const struct texts *texts) {
    return texts->archive || (texts->bitcode && texts->module + 1 < texts->bitcode->module_count);
}

static inline bool has_unopened_paths(const struct texts *texts) {
    return texts->opened < ITEM_COUNT(struct found_path, texts->paths);
}

/// Moves the unopened paths to `receiver`, which has none. They stay if memory is short.
void texts_hand_over_paths(struct texts *texts, struct texts *receiver);

/// Moves to the next text, which has a stream, bitcode or a fault. False after the last, or once
/// halted.
bool texts_next(struct texts *texts);

void texts_free(struct texts *texts);

#endif
