#include "corpus/input/bitcode.h"

#include <lltok/bitcode.h>

#include "corpus/input/child.h"

#include <inttypes.h>
#include <stdio.h>

struct pooled_reader {
    struct disassembler *owner;
    struct pooled_reader *next_spare;
    lltok_bitcode *reader;
    uint64_t open_input; ///< Its number, or 0. The modules of one input need only one listing.
    size_t module_count;
};

static struct pooled_reader *borrow_reader(struct disassembler *self) {
    pthread_mutex_lock(&self->lock);
    struct pooled_reader *pooled = self->spare_readers;
    if (pooled)
        self->spare_readers = pooled->next_spare;
    pthread_mutex_unlock(&self->lock);
    if (pooled)
        return pooled;
    pooled = calloc(1, sizeof *pooled);
    if (!pooled || lltok_bitcode_new(&pooled->reader) != LLTOK_OK) {
        free(pooled);
        return NULL;
    }
    pooled->owner = self;
    return pooled;
}

static void return_reader(struct pooled_reader *pooled) {
    pthread_mutex_lock(&pooled->owner->lock);
    pooled->next_spare = pooled->owner->spare_readers;
    pooled->owner->spare_readers = pooled;
    pthread_mutex_unlock(&pooled->owner->lock);
}

void disassembler_free(struct disassembler *self) {
    for (struct pooled_reader *pooled; (pooled = self->spare_readers); free(pooled)) {
        self->spare_readers = pooled->next_spare;
        lltok_bitcode_free(pooled->reader);
    }
}

static lltok_status open_input(struct pooled_reader *pooled, const struct bitcode *bitcode) {
    if (pooled->open_input == bitcode->number)
        return LLTOK_OK;
    lltok_status status = lltok_bitcode_open(pooled->reader, bitcode->bytes.data,
                                             bitcode->bytes.size, &pooled->module_count);
    pooled->open_input = status == LLTOK_OK ? bitcode->number : 0;
    return status;
}

struct bitcode *read_bitcode(struct disassembler *disassembler, struct stream *stream) {
    struct bitcode *self = malloc(sizeof *self);
    if (self)
        *self = (struct bitcode){
            .disassembler = disassembler, .number = ++disassembler->inputs_read, .users = 1};
    struct pooled_reader *pooled =
        self && stream_take_all(stream, &self->bytes) ? borrow_reader(disassembler) : NULL;
    lltok_status status = pooled ? open_input(pooled, self) : LLTOK_ERROR_MEMORY;
    if (status == LLTOK_ERROR_MEMORY) {
        stream_fail(stream, NO_MEMORY); // Unless it has a fault already.
        release_bitcode(self);
        self = NULL;
    } else {
        self->module_count = status == LLTOK_OK ? pooled->module_count : 1;
    }
    if (pooled)
        return_reader(pooled);
    return self;
}

struct bitcode *share_bitcode(struct bitcode *bitcode) {
    bitcode->users++;
    return bitcode;
}

void release_bitcode(struct bitcode *bitcode) {
    if (bitcode && atomic_fetch_sub(&bitcode->users, 1) == 1) {
        buffer_free(&bitcode->bytes);
        free(bitcode);
    }
}

#define WRITE(array, ...) (void)snprintf(array, sizeof(array), __VA_ARGS__)

static void add_piece(struct module_text *text, struct string_ref piece) {
    if (!buffer_append(&text->pieces, &piece, sizeof piece))
        WRITE(text->fault, NO_MEMORY);
}

/// Makes a file of one module, since llvm-dis would print all those of its own file.
static bool cut_out(const char *input, const lltok_bitcode_module *module, struct buffer *file) {
    enum { MAGIC_SIZE = 4 };
    return buffer_append(file, input + module->file_offset, MAGIC_SIZE) &&
           buffer_append(file, input + module->blocks_offset, (size_t)module->blocks_size) &&
           buffer_append(file, input + module->names_offset, (size_t)module->names_size);
}

/// `module` is NULL if the input could not be listed. Each message starts with `reason`.
static void run_llvm_dis(const struct bitcode *bitcode, const lltok_bitcode_module *module,
                         const char *program, const char *reason, struct module_text *text) {
    const struct halt *halt = bitcode->disassembler->halt;
    struct buffer alone = {0};
    const struct buffer *file = module ? &alone : &bitcode->bytes;
    struct stream *stream = !module || cut_out(bitcode->bytes.data, module, &alone)
                                ? memory_stream((struct string_ref){file->data, file->size}, halt)
                                : NULL;
    stream = stream ? child_stream(stream, program, "-", halt) : NULL;
    bool has_run = stream && stream_take_all(stream, &text->output);
    struct string_ref output = {text->output.data, text->output.size};
    if (!has_run) {
        WRITE(text->fault, "%s%.*s", reason, FAULT_SIZE / 2, stream ? stream->fault : NO_MEMORY);
    } else if (output.size == 0) { // llvm-dis is content with a file that ends before its module.
        WRITE(text->fault, "%s" CORRUPT "%s finds no module", reason, program);
    } else {
        text->is_from_llvm_dis = true;
        add_piece(text, output);
        if (*reason)
            WRITE(text->warnings, "%sit was printed by %s, which may have upgraded it\n%s", reason,
                  program, stream->warnings);
        else
            WRITE(text->warnings, "%s", stream->warnings);
    }
    stream_close(stream);
    buffer_free(&alone);
}

static void fall_back(const struct bitcode *bitcode, const lltok_bitcode_module *module,
                      struct module_text *text) {
    uint64_t offset = 0;
    const char *cause = lltok_bitcode_cause(text->reader->reader, &offset);
    char reason[FAULT_SIZE / 2];
    WRITE(reason, "%s at offset %" PRIu64 ", in bitcode from %s; ", cause, offset,
          module && *module->producer ? module->producer : "an unnamed producer");
    const char *program =
        newest_llvm_dis(&bitcode->disassembler->search, bitcode->disassembler->halt);
    if (program)
        run_llvm_dis(bitcode, module, program, reason, text);
    else
        WRITE(text->fault,
              "%sthere is no llvm-dis on PATH, so install one that reads it, or name it with "
              "--llvm-dis",
              reason);
}

static void describe_failure(lltok_status status, struct module_text *text) {
    uint64_t offset = 0;
    const char *cause = lltok_bitcode_cause(text->reader->reader, &offset);
    if (status == LLTOK_ERROR_DAMAGED)
        WRITE(text->fault, CORRUPT "%s, at offset %" PRIu64, cause, offset);
    else if (status == LLTOK_ERROR_UNSUPPORTED)
        WRITE(text->fault, "at offset %" PRIu64 ", %s", offset, cause);
    else if (status == LLTOK_ERROR_TOO_LARGE)
        WRITE(text->fault,
              "%s; the limit is %d MiB of text and %d times the bitcode, and --llvm-dis has none",
              cause, LLTOK_BITCODE_TEXT_BASE >> 20, LLTOK_BITCODE_TEXT_RATIO);
    else
        WRITE(text->fault, NO_MEMORY);
}

void print_module(const struct bitcode *bitcode, size_t index, struct module_text *text) {
    *text = (struct module_text){.reader = borrow_reader(bitcode->disassembler)};
    if (!text->reader) {
        WRITE(text->fault, NO_MEMORY);
        return;
    }
    lltok_bitcode *reader = text->reader->reader;
    lltok_status status = open_input(text->reader, bitcode);
    const lltok_bitcode_module *module = lltok_bitcode_module_at(reader, index);
    // llvm-dis does not look into objects.
    const bool suits_llvm_dis =
        module || lltok_is_bitcode(bitcode->bytes.data, bitcode->bytes.size);
    if (module && module->is_index) {
        WRITE(text->warnings, "this is only a ThinLTO index, which holds no IR\n");
    } else if (bitcode->disassembler->llvm_dis && status != LLTOK_ERROR_MEMORY && suits_llvm_dis) {
        run_llvm_dis(bitcode, module, bitcode->disassembler->llvm_dis, "", text);
    } else if (status == LLTOK_OK &&
               (status = lltok_bitcode_print(reader, index, "<stdin>")) == LLTOK_OK) {
        for (struct string_ref piece;
             lltok_bitcode_next(reader, &piece.data, &piece.size) == LLTOK_OK;)
            add_piece(text, piece);
    } else if (status == LLTOK_ERROR_UNSUPPORTED && suits_llvm_dis) {
        fall_back(bitcode, module, text);
    } else {
        describe_failure(status, text);
    }
    if (text->fault[0])
        text->pieces.size = 0;
}

void module_text_free(struct module_text *text) {
    if (text->reader)
        return_reader(text->reader);
    buffer_free(&text->pieces);
    buffer_free(&text->output);
}

bool next_warning(const char **warnings, char line[FAULT_SIZE]) {
    if (!**warnings)
        return false;
    const size_t size = strcspn(*warnings, "\n");
    snprintf(line, FAULT_SIZE, "%.*s", (int)size, *warnings);
    *warnings += size + ((*warnings)[size] == '\n');
    return true;
}
