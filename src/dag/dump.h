// The distinct nodes of one dump, and their new ids. All zeros is an empty dump.
#ifndef LLTOK_DAG_DUMP_H
#define LLTOK_DAG_DUMP_H

#include "dag/node.h"
#include "dag/string_set.h"

struct dump {
    uint64_t number; ///< In its log, from 1.
    bool failed;     ///< Its first node, or else `intrinsic`, could not be selected.
    struct buffer function;
    struct buffer intrinsic; ///< The words after `Cannot select:`, where LLVM prints no nodes.

    struct string_set defined; ///< The nodes' ids.
    struct string_set texts;   ///< The nodes as the log has them, numbered like `defined`.
    struct string_set kept;    ///< Every `tN` in them, which no address may become.

    // For dump_next().
    size_t nodes_given;
    struct string_set addresses;
    struct buffer new_numbers; ///< Of uint64_t, one for each of `addresses`.
    uint64_t next_number;
    struct node raw, renamed;
    struct buffer renamed_text;
};

enum novelty {
    NODE_NEW,
    NODE_REPEATED,
    NODE_SHORTENED, ///< It is the start of an earlier node's line.
    NODE_REDEFINED, ///< Its id means something else in this dump.
};

/// Only a new node is added.
enum novelty dump_add(struct dump *dump, const struct node *node);

/// The name in `intrinsic %name`, or the like. Empty if the words are something else.
struct text intrinsic_name(struct text words);

/// The next node, with `tN` for each address; NULL after the last. It lasts until the next call.
/// An intrinsic comes as a node that has only a text and an opcode.
const struct node *dump_next(struct dump *dump);

/// Leaves an empty dump.
void dump_free(struct dump *dump);

#endif
