// Turns bitcode into text. The thread that reads an input only counts its modules, and whichever
// thread scans a module prints it.
#ifndef LLTOK_CORPUS_INPUT_BITCODE_H
#define LLTOK_CORPUS_INPUT_BITCODE_H

#include "corpus/input/find_llvm_dis.h"
#include "corpus/input/stream.h"
#include "support/buffer.h"

/// Threads share it. It lends them readers, so there are never more of those than threads.
struct disassembler {
    const char *llvm_dis; ///< If this is set, it prints every module.
    struct halt *halt;

    struct llvm_dis_search search;
    pthread_mutex_t lock;
    struct pooled_reader *spare_readers;
    _Atomic uint64_t inputs_read;
};

#define NEW_DISASSEMBLER(program, own_halt)                                                        \
    {.llvm_dis = (program),                                                                        \
     .halt = (own_halt),                                                                           \
     .search = NEW_LLVM_DIS_SEARCH,                                                                \
     .lock = PTHREAD_MUTEX_INITIALIZER}

void disassembler_free(struct disassembler *self);

/// A whole input, which is bitcode or an object file. Threads share it.
struct bitcode {
    struct disassembler *disassembler;
    struct buffer bytes;
    /// An input that cannot be listed counts as one module, whose printing gives the fault.
    size_t module_count;
    uint64_t number;
    atomic_size_t users;
};

/// Takes all of the stream. NULL if that fails, with the fault in the stream.
struct bitcode *read_bitcode(struct disassembler *disassembler, struct stream *stream);

struct bitcode *share_bitcode(struct bitcode *bitcode);
/// NULL is allowed. The last release frees it.
void release_bitcode(struct bitcode *bitcode);

/// A module has text, or else a fault, or else is an index and has only a warning.
struct module_text {
    struct buffer pieces; ///< Of struct string_ref: whole lines. All globals are in one piece.
    bool is_from_llvm_dis;
    char fault[FAULT_SIZE];
    char warnings[5 * FAULT_SIZE]; ///< In whole lines.

    // What holds the pieces.
    struct pooled_reader *reader;
    struct buffer output;
};

/// The text does not depend on the input's name: it starts as that of `llvm-dis < FILE` does.
void print_module(const struct bitcode *bitcode, size_t index, struct module_text *text);

void module_text_free(struct module_text *text);

/// Takes the first line off some warnings. False if there is none.
bool next_warning(const char **warnings, char line[FAULT_SIZE]);

#endif
