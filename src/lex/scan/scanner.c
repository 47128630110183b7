// The public scanner. It joins the feeds of a stream, so that the cursor sees contiguous text.
#include "lex/scan/scanner.h"

#include "lex/scan/cursor.h"

static const uint64_t DEFAULT_MAX_TOKEN_SIZE = UINT64_C(1) << 30;
static const uint64_t HIGHEST_MAX_TOKEN_SIZE = UINT64_C(1) << 31;

enum {
    FIRST_BORROWING = 48, ///< Enough of the next feed to finish most tokens.
    SHORT_SEAM = 256,     ///< A seam up to this size is tried again after every feed.
};

/// The unfinished end of earlier feeds, joined to the start of the latest one.
struct seam {
    struct buffer bytes;
    size_t used;
    size_t borrowed; ///< How many of the last bytes are copies from the latest feed.
    /// Trying a long token again after each feed would take quadratic time, so it waits until this
    /// many bytes are there.
    size_t awaited;
};

struct lltok_scanner {
    struct scan_options options;
    struct cursor cursor;
    struct seam seam;
    const uint8_t *feed; ///< The unused rest of the latest feed.
    size_t feed_size;
    bool started, busy, last;
    lltok_status failure;
    void *block; ///< The allocation that holds it.
    struct scratch scratch;
};

lltok_status lltok_scanner_new(lltok_edition edition, lltok_scanner **scanner) {
    if (!scanner)
        return LLTOK_ERROR_ARGUMENT;
    *scanner = NULL;
    if (lltok_kind_limit(edition) == 0)
        return LLTOK_ERROR_EDITION;
    // It must be zeros, since vector loops read past what they wrote. calloc() gives those without
    // touching the pages, most of which a short text never needs.
    char *block = calloc(1, sizeof(lltok_scanner) + _Alignof(lltok_scanner));
    if (!block)
        return LLTOK_ERROR_MEMORY;
    lltok_scanner *made = (void *)(block + -(uintptr_t)block % _Alignof(lltok_scanner));
    made->block = block;
    ready_word_cache(&made->scratch.workspace.cache);
    made->options.kernel = lltok_usable_kernel(0);
    made->options.kind_limit = lltok_kind_limit(edition);
    made->options.max_token_size = DEFAULT_MAX_TOKEN_SIZE;
    lltok_scanner_reset(made);
    *scanner = made;
    return LLTOK_OK;
}

void lltok_scanner_free(lltok_scanner *scanner) {
    if (!scanner)
        return;
    buffer_free(&scanner->seam.bytes);
    free(scanner->block);
}

/// Keeps a small buffer for the next seam, but not one that a long token has grown.
static void clear_seam(struct seam *seam) {
    if (seam->bytes.capacity > WINDOW_SIZE)
        buffer_free(&seam->bytes);
    seam->bytes.size = seam->used = seam->borrowed = seam->awaited = 0;
}

void lltok_scanner_reset(lltok_scanner *scanner) {
    if (!scanner)
        return;
    scanner->cursor = FIRST_CURSOR;
    clear_seam(&scanner->seam);
    scanner->feed_size = 0;
    scanner->started = scanner->busy = scanner->last = false;
    scanner->failure = LLTOK_OK;
}

void lltok_scanner_restart(lltok_scanner *scanner, struct position position) {
    lltok_scanner_reset(scanner);
    scanner->cursor.position = position;
}

lltok_status lltok_scanner_set_option(lltok_scanner *scanner, uint32_t option, uint64_t value) {
    if (!scanner)
        return LLTOK_ERROR_ARGUMENT;
    if (scanner->started)
        return LLTOK_ERROR_STATE;
    if (option == LLTOK_OPTION_COMMENTS && value <= 1)
        scanner->options.comments = value == 1;
    else if (option == LLTOK_OPTION_MAX_TOKEN_SIZE && value >= 1 && value <= HIGHEST_MAX_TOKEN_SIZE)
        scanner->options.max_token_size = (size_t)value;
    else
        return LLTOK_ERROR_ARGUMENT;
    return LLTOK_OK;
}

lltok_status lltok_scanner_set_kernel(lltok_scanner *scanner, const char *name) {
    if (!scanner || !name)
        return LLTOK_ERROR_ARGUMENT;
    const struct kernel *kernel = lltok_find_kernel(name);
    if (!kernel)
        return LLTOK_ERROR_KERNEL;
    scanner->options.kernel = kernel;
    return LLTOK_OK;
}

const struct skimmer *lltok_skimmer_of(const lltok_scanner *scanner) {
    return scanner->options.kernel->skimmer;
}

uint64_t lltok_tokens_by_reference(const lltok_scanner *scanner) {
    return scanner->cursor.by_reference;
}

lltok_status lltok_feed(lltok_scanner *scanner, const void *data, size_t size, uint32_t flags) {
    if (!scanner || (!data && size > 0) || (flags & ~(uint32_t)LLTOK_LAST))
        return LLTOK_ERROR_ARGUMENT;
    if (scanner->failure)
        return scanner->failure;
    if (scanner->busy || scanner->last)
        return LLTOK_ERROR_STATE;
    scanner->feed = data;
    scanner->feed_size = size;
    scanner->seam.borrowed = 0;
    scanner->started = true;
    scanner->busy = size > 0;
    scanner->last = flags & LLTOK_LAST;
    return LLTOK_OK;
}

static size_t seam_size(const struct seam *seam) {
    return seam->bytes.size - seam->used;
}

static bool borrow(lltok_scanner *scanner, size_t size) {
    if (size == 0)
        return true;
    if (!buffer_append(&scanner->seam.bytes, scanner->feed, size))
        return false;
    scanner->seam.borrowed += size;
    scanner->feed += size;
    scanner->feed_size -= size;
    return true;
}

/// Growth by a quarter keeps the retries linear, and the memory close to the token's size.
static void await_more(lltok_scanner *scanner) {
    size_t size = seam_size(&scanner->seam);
    scanner->seam.awaited = min_size(size + size / 4 + FIRST_BORROWING,
                                     scanner->options.max_token_size + REFERENCE_LOOKAHEAD);
}

/// Moves the batch's text out of the seam. Whichever is shorter gets copied: that text, or the
/// rest.
static bool hand_over_text(struct seam *seam, struct batch *batch) {
    const char *text = seam->bytes.data + seam->used;
    size_t size = batch->view.size;
    size_t rest = seam_size(seam) - size;
    bool swap = size > WINDOW_SIZE && size > rest;
    batch->own_text.size = 0;
    if (!buffer_append(&batch->own_text, swap ? text + size : text, swap ? rest : size))
        return false;
    if (swap) {
        struct buffer whole = seam->bytes;
        seam->bytes = batch->own_text;
        batch->own_text = whole;
    }
    seam->used = swap ? 0 : seam->used + size;
    batch->view.text = swap ? text : batch->own_text.data;
    return true;
}

/// Goes back to the feed itself once all that the seam still holds is borrowed from it.
static void leave_seam_if_done(lltok_scanner *scanner) {
    struct seam *seam = &scanner->seam;
    size_t rest = seam_size(seam);
    seam->awaited = 0;
    if (rest <= seam->borrowed) {
        if (rest > 0)
            scanner->feed -= rest;
        scanner->feed_size += rest;
        clear_seam(seam);
    } else if (seam->used > rest) {
        memcpy(seam->bytes.data, seam->bytes.data + seam->used, rest);
        seam->bytes.size = rest;
        seam->used = 0;
    }
}

static lltok_status scan_seam(lltok_scanner *scanner, struct batch *batch) {
    struct seam *seam = &scanner->seam;
    for (;;) {
        size_t missing = seam->awaited - min_size(seam->awaited, seam_size(seam));
        if (!borrow(scanner, min_size(missing, scanner->feed_size)))
            return LLTOK_ERROR_MEMORY;
        size_t size = seam_size(seam);
        bool ends_input = scanner->last && scanner->feed_size == 0;
        if (size < seam->awaited && size > SHORT_SEAM && !ends_input)
            return LLTOK_NEED_INPUT;

        struct text_ahead ahead = {(const uint8_t *)seam->bytes.data + seam->used, size,
                                   size - seam->borrowed, ends_input};
        lltok_status status =
            lltok_advance(&scanner->cursor, &scanner->options, &ahead, &scanner->scratch, batch);
        if (status == LLTOK_OK) {
            if (!hand_over_text(seam, batch))
                return LLTOK_ERROR_MEMORY;
            leave_seam_if_done(scanner);
        }
        if (status != LLTOK_NEED_INPUT)
            return status;
        await_more(scanner);
        if (scanner->feed_size == 0)
            return LLTOK_NEED_INPUT;
    }
}

static lltok_status scan_feed(lltok_scanner *scanner, struct batch *batch) {
    if (scanner->feed_size == 0)
        return scanner->last ? LLTOK_END : LLTOK_NEED_INPUT;
    struct text_ahead ahead = {scanner->feed, scanner->feed_size, scanner->feed_size,
                               scanner->last};
    lltok_status status =
        lltok_advance(&scanner->cursor, &scanner->options, &ahead, &scanner->scratch, batch);
    if (status == LLTOK_OK) {
        batch->view.text = (const char *)scanner->feed;
        scanner->feed += batch->view.size;
        scanner->feed_size -= batch->view.size;
    } else if (status == LLTOK_NEED_INPUT) {
        if (!borrow(scanner, scanner->feed_size))
            return LLTOK_ERROR_MEMORY;
        scanner->seam.borrowed = 0;
        await_more(scanner);
    }
    return status;
}

lltok_status lltok_next(lltok_scanner *scanner, lltok_batch *batch) {
    if (!scanner || !batch)
        return LLTOK_ERROR_ARGUMENT;
    batch->offset = scanner->cursor.position.offset;
    batch->line = scanner->cursor.position.line;
    batch->column = scanner->cursor.position.column;
    lltok_status status = scanner->failure;
    if (status == LLTOK_OK)
        status =
            (seam_size(&scanner->seam) ? scan_seam : scan_feed)(scanner, (struct batch *)batch);
    if (status != LLTOK_OK) {
        batch->count = batch->size = 0;
        batch->text = "";
        scanner->busy = false;
    }
    if (status < 0)
        scanner->failure = status;
    return status;
}
