#include "cli/output/flow_graph.h"

#include "analysis/facts.h"
#include "cli/output/dot.h"
#include "cli/output/readable.h"
#include "ir/nodes.h"

struct drawing {
    struct buffer *out;
    const char *file;
    const struct facts *facts;
    const lltok_syntax *syntax;
    struct buffer text;
};

/// One graph has all functions of all inputs, so a name has the file and an offset in it.
static void put_id(struct drawing *self, const char *prefix, uint32_t token) {
    const lltok_entity *entity = self->syntax->entity;
    put_format(self->out, "\"%s ", prefix);
    put_escaped(self->out, self->file, strlen(self->file), STYLE_JSON);
    put_string(self->out, ":");
    put_number(self->out, entity->offset + entity->token_start[token]);
    put_string(self->out, "\"");
}

static void put_block_id(struct drawing *self, uint32_t block) {
    put_id(self, "block", self->syntax->block_first[block]);
}

/// Writes the text that has been gathered, and empties it.
static void put_line(struct drawing *self) {
    struct buffer line = {0};
    put_escaped(&line, self->text.data, self->text.size, STYLE_TERMINAL);
    put_dot_line(self->out, &line);
    buffer_free(&line);
    self->text.size = 0;
}

/// Without its attachments, whose numbers say nothing in a picture.
static void gather_statement(struct drawing *self, uint32_t statement) {
    const lltok_syntax *syntax = self->syntax;
    const uint32_t attachment =
        syntax->statement_operands[statement] + count_operands(syntax, statement);
    const uint32_t end = attachment < syntax->statement_operands[statement + 1]
                             ? span_of_attachment(syntax, attachment).first
                             : syntax->statement_end[statement];
    put_string(&self->text, "  ");
    put_unwritten_result(&self->text, syntax, statement);
    must(append_tokens(&self->text, syntax->entity, syntax->statement_first[statement], end));
}

static void put_block(struct drawing *self, uint32_t block) {
    const lltok_syntax *syntax = self->syntax;
    const bool is_dead = self->facts->has_whole_graph && !is_reachable(&self->facts->flow, block);
    put_block_id(self, block);
    put_string(self->out, is_dead ? " [style=dashed color=gray50 fontcolor=gray50 label="
                                  : " [style=filled fillcolor=white label=");
    must(append_local(&self->text, syntax, syntax->block_local[block]));
    put_string(&self->text, is_dead ? ": (unreachable)" : ":");
    put_line(self);
    for (uint32_t statement = syntax->block_statements[block];
         statement < syntax->block_statements[block + 1]; statement++) {
        if (counts_as_instruction(syntax, statement)) {
            put_string(self->out, " +\n  ");
            gather_statement(self, statement);
            put_line(self);
        }
    }
    put_string(self->out, "]\n");
}

static void open_loop(struct drawing *self, uint32_t header) {
    const uint32_t depth = self->facts->loops.depth[header];
    put_string(self->out, "subgraph ");
    put_id(self, "cluster_loop", self->syntax->block_first[header]);
    put_format(self->out,
               " {\nlabel=\"loop, depth %u\" style=\"rounded,filled\" color=steelblue "
               "fillcolor=\"%s\"\n",
               depth, depth % 2 ? "#eaf2fb" : "#d3e3f5");
}

/// Each loop is a box around its blocks and its inner loops.
static void put_blocks(struct drawing *self) {
    const struct loops *loops = &self->facts->loops;
    const uint32_t count = self->syntax->block_count;
    // The members of each loop, by its header, and last those of the function.
    uint32_t *first = must_allocate((2 * (size_t)count + 1) * sizeof *first);
    uint32_t *next = first + count + 1;
    memset(first, 0xFF, (count + (size_t)1) * sizeof *first);
    for (uint32_t block = count; block-- > 0;) {
        const uint32_t header =
            loops->header[block] == block ? loops->outer_header[block] : loops->header[block];
        const uint32_t loop = header != LLTOK_NONE && self->facts->has_whole_graph ? header : count;
        next[block] = first[loop];
        first[loop] = block;
    }
    for (uint32_t loop = count; loop != count || first[loop] != LLTOK_NONE;) {
        const uint32_t block = first[loop];
        if (block == LLTOK_NONE) {
            put_string(self->out, "}\n");
            loop = loops->outer_header[loop] == LLTOK_NONE ? count : loops->outer_header[loop];
            continue;
        }
        first[loop] = next[block];
        if (loops->header[block] == block && self->facts->has_whole_graph)
            open_loop(self, loop = block);
        put_block(self, block);
    }
    free(first);
}

/// When a terminator takes the edge that its operand names.
static void gather_condition(struct drawing *self, uint32_t terminator, uint32_t operand) {
    const lltok_syntax *syntax = self->syntax;
    const lltok_kind opcode = syntax->entity->token_kind[syntax->statement_opcode[terminator]];
    const uint32_t index = operand - syntax->statement_operands[terminator];
    if (opcode == LLTOK_WORD_br && index > 0)
        put_string(&self->text, index == 1 ? "true" : "false");
    else if (opcode == LLTOK_WORD_switch && index == 1)
        put_string(&self->text, "default");
    else if (opcode == LLTOK_WORD_switch)
        must(append_tokens(&self->text, syntax->entity, syntax->operand_first[operand - 1],
                           syntax->operand_end[operand - 1]));
    else if (is_unwind_target(&self->facts->function, terminator, operand))
        put_string(&self->text, "unwind");
}

static void put_edges(struct drawing *self, uint32_t block) {
    const struct facts *facts = self->facts;
    const uint32_t last = lltok_terminator_of(&facts->function, block);
    for (uint32_t operand = self->syntax->statement_operands[last];
         operand < self->syntax->statement_operands[last + 1]; operand++) {
        const uint32_t target = block_of_operand(&facts->function, operand);
        if (target == LLTOK_NONE)
            continue;
        const bool is_back_edge = facts->has_whole_graph && is_reachable(&facts->flow, block) &&
                                  dominates(&facts->flow, target, block);
        // Graphviz puts the head of an edge below its tail, so a back edge is written in reverse.
        put_block_id(self, is_back_edge ? target : block);
        put_string(self->out, " -> ");
        put_block_id(self, is_back_edge ? block : target);
        put_string(self->out, is_back_edge ? " [dir=back color=steelblue penwidth=2" : " [");
        gather_condition(self, last, operand);
        if (self->text.size > 0) {
            put_string(self->out, " label=");
            put_line(self);
        }
        put_string(self->out, "]\n");
    }
}

void put_flow_graph(struct buffer *out, struct fact_lister *lister, const struct buffer *title) {
    must(lltok_find_blocks(lister->facts));
    struct drawing drawing = {.out = out,
                              .file = lister->file,
                              .facts = lister->facts,
                              .syntax = lister->facts->view->syntax};
    put_string(out, "subgraph ");
    put_id(&drawing, "cluster_function", 0);
    put_string(out, " {\nlabel=");
    put_dot_line(out, title);
    put_string(out, "\n");
    put_blocks(&drawing);
    for (uint32_t block = 0; block < drawing.syntax->block_count; block++)
        if (has_known_successors(lister->facts, block))
            put_edges(&drawing, block);
    put_string(out, "}\n");
    buffer_free(&drawing.text);
}
