#include "analysis/check.h"
#include "cli/output/findings.h"
#include "cli/readers/module_consumer.h"

static int is_lexical;

struct check {
    struct whole_module_job job;
    bool found_errors;
};

struct check_state {
    struct module_consumer consumer;
    struct checker checker;
    bool found_errors;
};

static void put_diagnostic(struct check_state *self, const struct ir *ir, struct position position,
                           const struct diagnostic *diagnostic) {
    const size_t start = (size_t)(position.offset - ir->position.offset);
    struct finding finding = {.position = position,
                              .kind = diagnostic->token_kind,
                              .length = diagnostic->length,
                              .before = min_size(min_size(position.column - 1, start), CONTEXT)};
    memcpy(finding.line, ir->text + start - finding.before, finding.before);
    extend_finding(&finding, ir->text, ir->size, ir->position.offset);
    put_finding(&self->consumer.out, self->consumer.job->invocation->format, self->consumer.file,
                &finding,
                (struct judgment){"error", self->checker.report.messages.data + diagnostic->message,
                                  lltok_name_of_rule(diagnostic->rule)});
}

static lltok_status on_module(void *state, struct ir *ir) {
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
    self->found_errors |= diagnostics->size > 0;
    return LLTOK_OK;
}

static void commit(void *context, void *state) {
    ((struct check *)context)->found_errors |= ((struct check_state *)state)->found_errors;
    write_results(context, state);
}

static void release(void *state) {
    lltok_free_checker(&((struct check_state *)state)->checker);
    module_consumer_release(state);
}

static int run(struct invocation *invocation) {
    write_header(invocation, FINDING_COLUMNS);
    if (is_lexical)
        return check_lexically(invocation);
    struct check check = {{invocation, on_module}, false};
    struct consumer consumer = whole_module_consumer(&check.job);
    consumer.state_size = sizeof(struct check_state);
    consumer.reading = READ_TO_CHECK;
    consumer.commit = commit;
    consumer.release = release;
    const int status = consume_inputs(invocation, &consumer);
    return status == EXIT_SUCCESS && check.found_errors ? EXIT_FINDINGS : status;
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
