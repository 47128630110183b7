// The bitcode reader: LLVM bitcode in, the text of each module out.
//
// A module is printed as it is stored, in the syntax of the release that wrote it. Nothing is
// upgraded, and ThinLTO summaries are left out. A reader is for one thread at a time, and reuses
// its memory from one module to the next.
#ifndef LLTOK_BITCODE_H
#define LLTOK_BITCODE_H

#include <lltok/base.h>

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct lltok_bitcode lltok_bitcode;

/// A module's text may take LLTOK_BITCODE_TEXT_BASE bytes, and LLTOK_BITCODE_TEXT_RATIO more for
/// each byte of the module and of its share of its file's names.
enum { LLTOK_BITCODE_TEXT_BASE = 64 << 20, LLTOK_BITCODE_TEXT_RATIO = 256 };

/// One module of the input. Only the library makes one, and later releases may append fields.
typedef struct lltok_bitcode_module {
    /// The bitcode file that holds it, as a range of the input, without any wrapper. That range can
    /// be opened alone, by another thread's reader for example.
    uint64_t file_offset;
    uint64_t file_size;
    size_t index_in_file; ///< Its index when that range is opened alone.

    /// Two more ranges of the input: its own blocks, and the block of names that it may share with
    /// other modules. After the first four bytes of its file, they make a file of this module
    /// alone.
    uint64_t blocks_offset, blocks_size;
    uint64_t names_offset, names_size;

    /// What wrote it, such as "LLVM22.1.8", in printable ASCII. Empty if the file does not say.
    const char *producer;
    bool is_index; ///< It is only a ThinLTO index, and has no IR to print.
} lltok_bitcode_module;

/// Whether the bytes start as bitcode does, bare or in Apple's wrapper. Four are enough to tell.
LLTOK_API bool lltok_is_bitcode(const void *bytes, size_t size);

/// Makes a reader. On failure `*reader` is NULL.
LLTOK_API lltok_status lltok_bitcode_new(lltok_bitcode **reader);

/// Frees a reader; NULL is allowed.
LLTOK_API void lltok_bitcode_free(lltok_bitcode *reader);

/// Lists the modules of an input without reading their contents, and stores how many there are. The
/// input is one or more bitcode files, with or without wrappers and padding, or an ELF, Mach-O,
/// COFF, PE or WebAssembly file that embeds them. The count is 0 if such a file embeds none, and on
/// failure. The input is borrowed until the next is opened. It fails as lltok_bitcode_print() does.
LLTOK_API lltok_status lltok_bitcode_open(lltok_bitcode *reader, const void *bytes, size_t size,
                                          size_t *count);

/// A module of the open input, or NULL if there is no such. It lasts until the next is opened.
LLTOK_API const lltok_bitcode_module *lltok_bitcode_module_at(const lltok_bitcode *reader,
                                                              size_t index);

/// Prints a whole module, for lltok_bitcode_next() to hand out. Its first line is
/// `; ModuleID = 'name'`, unless `name` is NULL or has a line break. A failure gives no text:
/// - LLTOK_ERROR_DAMAGED: the input breaks the rules of the format.
/// - LLTOK_ERROR_UNSUPPORTED: a record, attribute or operand is unknown. llvm-dis may know it.
///   Opening also returns this for a compressed section.
/// - LLTOK_ERROR_TOO_LARGE: the text, or the work of making it, is over the limit above.
/// - LLTOK_ERROR_RANGE: there is no such module, or it is only an index.
LLTOK_API lltok_status lltok_bitcode_print(lltok_bitcode *reader, size_t index, const char *name);

/// Stores the next piece of the printed text and returns LLTOK_OK, or returns LLTOK_END. A piece is
/// whole lines, not terminated, and one piece has all globals and functions. All pieces last until
/// the reader next opens or prints.
LLTOK_API lltok_status lltok_bitcode_next(lltok_bitcode *reader, const char **text, size_t *size);

/// Why the last call to open or print failed, such as "unknown instruction 99", or NULL if it did
/// not. It lasts until the next such call. `offset`, unless NULL, gets the byte of the input.
LLTOK_API const char *lltok_bitcode_cause(const lltok_bitcode *reader, uint64_t *offset);

#ifdef __cplusplus
}
#endif

#endif
