#include "tools/passes/replay.h"

#include <lltok/rewrite.h>

#include "stream/entity/each.h"
#include "support/take.h"
#include "tools/passes/pass_names.h"

static const char OPTIONS[] =
    "its options, which vary along the pipeline and which no banner shows";
static const char ALIASES[] = "what the pipeline has learnt of the module's globals";
static const char LEVEL[] = "the level of optimization";
static const char LOOPS[] = "its loop, while `opt` runs it on every loop of the function";
static const char CALL_GRAPH[] =
    "its place in the call graph, while `opt` runs it on all functions";
static const char MODULE[] =
    "the rest of the module, which the log has only with -print-module-scope";

/// The passes of -O2 and -O3 that change functions, with the options that they mostly have there.
static const struct {
    const char *pipeline, *needs;
} PASSES[] = {
    {"adce", NULL},
    {"aggressive-instcombine", NULL},
    {"alignment-from-assumptions", NULL},
    {"bdce", NULL},
    {"called-value-propagation", NULL},
    {"callsite-splitting", NULL},
    {"constraint-elimination", NULL},
    {"coro-cleanup", NULL},
    {"coro-early", NULL},
    {"coro-elide", NULL},
    {"coro-split", NULL},
    {"dce", NULL},
    {"div-rem-pairs", NULL},
    {"drop-unnecessary-assumes", NULL},
    {"dse", ALIASES},
    {"early-cse<memssa>", OPTIONS},
    {"float2int", NULL},
    {"function-attrs", OPTIONS},
    {"globaldce", NULL},
    {"globalopt", NULL},
    {"gvn", ALIASES},
    {"infer-alignment", NULL},
    {"inject-tli-mappings", NULL},
    {"inline", LEVEL},
    {"instcombine<no-verify-fixpoint>", NULL},
    {"instsimplify", NULL},
    {"ipsccp", NULL},
    {"jump-threading", NULL},
    {"lcssa", NULL},
    {"libcalls-shrinkwrap", NULL},
    {"licm", OPTIONS},
    {"loop-deletion", NULL},
    {"loop-distribute", NULL},
    {"loop-instsimplify", NULL},
    {"loop-rotate", NULL},
    {"loop-simplify", NULL},
    {"loop-simplifycfg", NULL},
    {"loop-sink", NULL},
    {"loop-unroll", LEVEL},
    {"loop-vectorize", ALIASES},
    {"lower-constant-intrinsics", NULL},
    {"memcpyopt", ALIASES},
    {"move-auto-init", NULL},
    {"reassociate", NULL},
    {"sccp", NULL},
    {"simple-loop-unswitch", LEVEL},
    {"simplifycfg<switch-range-to-icmp>", OPTIONS},
    {"slp-vectorizer", NULL},
    {"speculative-execution<only-if-divergent-target>", NULL},
    {"sroa", OPTIONS},
    {"tailcallelim", NULL},
    {"vector-combine", OPTIONS},
};

struct replay replay_of(const struct outcome *outcome) {
    struct replay replay = {.pipeline = name_in_pipelines(outcome->pass)};
    const char **need = replay.needs;
    for (size_t i = 0; i < COUNT_OF(PASSES); i++) {
        struct string_ref pipeline = string_from(PASSES[i].pipeline), rest = pipeline;
        if (!is_pass_named(outcome->pass, take_until(&rest, "<")))
            continue;
        replay.pipeline = pipeline;
        if (PASSES[i].needs)
            *need++ = PASSES[i].needs;
        break;
    }
    if (outcome->scope == SCOPE_LOOP || outcome->scope == SCOPE_CALL_GRAPH)
        *need++ = outcome->scope == SCOPE_LOOP ? LOOPS : CALL_GRAPH;
    if (outcome->before.module.size == 0)
        *need = MODULE;
    return replay;
}

struct extraction {
    const struct function_name *function;
    lltok_rewriter *rewriter;
    struct buffer *out, *missing;
};

static lltok_status take_passages(struct extraction *self) {
    const lltok_passage *passage = NULL;
    lltok_status status = LLTOK_OK;
    while ((status = lltok_rewriter_next(self->rewriter, &passage)) == LLTOK_OK) {
        const char *missing = passage->missing && self->missing->size == 0 ? passage->missing : "";
        if (!buffer_append(self->out, passage->text, passage->size) ||
            !buffer_append(self->missing, missing, strlen(missing)))
            return LLTOK_ERROR_MEMORY;
    }
    return status < 0 ? status : LLTOK_OK;
}

static lltok_status take_entity(void *extraction, const lltok_entity *entity) {
    struct extraction *self = extraction;
    lltok_rewriter_add(self->rewriter, entity,
                       entity->kind == LLTOK_SYMBOL_FUNCTION &&
                           entity->numbered == self->function->is_numbered &&
                           same_string((struct string_ref){entity->name, entity->name_size},
                                       self->function->words));
    return take_passages(self);
}

lltok_status append_module(struct buffer *out, lltok_edition edition, const struct outcome *outcome,
                           const struct snapshot *snapshot, struct buffer *missing) {
    struct string_ref text = snapshot->module;
    if (text.size > 0 && outcome->scope == SCOPE_MODULE)
        return buffer_append(out, text.data, text.size) ? LLTOK_OK : LLTOK_ERROR_MEMORY;
    uint32_t flags =
        outcome->scope == SCOPE_CALL_GRAPH ? LLTOK_REWRITE_RECURSIVE : LLTOK_REWRITE_STANDALONE;
    struct buffer fragment = {0};
    lltok_status status = LLTOK_OK;
    if (text.size == 0) {
        if (!buffer_append(&fragment, outcome->preamble.data, outcome->preamble.size) ||
            !buffer_append(&fragment, snapshot->copy->text.data, snapshot->copy->text.size))
            status = LLTOK_ERROR_MEMORY;
        text = string_in(&fragment);
        flags = LLTOK_REWRITE_STANDALONE | LLTOK_REWRITE_COMPLETE;
    }
    struct extraction self = {.function = outcome->function, .out = out, .missing = missing};
    if (status == LLTOK_OK)
        status = lltok_rewriter_new(edition, flags, &self.rewriter);
    if (status == LLTOK_OK)
        status = lltok_split_text(edition, text.data, text.size, FIRST_POSITION,
                                  lltok_rewriter_kinds(self.rewriter) | 1 << LLTOK_SYMBOL_FUNCTION,
                                  take_entity, &self);
    if (status == LLTOK_OK && (status = lltok_rewriter_finish(self.rewriter)) == LLTOK_OK)
        status = take_passages(&self);
    lltok_rewriter_free(self.rewriter);
    buffer_free(&fragment);
    return status;
}
