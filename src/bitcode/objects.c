// Finds the sections in which compilers leave bitcode: `.llvmbc` for -fembed-bitcode and rustc,
// `.llvm.lto` for -ffat-lto-objects, and `__LLVM,__bitcode` in Mach-O.
#include "bitcode/reader.h"

/// An object file, or a part of one.
struct object {
    struct string_ref bytes;
    bool is_big_endian;
};

static struct object part(reader *self, struct object whole, uint64_t offset, uint64_t size) {
    self->file = (const uint8_t *)whole.bytes.data;
    self->record_position = 8 * (offset < whole.bytes.size ? offset : whole.bytes.size);
    check(self, offset <= whole.bytes.size && size <= whole.bytes.size - offset,
          "the object file is shorter than its headers say");
    return (struct object){{whole.bytes.data + offset, (size_t)size}, whole.is_big_endian};
}

static struct object rest_from(reader *self, struct object whole, uint64_t offset) {
    return part(self, whole, offset, offset < whole.bytes.size ? whole.bytes.size - offset : 0);
}

static uint64_t number_at(reader *self, struct object object, uint64_t at, size_t width) {
    const uint8_t *bytes = (const uint8_t *)part(self, object, at, width).bytes.data;
    uint64_t number = 0;
    for (size_t i = 0; i < width; i++)
        number = number << 8 | bytes[object.is_big_endian ? i : width - 1 - i];
    return number;
}

static bool starts_with(struct object object, const char *start, size_t size) {
    return object.bytes.size >= size && memcmp(object.bytes.data, start, size) == 0;
}

#define STARTS_WITH(object, literal) starts_with(object, literal, sizeof(literal) - 1)

/// A name ends at a zero, or where its bytes do.
static bool is_named(struct object name, const char *wanted) {
    size_t size = strlen(wanted);
    return starts_with(name, wanted, size) && (name.bytes.size == size || !name.bytes.data[size]);
}

static bool names_bitcode(struct object name) {
    return is_named(name, ".llvmbc") || is_named(name, ".llvm.lto");
}

/// `used` sums the sizes of such parts, so that many headers cannot name the same bytes.
static struct object next_part(reader *self, struct object whole, uint64_t *used, uint64_t offset,
                               uint64_t size) {
    struct object next = part(self, whole, offset, size);
    check(self, (*used += size) <= whole.bytes.size, "the object file's parts overlap");
    return next;
}

static void list_elf(reader *self, struct object file) {
    enum { CLASS = 4, BYTE_ORDER_AT = 5, NO_BYTES = 8, COMPRESSED = 0x800, ESCAPE = 0xFFFF };
    size_t word = number_at(self, file, CLASS, 1) == 2 ? 8 : 4;
    file.is_big_endian = number_at(self, file, BYTE_ORDER_AT, 1) == 2;
    // The places of a section's fields in its header.
    size_t type_at = 4, flags_at = 8, offset_at = 8 + 2 * word, size_at = 8 + 3 * word,
           link_at = 8 + 4 * word;
    size_t header_size = 16 + 6 * word;
    uint64_t table_offset = number_at(self, file, 24 + 2 * word, word);
    uint64_t count = number_at(self, file, 36 + 3 * word, 2);
    uint64_t names_index = number_at(self, file, 38 + 3 * word, 2);
    if (table_offset == 0)
        return;
    // Numbers that do not fit the file's header are in that of the first section.
    struct object table = rest_from(self, file, table_offset);
    count = count ? count : number_at(self, table, size_at, word);
    names_index = names_index == ESCAPE ? number_at(self, table, link_at, 4) : names_index;
    if (names_index == 0)
        return;
    struct object header = part(self, table, names_index * header_size, header_size);
    struct object names = part(self, file, number_at(self, header, offset_at, word),
                               number_at(self, header, size_at, word));
    for (uint64_t i = 0, used = 0; i < count; i++) {
        header = part(self, table, i * header_size, header_size);
        if (!names_bitcode(rest_from(self, names, number_at(self, header, 0, 4))) ||
            number_at(self, header, type_at, 4) == NO_BYTES)
            continue;
        const bool is_compressed = number_at(self, header, flags_at, word) & COMPRESSED;
        const struct object section =
            next_part(self, file, &used, number_at(self, header, offset_at, word),
                      number_at(self, header, size_at, word));
        if (is_compressed)
            lltok_bc_fail(self, LLTOK_ERROR_UNSUPPORTED,
                          "the bitcode is compressed; undo it with "
                          "`llvm-objcopy --compress-sections='.llvm*=none'`");
        lltok_bc_list_files(self, section.bytes);
    }
}

static bool is_mach_o(struct object file) {
    return STARTS_WITH(file, "\xCF\xFA\xED\xFE") || STARTS_WITH(file, "\xCE\xFA\xED\xFE") ||
           STARTS_WITH(file, "\xFE\xED\xFA\xCF") || STARTS_WITH(file, "\xFE\xED\xFA\xCE");
}

static void list_mach_o(reader *self, struct object file) {
    enum { COMMAND_COUNT = 16, NAME_SIZE = 16, SEGMENT = 1, WIDE_SEGMENT = 0x19 };
    file.is_big_endian = STARTS_WITH(file, "\xFE");
    size_t word = number_at(self, file, 0, 4) & 1 ? 8 : 4;
    size_t segment_size = 40 + 4 * word, section_size = 56 + 3 * word;
    uint64_t at = 24 + word, used = 0;
    for (uint64_t left = number_at(self, file, COMMAND_COUNT, 4); left > 0; left--) {
        struct object command = part(self, file, at, number_at(self, file, at + 4, 4));
        at += command.bytes.size;
        uint64_t type = number_at(self, command, 0, 4);
        bool is_segment = type == SEGMENT || type == WIDE_SEGMENT;
        uint64_t count = is_segment ? number_at(self, command, segment_size - 8, 4) : 0;
        for (uint64_t i = 0; i < count; i++) {
            struct object section =
                part(self, command, segment_size + i * section_size, section_size);
            if (is_named(part(self, section, 0, NAME_SIZE), "__bitcode") &&
                is_named(part(self, section, NAME_SIZE, NAME_SIZE), "__LLVM"))
                lltok_bc_list_files(self, next_part(self, file, &used,
                                                    number_at(self, section, 32 + 2 * word, 4),
                                                    number_at(self, section, 32 + word, word))
                                              .bytes);
        }
    }
}

/// Apple's file with a slice for each architecture. A Java class has the same magic number, and
/// then a version that is higher than any count of slices.
static void list_universal(reader *self, struct object file) {
    enum { OLDEST_JAVA = 45 };
    file.is_big_endian = true;
    size_t word = number_at(self, file, 0, 4) & 1 ? 8 : 4, entry_size = 8 + 3 * word;
    uint64_t count = number_at(self, file, 4, 4);
    for (uint64_t i = 0, used = 0; i < count && count < OLDEST_JAVA; i++) {
        struct object entry = part(self, file, 8 + i * entry_size, entry_size);
        struct object slice = next_part(self, file, &used, number_at(self, entry, 8, word),
                                        number_at(self, entry, 8 + word, word));
        if (is_mach_o(slice))
            list_mach_o(self, slice);
        else if (lltok_is_bitcode(slice.bytes.data, slice.bytes.size))
            lltok_bc_list_files(self, slice.bytes);
    }
}

/// A name of over eight bytes is a slash and its offset in the strings, which follow the symbols.
static struct object coff_name(reader *self, struct object file, struct object section,
                               uint64_t strings) {
    struct object name = part(self, section, 0, 8);
    if (!STARTS_WITH(name, "/") || strings == 0)
        return name;
    uint64_t offset = 0;
    for (size_t i = 1; i < 8 && name.bytes.data[i] >= '0' && name.bytes.data[i] <= '9'; i++)
        offset = 10 * offset + (uint64_t)(name.bytes.data[i] - '0');
    return rest_from(self, file, strings + offset);
}

static void list_coff_sections(reader *self, struct object file, uint64_t table, uint64_t count,
                               uint64_t strings) {
    enum { HEADER_SIZE = 40, SIZE_AT = 16, OFFSET_AT = 20 };
    for (uint64_t i = 0, used = 0; i < count; i++) {
        struct object section = part(self, file, table + i * HEADER_SIZE, HEADER_SIZE);
        if (names_bitcode(coff_name(self, file, section, strings)))
            lltok_bc_list_files(self,
                                next_part(self, file, &used, number_at(self, section, OFFSET_AT, 4),
                                          number_at(self, section, SIZE_AT, 4))
                                    .bytes);
    }
}

static void list_coff(reader *self, struct object file, uint64_t start) {
    enum { HEADER_SIZE = 20, SYMBOL_SIZE = 18 };
    struct object header = part(self, file, start, HEADER_SIZE);
    list_coff_sections(self, file, start + HEADER_SIZE + number_at(self, header, 16, 2),
                       number_at(self, header, 2, 2),
                       number_at(self, header, 8, 4) +
                           SYMBOL_SIZE * number_at(self, header, 12, 4));
}

/// The form for /bigobj. Imports and MSVC's own link-time code start in the same way.
static void list_big_coff(reader *self, struct object file) {
    enum { CLASS_AT = 12, HEADER_SIZE = 56, SYMBOL_SIZE = 20 };
    if (STARTS_WITH(rest_from(self, file, CLASS_AT), "\xC7\xA1\xBA\xD1\xEE\xBA\xA9\x4B"))
        list_coff_sections(self, file, HEADER_SIZE, number_at(self, file, 44, 4),
                           number_at(self, file, 48, 4) +
                               SYMBOL_SIZE * number_at(self, file, 52, 4));
}

static void list_pe(reader *self, struct object file) {
    enum { SIGNATURE_OFFSET_AT = 60, SIGNATURE_SIZE = 4 };
    uint64_t signature = number_at(self, file, SIGNATURE_OFFSET_AT, 4);
    if (STARTS_WITH(rest_from(self, file, signature), "PE\0\0"))
        list_coff(self, file, signature + SIGNATURE_SIZE);
}

/// Takes a size in LEB128 and so many bytes from the front.
static struct object take_sized(reader *self, struct object *rest) {
    enum { MORE = 0x80, MOST_BYTES = 5 };
    uint64_t size = 0, at = 0;
    for (uint64_t byte = MORE; byte & MORE && at < MOST_BYTES; at++) {
        byte = number_at(self, *rest, at, 1);
        size |= (byte & (MORE - 1)) << 7 * at;
    }
    struct object taken = part(self, *rest, at, size);
    *rest = rest_from(self, *rest, at + size);
    return taken;
}

static void list_webassembly(reader *self, struct object file) {
    enum { HEADER_SIZE = 8, CUSTOM = 0 };
    for (struct object rest = rest_from(self, file, HEADER_SIZE); rest.bytes.size > 0;) {
        uint64_t id = number_at(self, rest, 0, 1);
        rest = rest_from(self, rest, 1);
        struct object section = take_sized(self, &rest);
        if (id == CUSTOM && names_bitcode(take_sized(self, &section)))
            lltok_bc_list_files(self, section.bytes);
    }
}

/// COFF has no magic number, and starts with its machine: x86, x86-64, ARM, ARM64 or ARM64EC.
static bool is_coff(struct object file) {
    return STARTS_WITH(file, "\x4C\x01") || STARTS_WITH(file, "\x64\x86") ||
           STARTS_WITH(file, "\xC4\x01") || STARTS_WITH(file, "\x64\xAA") ||
           STARTS_WITH(file, "\x41\xA6");
}

void lltok_bc_list_object(reader *self) {
    struct object file = {self->input, false};
    if (STARTS_WITH(file, "\177ELF"))
        list_elf(self, file);
    else if (is_mach_o(file))
        list_mach_o(self, file);
    else if (STARTS_WITH(file, "\xCA\xFE\xBA"))
        list_universal(self, file);
    else if (STARTS_WITH(file, "\0asm"))
        list_webassembly(self, file);
    else if (STARTS_WITH(file, "MZ"))
        list_pe(self, file);
    else if (STARTS_WITH(file, "\0\0\xFF\xFF"))
        list_big_coff(self, file);
    else if (is_coff(file))
        list_coff(self, file, 0);
    else
        lltok_bc_fail(self, LLTOK_ERROR_DAMAGED, "this is neither bitcode nor an object file");
}
