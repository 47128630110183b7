#include "cli/output/call_rows.h"

#include "cli/output/dot.h"
#include "cli/system/output.h"

enum { WORTH_WRITING = 256 << 10 };

struct call_writer {
    const struct call_graph *graph;
    struct call_style style;
    struct cell cells[CALL_FIELD_COUNT];
    struct source_lister source;
    struct buffer out, line, caller, callee;
    struct interner drawn; ///< Of struct vertex, and of pairs of them.
};

struct name name_of_node(const struct call_graph *graph, const struct call_node *node) {
    const struct cell name = graph_cell(graph, node->name);
    return (struct name){'@', node->is_numbered, name.data, name.value};
}

static struct name name_at(const struct call_writer *self, uint32_t node) {
    return name_of_node(self->graph, node_at(self->graph, node));
}

static void put_unnamed_callee(const struct call_writer *self, struct buffer *out,
                               const struct call *call) {
    put_string(out, call->kind == CALL_ASSEMBLY ? "assembly" : "a pointer");
    put_text_cell(out, call->kind == CALL_ASSEMBLY ? " of type " : " to ", self->cells[CALL_TYPE]);
}

static void put_readable(struct call_writer *self, const struct call *call) {
    struct buffer *out = &self->out;
    const struct cell *cells = self->cells;
    put_place(out, cells[CALL_FILE].data, call->line, call->column);
    put_name(out, name_at(self, call->caller));
    put_string(out, cells[CALL_DISCARDED].value ? " (discarded) calls " : " calls ");
    if (call->callee == LLTOK_NONE)
        put_unnamed_callee(self, out, call);
    else
        put_name(out, name_at(self, callee_of(self->graph, call)));
    put_text_cell(out, " of ", cells[CALL_CALLEE_FILE]);
    put_source(out, cells + CALL_SOURCE);
    put_string(out, "\n");
}

static void put_row(struct call_writer *self, const struct call *call) {
    if (self->style.shown & DEMANGLED_CALL_FIELDS) {
        self->cells[CALL_CALLER_DEMANGLED] =
            demangled_cell(name_at(self, call->caller), &self->caller);
        if (call->callee != LLTOK_NONE)
            self->cells[CALL_CALLEE_DEMANGLED] =
                demangled_cell(name_at(self, callee_of(self->graph, call)), &self->callee);
    }
    put_record(&self->out, self->style.format, COLUMNS(CALL_FIELDS, self->style.shown),
               self->cells);
}

// Graphs.

/// Calls that name no node meet in a vertex for their type, and ambiguous ones in one for the name.
struct vertex {
    enum { OF_NODE, OF_NAME, OF_POINTER, OF_ASSEMBLY } kind;
    uint32_t index;
};

static struct vertex vertex_of_callee(const struct call_graph *graph, const struct call *call) {
    if (call->callee == LLTOK_NONE)
        return (struct vertex){call->kind == CALL_ASSEMBLY ? OF_ASSEMBLY : OF_POINTER, call->type};
    return is_ambiguous(graph, call)
               ? (struct vertex){OF_NAME, node_at(graph, call->callee)->link_name}
               : (struct vertex){OF_NODE, callee_of(graph, call)};
}

static bool is_first_time(struct call_writer *self, const struct vertex *vertices, size_t count) {
    const size_t before = interned_count(&self->drawn);
    must(lltok_intern(&self->drawn, (const char *)vertices, count * sizeof *vertices) !=
         NOT_INTERNED);
    return interned_count(&self->drawn) > before;
}

static void put_vertex_id(struct call_writer *self, struct vertex vertex) {
    put_format(&self->out, "%c%u", "fnpa"[vertex.kind], vertex.index);
}

static void put_label_line(struct call_writer *self) {
    put_dot_line(&self->out, &self->line);
    self->line.size = 0;
}

/// A vertex with no file is dashed.
static void put_vertex(struct call_writer *self, struct vertex vertex, const struct call *call,
                       uint32_t node, struct cell file) {
    if (!is_first_time(self, &vertex, 1))
        return;
    put_vertex_id(self, vertex);
    put_string(&self->out, file.present ? " [label=" : " [style=dashed label=");
    if (node == LLTOK_NONE)
        put_unnamed_callee(self, &self->line, call);
    else
        put_name(&self->line, name_at(self, node));
    put_label_line(self);
    put_text_cell(&self->line, "", file);
    if (vertex.kind == OF_NAME)
        put_string(&self->line, "defined in several modules");
    if (self->line.size > 0) {
        put_string(&self->out, " + ");
        put_label_line(self);
    }
    put_string(&self->out, "]\n");
}

/// With source positions, an edge shows where its first call is.
static void put_edge(struct call_writer *self, const struct call *call) {
    const struct vertex ends[] = {{OF_NODE, call->caller}, vertex_of_callee(self->graph, call)};
    if (self->cells[CALL_DISCARDED].value ||
        (call->kind == CALL_INTRINSIC && !self->style.draws_intrinsics) ||
        !is_first_time(self, ends, 2))
        return;
    put_vertex(self, ends[0], call, call->caller, self->cells[CALL_FILE]);
    put_vertex(self, ends[1], call, callee_of(self->graph, call), self->cells[CALL_CALLEE_FILE]);
    put_vertex_id(self, ends[0]);
    put_string(&self->out, " -> ");
    put_vertex_id(self, ends[1]);
    const struct cell *source = self->cells + CALL_SOURCE;
    if (source[SOURCE_FILE].present) {
        put_text_cell(&self->line, "", source[SOURCE_FILE]);
        put_string(&self->line, ":");
        put_number(&self->line, source[SOURCE_LINE].value);
        put_string(&self->out, " [label=");
        put_label_line(self);
        put_string(&self->out, "]");
    }
    put_string(&self->out, "\n");
}

size_t write_calls(const struct call_graph *graph, struct call_style style) {
    struct call_writer self = {.graph = graph, .style = style};
    const bool is_graph = style.format == FORMAT_DOT;
    size_t count = 0;
    write_header(style.format, COLUMNS(CALL_FIELDS, style.shown));
    put_string(&self.out, is_graph ? DOT_HEADER "rankdir=LR\n" : "");
    for (size_t i = 0; i < call_count(graph); i++) {
        const struct call *call = call_at(graph, i);
        if (call->is_passed_over)
            continue;
        count++;
        must(fill_call(&self.source, graph, call, self.cells));
        (is_graph ? put_edge : style.format == FORMAT_TEXT ? put_readable : put_row)(&self, call);
        if (self.out.size >= WORTH_WRITING) {
            output_write(self.out.data, self.out.size);
            self.out.size = 0;
        }
    }
    put_string(&self.out, is_graph ? "}\n" : "");
    output_finish(&self.out);
    FREE_BUFFERS(&self.line, &self.caller, &self.callee);
    source_lister_free(&self.source);
    interner_free(&self.drawn);
    return count;
}
