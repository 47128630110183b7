#include "analysis/check.h"
#include "cli/output/findings.h"
#include "cli/readers/inputs.h"
#include "ir/causes.h"
#include "support/locator.h"

static int is_lexical;

struct check_state {
    struct command_state base;
    struct checker checker;

    // With --lexical.
    struct buffer waiting; ///< Of struct finding, until the rest of their lines has come.
    struct buffer tail;    ///< The last CONTEXT bytes before the batch.
};

// Whole modules.

static void put_diagnostic(struct check_state *self, const struct ir *ir, struct position position,
                           const struct diagnostic *diagnostic) {
    const size_t start = (size_t)(position.offset - ir->position.offset);
    struct finding finding = {.position = position,
                              .kind = diagnostic->token_kind,
                              .length = diagnostic->length,
                              .before = min_size(min_size(position.column - 1, start), CONTEXT)};
    memcpy(finding.line, ir->text + start - finding.before, finding.before);
    extend_finding(&finding, ir->text, ir->size, ir->position.offset);
    put_finding(&self->base.out, self->base.format, self->base.file, &finding,
                (struct diagnosis){"error",
                                   self->checker.report.messages.data + diagnostic->message,
                                   lltok_name_of_rule(diagnostic->rule)});
    self->base.status = EXIT_FINDINGS;
}

static lltok_status take_module(void *state, struct ir *ir) {
    struct check_state *self = state;
    const struct buffer *diagnostics = &self->checker.report.diagnostics;
    if (!lltok_check_module(&self->checker, ir))
        return LLTOK_ERROR_MEMORY;
    struct position position = ir->position;
    for (size_t i = 0; i < ITEM_COUNT(struct diagnostic, *diagnostics); i++) {
        const struct diagnostic *diagnostic = &ITEMS(struct diagnostic, *diagnostics)[i];
        advance_in_module(ir, &position, diagnostic->offset);
        put_diagnostic(self, ir, position, diagnostic);
    }
    return LLTOK_OK;
}

// Error tokens and unknown words, as the text streams by.

static void put_token(struct command_state *self, struct finding *finding) {
    const bool is_word = finding->kind == LLTOK_KIND_PLAIN_WORD;
    struct buffer cause = {0};
    put_string(&cause, lltok_cause_of_token(finding->kind));
    if (is_word || finding->kind == LLTOK_KIND_ERROR_STRAY_BYTE) {
        put_string(&cause, " '");
        put_escaped(&cause, finding->line + finding->before, min_size(finding->length, CONTEXT),
                    STYLE_TERMINAL);
        put_string(&cause, finding->length > CONTEXT ? "...'" : "'");
    }
    put_finding(
        &self->out, self->format, self->file, finding,
        (struct diagnosis){is_word ? "warning" : "error", as_string(&cause),
                           lltok_name_of_rule(is_word ? RULE_UNKNOWN_WORD : RULE_BAD_TOKEN)});
    buffer_free(&cause);
    if (!is_word)
        self->status = EXIT_FINDINGS;
}

/// Writes the findings that are complete. Without a batch, all are.
static void put_waiting(struct check_state *self, const lltok_batch *batch) {
    struct finding *findings = ITEMS(struct finding, self->waiting);
    size_t written = 0;
    for (size_t i = 0; i < ITEM_COUNT(struct finding, self->waiting); i++)
        if (!batch || extend_finding(&findings[i], batch->text, batch->size, batch->offset))
            put_token(&self->base, &findings[written++]);
    buffer_drop(&self->waiting, written * sizeof *findings);
}

static void add_finding(struct check_state *self, const lltok_batch *batch, size_t token,
                        struct position position) {
    struct finding finding = {position, batch->kind[token], batch->length[token], 0, 0, {0}};
    finding.before = min_size(position.column - 1, CONTEXT);
    size_t own = min_size(finding.before, batch->start[token]);
    size_t earlier = finding.before - own;
    if (earlier > 0)
        memcpy(finding.line, self->tail.data + self->tail.size - earlier, earlier);
    memcpy(finding.line + earlier, batch->text + batch->start[token] - own, own);
    put(&self->waiting, &finding, sizeof finding);
}

static bool is_finding(lltok_kind kind) {
    return (kind == LLTOK_KIND_PLAIN_WORD) |
           ((kind >= LLTOK_KIND_ERROR_STRAY_BYTE) & (kind <= LLTOK_KIND_ERROR_INTEGER_WIDTH));
}

static void take(void *context, void *state, const lltok_batch *batch) {
    (void)context;
    struct check_state *self = state;
    struct locator locator = locator_of(batch);
    for (size_t token = 0; token < batch->count; token++)
        if (UNLIKELY(is_finding(batch->kind[token])))
            add_finding(self, batch, token, locate(&locator, token));
    put_waiting(self, batch);
    size_t kept = min_size(batch->size, CONTEXT);
    put(&self->tail, batch->text + batch->size - kept, kept);
    buffer_drop(&self->tail, self->tail.size - min_size(self->tail.size, CONTEXT));
}

static void end(void *context, void *state, enum ending ending) {
    (void)context, (void)ending;
    put_waiting(state, NULL);
}

static void release(void *state) {
    struct check_state *self = state;
    lltok_free_checker(&self->checker);
    FREE_BUFFERS(&self->waiting, &self->tail);
}

static int run(struct invocation *invocation) {
    struct consumer consumer =
        is_lexical ? (struct consumer){.cuts = CUT_AT_LINES, .take = take, .end = end}
                   : (struct consumer){
                         .cuts = CUT_NOWHERE, .reading = READ_TO_CHECK, .take_module = take_module};
    consumer.state_size = sizeof(struct check_state);
    consumer.needs_lines = true;
    consumer.release = release;
    write_header_of_findings(invocation->format);
    return consume_inputs(invocation, &consumer);
}

const struct command check_command = {
    .name = "check",
    .audience = FOR_ENGINEERS,
    .summary = "Report every error that would make LLVM refuse a module",
    .examples = "  lltok check a.ll\n"
                "  lltok check --format jsonl corpus/ -o findings.jsonl\n",
    .suffixes = IR_SUFFIXES,
    .formats = ROW_FORMATS,
    .flags = (const struct poptOption[]){{"lexical", 0, POPT_ARG_NONE, &is_lexical, 0,
                                          "check only the tokens, as suits a fragment", NULL},
                                         POPT_TABLEEND},
    .run = run,
};
