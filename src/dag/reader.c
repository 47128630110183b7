#include "dag/reader.h"

/// Each node's row repeats the name, so without a limit the output could be quadratic.
#define LONGEST_FUNCTION_KIB 16

#define DIGITS(number) #number
#define DIGITS_OF(macro) DIGITS(macro)

static void end_dump(struct dag_reader *reader) {
    struct dump *dump = &reader->dump;
    if (dump->texts.count > 0 || dump->intrinsic.size > 0) {
        dump->number = ++reader->dumps;
        reader->listener.take_dump(reader->listener.context, dump);
    }
    dump_free(dump);
    reader->in_dump = false;
}

static void start_dump(struct dag_reader *reader) {
    end_dump(reader);
    reader->in_dump = true;
}

// Each of these returns why its line is skipped, or NULL.

static const char *read_function(struct dag_reader *reader, struct text name) {
    if (size_of(name) > LONGEST_FUNCTION_KIB << 10)
        return "the function's name is longer than " DIGITS_OF(LONGEST_FUNCTION_KIB) " KiB";
    take_while(&name, is_space);
    while (!is_empty(name) && is_space(name.end[-1]))
        name.end--;
    reader->dump.function.size = 0;
    put_text(&reader->dump.function, name);
    return NULL;
}

static const char *read_node(struct dag_reader *reader, struct text text) {
    const char *fault = parse_node(text, &reader->node);
    if (fault)
        return fault;
    reader->in_dump = true;
    enum novelty novelty = dump_add(&reader->dump, &reader->node);
    // A failure's dump shows one moment. Elsewhere a node may well lose an operand.
    if (novelty == NODE_SHORTENED && reader->dump.failed)
        return "the node is cut off";
    if (novelty == NODE_SHORTENED || novelty == NODE_REDEFINED) {
        start_dump(reader);
        dump_add(&reader->dump, &reader->node);
    }
    return NULL;
}

static const char *read_failure(struct dag_reader *reader, struct text text) {
    start_dump(reader);
    bool is_intrinsic = !is_empty(intrinsic_name(text));
    const char *fault = is_intrinsic ? NULL : read_node(reader, text);
    reader->dump.failed = !fault;
    if (is_intrinsic) {
        put_text(&reader->dump.intrinsic, text);
        end_dump(reader);
    }
    return fault;
}

static const char *read_landmark(struct dag_reader *reader, struct landmark landmark) {
    const char *fault = NULL;
    switch (landmark.kind) {
    case LANDMARK_NODE:
        return read_node(reader, landmark.text);
    case LANDMARK_FAILURE:
        return read_failure(reader, landmark.text);
    case LANDMARK_FUNCTION:
        fault = read_function(reader, landmark.text);
        end_dump(reader);
        break;
    case LANDMARK_TITLE:
        start_dump(reader);
        return read_function(reader, landmark.text);
    case LANDMARK_SIZE:
        if (!reader->in_dump || reader->dump.texts.count > 0)
            start_dump(reader);
        break;
    case LANDMARK_NONE:
        break;
    }
    return fault;
}

static void warn(struct dag_reader *reader, uint64_t line, const char *cause) {
    if (cause)
        reader->listener.warn(reader->listener.context, line, cause);
}

/// If its last line has not come, the node draws a warning here.
static void end_spill(struct dag_reader *reader) {
    struct spill *spill = &reader->spill;
    if (spill->line)
        warn(reader, spill->line,
             read_landmark(reader, (struct landmark){reader->spill_kind, text_in(&spill->node)}));
    spill->line = 0;
}

static void read_line(struct dag_reader *reader, const struct line *line) {
    struct landmark landmark = find_landmark(line->text, reader->in_dump);
    if (line->too_long) {
        end_spill(reader);
        if (landmark.kind == LANDMARK_FAILURE)
            start_dump(reader);
        warn(reader, line->number, "the line is longer than " DIGITS_OF(LONGEST_LINE_MIB) " MiB");
    } else if (landmark.kind == LANDMARK_NONE) {
        if (reader->spill.line && spill_continue(&reader->spill, line->text))
            end_spill(reader);
    } else {
        end_spill(reader);
        const char *fault = read_landmark(reader, landmark);
        bool is_node = landmark.kind == LANDMARK_NODE || landmark.kind == LANDMARK_FAILURE;
        if (fault && is_node && spill_open(&reader->spill, landmark.text, line->number))
            reader->spill_kind = landmark.kind;
        else
            warn(reader, line->number, fault);
    }
}

void dag_feed(struct dag_reader *reader, const char *bytes, size_t size) {
    struct text rest = text_of(bytes, size);
    for (struct line line; next_line(&reader->lines, &rest, &line);)
        read_line(reader, &line);
}

void dag_finish(struct dag_reader *reader) {
    dag_feed(reader, "\n", 1);
    end_spill(reader);
    end_dump(reader);
}

void dag_free(struct dag_reader *reader) {
    buffer_free(&reader->lines.held);
    buffer_free(&reader->spill.node);
    node_free(&reader->node);
    dump_free(&reader->dump);
    *reader = (struct dag_reader){0};
}
