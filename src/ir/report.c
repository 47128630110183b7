#include "ir/report.h"

#include "ir/spelling.h"
#include "support/decimal.h"
#include "syntax/release.h"

#include <stdarg.h>

enum { LONGEST_QUOTE = 120 };

const char *lltok_name_of_rule(enum rule rule) {
    static const char *const RULES[] = {
#define RULE(identifier, name) name,
#include "ir/rules.def"
#undef RULE
    };
    return RULES[rule];
}

static bool append_string(struct buffer *out, const char *string) {
    return buffer_append(out, string, strlen(string));
}

static bool append_token(struct view *view, struct buffer *out, uint32_t token, bool as_local) {
    const char *text = token_text(entity_of(view), token);
    const bool is_label = as_local && *text != '%';
    const size_t size =
        min_size(token_length(entity_of(view), token) - is_label, LONGEST_QUOTE + 1);
    bool has_room = !is_label || append_string(out, "%");
    for (size_t i = 0; i < size; i++)
        has_room &= text[i] >= ' ' && text[i] <= '~' ? buffer_append(out, text + i, 1)
                                                     : lltok_spell_escape(out, text[i]);
    return has_room;
}

static bool append_quoted(struct view *view, struct buffer *out, char conversion,
                          uint32_t argument) {
    if (!append_string(out, "'"))
        return false;
    const size_t start = out->size;
    const bool has_room =
        conversion == 't'   ? lltok_spell_type(view->ir, argument, LONGEST_QUOTE, out)
        : conversion == 'y' ? lltok_spell_symbol(view->ir, argument, LONGEST_QUOTE, out)
        : conversion == 'w'
            ? append_string(out, argument ? lltok_kind_name((lltok_kind)argument) : "?")
            : append_token(view, out, argument, conversion == 'l');
    const bool is_long = out->size - start > LONGEST_QUOTE;
    out->size = is_long ? start + LONGEST_QUOTE : out->size;
    return has_room && append_string(out, is_long ? "...'" : "'");
}

static bool append_number(struct buffer *out, uint64_t number) {
    char digits[MOST_DIGITS];
    return buffer_append(out, digits, (size_t)(write_decimal(digits, number) - digits));
}

static void append_message(struct view *view, const char *format, va_list arguments) {
    struct buffer *out = &view->report->messages;
    bool has_room = true;
    for (const char *at = format; *at; at++) {
        if (*at != '%')
            has_room &= buffer_append(out, at, 1);
        else if (*++at == 's')
            has_room &= append_string(out, va_arg(arguments, const char *));
        else if (*at == 'U')
            has_room &= append_number(out, va_arg(arguments, uint64_t));
        else if (*at == 'u')
            has_room &= append_number(out, va_arg(arguments, unsigned));
        else
            has_room &= append_quoted(view, out, *at, va_arg(arguments, unsigned));
    }
    view->ir->out_of_memory |= !buffer_append(out, "", 1) || !has_room;
}

ir_id lltok_complain(struct view *view, enum rule rule, struct span span, const char *format, ...) {
    const lltok_entity *entity = entity_of(view);
    const bool is_first = !view->has_failed;
    view->has_failed = true;
    view->error_count++;
    if (!is_first || !view->report || lacks_memory(view->ir))
        return NO_ID;
    span.first = span.first < entity->token_count ? span.first : entity->token_count - 1;
    span.end = span.end > span.first && span.end <= entity->token_count ? span.end : span.first + 1;
    const struct diagnostic diagnostic = {.offset =
                                              entity->offset + entity->token_start[span.first],
                                          .message = view->report->messages.size,
                                          .length = (uint32_t)size_of_span(view, span),
                                          .subject = NO_SYMBOL,
                                          .token_kind = kind_at(view, span.first),
                                          .rule = (uint8_t)rule};
    va_list arguments;
    va_start(arguments, format);
    append_message(view, format, arguments);
    va_end(arguments);
    view->ir->out_of_memory |=
        !buffer_append(&view->report->diagnostics, &diagnostic, sizeof diagnostic);
    return NO_ID;
}

void lltok_add_to_message(struct view *view, const char *format, ...) {
    if (lacks_memory(view->ir))
        return;
    view->report->messages.size--;
    va_list arguments;
    va_start(arguments, format);
    append_message(view, format, arguments);
    va_end(arguments);
}

// Old syntax.

static uint32_t major_of(llvm_release release) {
    return release < LLVM(4) ? 3 : release - (uint32_t)LLVM(0);
}

static const char *minor_of(llvm_release release) {
    static const char MINORS[][3] = {".0", ".1", ".2", ".3", ".4", ".5", ".6", ".7", ".8", ".9"};
    return release < LLVM(4) ? MINORS[release - LLVM_3(0)] : "";
}

bool lltok_accept_old_syntax(struct view *view, uint32_t token, llvm_release last) {
    const llvm_release first = view->report ? lltok_first_release(view->ir) : last;
    view->error_count++;
    return first <= last ||
           lltok_complain(view, RULE_OLD_SYNTAX, span_of_token(token),
                          "LLVM %u%s was the last to read this form, but other words of the module "
                          "need LLVM %u%s or later",
                          major_of(last), minor_of(last), major_of(first), minor_of(first));
}

bool lltok_accept_word(struct view *view, uint32_t token) {
    const llvm_release last = lltok_last_release_of(kind_at(view, token));
    return !last || lltok_accept_old_syntax(view, token, last);
}

// Undefined names.

bool lltok_may_suggest(struct view *view) {
    return view->report && !lacks_memory(view->ir) &&
           view->report->suggestions++ < MOST_SUGGESTIONS;
}

void lltok_report_undefined(struct view *view, uint32_t token, symbol_id symbol) {
    static const char *const NOUNS[SPACE_COUNT] = {
        [SPACE_GLOBAL] = "global", [SPACE_NUMBERED_GLOBAL] = "global",
        [SPACE_TYPE] = "type",     [SPACE_NUMBERED_TYPE] = "type",
        [SPACE_COMDAT] = "comdat", [SPACE_NODE] = "metadata"};
    struct report *report = view->report;
    if (view->ir->is_excerpt)
        return;
    view->error_count++;
    const size_t count = report ? interned_count(&report->undefined) : 0;
    const int64_t number =
        report ? lltok_intern(&report->undefined, (const char *)&symbol, sizeof symbol) : 0;
    view->ir->out_of_memory |= number == NOT_INTERNED;
    view->has_failed = !report || number != (int64_t)count;
    if (view->has_failed)
        return;
    lltok_complain(view, RULE_UNDEFINED_NAME, span_of_token(token), "the module has no %s %y",
                   NOUNS[space_of(symbol)], symbol);
    if (!lacks_memory(view->ir))
        latest_diagnostic(report)->subject = symbol;
}
