#include "tools/dag/reader.h"

#include "support/take.h"

/// Each node's row repeats the name, so without a limit the output could be quadratic.
#define LONGEST_FUNCTION_KIB 16

#define DIGITS(number) #number
#define DIGITS_OF(macro) DIGITS(macro)

static void end_dump(struct dag_reader *reader) {
    struct dump *dump = &reader->dump;
    if (interned_count(&dump->texts) > 0 || dump->intrinsic.size > 0) {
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

static const char *read_function(struct dag_reader *reader, struct string_ref name) {
    take_while(&name, is_space);
    take_last_while(&name, is_space);
    if (name.size > LONGEST_FUNCTION_KIB << 10)
        return "the function's name is longer than " DIGITS_OF(LONGEST_FUNCTION_KIB) " KiB";
    reader->dump.function.size = 0;
    put_string_ref(&reader->dump.function, name);
    return NULL;
}

static const char *read_node(struct dag_reader *reader, struct string_ref text, size_t indent) {
    const char *fault = parse_node(text, &reader->node);
    if (fault)
        return fault;
    reader->in_dump = true;
    enum node_status status = dump_add(&reader->dump, &reader->node, indent);
    // A failure's dump shows one moment. Elsewhere a node may well lose an operand.
    if (status == NODE_SHORTENED && reader->dump.failed)
        return "the node is cut off";
    if (status == NODE_SHORTENED || status == NODE_REDEFINED) {
        start_dump(reader);
        dump_add(&reader->dump, &reader->node, indent);
    }
    return NULL;
}

static const char *read_failure(struct dag_reader *reader, struct string_ref text) {
    start_dump(reader);
    reader->in_debug_output = false;
    bool is_intrinsic = !is_empty(intrinsic_name(text));
    const char *fault = is_intrinsic ? NULL : read_node(reader, text, 0);
    reader->dump.failed = !fault;
    if (is_intrinsic) {
        put_string_ref(&reader->dump.intrinsic, text);
        end_dump(reader);
    }
    return fault;
}

static const char *read_marker(struct dag_reader *reader, struct marker marker) {
    const char *fault = NULL;
    switch (marker.kind) {
    case MARKER_NODE:
        return read_node(reader, marker.text, marker.indent);
    case MARKER_FAILURE:
        return read_failure(reader, marker.text);
    case MARKER_FUNCTION:
        fault = read_function(reader, marker.text);
        end_dump(reader);
        break;
    case MARKER_TITLE:
        start_dump(reader);
        return read_function(reader, marker.text);
    case MARKER_SIZE:
        if (!reader->in_dump || interned_count(&reader->dump.texts) > 0)
            start_dump(reader);
        reader->in_debug_output = true;
        reader->prefix_words = marker.words_before;
        break;
    case MARKER_TRACE:
        if (!reader->dump.failed)
            end_dump(reader);
        break;
    case MARKER_GLOBAL_ISEL:
    case MARKER_NONE:
        break;
    }
    return fault;
}

static void warn(struct dag_reader *reader, uint64_t line, const char *cause) {
    if (cause)
        reader->listener.warn(reader->listener.context, line, cause);
}

/// If its last line has not come, the node draws a warning here.
static void end_multiline(struct dag_reader *reader) {
    struct multiline *multiline = &reader->multiline;
    if (multiline->cause != NOT_MULTILINE) {
        struct marker marker = {.kind = multiline->kind,
                                .text = string_in(&multiline->node),
                                .indent = multiline->indent};
        warn(reader, multiline->line, read_marker(reader, marker));
    }
    multiline->cause = NOT_MULTILINE;
}

static struct marker marker_of(const struct dag_reader *reader, const struct line *line) {
    // A line of assembly, such as the label `t1:`, must not pass for a broken node.
    struct marker marker =
        find_marker(line, reader->in_dump && reader->multiline.cause != MULTILINE_ASSEMBLY);
    // Each pass and target has labels of its own, so no list of them is complete.
    if (marker.kind == MARKER_NODE && reader->in_debug_output &&
        marker.words_before > reader->prefix_words)
        marker.kind = MARKER_TRACE;
    return marker;
}

static void read_line(struct dag_reader *reader, const struct line *line) {
    struct marker marker = marker_of(reader, line);
    if (marker.kind == MARKER_GLOBAL_ISEL && !reader->global_isel_line)
        reader->global_isel_line = line->number;
    if (line->too_long) {
        end_multiline(reader);
        if (marker.kind == MARKER_FAILURE)
            start_dump(reader);
        warn(reader, line->number, "the line is longer than " DIGITS_OF(LONGEST_LINE_MIB) " MiB");
    } else if (marker.kind == MARKER_NONE) {
        if (reader->multiline.cause != NOT_MULTILINE &&
            multiline_continue(&reader->multiline, line))
            end_multiline(reader);
    } else {
        end_multiline(reader);
        const char *fault = read_marker(reader, marker);
        bool is_node = marker.kind == MARKER_NODE || marker.kind == MARKER_FAILURE;
        if (fault && !(is_node && multiline_open(&reader->multiline, &marker, line)))
            warn(reader, line->number, fault);
    }
}

void dag_feed(struct dag_reader *reader, const char *bytes, size_t size) {
    struct string_ref rest = {bytes, size};
    for (struct line line; next_line(&reader->lines, &rest, &line);)
        read_line(reader, &line);
}

void dag_finish(struct dag_reader *reader) {
    dag_feed(reader, "\n", 1);
    end_multiline(reader);
    end_dump(reader);
}

void dag_free(struct dag_reader *reader) {
    buffer_free(&reader->lines.held);
    multiline_free(&reader->multiline);
    node_free(&reader->node);
    dump_free(&reader->dump);
    *reader = (struct dag_reader){0};
}
