#include "tools/dag/multiline.h"

#include "support/take.h"

static bool is_header(struct string_ref line) {
    return starts_with(line, "define ") || starts_with(line, "declare ");
}

static bool continue_function(struct multiline *multiline, struct string_ref line) {
    if (peek(line) == '>') {
        put_string_ref(&multiline->node, line);
        return true;
    }
    if (!multiline->has_header && is_header(line)) {
        take_last(&line, " {");
        put_string_ref(&multiline->node, line);
        multiline->has_header = true;
    }
    return false;
}

/// Takes the prefix if the line has it, with any numbers: time stamps differ from line to line.
static struct string_ref without_prefix(struct string_ref line, struct string_ref prefix) {
    struct string_ref rest = line;
    while (!is_empty(prefix)) {
        bool is_number = take_while(&prefix, is_digit);
        if (is_number ? !take_while(&rest, is_digit) : peek(rest) != peek(prefix))
            return line;
        rest = drop_first(rest, !is_number);
        prefix = drop_first(prefix, !is_number);
    }
    return rest;
}

/// Parsing the whole node again for each line would take quadratic time.
static bool closes_assembly(struct multiline *multiline, struct string_ref line) {
    multiline->trial.size = 0;
    put_string(&multiline->trial, "t0: ch = inlineasm ExternalSymbol:ch'");
    put_string_ref(&multiline->trial, line);
    if (parse_node(string_in(&multiline->trial), &multiline->parsed))
        return false;
    // Assembly may end a line with a quote of its own, but as an operand it is never the last.
    return !multiline->is_operand || ITEM_COUNT(struct string_ref, multiline->parsed.operands) > 1;
}

static bool continue_assembly(struct multiline *multiline, const struct line *line) {
    struct string_ref text = without_prefix(line->untrimmed, string_in(&multiline->prefix));
    if (multiline->node.size + text.size >= LONGEST_LINE)
        return true;
    take_last_while(&text, is_blank); // A terminal may have padded the line.
    put_string(&multiline->node, "\n");
    put_string_ref(&multiline->node, text);
    return closes_assembly(multiline, text);
}

bool multiline_open(struct multiline *multiline, const struct marker *marker,
                    const struct line *line) {
    struct string_ref function = marker->text, assembly = marker->text;
    multiline->node.size = multiline->prefix.size = 0;
    if (take_through(&function, "ConstantPool") && take_through(&function, "<") &&
        (is_header(function) || starts_with(function, "; "))) {
        multiline->cause = MULTILINE_FUNCTION;
        multiline->has_header = false;
        put_string_ref(&multiline->node, taken(marker->text, function));
        continue_function(multiline, function);
    } else if (take_through(&assembly, "ExternalSymbol") && take_through(&assembly, "'") &&
               !has_end_of_assembly(assembly)) {
        multiline->cause = MULTILINE_ASSEMBLY;
        multiline->is_operand = !contains(marker->text, " = TargetExternalSymbol'");
        put_string_ref(&multiline->node, marker->text);
        if (marker->kind == MARKER_NODE)
            put_string_ref(&multiline->prefix, trimmed(taken(line->text, marker->text)));
    } else {
        return false;
    }
    multiline->line = line->number;
    multiline->kind = marker->kind;
    multiline->indent = marker->indent;
    return true;
}

bool multiline_continue(struct multiline *multiline, const struct line *line) {
    return multiline->cause == MULTILINE_FUNCTION ? continue_function(multiline, line->text)
                                                  : continue_assembly(multiline, line);
}

void multiline_free(struct multiline *multiline) {
    FREE_BUFFERS(&multiline->node, &multiline->prefix, &multiline->trial);
    node_free(&multiline->parsed);
}
