// Reads any bytes as a log. The result must not depend on how many come at a time, and must
// read back as itself.
#include "fuzz/target.h"
#include "support/take.h"
#include "tools/dag/armisd.h"
#include "tools/dag/reader.h"

struct result {
    struct buffer dumps; ///< As `lltok dag` prints them, with only line breaks escaped.
    struct buffer warnings;
};

static void put_line(struct buffer *out, const char *label, struct string_ref text) {
    put_string(out, label);
    while (!is_empty(text)) {
        const char byte = take_byte(&text);
        put_string_ref(out, byte == '\n' ? string_from("\\n") : (struct string_ref){&byte, 1});
    }
    put_string(out, "\n");
}

static void check_node(const struct node *node) {
    require(!is_empty(node->opcode), "a node has an opcode");
    require(!armisd_find(node->opcode) || is_armisd(node->opcode), "only ARMISD names are known");
    for (size_t i = 0; i < ITEM_COUNT(struct string_ref, node->ids); i++)
        require(peek(ITEMS(struct string_ref, node->ids)[i]) == 't', "no address is left");
    struct node again = {0};
    require(is_empty(node->id) || !parse_node(node->text, &again), "a renamed node parses");
    node_free(&again);
}

static void take_dump(void *context, struct dump *dump) {
    struct buffer *out = &((struct result *)context)->dumps;
    put_string(out, dump->failed ? "Cannot select: " : "Nodes of a selection DAG:\n");
    bool failed = dump->failed;
    for (const struct node *node; (node = dump_next(dump)); failed = false) {
        check_node(node);
        for (size_t spaces = failed ? 0 : dump_indent(dump); spaces > 0; spaces--)
            put_string(out, " ");
        put_line(out, "", node->text);
    }
    if (dump->function.size > 0)
        put_line(out, "In function: ", string_in(&dump->function));
}

static void warn(void *context, uint64_t line, const char *cause) {
    struct buffer *warnings = &((struct result *)context)->warnings;
    put(warnings, &line, sizeof line);
    put_string(warnings, cause);
}

static struct result read_in_steps(struct string_ref log, size_t step) {
    struct result result = {0};
    struct dag_reader reader = {.listener = {&result, take_dump, warn}};
    for (size_t at = 0; at < log.size; at += step)
        dag_feed(&reader, log.data + at, min_size(step, log.size - at));
    dag_finish(&reader);
    dag_free(&reader);
    return result;
}

static void result_free(struct result *result) {
    buffer_free(&result->dumps);
    buffer_free(&result->warnings);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct string_ref log = {(const char *)data, size};
    struct result whole = read_in_steps(log, size);
    struct result cut = read_in_steps(log, 1 + size % 7);
    require(same_string(string_in(&whole.dumps), string_in(&cut.dumps)) &&
                same_string(string_in(&whole.warnings), string_in(&cut.warnings)),
            "the size of a step makes no difference");

    struct result again = read_in_steps(string_in(&whole.dumps), whole.dumps.size);
    require(again.warnings.size == 0 &&
                same_string(string_in(&whole.dumps), string_in(&again.dumps)),
            "the output reads back as itself");
    result_free(&whole);
    result_free(&cut);
    result_free(&again);
    return 0;
}
