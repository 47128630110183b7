// Scans standard input, for counting instructions: scan_once KERNEL, or without one to only read
// it.
#include <lltok/lltok.h>

#include "support/must.h"

int main(int argc, char **argv) {
    enum { CHUNK = 1 << 20 };
    struct buffer text = {0};
    for (size_t size; (size = fread(room(&text, CHUNK), 1, CHUNK, stdin)) > 0;)
        text.size += size;
    lltok_scanner *scanner = NULL;
    lltok_batch *batch = lltok_batch_new();
    must(batch && lltok_scanner_new(LLTOK_EDITION_1, &scanner) == LLTOK_OK);
    lltok_status status = argc > 1 ? lltok_scanner_set_kernel(scanner, argv[1]) : LLTOK_END;
    lltok_feed(scanner, text.data, text.size, LLTOK_LAST);
    while (status == LLTOK_OK)
        status = lltok_next(scanner, batch);
    lltok_batch_free(batch);
    lltok_scanner_free(scanner);
    buffer_free(&text);
    return status != LLTOK_END;
}
