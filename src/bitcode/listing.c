// Finds the modules of an input. Linkers join bitcode files end to end, with padding between them.
// Each file is a magic number and then blocks: for each module one that names its producer and one
// that holds it, and after one or more modules their string table.
#include "bitcode/bitstream.h"

enum { MAGIC_SIZE = 4, WRAPPER_OFFSET = 8, WRAPPER_SIZE = 12, WRAPPER_HEADER = 20 };

static bool is_bare(struct string_ref bytes) {
    return bytes.size >= MAGIC_SIZE && memcmp(bytes.data, "BC\xC0\xDE", MAGIC_SIZE) == 0;
}

static bool is_wrapped(struct string_ref bytes) {
    return bytes.size >= MAGIC_SIZE && memcmp(bytes.data, "\xDE\xC0\x17\x0B", MAGIC_SIZE) == 0;
}

bool lltok_is_bitcode(const void *bytes, size_t size) {
    return bytes && (is_bare((struct string_ref){bytes, size}) ||
                     is_wrapped((struct string_ref){bytes, size}));
}

/// Apple's `ar` pads with line feeds.
static bool is_padding(char byte) {
    return byte == '\0' || byte == '\n';
}

static struct string_ref after(struct string_ref bytes, size_t size) {
    return (struct string_ref){bytes.data + size, bytes.size - size};
}

static void read_identification(reader *self, struct extent extent, struct listed_module *module) {
    struct block block = lltok_bc_enter(self, extent, 0);
    for (int code; (code = next_record(self, &block)) != END_OF_BLOCK;) {
        if (code == IDENTIFICATION_PRODUCER) {
            size_t size = min_size(fields_left(self), sizeof module->producer - 1);
            for (size_t i = 0; i < size; i++) {
                uint64_t byte = self->field[i];
                module->producer[i] = (char)(byte >= ' ' && byte <= '~' ? byte : '?');
            }
            module->producer[size] = '\0';
        } else {
            module->is_of_other_epoch |= code != IDENTIFICATION_EPOCH || take(self) != 0;
        }
    }
}

static struct string_ref read_string_table(reader *self, struct extent extent) {
    struct block block = lltok_bc_enter(self, extent, 0);
    self->blob = (struct string_ref){"", 0};
    while (next_record(self, &block) != END_OF_BLOCK)
        continue;
    return self->blob;
}

/// Every module has a table of types, near its start. An index has a summary instead.
static bool is_index(reader *self, struct extent extent) {
    struct block block = lltok_bc_enter(self, extent, 0);
    uint32_t id = BLOCK_INFO;
    while (id != BLOCK_TYPES && id != BLOCK_SUMMARY && id != BLOCK_FULL_SUMMARY) {
        int code = lltok_bc_next_entry(self, &block);
        if (code == END_OF_BLOCK)
            return false;
        if (code == INNER_BLOCK)
            id = self->inner.id;
    }
    self->position = extent.end;
    return id != BLOCK_TYPES;
}

/// Lists the file at the start of the bytes, and returns its size.
static size_t list_file(reader *self, struct string_ref bytes) {
    lltok_bc_start_file(self, bytes.data, bytes.size);
    check(self, is_bare(bytes), "the magic number of bitcode is missing");
    size_t first = self->listed.count, without_strings = first, size = MAGIC_SIZE;
    struct listed_module next = {0};
    bool awaits_module = true;
    uint64_t file_offset = (uint64_t)(bytes.data - self->input.data);
    for (; size < bytes.size; size = (size_t)(self->position / 8)) {
        struct string_ref rest = after(bytes, size);
        if (is_padding(*rest.data) || lltok_is_bitcode(rest.data, rest.size))
            break;
        self->position = (uint64_t)size * 8;
        struct extent extent = lltok_bc_read_outer_block(self);
        uint64_t start = file_offset + size, end = file_offset + extent.end / 8;
        if (extent.id == BLOCK_IDENTIFICATION) {
            next.facts.blocks_offset = start;
            read_identification(self, extent, &next);
            awaits_module = true;
        } else if (extent.id == BLOCK_MODULE) {
            next.block = extent;
            if (next.facts.blocks_offset == 0)
                next.facts.blocks_offset = start;
            next.facts.blocks_size = end - next.facts.blocks_offset;
            next.facts.is_index = is_index(self, extent);
            PUSH(self, self->listed, next);
            next = (struct listed_module){0};
            awaits_module = false;
        } else if (extent.id == BLOCK_STRING_TABLE) {
            struct string_ref table = read_string_table(self, extent);
            for (; without_strings < self->listed.count; without_strings++) {
                struct listed_module *module = &self->listed.items[without_strings];
                module->string_table = table;
                module->facts.names_offset = start;
                module->facts.names_size = end - start;
            }
        } else {
            check_known(self, extent.id == BLOCK_SYMBOL_TABLE, "outer block", extent.id);
        }
    }
    self->record_position = (uint64_t)size * 8;
    check(self, !awaits_module, "the file ends before its module");
    for (size_t i = first; i < self->listed.count; i++) {
        lltok_bitcode_module *facts = &self->listed.items[i].facts;
        self->listed.items[i].modules_in_file = self->listed.count - first;
        facts->file_offset = file_offset;
        facts->file_size = size;
        facts->index_in_file = i - first;
    }
    return size;
}

static size_t list_wrapped_file(reader *self, struct string_ref bytes) {
    lltok_bc_start_file(self, bytes.data, bytes.size);
    check(self, bytes.size >= WRAPPER_HEADER, "the file ends too soon");
    size_t offset = (uint32_t)load_eight(bytes.data + WRAPPER_OFFSET);
    size_t size = (uint32_t)load_eight(bytes.data + WRAPPER_SIZE);
    check(self, offset <= bytes.size && size <= bytes.size - offset,
          "the wrapper is longer than the file");
    return offset + list_file(self, (struct string_ref){bytes.data + offset, size});
}

static struct string_ref after_padding(struct string_ref bytes) {
    while (bytes.size > 0 && is_padding(*bytes.data))
        bytes = after(bytes, 1);
    return bytes;
}

void lltok_bc_list_files(reader *self, struct string_ref rest) {
    for (rest = after_padding(rest); rest.size > 0; rest = after_padding(rest))
        rest =
            after(rest, is_wrapped(rest) ? list_wrapped_file(self, rest) : list_file(self, rest));
}

void lltok_bc_list_modules(reader *self) {
    if (lltok_is_bitcode(self->input.data, self->input.size))
        lltok_bc_list_files(self, self->input);
    else
        lltok_bc_list_object(self);
    for (size_t i = 0; i < self->listed.count; i++)
        self->listed.items[i].facts.producer = self->listed.items[i].producer;
}
