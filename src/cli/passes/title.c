#include "cli/passes/title.h"

#include "kinds/lines.h"

static const char *find(struct words words, const char *text) {
    return words.size > 0 ? memmem(words.text, words.size, text, strlen(text)) : NULL;
}

bool contains(struct words words, const char *text) {
    return find(words, text) != NULL;
}

static bool drop_start(struct words *words, const char *text) {
    if (!has_at(words->text, words->size, 0, text))
        return false;
    *words = (struct words){words->text + strlen(text), words->size - strlen(text)};
    return true;
}

static bool ends_with(struct words words, const char *text) {
    return words.size >= strlen(text) &&
           has_at(words.text, words.size, words.size - strlen(text), text);
}

static bool drop_end(struct words *words, const char *text) {
    bool is_there = ends_with(*words, text);
    words->size -= is_there ? strlen(text) : 0;
    return is_there;
}

/// Returns what is before the separator, and leaves what is after it. Without one it takes all.
static struct words take_until(struct words *words, const char *separator) {
    const char *at = find(*words, separator);
    struct words taken = {words->text, at ? (size_t)(at - words->text) : words->size};
    size_t size = taken.size + (at ? strlen(separator) : 0);
    *words = (struct words){words->text + size, words->size - size};
    return taken;
}

struct words take_function(struct title *title) {
    return take_until(&title->functions, title->scope == SCOPE_CALL_GRAPH ? ", " : "\n");
}

static void read_target(struct title *title, struct words target) {
    if (target.size == strlen("[module]") && ends_with(target, "[module]")) {
        title->scope = SCOPE_MODULE;
    } else if (ends_with(target, ")") && drop_start(&target, "(")) {
        title->scope = SCOPE_CALL_GRAPH;
        title->functions = (struct words){target.text, target.size - 1};
    } else if (drop_start(&target, "loop ") || drop_start(&target, "Loop at depth ") ||
               drop_start(&target, "Parallel Loop at depth ")) {
        title->scope = SCOPE_LOOP;
        title->loop = take_until(&target, " in function ");
        title->functions = target;
    } else if (target.size > 0) {
        title->scope = SCOPE_FUNCTION;
        title->functions = target;
    }
}

/// A legacy pass is a sentence and `(its-flag)`, and the sentence may have an "on" of its own.
static void read_pass(struct title *title, struct words text) {
    struct words rest = text;
    title->pass = take_until(&rest, " on ");
    if (contains(text, ") on ") && !contains(text, " on (")) {
        rest = text;
        title->pass = take_until(&rest, ") on ");
        title->pass.size++;
    } else if (ends_with(text, ")") && contains(text, " (") && !contains(text, " on (")) {
        title->pass = text;
        rest.size = 0;
    }
    read_target(title, rest);
}

struct title read_title(struct words text) {
    struct title title = {.pass.text = "", .functions.text = "", .loop.text = ""};
    if (drop_start(&text, "IR Dump At Start")) {
        title.moment = MOMENT_START;
    } else if (drop_start(&text, "IR Dump Before ")) {
        title.moment = MOMENT_BEFORE;
        read_pass(&title, text);
    } else if (drop_start(&text, "IR Dump After ") && !ends_with(text, " filtered out")) {
        title.moment =
            drop_end(&text, " omitted because no change") ? MOMENT_UNCHANGED : MOMENT_AFTER;
        title.is_invalidated = drop_end(&text, " (invalidated)");
        read_pass(&title, text);
    } else if (drop_start(&text, "IR Pass ") && drop_end(&text, " invalidated")) {
        title.moment = MOMENT_INVALIDATED;
        title.pass = text;
    }
    return title;
}

/// Whether the letters and digits are the same, in either case.
static bool reads_as(struct words words, const char *name) {
    for (size_t at = 0;; at++, name++) {
        while (at < words.size && (words.text[at] == '-' || words.text[at] == ' '))
            at++;
        name += strspn(name, "- ");
        if (at == words.size || !*name)
            return at == words.size && !*name;
        if ((words.text[at] | 0x20) != (*name | 0x20))
            return false;
    }
}

bool is_pass_named(struct words pass, const char *name) {
    if (reads_as(pass, name))
        return true;
    if (!drop_end(&pass, ")")) {
        struct words bare = take_until(&pass, "<");
        return reads_as(bare, name) || (drop_end(&bare, "Pass") && reads_as(bare, name));
    }
    const char *flag = memrchr(pass.text, '(', pass.size);
    size_t before = flag ? (size_t)(flag - pass.text) : 0;
    return flag && (reads_as((struct words){pass.text, before}, name) ||
                    reads_as((struct words){flag + 1, pass.size - before - 1}, name));
}
