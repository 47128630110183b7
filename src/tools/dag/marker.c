#include "tools/dag/marker.h"

#include "support/take.h"
#include "tools/dag/node.h"

/// Keeps `t1: x = y` in a log from passing for a dump.
static bool starts_with_usual_type(struct string_ref types) {
    if (take(&types, "ch") || take(&types, "glue") || take(&types, "Untyped"))
        return is_empty(types) || peek(types) == ',';
    if (take(&types, "v") || take(&types, "nxv"))
        take_while(&types, is_digit);
    return (take(&types, "i") || take(&types, "f") || take(&types, "bf") || take(&types, "ppcf")) &&
           is_digit(peek(types));
}

static bool at_node(struct string_ref rest, bool in_dump) {
    struct node head;
    return take_node_head(&rest, &head) && (in_dump || starts_with_usual_type(head.types));
}

static bool at_label(struct string_ref rest) {
    return take_id(&rest) && take(&rest, ":") && (is_empty(rest) || peek(rest) == ' ');
}

/// From ` %bb.0 'function:block'`.
static struct string_ref function_in_title(struct string_ref rest) {
    if (!take_through(&rest, "'"))
        return EMPTY_STRING;
    while (!is_empty(rest) && rest.data[--rest.size] != ':')
        continue;
    return rest;
}

static bool at_global_isel_failure(struct string_ref rest) {
    if (take(&rest, "cannot select: "))
        return peek(rest) == '%' || peek(rest) == '$' || starts_with(rest, "G_");
    if (!take(&rest, "unable to "))
        return starts_with(rest, "instruction is not legal: ") ||
               starts_with(rest, "Instruction selection used fallback path for ");
    static const char *const STEPS[] = {
        "legalize instruction:", "map instruction:", "translate instruction:",
        "translate constant:",   "translate memop:", "translate in big endian",
        "lower arguments:",      "lower function:"};
    for (size_t i = 0; i < COUNT_OF(STEPS); i++)
        if (starts_with(rest, STEPS[i]))
            return true;
    return false;
}

/// The commonest of many, for a trace that was pasted without the dumps around it.
static bool ends_with_trace_label(struct string_ref before) {
    static const char *const LABELS[] = {"Morphed node:",
                                         "Created node:",
                                         "root node:",
                                         "new node:",
                                         "Legalizing node:",
                                         "Creating constant:",
                                         "Creating fp constant:",
                                         "Combining:",
                                         "Legalizing:",
                                         "... into:",
                                         "Selecting:"};
    for (size_t i = 0; i < COUNT_OF(LABELS); i++)
        if (take_last(&before, LABELS[i]))
            return true;
    return false;
}

/// The marker at the very start of `rest`, if there is one.
static struct marker marker_at(struct string_ref rest, bool in_dump) {
    if (take(&rest, "Cannot select:")) {
        take_while(&rest, is_space);
        return (struct marker){.kind = MARKER_FAILURE, .text = rest};
    }
    if (take(&rest, "In function:"))
        return (struct marker){.kind = MARKER_FUNCTION, .text = rest};
    if (take(&rest, "selection DAG:"))
        return (struct marker){.kind = MARKER_TITLE, .text = function_in_title(rest)};
    return (struct marker){.kind = starts_with(rest, "SelectionDAG has ") ? MARKER_SIZE
                                   : at_node(rest, in_dump)               ? MARKER_NODE
                                   : at_global_isel_failure(rest)         ? MARKER_GLOBAL_ISEL
                                                                          : MARKER_NONE,
                           .text = rest};
}

static bool is_indent(int byte) {
    return byte == ' ';
}

static bool is_between_words(int byte) {
    return !is_word_byte(byte);
}

struct marker find_marker(const struct line *line, bool in_dump) {
    bool has_label = false;
    size_t words = 0;
    for (struct string_ref rest = line->text; !is_empty(rest);) {
        struct marker marker = marker_at(rest, in_dump);
        if (marker.kind != MARKER_NONE) {
            struct string_ref before = taken(line->untrimmed, rest);
            take_last_while(&before, is_indent);
            marker.indent = (size_t)(rest.data - end_of_string(before));
            marker.words_before = words;
            if (marker.kind == MARKER_NODE && ends_with_trace_label(before))
                marker.kind = MARKER_TRACE;
            return marker;
        }
        has_label = has_label || at_label(rest);
        words += is_letter(peek(rest));
        take_while(&rest, is_word_byte);
        take_while(&rest, is_between_words);
    }
    bool is_broken_node = in_dump && (has_label || starts_with(line->text, "0x")) &&
                          !contains(line->text, ": <multiple use>");
    return (struct marker){.kind = is_broken_node ? MARKER_NODE : MARKER_NONE, .text = line->text};
}
