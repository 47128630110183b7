#include "tools/passes/pipeline.h"

#include "ir/ends.h"
#include "support/take.h"
#include "tools/passes/hashes.h"

/// Passes that LLVM's own pipelines run in this order. Each level has one of them at its start.
static const struct {
    const char *pass;
    bool runs_once;
} STAGES[] = {
    {"MemProfRemoveInfo", true},          {"Annotation2MetadataPass", true},
    {"EntryExitInstrumenterPass", false}, {"AlwaysInlinerPass", false},
    {"AnnotationRemarksPass", false},     {"Pre-ISel Intrinsic Lowering", true},
};

/// Moves to a step, and says whether that was no step forward.
static bool goes_back(uint64_t *latest, uint64_t step, const struct title *title, bool runs_once) {
    uint64_t now = 2 * step + (runs_once && title->moment != MOMENT_BEFORE);
    bool is_back = runs_once ? now <= *latest : now < *latest;
    *latest = now;
    return is_back;
}

bool starts_pipeline(struct pipeline *self, const struct title *title) {
    if (title->moment == MOMENT_START) {
        self->stage = self->number = 0;
        return true;
    }
    // The number of a run that invalidates its loop can be one too low.
    bool starts = title->number > 0 && !title->is_invalidated &&
                  goes_back(&self->number, title->number, title, true);
    for (size_t i = 0; i < COUNT_OF(STAGES); i++)
        if (starts_with(title->pass, STAGES[i].pass))
            starts |= goes_back(&self->stage, i + 1, title, STAGES[i].runs_once);
    return starts;
}

static bool differs(uint64_t *latest, struct string_ref line) {
    uint64_t earlier = *latest;
    *latest = hash_string(0, line);
    return earlier != 0 && earlier != *latest;
}

bool is_new_module_id(struct pipeline *self, struct string_ref line) {
    return differs(&self->module_id, line);
}

bool is_of_new_module(struct pipeline *self, const lltok_entity *entity) {
    struct string_ref text = {entity->text, entity->size};
    lltok_kind word =
        entity->kind == LLTOK_ENTITY_DIRECTIVE ? lltok_word_of_directive(text.data, text.size) : 0;
    if (word == LLTOK_WORD_source_filename)
        return differs(&self->source_filename, text);
    return word == LLTOK_WORD_triple && differs(&self->triple, text);
}
