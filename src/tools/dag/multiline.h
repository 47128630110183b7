// Puts together a node that takes several lines. All zeros means that none is open.
#ifndef LLTOK_TOOLS_DAG_MULTILINE_H
#define LLTOK_TOOLS_DAG_MULTILINE_H

#include "tools/dag/lines.h"
#include "tools/dag/marker.h"
#include "tools/dag/node.h"

enum multiline_cause {
    NOT_MULTILINE,
    MULTILINE_FUNCTION, ///< LLVM prints all of a function in the constant pool. We keep its header.
    MULTILINE_ASSEMBLY, ///< The text of inline assembly has line breaks, which we keep.
};

struct multiline {
    enum multiline_cause cause;
    uint64_t line; ///< Where the node starts.
    enum marker_kind kind;
    size_t indent;
    struct buffer node;
    struct buffer prefix; ///< What a build tool has put before the first line.
    bool has_header;      ///< Of a function.
    bool is_operand;      ///< Before LLVM 3.8, assembly was printed as a node of its own.
    struct buffer trial;  ///< For seeing whether a line could be a node's last.
    struct node parsed;
};

/// For a node that did not parse. False if its line does not end within a function or assembly.
bool multiline_open(struct multiline *multiline, const struct marker *marker,
                    const struct line *line);

/// Takes the next line. True if `node` needs no more, or has grown too long.
bool multiline_continue(struct multiline *multiline, const struct line *line);

void multiline_free(struct multiline *multiline);

#endif
