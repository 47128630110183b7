#include "dag/reader.h"

#include "dag/landmark.h"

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

static const char *read_line(struct dag_reader *reader, const struct line *line) {
    if (line->number == 1 &&
        (starts_with(line->text, "\xFF\xFE") || starts_with(line->text, "\xFE\xFF")))
        return "the log is in UTF-16; convert it with `iconv -f UTF-16 -t UTF-8`";
    struct landmark landmark = find_landmark(line->text, reader->in_dump);
    if (line->too_long) {
        if (landmark.kind == LANDMARK_FAILURE)
            start_dump(reader);
        return "the line is longer than " DIGITS_OF(LONGEST_LINE_MIB) " MiB";
    }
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

void dag_feed(struct dag_reader *reader, const char *bytes, size_t size) {
    struct text rest = text_of(bytes, size);
    for (struct line line; next_line(&reader->lines, &rest, &line);) {
        const char *cause = read_line(reader, &line);
        if (cause)
            reader->listener.warn(reader->listener.context, line.number, cause);
    }
}

void dag_finish(struct dag_reader *reader) {
    dag_feed(reader, "\n", 1);
    end_dump(reader);
}

void dag_free(struct dag_reader *reader) {
    buffer_free(&reader->lines.held);
    node_free(&reader->node);
    dump_free(&reader->dump);
    *reader = (struct dag_reader){0};
}
