// Build folders hold gigabytes of native ELF, so of that only the names of the sections are read.
// Any other object is read whole.
#include "corpus/input/embedded.h"

#include <lltok/bitcode.h>

#include "support/buffer.h"

#include <elf.h>
#include <unistd.h>

static bool has_module(struct stream *object) {
    struct buffer bytes = {0};
    const bool is_whole = stream_take_all(object, &bytes);
    lltok_bitcode *reader = NULL;
    size_t count = 0;
    const bool is_unsupported =
        is_whole && lltok_bitcode_new(&reader) == LLTOK_OK &&
        lltok_bitcode_open(reader, bytes.data, bytes.size, &count) == LLTOK_ERROR_UNSUPPORTED;
    lltok_bitcode_free(reader);
    buffer_free(&bytes);
    return count > 0 || is_unsupported;
}

/// Whether those bytes of the file hold the name of a section of bitcode.
static bool names_bitcode(int descriptor, uint64_t offset, uint64_t size) {
    static const char EMBEDDED[] = ".llvmbc", FAT[] = ".llvm.lto";
    char block[FILE_BLOCK_SIZE];
    for (uint64_t at = 0; at < size; at += sizeof block - sizeof FAT) {
        const ssize_t got =
            pread(descriptor, block, min_size(sizeof block, size - at), (off_t)(offset + at));
        if (got <= 0)
            return false;
        if (memmem(block, (size_t)got, EMBEDDED, sizeof EMBEDDED) ||
            memmem(block, (size_t)got, FAT, sizeof FAT))
            return true;
    }
    return false;
}

bool embeds_bitcode(struct stream *object, int descriptor, uint64_t offset) {
    static const char USUAL_ELF[] = {0x7F, 'E', 'L', 'F', ELFCLASS64, ELFDATA2LSB};
    const struct string_ref head = stream_peek(object);
    Elf64_Ehdr file;
    Elf64_Shdr names;
    if (descriptor < 0 || head.size < sizeof file ||
        memcmp(head.data, USUAL_ELF, sizeof USUAL_ELF) != 0)
        return has_module(object);
    memcpy(&file, head.data, sizeof file);
    if (file.e_shstrndx == SHN_XINDEX)
        return has_module(object);
    return pread(descriptor, &names, sizeof names,
                 (off_t)(offset + file.e_shoff + file.e_shstrndx * sizeof names)) == sizeof names &&
           names.sh_type == SHT_STRTAB &&
           names_bitcode(descriptor, offset + names.sh_offset, names.sh_size);
}
