// Prints where each function of a module is defined, and what it calls: indexer < module.ll
#include <lltok/lltok.h>

#include <inttypes.h>
#include <stdio.h>

/// A name may hold any byte, so those that a terminal would obey are escaped as in IR.
static void print_name(const char *name, size_t size) {
    for (size_t i = 0; i < size; i++)
        printf(name[i] >= ' ' && name[i] <= '~' ? "%c" : "\\%02X", (unsigned char)name[i]);
}

static void on_reference(void *context, const lltok_reference *reference) {
    (void)context;
    bool is_function = reference->within && reference->within->kind == LLTOK_SYMBOL_FUNCTION;
    if (!is_function ||
        (reference->role != LLTOK_ROLE_DEFINITION && reference->role != LLTOK_ROLE_CALL))
        return;
    printf("%" PRIu64 ": %s", reference->line,
           reference->role == LLTOK_ROLE_CALL ? "  calls " : "");
    print_name(reference->name, reference->name_size);
    putchar('\n');
}

static lltok_status index_stream(FILE *in, lltok_scanner *scanner, lltok_batch *batch,
                                 lltok_outline *outline) {
    static char chunk[1 << 16];
    lltok_status status = LLTOK_NEED_INPUT;
    while (status == LLTOK_NEED_INPUT) {
        size_t size = fread(chunk, 1, sizeof chunk, in);
        lltok_feed(scanner, chunk, size, size < sizeof chunk ? LLTOK_LAST : 0);
        while ((status = lltok_next(scanner, batch)) == LLTOK_OK)
            lltok_outline_add(outline, batch); // A failure comes again at the finish.
    }
    return status == LLTOK_END ? lltok_outline_finish(outline) : status;
}

int main(void) {
    lltok_scanner *scanner = NULL;
    lltok_outline *outline = NULL;
    lltok_batch *batch = lltok_batch_new();
    lltok_status status = batch ? lltok_scanner_new(LLTOK_EDITION_1, &scanner) : LLTOK_ERROR_MEMORY;
    if (status == LLTOK_OK)
        status = lltok_outline_new(LLTOK_EDITION_1, NULL, NULL, on_reference, NULL, &outline);
    if (status == LLTOK_OK)
        status = index_stream(stdin, scanner, batch, outline);
    lltok_outline_free(outline);
    lltok_scanner_free(scanner);
    lltok_batch_free(batch);
    if (status == LLTOK_OK && !ferror(stdin))
        return 0;
    fprintf(stderr, "indexer: %s\n",
            status ? lltok_status_message(status) : "cannot read the input");
    return 2;
}
