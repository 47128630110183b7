#include "dag/landmark.h"

#include "dag/node.h"

/// Keeps `t1: x = y` in a log from passing for a dump.
static bool starts_with_usual_type(struct text types) {
    if (take(&types, "ch") || take(&types, "glue") || take(&types, "Untyped"))
        return is_empty(types) || peek(types) == ',';
    if (take(&types, "v") || take(&types, "nxv"))
        take_while(&types, is_digit);
    return (take(&types, "i") || take(&types, "f") || take(&types, "bf") || take(&types, "ppcf")) &&
           is_digit(peek(types));
}

static bool at_node(struct text rest, bool in_dump) {
    struct node head;
    return take_node_head(&rest, &head) && (in_dump || starts_with_usual_type(head.types));
}

static bool at_label(struct text rest) {
    return take_id(&rest) && take(&rest, ":") && (is_empty(rest) || peek(rest) == ' ');
}

/// From ` %bb.0 'function:block'`.
static struct text function_in_title(struct text rest) {
    if (!take_through(&rest, "'"))
        return NO_TEXT;
    while (!is_empty(rest) && *--rest.end != ':')
        continue;
    return rest;
}

static struct landmark after_colon(enum landmark_kind kind, struct text rest) {
    take_while(&rest, is_space);
    return (struct landmark){kind, rest};
}

struct landmark find_landmark(struct text line, bool in_dump) {
    bool has_label = false;
    for (struct text rest = line; !is_empty(rest);) {
        if (take(&rest, "Cannot select:"))
            return after_colon(LANDMARK_FAILURE, rest);
        if (take(&rest, "In function:"))
            return after_colon(LANDMARK_FUNCTION, rest);
        if (take(&rest, "selection DAG:"))
            return (struct landmark){LANDMARK_TITLE, function_in_title(rest)};
        if (take(&rest, "SelectionDAG has "))
            return (struct landmark){LANDMARK_SIZE, NO_TEXT};
        if (at_node(rest, in_dump))
            return (struct landmark){LANDMARK_NODE, rest};
        has_label = has_label || at_label(rest);
        if (!take_while(&rest, is_word_byte))
            rest.start++;
    }
    bool is_broken_node = in_dump && (has_label || starts_with(line, "0x"));
    return (struct landmark){is_broken_node ? LANDMARK_NODE : LANDMARK_NONE, line};
}
