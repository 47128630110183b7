#include "corpus/input/magic.h"

#include "corpus/input/names.h"
#include "corpus/input/parquet.h"
#include "lex/kinds/lines.h"
#include "support/bits.h"

#include <strings.h>

#define FOREIGN(what, remedy) {CONTENT_FOREIGN, "this is " what ", not IR; " remedy}
#define OBJECT(what) {CONTENT_OBJECT, "this is " what " without bitcode; " HOW_TO_GET_BITCODE}
#define PACKED(what, remedy) {CONTENT_FOREIGN, "this is " what ", which lltok cannot read; " remedy}
#define ARCHIVE(content, what) {content, "this is " what ", not text; unpack it"}
#define COMPRESSED(content) {content, "this is compressed data, not text; decompress it"}

#define BITCODE {CONTENT_BITCODE, "this is LLVM bitcode, not text"}
#define BROKEN_BITCODE {CONTENT_FOREIGN, CORRUPT "it has only a part of bitcode's magic number"}
#define ZIP ARCHIVE(CONTENT_ZIP, "a compressed zip archive")
#define UTF_16 {CONTENT_FOREIGN, UTF_16_CURE ", or have the compiler write it with -o"}
#define UTF_32 {CONTENT_FOREIGN, "this is UTF-32; convert it with `iconv -f UTF-32 -t UTF-8`"}
#define MACH_O OBJECT("a Mach-O file")
#define COFF OBJECT("a COFF object")
#define XCOFF FOREIGN("an XCOFF object", "build with clang's -emit-llvm")
#define ARROW FOREIGN("Arrow data", "load it, and give its column of IR to `lltok.Encoder`")
#define BUNDLE FOREIGN("an offload bundle", "take it apart with `clang-offload-bundler --unbundle`")
#define SPIR_V FOREIGN("SPIR-V", "translate it with `llvm-spirv -r`")
#define GIT_LFS FOREIGN("a Git LFS pointer", "fetch the file itself with `git lfs pull`")
#define CPIO PACKED("a cpio archive", "unpack it")

/// Where text could start with a magic number too, as with a label, control bytes must follow it.
#define ALWAYS(bytes) bytes, sizeof(bytes) - 1, false
#define IF_BINARY(bytes) bytes, sizeof(bytes) - 1, true

/// The first match counts.
static const struct magic {
    const char *bytes;
    size_t size;
    bool only_if_binary;
    struct format format;
} MAGICS[] = {
    {ALWAYS("BC\xC0\xDE"), BITCODE},
    {ALWAYS("\xDE\xC0\x17\x0B"), BITCODE}, // In Apple's wrapper.
    {ALWAYS("BC\xC0"), BROKEN_BITCODE},
    {ALWAYS("\xDE\xC0"), BROKEN_BITCODE},

    {ALWAYS("\x1F\x8B"), COMPRESSED(CONTENT_GZIP)},
    {ALWAYS("\x5D\0\0"), COMPRESSED(CONTENT_LZMA)},
    {ALWAYS("\x28\xB5\x2F\xFD"), COMPRESSED(CONTENT_COMPRESSED)}, // zstd
    {ALWAYS("\xFD\x37zXZ"), COMPRESSED(CONTENT_COMPRESSED)},
    {ALWAYS("BZh91"), COMPRESSED(CONTENT_COMPRESSED)},
    {IF_BINARY("BZh"), COMPRESSED(CONTENT_COMPRESSED)},
    {ALWAYS("\x04\x22\x4D\x18"), COMPRESSED(CONTENT_COMPRESSED)}, // lz4
    {ALWAYS("\x02\x21\x4C\x18"), COMPRESSED(CONTENT_COMPRESSED)}, // lz4 -l
    {ALWAYS("LZIP\1"), COMPRESSED(CONTENT_COMPRESSED)},

    {ALWAYS("PK\3\4"), ZIP},
    {ALWAYS("PK\5\6"), ZIP},  // Empty.
    {ALWAYS("PK\7\10"), ZIP}, // Split, or meant to be.
    {ALWAYS("PK00PK\3\4"), ZIP},
    {ALWAYS("7z\xBC\xAF\x27\x1C"), ARCHIVE(CONTENT_7Z, "a compressed 7z archive")},
    {ALWAYS("!<arch>\n"), ARCHIVE(CONTENT_LIBRARY, "an ar archive, as a .a or an .rlib is")},
    {ALWAYS("!<thin>\n"), {CONTENT_LIBRARY, "this is a thin archive, not text; read its members"}},

    {ALWAYS("\xFF\xFE\0\0"), UTF_32},
    {ALWAYS("\0\0\xFE\xFF"), UTF_32},
    {ALWAYS("\xFF\xFE"), UTF_16},
    {ALWAYS("\xFE\xFF"), UTF_16},

    {ALWAYS("version https://git-lfs"), GIT_LFS},
    {ALWAYS("/annex/objects/"), FOREIGN("a git-annex pointer", "fetch it with `git annex get`")},

    {ALWAYS("\177ELF"), OBJECT("an ELF file")},
    {ALWAYS("\0asm"), OBJECT("a WebAssembly file")},
    {ALWAYS("\xCF\xFA\xED\xFE"), MACH_O},
    {ALWAYS("\xCE\xFA\xED\xFE"), MACH_O},
    {ALWAYS("\xFE\xED\xFA\xCF"), MACH_O},
    {ALWAYS("\xFE\xED\xFA\xCE"), MACH_O},
    {ALWAYS("\xCA\xFE\xBA"), OBJECT("a Java class, or a universal Mach-O file")},
    {IF_BINARY("MZ"), OBJECT("a Windows PE file")},
    {IF_BINARY("\x64\x86"), COFF},  // x86-64
    {IF_BINARY("\x64\xAA"), COFF},  // ARM64
    {IF_BINARY("\x41\xA6"), COFF},  // ARM64EC
    {ALWAYS("\x4C\x01"), COFF},     // x86
    {ALWAYS("\xC4\x01"), COFF},     // ARM
    {ALWAYS("\0\0\xFF\xFF"), COFF}, // With /bigobj, or an import.
    {ALWAYS("\x01\xDF"), XCOFF},
    {ALWAYS("\x01\xF7"), XCOFF},

    {ALWAYS("\x03\x02\x23\x07"), SPIR_V},
    {ALWAYS("\x07\x23\x02\x03"), SPIR_V},
    {ALWAYS("__CLANG_OFFLOAD_BUNDLE__"), BUNDLE},
    {IF_BINARY("CCOB"), BUNDLE},
    {ALWAYS("\x10\xFF\x10\xAD"),
     FOREIGN("an offload binary", "take it apart with `llvm-offload-binary`")},
    {ALWAYS("\x50\xED\x55\xBA"), FOREIGN("a CUDA fat binary", "build with clang's -emit-llvm")},
    {IF_BINARY("DXBC"), FOREIGN("a DirectX container", "disassemble it with `dxc -dumpbin`")},
    {IF_BINARY("MTLB"), FOREIGN("a Metal library", "give the .air files that it was made of")},
    {ALWAYS("ML\xEFR"),
     FOREIGN("MLIR bytecode", "lower it with `mlir-translate --mlir-to-llvmir`")},
    {IF_BINARY("CPCH"), FOREIGN("a precompiled header or module", "build with clang's -emit-llvm")},
    {ALWAYS("rust\0\0\0"), FOREIGN("a Rust crate's metadata", "build with --emit=llvm-ir")},

    {IF_BINARY("PAR1"), FOREIGN("a Parquet file", HOW_TO_READ_PARQUET
                                " reads its rows, unless it is in a pipe or an archive")},
    {ALWAYS("ARROW1\0"), ARROW},
    {IF_BINARY("\xFF\xFF\xFF\xFF"), ARROW},
    {ALWAYS("\x93NUMPY"),
     FOREIGN("a NumPy array", "if `lltok encode` wrote it, give its folder to `lltok decode`")},
    {ALWAYS("SQLite format 3\0"), FOREIGN("an SQLite database", "export its IR to files")},
    {ALWAYS("\x89HDF"), FOREIGN("an HDF5 file", "export its IR to files")},
    {ALWAYS("%PDF-1."), FOREIGN("a PDF document", "leave it out")},
    {ALWAYS("\x89PNG"), FOREIGN("a PNG image", "leave it out")},
    {ALWAYS("\xFF\xD8\xFF"), FOREIGN("a JPEG image", "leave it out")},
    {IF_BINARY("GIF8"), FOREIGN("a GIF image", "leave it out")},

    {ALWAYS("Rar!\x1A\x07"), PACKED("a RAR archive", "unpack it")},
    {ALWAYS("<bigaf>\n"), PACKED("an AIX library", "unpack it with `llvm-ar x`")},
    {ALWAYS("MSCF\0\0"), PACKED("a cabinet archive", "unpack it")},
    {IF_BINARY("07070"), CPIO},
    {ALWAYS("\xC7\x71"), CPIO},
    {ALWAYS("\xED\xAB\xEE\xDB"), PACKED("an RPM package", "unpack it")},
    {ALWAYS("\x1F\x9D"), PACKED("compressed as .Z", "pipe it through `gzip -dc`")},
    {ALWAYS("\x89LZO"), PACKED("compressed by lzop", "pipe it through `lzop -dc`")},
};

static bool starts_with(const char *head, size_t size, const char *bytes, size_t count) {
    return size >= count && head[0] == bytes[0] && memcmp(head, bytes, count) == 0;
}

static bool has_control_bytes(const char *head, size_t size) {
    unsigned char found = 0;
    for (size_t i = 0; i < size; i++) {
        unsigned char byte = (unsigned char)head[i];
        found |= (byte < ' ') & (byte != '\n') & (byte != '\r') & (byte != '\t');
    }
    return found;
}

/// A tar starts with a member's name, which may look like any magic number.
static bool is_tar(const char *head, size_t size) {
    enum { AT = 257 };
    return size >= AT + 8 && (memcmp(head + AT, "ustar", 6) == 0 || // POSIX's, then GNU's.
                              memcmp(head + AT, "ustar  ", 8) == 0);
}

/// pzstd starts with one.
static bool is_skippable_zstd_frame(const char *head, size_t size) {
    return size >= 4 && head[0] >> 4 == 5 && memcmp(head + 1, "\x2A\x4D\x18", 3) == 0;
}

/// LLVM takes NULs for spaces, so this would pass for a text of single letters.
static bool is_unmarked_utf_16(const char *head, size_t size) {
    enum { ENOUGH = 16 };
    if (size < ENOUGH)
        return false;
    for (size_t i = 1; i < ENOUGH; i++)
        if (!head[i] == !head[i - 1])
            return false;
    return true;
}

static size_t byte_order_mark_size(const char *head, size_t size) {
    return has_at(head, size, 0, "\xEF\xBB\xBF") ? 3 : 0;
}

static bool is_markup(const char *head, size_t size) {
    static const char *const OPENERS[] = {"<!doctype", "<!--",  "<?xml",   "<html",
                                          "<head",     "<body", "<meta",   "<title",
                                          "<script",   "<h1",   "<a href", "<error>"};
    size_t at = byte_order_mark_size(head, size);
    while (at < size && (head[at] == ' ' || head[at] == '\t' || is_line_end(head[at])))
        at++;
    for (size_t i = 0; i < COUNT_OF(OPENERS) && at < size && head[at] == '<'; i++)
        if (size - at >= strlen(OPENERS[i]) &&
            strncasecmp(head + at, OPENERS[i], strlen(OPENERS[i])) == 0)
            return true;
    return false;
}

struct format format_of(const char *head, size_t size) {
    size = min_size(size, HEAD_SIZE);
    bool is_binary = has_control_bytes(head, size);
    if (!is_binary && (size == 0 || head[0] == ';')) // As most modules start.
        return (struct format){CONTENT_TEXT, NULL};
    if (is_tar(head, size))
        return (struct format)ARCHIVE(CONTENT_TAR, "a tar archive");
    for (const struct magic *magic = MAGICS; magic < MAGICS + COUNT_OF(MAGICS); magic++)
        if (starts_with(head, size, magic->bytes, magic->size) &&
            (is_binary || !magic->only_if_binary))
            return magic->format;
    if (is_skippable_zstd_frame(head, size))
        return (struct format)COMPRESSED(CONTENT_COMPRESSED);
    if (is_unmarked_utf_16(head, size))
        return (struct format){CONTENT_FOREIGN,
                               "this is UTF-16 without a byte order mark; convert it with "
                               "`iconv -f UTF-16LE -t UTF-8`, or from UTF-16BE"};
    if (is_markup(head, size))
        return (struct format)FOREIGN(
            "an HTML or XML page",
            "if a download failed or gave a preview, fetch the raw file again");
    return (struct format){is_binary ? CONTENT_BINARY : CONTENT_TEXT, NULL};
}

/// Copies a head without its byte order mark and colour codes, and returns the size of the copy.
static size_t undecorate(const char *head, size_t size, char plain[HEAD_SIZE]) {
    size_t count = 0;
    for (size_t at = byte_order_mark_size(head, size); at < size; at++) {
        if (has_at(head, size, at, "\033["))
            while (at < size && head[at] != 'm')
                at++;
        else
            plain[count++] = head[at];
    }
    return count;
}

static bool starts_instruction(const char *line, size_t size, size_t at) {
    return has_word_at(line, size, at, "ret") ||
           (line[at] == '%' && skip_assignment(line, size, at) != 0);
}

bool looks_like_ir(const char *head, size_t size) {
    bool goes_on = size >= HEAD_SIZE;
    char text[HEAD_SIZE];
    size = undecorate(head, min_size(size, HEAD_SIZE), text);
    bool has_comments = false, has_others = false;
    for (size_t at = 0, end = 0; (at = skip_blanks(text, size, end)) < size; end += end < size) {
        for (end = at; end < size && !is_line_end(text[end]);)
            end++;
        if (lltok_line_starts_ir(text + at, end - at) || starts_instruction(text, end, at))
            return true;
        bool is_cut_short = goes_on && end == size;
        has_comments |= text[at] == ';';
        has_others |= text[at] != ';' && end > at && !is_cut_short;
    }
    return has_comments && !has_others;
}

const char *fault_of_wrong_name(const char *name, bool was_compressed, const char *head,
                                size_t size) {
    const char *fault = NULL;
    if (is_named_packed(name, was_compressed))
        fault = CORRUPT "it is not packed as its name says, nor is it IR";
    else if (is_named_bitcode(name))
        fault = CORRUPT "it is not bitcode as its name says, nor is it IR";
    return fault && !looks_like_ir(head, size) ? fault : NULL;
}
