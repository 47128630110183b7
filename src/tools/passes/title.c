#include "tools/passes/title.h"

#include "support/ascii.h"
#include "support/take.h"

struct string_ref take_listed_name(const struct interner *known, struct string_ref *list) {
    for (struct string_ref rest = *list; rest.size > 0;) {
        struct string_ref part = take_until(&rest, ", ");
        struct string_ref name = {list->data, (size_t)(part.data - list->data) + part.size};
        if (lltok_find_interned(known, name.data, name.size) != NOT_INTERNED) {
            *list = rest;
            return name;
        }
    }
    return take_until(list, ", ");
}

bool lists_function(const struct title *title, struct string_ref function) {
    if (title->scope != SCOPE_CALL_GRAPH)
        return same_string(title->functions, function);
    // A name may have commas of its own.
    for (struct string_ref rest = title->functions; rest.size >= max_size(function.size, 1);
         take_until(&rest, ", "))
        if (memcmp(rest.data, function.data, function.size) == 0 &&
            (rest.size == function.size || starts_with(drop_first(rest, function.size), ", ")))
            return true;
    return false;
}

void settle_target(struct title *title, struct string_ref function) {
    if (title->scope > SCOPE_MODULE && same_string(title->target, function)) {
        title->scope = SCOPE_FUNCTION;
        title->functions = title->target;
        title->loop.size = 0;
    }
}

static void read_target(struct title *title, struct string_ref target) {
    struct string_ref inside = title->target = target;
    if (same_string(target, string_from("[module]"))) {
        title->scope = SCOPE_MODULE;
    } else if (take(&inside, "(") && take_last(&inside, ")")) {
        title->scope = SCOPE_CALL_GRAPH;
        title->functions = inside;
    } else if (take(&target, "loop ") || take(&target, "Loop at depth ") ||
               take(&target, "Parallel Loop at depth ")) {
        title->scope = SCOPE_LOOP;
        title->loop = take_until(&target, " in function ");
        title->functions = target;
    } else if (target.size > 0) {
        title->scope = SCOPE_FUNCTION;
        title->functions = target;
    }
}

/// The new pass manager names a C++ class, which has spaces only inside brackets.
static size_t size_of_class_name(struct string_ref text) {
    size_t size = 0;
    for (size_t depth = 0; size < text.size && (depth > 0 || text.data[size] != ' '); size++) {
        char byte = text.data[size];
        depth += byte == '<' || byte == '(';
        depth -= (byte == '>' || byte == ')') && depth > 0;
    }
    return size;
}

/// A legacy pass is a sentence and `(its-flag)`, and the sentence may have an "on" of its own.
/// The target is never searched, since a function may have any name.
static size_t size_of_pass(struct string_ref text) {
    size_t size = size_of_class_name(text);
    if (starts_with(drop_first(text, size), " on "))
        return size;
    struct string_ref rest = text, whole = text;
    if (contains(text, ") on "))
        return take_until(&rest, ") on ").size + 1;
    return take_last(&whole, ")") ? text.size : take_until(&rest, " on ").size;
}

static uint64_t take_number(struct string_ref *text) {
    uint64_t number = 0;
    size_t size = 0;
    for (; size < text->size && is_digit(text->data[size]); size++)
        number = 10 * number + (uint64_t)(text->data[size] - '0');
    if (size == 0 || !starts_with(drop_first(*text, size), "-"))
        return 0;
    *text = drop_first(*text, size + 1);
    return number;
}

static void read_pass(struct title *title, struct string_ref text) {
    title->number = take_number(&text);
    title->pass = (struct string_ref){text.data, size_of_pass(text)};
    text = drop_first(text, title->pass.size);
    take(&text, " on ");
    read_target(title, text);
}

struct title read_title(struct string_ref text, bool is_comment) {
    struct title title = {
        .pass.data = "", .target.data = "", .functions.data = "", .loop.data = ""};
    if (take(&text, "IR Dump At Start")) {
        title.moment = MOMENT_START;
    } else if (take(&text, "IR Dump Before ")) {
        title.moment = MOMENT_BEFORE;
        read_pass(&title, text);
    } else if (take(&text, "IR Dump After ") &&
               (is_comment || !take_last(&text, " filtered out"))) {
        bool is_omitted = !is_comment && take_last(&text, " omitted because no change");
        title.moment = is_omitted ? MOMENT_UNCHANGED : MOMENT_AFTER;
        title.is_invalidated = take_last(&text, " (invalidated)");
        read_pass(&title, text);
    } else if (take(&text, "IR Pass ") && take_last(&text, " invalidated")) {
        title.moment = MOMENT_INVALIDATED;
        title.pass = text;
    }
    return title;
}
