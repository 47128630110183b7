#include "log/doubt.h"

#include "kinds/lines.h"
#include "kinds/spans.h"
#include "log/colours.h"
#include "scan/batch.h"
#include "support/locator.h"

#include <inttypes.h>
#include <stdio.h>

static const char NOT_IR[] = "these bytes are not LLVM IR";

ALWAYS_INLINE bool may_raise_doubt(lltok_kind kind) {
    return is_between(kind, LLTOK_KIND_ERROR_STRAY_BYTE, LLTOK_KIND_ERROR_UNCLOSED_COMMENT);
}

/// People write inline assembly over several lines, but its lines do not look like these.
static bool swallows_ir(const char *text, size_t size) {
    for (const char *line_feed; (line_feed = memchr(text, '\n', size));) {
        size -= (size_t)(line_feed + 1 - text);
        text = line_feed + 1;
        if (lltok_line_starts_ir(text, size) || line_starts_common_instruction(text, size))
            return true;
    }
    return false;
}

static const char *cause_in_token(const lltok_batch *batch, size_t token) {
    const char *text = batch->text + batch->start[token];
    switch (batch->kind[token]) {
    case LLTOK_KIND_ERROR_UNCLOSED_STRING:
        return "this quote is never closed, so it hides the rest";
    case LLTOK_KIND_ERROR_UNCLOSED_COMMENT:
        return "this comment is never closed, so it hides the rest";
    case LLTOK_KIND_ERROR_STRAY_BYTE:
        if (*text == ESCAPE)
            return "terminal codes start here, too late in the text to be taken out";
        return *text < ' ' || *text > '~' ? NOT_IR : NULL;
    case LLTOK_KIND_BLOCK_COMMENT:
        return NULL;
    default:
        return swallows_ir(text, batch->length[token])
                   ? "this quote seems to be left open, and hides the lines after it"
                   : NULL;
    }
}

static struct doubt doubt_at(const lltok_batch *batch, size_t at, const char *cause) {
    struct doubt doubt = {cause, batch_position(batch)};
    position_advance(&doubt.position, batch->text, at);
    return doubt;
}

struct doubt lltok_find_doubt(const lltok_batch *batch) {
    const struct batch *inside = (const struct batch *)batch;
    size_t token =
        inside->may_span_lines ? 0 : count_up_to(may_raise_doubt, batch->kind, batch->count);
    for (; token < batch->count && batch->start[token] < inside->first_nul; token++) {
        const char *cause = cause_in_token(batch, token);
        if (cause)
            return doubt_at(batch, batch->start[token], cause);
    }
    // A NUL is a space to the lexer, but in a file it is a hole.
    return inside->first_nul < batch->size ? doubt_at(batch, inside->first_nul, NOT_IR)
                                           : (struct doubt){0};
}

void lltok_describe_doubt(struct doubt doubt, char text[DOUBT_SIZE]) {
    snprintf(text, DOUBT_SIZE, "line %" PRIu64 ", column %" PRIu64 ": %s", doubt.position.line,
             doubt.position.column, doubt.cause);
}
