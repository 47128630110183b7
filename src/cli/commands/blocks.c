#include "corpus/tables/blocks.h"
#include "cli/flags/flags.h"
#include "cli/output/dot.h"
#include "cli/output/flow_graph.h"
#include "cli/output/readable.h"
#include "cli/readers/inputs.h"

static const char **given_functions;

struct blocks_state {
    struct command_state base;
    struct buffer title;
};

static bool put_readable(void *state, const struct cell *cells) {
    struct blocks_state *self = state;
    struct buffer *out = &self->base.out;
    put_place(out, self->base.file, cells[BLOCK_LINE].value, 1);
    put(out, self->title.data, self->title.size);
    put_string(out, " ");
    put_text_cell(out, "", cells[BLOCK_NAME]);
    put_string(out, ": ");
    put_amount(out, cells[BLOCK_INSTRUCTIONS].value, "instruction");
    put_list_cell(out, "; from ", cells[BLOCK_PREDECESSORS]);
    put_list_cell(out, "; to ", cells[BLOCK_SUCCESSORS]);
    if (cells[BLOCK_REACHABLE].present && !cells[BLOCK_REACHABLE].value)
        put_string(out, "; unreachable");
    put_text_cell(out, "; dominator ", cells[BLOCK_DOMINATOR]);
    if (cells[BLOCK_LOOP_DEPTH].value > 0) {
        put_string(out, "; loop depth ");
        put_number(out, cells[BLOCK_LOOP_DEPTH].value);
    }
    put_string(out, "\n");
    return true;
}

static bool put_row(void *state, const struct cell *cells) {
    struct command_state *self = state;
    put_record(&self->out, self->format, COLUMNS(BLOCK_FIELDS, ALL_FIELDS), cells);
    return true;
}

static lltok_status take_entity(void *state, const lltok_entity *entity) {
    struct blocks_state *self = state;
    const enum format format = self->base.format;
    if (!entity->defined || !is_wanted_name(&self->base.functions, name_of_entity(entity)))
        return LLTOK_OK;
    self->title.size = 0;
    if (format == FORMAT_TEXT || format == FORMAT_DOT)
        put_function_name(&self->title, entity);
    if (format == FORMAT_DOT)
        put_flow_graph(&self->base.out, &self->base.facts, &self->title);
    else
        must(list_blocks(&self->base.facts, format == FORMAT_TEXT ? put_readable : put_row, self));
    return LLTOK_OK;
}

static void release(void *state) {
    buffer_free(&((struct blocks_state *)state)->title);
}

static int run(struct invocation *invocation) {
    invocation->functions = wanted_names_new(given_functions, true);
    invocation->needs_facts = true;
    struct consumer consumer = entity_consumer(BODIES, take_entity);
    consumer.state_size = sizeof(struct blocks_state);
    consumer.release = release;
    write_header(invocation->format, COLUMNS(BLOCK_FIELDS, ALL_FIELDS));
    if (invocation->format == FORMAT_DOT)
        output_write(DOT_HEADER, strlen(DOT_HEADER));
    const int status = consume_inputs(invocation, &consumer);
    if (invocation->format == FORMAT_DOT)
        output_write("}\n", 2);
    if (status != EXIT_SUCCESS)
        return status;
    return report_unmatched(invocation->functions, "definition") ? EXIT_SUCCESS : EXIT_FINDINGS;
}

const struct command blocks_command = {
    .name = "blocks",
    .audience = FOR_TOOL_AUTHORS,
    .summary = "List or draw each block with its edges, dominator and loop depth",
    .examples = "  lltok blocks --format jsonl corpus/\n"
                "  lltok blocks --function main --format dot a.ll | dot -Tsvg > main.svg\n",
    .suffixes = IR_SUFFIXES,
    .formats = ROW_FORMATS | 1 << FORMAT_DOT,
    .flags =
        (const struct poptOption[]){{"function", 0, POPT_ARG_ARGV, &given_functions, 0,
                                     "only functions with such a name; may be repeated", "GLOB"},
                                    {"demangle", 0, POPT_ARG_NONE, &demangles, 0,
                                     "also take C++ and Rust names, and show them in text and dot",
                                     NULL},
                                    POPT_TABLEEND},
    .run = run,
};
