#include "corpus/dataset/maker.h"

#include "corpus/dataset/exclusion.h"
#include "corpus/dataset/survey.h"
#include "corpus/dataset/ties.h"
#include "corpus/dataset/validity.h"
#include "stream/entity/entity.h"
#include "tools/encode/decode.h"
#include "tools/encode/routes.h"
#include "tools/match/matcher.h"

struct maker {
    const struct recipe *recipe;
    struct maker_output output;
    lltok_status failure;
    bool is_dropping, is_part;
    lltok_encoder *encoder;
    struct survey survey;
    uint64_t input_tie;
    struct buffer ties; ///< Of the open document.

    // For valid_only.
    struct validity *validity;
    bool is_in_log;  ///< A dump has started.
    bool is_invalid; ///< No more of the input can be kept.

    // The open module.
    struct buffer held_ids;
    struct origin held_origin;
    bool module_matches;

    struct fingerprinter fingerprinter;
    struct buffer text; ///< Decoded, and waiting for the end of a line.
};

static bool check_memory(struct maker *self, bool sufficed) {
    if (!sufficed)
        self->failure = LLTOK_ERROR_MEMORY;
    return sufficed;
}

static void add_ids(struct maker *self, struct buffer *to, const uint16_t *ids, size_t count) {
    check_memory(self, buffer_append(to, ids, count * sizeof *ids));
}

static void add_tie(struct maker *self, uint64_t tie) {
    if (tie != NO_TIE)
        check_memory(self, buffer_append(&self->ties, &tie, sizeof tie));
}

// Learned ids.

static void encode_text(struct maker *self, size_t size) {
    struct buffer *ids = &self->output.documents->ids;
    size_t count = 0;
    if (check_memory(self, buffer_reserve(ids, size * sizeof(uint16_t))))
        lltok_learned_encode(self->recipe->learned, self->text.data, size,
                             (void *)(ids->data + ids->size), &count);
    ids->size += count * sizeof(uint16_t);
    buffer_drop(&self->text, size);
}

/// A long document goes through in parts, which stay in the cache.
static void on_text(void *context, const char *text, size_t size) {
    enum { PART_SIZE = 32 << 10 };
    struct maker *self = context;
    if (!check_memory(self, buffer_append(&self->text, text, size)) || self->text.size < PART_SIZE)
        return;
    size_t whole_lines = size;
    while (whole_lines > 0 && text[whole_lines - 1] != '\n')
        whole_lines--;
    if (whole_lines > 0)
        encode_text(self, self->text.size - size + whole_lines);
}

static void add_final_ids(struct maker *self, const uint16_t *ids, size_t count) {
    if (self->recipe->learned) {
        lltok_decode_by_table(lltok_id_texts_of(self->recipe->learned), ids, count, on_text, self);
        encode_text(self, self->text.size);
    } else {
        add_ids(self, &self->output.documents->ids, ids, count);
    }
}

// Documents.

static enum fate judge_length(const struct recipe *recipe, size_t count) {
    if (count < recipe->min_ids)
        return TOO_SHORT;
    return recipe->max_ids && count > recipe->max_ids ? TOO_LONG : KEPT;
}

/// The document's hash is known. `ids` are its fixed ones.
static enum fate judge_fingerprint(struct maker *self, struct document *document,
                                   const uint16_t *ids, size_t count) {
    const struct recipe *recipe = self->recipe;
    struct buffer *signatures = &self->output.documents->signatures;
    struct signature signature;
    bool is_signed = recipe->exclusion || compares_documents(recipe);
    document->key = document->hash;
    if (!is_signed && !(recipe->dedup && (recipe->learned || recipe->masks_names)))
        return KEPT;
    if (!check_memory(self, lltok_fingerprint(&self->fingerprinter, recipe, ids, count,
                                              &document->key, is_signed ? &signature : NULL)))
        return UNREADABLE;
    if (recipe->exclusion && lltok_is_excluded(recipe, document->key, &signature))
        return EXCLUDED;
    document->signature = ITEM_COUNT(struct signature, *signatures);
    if (compares_documents(recipe))
        check_memory(self, buffer_append(signatures, &signature, sizeof signature));
    return KEPT;
}

static enum fate judge(struct maker *self, struct document *document, const lltok_piece *piece) {
    const struct buffer *ids = &self->output.documents->ids;
    add_final_ids(self, piece->ids, piece->count);
    size_t count = (ids->size - document->ids_start) / sizeof(uint16_t);
    enum fate fate = judge_length(self->recipe, count);
    if (fate != KEPT)
        return fate;
    document->hash = lltok_hash_of(count ? (void *)(ids->data + document->ids_start) : NULL, count);
    return judge_fingerprint(self, document, piece->ids, piece->count);
}

static bool is_valid(struct maker *self, struct origin origin) {
    return !self->validity ||
           (!self->is_invalid && lltok_is_valid_at(self->validity, origin.offset));
}

static void keep_ties(struct maker *self, struct document *document) {
    struct buffer *ties = &self->output.documents->ties;
    add_tie(self, self->input_tie);
    document->ties_start = ITEM_COUNT(uint64_t, *ties);
    check_memory(self, buffer_append(ties, self->ties.data, self->ties.size));
    document->ties_end = ITEM_COUNT(uint64_t, *ties);
}

/// `piece` has all the fixed ids that are not in the output yet. It is NULL after a fault.
static void end_document(struct maker *self, struct finding finding, const lltok_piece *piece) {
    struct documents *documents = self->output.documents;
    struct document document = {.ids_start = open_ids_start(documents),
                                .label_start = documents->labels.size,
                                .origin = finding.origin};
    document.fate = !piece                            ? UNREADABLE
                    : !is_valid(self, finding.origin) ? INVALID
                    : finding.matches                 ? judge(self, &document, piece)
                                                      : UNMATCHED;
    if (piece && document.fate == KEPT) {
        add_tie(self, finding.tie);
        keep_ties(self, &document);
        check_memory(self, self->output.add_label(self->output.context, &documents->labels,
                                                  piece->name, piece->name_size));
    } else {
        documents->ids.size = document.ids_start;
    }
    self->ties.size = 0;
    document.ids_end = documents->ids.size;
    document.label_end = documents->labels.size;
    check_memory(self, buffer_append(&documents->list, &document, sizeof document));
}

/// Otherwise the encoder tells where each function was, and a second outline is spared.
static bool needs_survey(const struct recipe *recipe) {
    return !is_by_function(recipe) || recipe->pattern;
}

static struct finding finding_of(const struct recipe *recipe, const lltok_entity *function) {
    const struct entity *inside = (const struct entity *)function;
    return (struct finding){{inside->instructions, function->line, function->offset, function->size,
                             inside->is_cut_short},
                            true,
                            lltok_tie_of_name(recipe, function->name, function->name_size,
                                              function->linkage, function->numbered)};
}

static void on_piece(void *context, const lltok_piece *piece) {
    struct maker *self = context;
    struct finding finding;
    if (self->failure || self->is_dropping)
        return;
    if (!is_by_function(self->recipe))
        add_ids(self, self->output.takes_parts ? &self->output.documents->ids : &self->held_ids,
                piece->ids, piece->count);
    else if (!needs_survey(self->recipe))
        end_document(self, finding_of(self->recipe, lltok_encoded_entity(self->encoder)), piece);
    else if (lltok_survey_next(&self->survey, &finding))
        end_document(self, finding, piece);
    else
        self->failure = LLTOK_ERROR_STATE; // The survey has always seen a batch first.
    if (self->output.offer && !self->failure)
        self->output.offer(self->output.context);
}

// Modules.

static struct origin *module_origin(struct maker *self) {
    return self->output.takes_parts && !self->is_part ? &self->output.documents->open
                                                      : &self->held_origin;
}

static void sum_up_functions(struct maker *self) {
    for (struct finding finding; lltok_survey_next(&self->survey, &finding);) {
        module_origin(self)->instructions += finding.origin.instructions;
        module_origin(self)->is_cut_short |= finding.origin.is_cut_short;
        self->module_matches |= finding.matches;
        if (!is_by_function(self->recipe))
            add_tie(self, finding.tie);
    }
}

static void end_module(struct maker *self) {
    static const uint16_t NONE[1];
    struct finding finding = {*module_origin(self), self->module_matches || !self->recipe->pattern,
                              NO_TIE};
    finding.origin.line = 1;
    lltok_piece piece = {.ids = self->held_ids.data ? ITEMS(uint16_t, self->held_ids) : NONE,
                         .count = ITEM_COUNT(uint16_t, self->held_ids)};
    end_document(self, finding, self->is_dropping ? NULL : &piece);
}

// The maker's life.

lltok_status lltok_maker_new(const struct recipe *recipe, struct maker_output output,
                             struct maker **maker) {
    struct maker *self = *maker = calloc(1, sizeof *self);
    if (!self)
        return LLTOK_ERROR_MEMORY;
    self->recipe = recipe;
    self->output = output;
    lltok_status status =
        lltok_encoder_new(recipe->edition, recipe->flags, on_piece, self, &self->encoder);
    if (status == LLTOK_OK)
        status = lltok_survey_open(&self->survey, recipe);
    if (status == LLTOK_OK && recipe->valid_only &&
        !(self->validity = lltok_validity_new(recipe->edition)))
        status = LLTOK_ERROR_MEMORY;
    if (status != LLTOK_OK) {
        lltok_maker_free(self);
        *maker = NULL;
    }
    return status;
}

void lltok_maker_free(struct maker *maker) {
    if (!maker)
        return;
    lltok_encoder_free(maker->encoder);
    lltok_survey_close(&maker->survey);
    lltok_validity_free(maker->validity);
    buffer_free(&maker->ties);
    buffer_free(&maker->held_ids);
    fingerprinter_free(&maker->fingerprinter);
    buffer_free(&maker->text);
    free(maker);
}

void lltok_maker_set_input(struct maker *maker, const char *source, const char *cell) {
    maker->input_tie = lltok_tie_of_input(maker->recipe, source, cell);
}

void lltok_maker_set_aliases(struct maker *maker, const struct aliases *aliases) {
    if (maker->survey.matcher)
        lltok_match_through_aliases(maker->survey.matcher, aliases);
}

/// `batch` is NULL at the end.
static lltok_status pass_on(struct maker *self, const lltok_batch *batch) {
    lltok_status status =
        needs_survey(self->recipe) ? lltok_survey_add(&self->survey, batch) : LLTOK_OK;
    if (status == LLTOK_OK)
        status =
            batch ? lltok_encoder_add(self->encoder, batch) : lltok_encoder_finish(self->encoder);
    if (!is_by_function(self->recipe) || !batch)
        sum_up_functions(self);
    return self->failure ? self->failure : status;
}

lltok_status lltok_maker_add(struct maker *maker, const lltok_batch *batch) {
    module_origin(maker)->length = batch->offset + batch->size;
    return maker->validity ? lltok_validity_add(maker->validity, batch) : pass_on(maker, batch);
}

/// Passes on what was held back. A module that is not whole cannot be called valid.
static lltok_status check_and_pass_on(struct maker *self, enum maker_ending ending) {
    // The log filter blanks what is not IR, and that would pass for an empty module.
    const bool has_no_ir = !is_by_function(self->recipe) && !encodes_plain_modules(self->recipe) &&
                           ending == INPUT_ENDS && lltok_is_held_text_blank(self->validity);
    lltok_status status = lltok_validity_judge(self->validity, self->is_in_log);
    self->is_in_log = ending == INPUT_GOES_ON;
    self->is_invalid |= ending == INPUT_FAILS || has_no_ir ||
                        (!is_by_function(self->recipe) && !lltok_is_all_valid(self->validity));
    const lltok_batch *batch = NULL;
    while (status == LLTOK_OK && (status = lltok_validity_next(self->validity, &batch)) == LLTOK_OK)
        status = pass_on(self, batch);
    return status == LLTOK_END ? LLTOK_OK : status;
}

static lltok_status pause_input(struct maker *self, enum maker_ending ending) {
    lltok_status status =
        needs_survey(self->recipe) ? lltok_survey_add(&self->survey, NULL) : LLTOK_OK;
    if (status == LLTOK_OK)
        status = lltok_encoder_pause(self->encoder, ending == INPUT_FAILS);
    sum_up_functions(self);
    return self->failure ? self->failure : status;
}

lltok_status lltok_maker_finish(struct maker *maker, enum maker_ending ending) {
    if (maker->is_part || ending == INPUT_PAUSES)
        return pause_input(maker, ending);
    lltok_status status = maker->validity ? check_and_pass_on(maker, ending) : LLTOK_OK;
    maker->is_dropping = ending == INPUT_FAILS;
    if (status == LLTOK_OK)
        status = pass_on(maker, NULL);
    if (status != LLTOK_OK || ending == INPUT_GOES_ON)
        return status;
    if (!is_by_function(maker->recipe))
        end_module(maker);
    maker->is_dropping = maker->is_invalid = false;
    maker->held_ids.size = 0;
    maker->module_matches = false;
    *module_origin(maker) = (struct origin){0};
    return maker->failure;
}

void lltok_maker_set_part(struct maker *maker, bool is_part) {
    maker->is_part = is_part;
    lltok_encoder_set_part(maker->encoder, is_part);
}

size_t lltok_maker_part_size(const struct maker *maker) {
    return maker ? lltok_encoder_part_size(maker->encoder) : 0;
}

lltok_status lltok_maker_join(struct maker *maker, struct maker *part) {
    add_part(module_origin(maker), part->held_origin);
    check_memory(maker, buffer_append(&maker->ties, part->ties.data, part->ties.size));
    part->held_origin = (struct origin){0};
    part->ties.size = 0;
    const lltok_status status = lltok_encoder_join(maker->encoder, part->encoder);
    return maker->failure ? maker->failure : status;
}

const char *lltok_maker_message(lltok_status status) {
    if (status == STATUS_TOO_MANY_FITS)
        return "the pattern fits a function in too many ways to try them all";
    if (status == LLTOK_ERROR_RANGE)
        return "a definition of 4 GiB or more can only be encoded as part of a plain module";
    return lltok_status_message(status);
}
