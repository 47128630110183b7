// The distinct nodes of one dump, and their new ids. All zeros is an empty dump.
#ifndef LLTOK_TOOLS_DAG_DUMP_H
#define LLTOK_TOOLS_DAG_DUMP_H

#include "tools/dag/interned.h"
#include "tools/dag/node.h"

struct dump {
    uint64_t number; ///< In its log, from 1.
    bool failed;     ///< Its first node, or else `intrinsic`, could not be selected.
    struct buffer function;
    struct buffer intrinsic; ///< The words after `Cannot select:`, where LLVM prints no nodes.

    struct interner defined; ///< The nodes' ids.
    struct interner texts;   ///< The nodes as the log has them, numbered like `defined`.
    struct interner kept;    ///< Every `tN` in them, which no address may become.
    struct buffer indents;   ///< Of size_t, numbered like `defined`.
    size_t least_indent;     ///< A failed node has none.

    // For dump_next().
    size_t nodes_given;
    struct interner addresses;
    struct buffer new_numbers; ///< Of uint64_t, one for each of `addresses`.
    uint64_t next_number;
    struct node raw, renamed;
    struct buffer renamed_text;
};

enum node_status {
    NODE_NEW,
    NODE_REPEATED,
    NODE_SHORTENED, ///< It is the start of an earlier node's line.
    NODE_REDEFINED, ///< Its id means something else in this dump.
};

/// Only a new node is added.
enum node_status dump_add(struct dump *dump, const struct node *node, size_t indent);

/// The name in `intrinsic %name`, or the like. Empty if the words are something else.
struct string_ref intrinsic_name(struct string_ref words);

/// The next node, with `tN` for each address; NULL after the last. It lasts until the next call.
/// An intrinsic comes as a node that has only a text and an opcode.
const struct node *dump_next(struct dump *dump);

/// How deep the log indents the node last given. The least is 2, as in LLVM, whatever a build tool
/// has added. Not for a failed node.
size_t dump_indent(const struct dump *dump);

/// Leaves an empty dump.
void dump_free(struct dump *dump);

#endif
