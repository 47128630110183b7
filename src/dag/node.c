#include "dag/node.h"

static const char UNCLOSED[] = "a bracket or quote is never closed";
static const char STRAY_TEXT[] = "the node has stray text";

static void add_text(struct buffer *list, struct text text) {
    put(list, &text, sizeof text);
}

bool take_id(struct text *text) {
    struct text rest = *text;
    bool found = take(&rest, "0x") ? take_while(&rest, is_hex_digit)
                                   : take(&rest, "t") && take_while(&rest, is_digit);
    if (found)
        *text = rest;
    return found;
}

static bool take_types(struct text *text) {
    struct text rest = *text;
    if (!is_letter(peek(rest)))
        return false;
    do {
        take_while(&rest, is_word_byte);
        *text = rest;
    } while (take(&rest, ",") && is_letter(peek(rest)));
    return true;
}

bool take_node_head(struct text *text, struct node *node) {
    struct text rest = *text;
    if (!take_id(&rest))
        return false;
    node->id = taken(*text, rest);
    if (!take(&rest, ": "))
        return false;
    struct text before = rest;
    if (!take_types(&rest))
        return false;
    node->types = taken(before, rest);
    if (!take(&rest, " = "))
        return false;
    *text = rest;
    return true;
}

static bool is_opcode_byte(int byte) {
    return is_word_byte(byte) || byte == '.';
}

static bool is_in_placeholder(int byte) {
    return is_word_byte(byte) || byte == ' ' || byte == '#';
}

/// `add`, `llvm.arm.ssat`, `X86ISD::CMP`, or `<<Unknown Node #709>>` where LLVM has no name.
static bool take_opcode(struct text *text) {
    struct text rest = *text;
    if (take(&rest, "<<")) {
        if (!take_while(&rest, is_in_placeholder) || !take(&rest, ">>"))
            return false;
        *text = rest;
        return true;
    }
    if (!is_letter(peek(rest)) && peek(rest) != '_')
        return false;
    do {
        take_while(&rest, is_opcode_byte);
        *text = rest;
    } while (take(&rest, "::") && is_opcode_byte(peek(rest)));
    return true;
}

static bool at_separator(struct text rest) {
    return is_empty(rest) || starts_with(rest, ", ");
}

/// An operand that refers to another node: `ID` or `ID:result`.
static bool take_reference(struct text *text, struct text *id) {
    struct text rest = *text;
    if (!take_id(&rest))
        return false;
    *id = taken(*text, rest);
    if ((take(&rest, ":") && !take_while(&rest, is_digit)) || !at_separator(rest))
        return false;
    *text = rest;
    return true;
}

/// The `opcode:types` that starts a node without operands, which LLVM prints in place.
static bool take_leaf_head(struct text *text, struct text *opcode) {
    struct text rest = *text;
    if (!take_opcode(&rest))
        return false;
    *opcode = taken(*text, rest);
    if (!take(&rest, ":") || !take_types(&rest))
        return false;
    if (!is_empty(rest) && (peek(rest) == 0 || !strchr(" ,:<['", peek(rest))))
        return false;
    *text = rest;
    return true;
}

static bool at_operand(struct text rest) {
    struct text part;
    return take_reference(&rest, &part) || take_leaf_head(&rest, &part) ||
           (take(&rest, "<null>") && at_separator(rest));
}

/// Takes and notes an id, if `after` follows it.
static bool take_id_before(struct text *text, const char *after, struct node *node) {
    struct text rest = *text;
    if (!take_id(&rest) || !starts_with(rest, after))
        return false;
    add_text(&node->ids, taken(*text, rest));
    *text = rest;
    return true;
}

/// Only brackets of the opening kind count, as `[1 -> 0]` shows. Hex numbers in IR are no
/// addresses, and never stand alone in angle brackets.
static bool take_brackets(struct text *rest, char open, char close, struct node *node) {
    for (size_t depth = 0; !is_empty(*rest);) {
        if (take(rest, "SDNODE=")) {
            take_id_before(rest, ":", node);
            continue;
        }
        char byte = *rest->start++;
        if (byte == '"' && !take_through(rest, "\""))
            return false;
        if (byte == '<')
            take_id_before(rest, ">", node);
        depth += byte == open;
        if (byte == close && --depth == 0)
            return true;
    }
    return false;
}

/// `<name address>`. The name is not quoted, whatever it holds.
static bool take_block(struct text *rest, struct node *node) {
    take(rest, "<");
    while (!take_id_before(rest, ">", node))
        if (!take_through(rest, " "))
            return false;
    return take(rest, ">");
}

/// `'name'`, in which quotes are not escaped.
static bool take_symbol(struct text *rest) {
    take(rest, "'");
    while (take_through(rest, "'"))
        if (at_separator(*rest) || starts_with(*rest, " [") || starts_with(*rest, " #"))
            return true;
    return false;
}

/// Of flags, registers, offsets such as `+ 4`, and marks such as `# D:1`.
static bool is_bare_detail(int byte) {
    return is_word_byte(byte) || (byte > 0 && strchr("%$#+-:.!", byte));
}

/// Flags and details, up to a comma, the end, or a space before an operand.
static const char *take_details(struct text *rest, struct text opcode, struct node *node) {
    while (!at_separator(*rest)) {
        bool closed = true;
        switch (peek(*rest)) {
        case ' ':
            if (at_operand((struct text){rest->start + 1, rest->end}))
                return NULL;
            rest->start++;
            if (starts_with(*rest, "0x"))
                return STRAY_TEXT;
            break;
        case '<':
            closed = spells(opcode, "BasicBlock") ? take_block(rest, node)
                                                  : take_brackets(rest, '<', '>', node);
            break;
        case '[':
            closed = take_brackets(rest, '[', ']', node);
            break;
        case '(':
            closed = take_brackets(rest, '(', ')', node);
            break;
        case '"':
            closed = take(rest, "\"") && take_through(rest, "\"");
            break;
        case '\'':
            closed = take_symbol(rest);
            break;
        default:
            if (!take_while(rest, is_bare_detail))
                return STRAY_TEXT;
        }
        if (!closed)
            return UNCLOSED;
    }
    return NULL;
}

/// A dump's addresses lie close together, so one that starts alike but is shorter has lost its end.
static bool is_cut_address(struct text address, struct text whole) {
    enum { SHORTEST_REAL = sizeof "0x1234567" - 1, COMMON_START = sizeof "0x123" - 1 };
    return starts_with(whole, "0x") && size_of(whole) >= SHORTEST_REAL &&
           size_of(address) < size_of(whole) &&
           memcmp(address.start, whole.start, min_size(size_of(address), COMMON_START)) == 0;
}

/// at_operand() must hold.
static const char *take_operand(struct text *rest, struct node *node) {
    struct text before = *rest, part;
    const char *fault = NULL;
    if (take_reference(rest, &part)) {
        add_text(&node->ids, part);
        if (part.end == rest->end && is_cut_address(part, node->id))
            fault = "the last address is cut off";
    } else if (take_leaf_head(rest, &part)) {
        fault = take_details(rest, part, node);
    } else {
        take(rest, "<null>");
    }
    add_text(&node->operands, taken(before, *rest));
    return fault;
}

/// `file:line[:column]`, then any number of nested ` @[ location ]`. A path may hold anything, but
/// one that seems to hold an address is the rest of a garbled list of operands.
static bool is_location(struct text text) {
    struct text rest = text;
    if (starts_with(rest, "0x") || take_through(&rest, ", 0x"))
        return false;
    while (take_through(&rest, " @[ ")) {
        if (size_of(text) < 2 || !spells((struct text){text.end - 2, text.end}, " ]"))
            return false;
        text.end -= 2;
    }
    const char *number = text.end;
    while (number > text.start && is_digit(number[-1]))
        number--;
    return number < text.end && number > text.start && number[-1] == ':';
}

const char *parse_node(struct text text, struct node *node) {
    node->text = text;
    node->operands.size = node->ids.size = 0;
    struct text rest = text;
    if (!take_node_head(&rest, node))
        return "expected 'ID: types = opcode'";
    add_text(&node->ids, node->id);
    struct text before = rest;
    if (!take_opcode(&rest))
        return "the node has no opcode";
    node->opcode = taken(before, rest);
    if (starts_with(rest, "::") || spells(rest, ":"))
        return "the opcode is cut off";

    const char *fault = take_details(&rest, node->opcode, node);
    if (!fault && take(&rest, " "))
        fault = take_operand(&rest, node);
    while (!fault && !is_empty(rest)) {
        if (!take(&rest, ", "))
            return STRAY_TEXT;
        if (!at_operand(rest))
            return is_location(rest) ? NULL : "expected an operand or 'file:line' after a comma";
        fault = take_operand(&rest, node);
    }
    return fault;
}

void node_free(struct node *node) {
    buffer_free(&node->operands);
    buffer_free(&node->ids);
}
