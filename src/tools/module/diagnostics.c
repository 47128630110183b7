// The errors of a text. Each section keeps what the checker found in it, until an edit outdates it.
#include "ir/causes.h"
#include "tools/module/changes.h"
#include "tools/module/module.h"

struct section_errors {
    size_t count, message_bytes;
    size_t suggestions_asked, suggestions_made;
    /// Their offsets count from the section's. Their messages follow them.
    struct diagnostic diagnostics[];
};

struct sections lltok_enter_module(struct contents *contents, struct section *section) {
    const struct sections module = lltok_module_around(contents, section);
    llvm_release release = LLVM_3(0);
    enum pointer_syntax pointers = NO_POINTERS;
    for (section = module.first; section < module.end && lltok_index_section(contents->ir, section);
         section++) {
        release = section->first_release > release ? section->first_release : release;
        pointers = pointers ? pointers : section->pointers;
    }
    pointers = pointers ? pointers : OPAQUE_POINTERS;
    for (section = module.first; section < module.end; section++) {
        section->is_checked &=
            section->module_release == release && section->module_pointers == pointers;
        section->module_release = release;
        section->module_pointers = pointers;
    }
    return module;
}

void lltok_prepare_meanings(struct contents *contents, struct section *section) {
    struct ir *ir = contents->ir;
    lltok_bind_module(contents, section);
    if (ir->first_release && ir->first_release != section->module_release)
        lltok_forget_meanings(ir);
    ir->first_release = section->module_release;
    ir->pointers = section->module_pointers;
}

// One section.

static void report_open_token(struct report *report, struct ir *ir, uint64_t offset,
                              struct open_token token) {
    const char *cause = lltok_cause_of_token(token.kind);
    const struct diagnostic diagnostic = {.offset = offset,
                                          .message = report->messages.size,
                                          .length = token.length,
                                          .subject = NO_SYMBOL,
                                          .token_kind = token.kind,
                                          .rule = RULE_BAD_TOKEN};
    ir->out_of_memory |= !buffer_append(&report->messages, cause, strlen(cause) + 1) ||
                         !buffer_append(&report->diagnostics, &diagnostic, sizeof diagnostic);
}

/// A quote or comment that is left open would explain any other error in its entity.
static void check_rows(struct contents *contents, const struct section *section) {
    struct ir *ir = contents->ir;
    const struct segment *segment = lltok_segment_at(contents, section->offset);
    struct row_range rows = section->rows;
    for (size_t i = 0; i < ITEM_COUNT(struct open_token, segment->left_open); i++) {
        const struct open_token token = ITEMS(struct open_token, segment->left_open)[i];
        const uint64_t offset = segment->offset + token.start;
        if (offset < section->offset || offset >= end_of_section(contents, section))
            continue;
        report_open_token(&contents->checker.report, ir, offset, token);
        const uint32_t row = lltok_row_from(ir, section, offset);
        if (row < rows.end && offset_of_row(ir, row) <= offset) {
            lltok_check_rows(&contents->checker, ir, (struct row_range){rows.first, row});
            rows.first = row + 1;
        }
    }
    lltok_check_rows(&contents->checker, ir, rows);
}

/// A module gets only so many suggestions, of which earlier sections have asked for `before`.
static size_t suggestions_allowed(size_t before, size_t asked) {
    return min_size(asked, MOST_SUGGESTIONS - min_size(before, MOST_SUGGESTIONS));
}

static void check_section(struct contents *contents, struct section *section, size_t suggestions) {
    struct report *report = &contents->checker.report;
    report_clear(report);
    report->suggestions = suggestions;
    lltok_prepare_meanings(contents, section);
    if (!contents->ir->is_other_language)
        check_rows(contents, section);
    free(section->errors);
    struct section_errors *errors = section->errors =
        report->diagnostics.size > 0
            ? malloc(sizeof *errors + report->diagnostics.size + report->messages.size)
            : NULL;
    contents->ir->out_of_memory |= report->diagnostics.size > 0 && !errors;
    section->is_checked = !lacks_memory(contents->ir);
    if (!errors)
        return;
    const size_t asked = report->suggestions - suggestions;
    *errors = (struct section_errors){ITEM_COUNT(struct diagnostic, report->diagnostics),
                                      report->messages.size, asked,
                                      suggestions_allowed(suggestions, asked)};
    for (size_t i = 0; i < errors->count; i++) {
        errors->diagnostics[i] = ITEMS(struct diagnostic, report->diagnostics)[i];
        errors->diagnostics[i].offset -= section->offset;
    }
    memcpy(errors->diagnostics + errors->count, report->messages.data, errors->message_bytes);
}

static void add_section(struct contents *contents, struct section *section, struct report *whole) {
    const struct section_errors *errors = section->errors;
    if (!section->is_checked ||
        (errors && errors->suggestions_made !=
                       suggestions_allowed(whole->suggestions, errors->suggestions_asked)))
        check_section(contents, section, whole->suggestions);
    if (!(errors = section->errors))
        return;
    bool has_room = true;
    for (size_t i = 0; i < errors->count; i++) {
        struct diagnostic diagnostic = errors->diagnostics[i];
        diagnostic.offset += section->offset;
        diagnostic.message += whole->messages.size;
        has_room &= buffer_append(&whole->diagnostics, &diagnostic, sizeof diagnostic);
    }
    has_room &=
        buffer_append(&whole->messages, errors->diagnostics + errors->count, errors->message_bytes);
    whole->suggestions += errors->suggestions_asked;
    contents->ir->out_of_memory |= !has_room;
}

// All modules.

static uint32_t problem_of(enum rule rule) {
    return rule == RULE_BAD_TOKEN || rule == RULE_UNKNOWN_WORD ? LLTOK_PROBLEM_TOKEN
           : rule == RULE_UNDEFINED_NAME                       ? LLTOK_PROBLEM_UNDEFINED
           : rule == RULE_REDEFINED_NAME                       ? LLTOK_PROBLEM_REDEFINED
                                                               : LLTOK_PROBLEM_OTHER;
}

static bool wants_more(const lltok_module *module) {
    return ITEM_COUNT(lltok_place, module->places) < LLTOK_MOST_PROBLEMS &&
           !lacks_memory(module->contents->ir);
}

static void add_module(lltok_module *module, struct sections sections, struct report *report) {
    struct contents *contents = module->contents;
    report_clear(report);
    for (struct section *at = sections.first; at < sections.end && wants_more(module); at++)
        add_section(contents, at, report);
    if (report->diagnostics.size == 0 || !wants_more(module))
        return;
    lltok_bind_module(contents, sections.first);
    lltok_finish_report(report, contents->ir);
    for (size_t i = 0; i < ITEM_COUNT(struct diagnostic, report->diagnostics) && wants_more(module);
         i++) {
        const struct diagnostic *found = &ITEMS(struct diagnostic, report->diagnostics)[i];
        const char *message = report->messages.data + found->message;
        contents->ir->out_of_memory |=
            !buffer_append(&module->messages, message, strlen(message) + 1);
        lltok_add_place(module, (lltok_place){.offset = found->offset,
                                              .length = found->length,
                                              .token_kind = found->token_kind,
                                              .local = LLTOK_NONE,
                                              .problem = problem_of(found->rule),
                                              .rule = lltok_name_of_rule(found->rule)});
    }
}

lltok_status lltok_module_find_problems(lltok_module *module, const lltok_place **problems) {
    if (!module || !problems)
        return LLTOK_ERROR_ARGUMENT;
    struct contents *contents = module->contents;
    struct report report = {0};
    module->messages.size = 0;
    for (struct section *next = first_section(contents);
         next < sections_end(contents) && wants_more(module);) {
        const struct sections sections = lltok_enter_module(contents, next);
        add_module(module, sections, &report);
        next = sections.end;
    }
    report_free(&report);
    const char *message = module->messages.data;
    for (size_t i = 0; i < ITEM_COUNT(lltok_place, module->places) && !lacks_memory(contents->ir);
         i++, message += strlen(message) + 1)
        ITEMS(lltok_place, module->places)[i].message = message;
    return lltok_give_places(module, problems);
}
