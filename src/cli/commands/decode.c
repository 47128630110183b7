#include "cli/command.h"

#include "store/reader.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

struct decode {
    struct buffer text,
        escaped; ///< For a terminal, a whole document: escaping needs whole characters.
    bool line_is_open;
};

static void on_text(void *context, const char *text, size_t size) {
    struct decode *self = context;
    self->line_is_open = text[size - 1] != '\n';
    if (output_is_terminal())
        put(&self->text, text, size);
    else
        output_write(text, size);
}

static void on_document(void *context, const struct manifest *manifest, const uint16_t *ids,
                        size_t count) {
    struct decode *self = context;
    // After the last document, a line break could become part of an unclosed string.
    if (self->line_is_open)
        on_text(self, "\n", 1);
    lltok_decode(manifest->edition, ids, count, on_text, self);
    if (manifest->flags & LLTOK_ENCODE_KINDS)
        on_text(self, "\n", 1);
    put_escaped(&self->escaped, self->text.data, self->text.size, STYLE_SOURCE);
    output_drain(&self->escaped);
    self->text.size = 0;
}

static void refuse_own_file_as_output(const struct invocation *invocation, int folder) {
    const struct stat *output = invocation->job.inputs.output;
    struct stat facts;
    for (enum store_file file = 0; output && file < STORE_FILE_COUNT; file++)
        if (fstatat(folder, store_file_name(file), &facts, 0) == 0 &&
            facts.st_dev == output->st_dev && facts.st_ino == output->st_ino)
            give_up("%s/%s: this input is also the output", invocation->operand,
                    store_file_name(file));
}

static int run(struct invocation *invocation) {
    int folder = open(invocation->operand, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0)
        give_up("%s: %s", invocation->operand, strerror(errno));
    refuse_own_file_as_output(invocation, folder);
    struct decode decode = {0};
    struct store_fault fault;
    bool sound = store_read(folder, on_document, &decode, &fault);
    if (!sound)
        complain("%s/%s: %s", invocation->operand, store_file_name(fault.file), fault.cause);
    buffer_free(&decode.text);
    buffer_free(&decode.escaped);
    close(folder);
    return sound ? EXIT_SUCCESS : EXIT_TROUBLE;
}

const struct command decode_command = {
    .name = "decode",
    .audience = FOR_RESEARCHERS,
    .summary = "Print the IR in a folder that encode wrote",
    .examples = "  lltok decode modules | less\n",
    .operand = "DIR",
    .run = run,
};
