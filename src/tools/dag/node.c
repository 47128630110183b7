#include "tools/dag/node.h"

static const char UNCLOSED[] = "a bracket or quote is never closed";
static const char STRAY_TEXT[] = "the node has stray text";

static void add_text(struct buffer *list, struct string_ref text) {
    put(list, &text, sizeof text);
}

static bool take_types(struct string_ref *text) {
    struct string_ref rest = *text;
    if (!is_letter(peek(rest)))
        return false;
    do {
        take_while(&rest, is_word_byte);
        *text = rest;
    } while (take(&rest, ",") && is_letter(peek(rest)));
    return true;
}

bool take_node_head(struct string_ref *text, struct node *node) {
    struct string_ref rest = *text;
    if (!take_id(&rest))
        return false;
    node->id = taken(*text, rest);
    if (!take(&rest, ": "))
        return false;
    struct string_ref before = rest;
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
static bool take_opcode(struct string_ref *text) {
    struct string_ref rest = *text;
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

static bool at_separator(struct string_ref rest) {
    return is_empty(rest) || starts_with(rest, ", ");
}

/// LLVM 3.7 and older print the details of a node after its operands.
static bool at_late_details(struct string_ref rest) {
    return peek(rest) == '<' || peek(rest) == '[' || starts_with(rest, " [") ||
           starts_with(rest, " dbg:");
}

/// An operand that refers to another node: `ID` or `ID:result`.
static bool take_reference(struct string_ref *text, struct string_ref *id) {
    struct string_ref rest = *text;
    if (!take_id(&rest))
        return false;
    *id = taken(*text, rest);
    if ((take(&rest, ":") && !take_while(&rest, is_digit)) ||
        !(at_separator(rest) || at_late_details(rest)))
        return false;
    *text = rest;
    return true;
}

/// The `opcode:types` that starts a node without operands, which LLVM prints in place.
static bool take_leaf_head(struct string_ref *text, struct string_ref *opcode) {
    struct string_ref rest = *text;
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

static bool at_operand(struct string_ref rest) {
    struct string_ref unused;
    return take_reference(&rest, &unused) || take_leaf_head(&rest, &unused) ||
           (take(&rest, "<null>") && at_separator(rest));
}

/// Takes and notes an id, if `after` follows it.
static bool take_id_before(struct string_ref *text, const char *after, struct node *node) {
    struct string_ref rest = *text;
    if (!take_id(&rest) || !starts_with(rest, after))
        return false;
    add_text(&node->ids, taken(*text, rest));
    *text = rest;
    return true;
}

/// Only brackets of the opening kind count, as `[1 -> 0]` shows. Hex numbers in IR are no
/// addresses, and never stand alone in angle brackets.
static bool take_brackets(struct string_ref *rest, char open, char close, struct node *node) {
    for (size_t depth = 0; !is_empty(*rest);) {
        if (take(rest, "SDNODE=")) {
            take_id_before(rest, ":", node);
            continue;
        }
        char byte = take_byte(rest);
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
static bool take_block(struct string_ref *rest, struct node *node) {
    take(rest, "<");
    while (!take_id_before(rest, ">", node))
        if (!take_through(rest, " "))
            return false;
    return take(rest, ">");
}

static bool is_in_marks(int byte) {
    return is_word_byte(byte) || (byte > 0 && strchr(" []=#:-", byte));
}

/// Takes all through the quote before `, MDNode:`, with only marks such as `[ID=3]` between them.
static bool take_assembly(struct string_ref *text) {
    for (struct string_ref rest = *text; take_through(&rest, "'");) {
        struct string_ref after = rest;
        take_while(&after, is_in_marks);
        if (starts_with(after, ", MDNode:")) {
            *text = rest;
            return true;
        }
    }
    return false;
}

bool has_end_of_assembly(struct string_ref text) {
    return take_assembly(&text);
}

/// `'name'`, in which quotes are not escaped. Assembly may even hold `', `.
static bool take_symbol(struct string_ref *rest, bool is_assembly) {
    take(rest, "'");
    if (is_assembly && take_assembly(rest))
        return true;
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
static const char *take_details(struct string_ref *rest, struct string_ref opcode,
                                struct node *node) {
    while (!at_separator(*rest)) {
        bool closed = true;
        switch (peek(*rest)) {
        case ' ':
            if (starts_with(*rest, " dbg:")) { // The location, as LLVM 3.7 and older print it.
                *rest = drop_first(*rest, rest->size);
                return NULL;
            }
            if (at_operand(drop_first(*rest, 1)))
                return NULL;
            take_byte(rest);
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
            closed = take_symbol(rest, node->assembly_is_next);
            node->assembly_is_next = false;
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
static bool is_cut_address(struct string_ref address, struct string_ref whole) {
    enum { SHORTEST_REAL = sizeof "0x1234567" - 1, COMMON_START = sizeof "0x123" - 1 };
    return starts_with(whole, "0x") && whole.size >= SHORTEST_REAL && address.size < whole.size &&
           memcmp(address.data, whole.data, min_size(address.size, COMMON_START)) == 0;
}

static const char *take_late_details(struct string_ref *rest, struct node *node) {
    const char *fault = take_details(rest, node->opcode, node);
    struct string_ref next = *rest;
    return !fault && take(&next, ", ") && at_operand(next) ? STRAY_TEXT : fault;
}

/// at_operand() must hold.
static const char *take_operand(struct string_ref *rest, struct node *node) {
    struct string_ref before = *rest, id, opcode;
    const char *fault = NULL;
    bool is_reference = take_reference(rest, &id);
    if (is_reference) {
        add_text(&node->ids, id);
        if (end_of_string(id) == end_of_string(*rest) && is_cut_address(id, node->id))
            fault = "the last address is cut off";
    } else if (take_leaf_head(rest, &opcode)) {
        fault = take_details(rest, opcode, node);
    } else {
        take(rest, "<null>");
    }
    add_text(&node->operands, taken(before, *rest));
    return is_reference && at_late_details(*rest) ? take_late_details(rest, node) : fault;
}

/// `file:line[:column]`, then any number of nested ` @[ location ]`. A path may hold anything, but
/// one that seems to hold an address is the rest of a garbled list of operands.
static bool is_location(struct string_ref text) {
    struct string_ref rest = text;
    if (starts_with(rest, "0x") || take_through(&rest, ", 0x"))
        return false;
    while (take_through(&rest, " @[ "))
        if (!take_last(&text, " ]"))
            return false;
    return take_last_while(&text, is_digit) && take_last(&text, ":");
}

/// LLVM 23's -print-sdnode-addrs adds ` ; 0x...`, which changes from run to run.
static struct string_ref without_address_comment(struct string_ref text) {
    for (struct string_ref rest = text;
         take_last_while(&rest, is_hex_digit) && take_last(&rest, " ; 0x");)
        text = rest = trimmed(rest);
    return text;
}

const char *parse_node(struct string_ref text, struct node *node) {
    node->text = text = without_address_comment(text);
    node->operands.size = node->ids.size = 0;
    struct string_ref rest = text;
    if (!take_node_head(&rest, node))
        return "expected 'ID: types = opcode'";
    add_text(&node->ids, node->id);
    struct string_ref before = rest;
    if (!take_opcode(&rest))
        return "the node has no opcode";
    node->opcode = taken(before, rest);
    bool is_assembly =
        starts_with(node->opcode, "inlineasm") || starts_with(node->opcode, "INLINEASM");
    node->assembly_is_next = is_assembly;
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
    // The operands of inlineasm never end with its text, so that quote is the assembly's own.
    return !fault && is_assembly && take_last(&text, "'") ? UNCLOSED : fault;
}

void node_free(struct node *node) {
    FREE_BUFFERS(&node->operands, &node->ids);
}
