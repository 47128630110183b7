#include "dag/spill.h"

static bool is_header(struct text line) {
    return starts_with(line, "define ") || starts_with(line, "declare ");
}

bool spill_open(struct spill *spill, struct text text, uint64_t line) {
    struct text rest = text;
    if (!take_through(&rest, "ConstantPool") || !take_through(&rest, "<") ||
        !(is_header(rest) || starts_with(rest, "; ")))
        return false;
    spill->line = line;
    spill->node.size = 0;
    spill->has_header = false;
    put_text(&spill->node, taken(text, rest));
    spill_continue(spill, rest);
    return true;
}

bool spill_continue(struct spill *spill, struct text line) {
    if (peek(line) == '>') {
        put_text(&spill->node, line);
        return true;
    }
    if (!spill->has_header && is_header(line)) {
        if (spells((struct text){line.end - 2, line.end}, " {"))
            line.end -= 2;
        put_text(&spill->node, line);
        spill->has_header = true;
    }
    return false;
}
