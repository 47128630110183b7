// After any edits a module has the right text and lines, and answers as a fresh one does. The
// edited one has tiny segments and the fresh one a single segment, so cuts are shown not to matter
// either. Its problems are those that the checker finds in the whole text.
#include <lltok/check.h>

#include "fuzz/target.h"
#include "stream/log/log_filter.h"
#include "tests/support/random.h"
#include "tools/module/module.h"
#include "tools/module/queries.h"

enum { EDITS = 12, LONGEST_TEXT = 4000, PROBES = 12 };

// clang-format off
static const char *const INSERTS[] = {
    "", "\"", "\"", "\"", "/*", "*/", "*/", " /*", ";", "\n", "\n", "\r", "\r\n", "}", "x", "1", ":", "=",
    " c\"a\"", "\" ", "\xC3\xA9", "\xF0\x9F\x98\x80", "\xEF\xBB\xBF", "@f", "@g", "@0", "@\"\"", "%T", "!1", "\nentry:",
    "\ndefine void @f() {\n  br label %a\na:\n  call void @g(), !x !1\n}\n", "\n@g = global i8 0\n",
    "\n@t = global ptr blockaddress(@f, %a)\n", "\n%T = type {}\n", "\n!1 = !{!2}\n", "\n!2 = !{}\n",
    "\ndeclare void @g() #0\n", "\nattributes #0 = { cold }\n", "\n$f = comdat any\n", " comdat ",
    "\n@\"\" = global ptr @0\n", "\n!99999 = !{!99999}\n", "\n!n = !{!1}\n", "\n^1 = gv: (x: ^2)\n",
    "; *** IR Dump After A on f ***\n", "\n*** IR Dump After B on loop %a in function f ***\na:\n  br label %b\n",
    "\n;--- a.ll\n", "\n;--- a.c\n", "; split-file \n", "; 1: a.ll\n", "\n; ModuleID = 'a'\n", "\nsource_filename = \"a\"\n",
    "\ntarget datalayout = \"P1\"\n", " addrspace(1) ", "\n%T = type opaque\n", "\n%T = type i8\n", "\n@v = global %T zeroinitializer\n",
    "\n@h = alias i8, ptr @g\n", "\n@i = alias i8, ptr @h\n", "\n@g = external global i8\n", "\n!1 = !{i8 0, i8 1}\n",
    "\ndefine i8 @r(i8* %p) {\n  %v = load i8* %p, !range !1\n  ret i8 %w\n}\n", "\ndeclare void @llvm.a(i8)\n",
    "\ndefine void @c() {\n  call void @llvm.a(i8 0)\n  ret void\n}\n", "\n@1 = global ptr @gg\n",
    "\na.c:1:2: warning: '\"'\n    1 | /*\n",
};
// clang-format on

static void put_word(struct buffer *out, uint64_t number) {
    put(out, &number, sizeof number);
}

static void put_places(struct buffer *out, lltok_status status, const lltok_place *const *first) {
    require(status == LLTOK_OK, "searching");
    uint64_t previous = 0;
    for (const lltok_place *place = *first; place; place = place->next) {
        require(place->offset >= previous, "places are in order");
        previous = place->offset;
        const uint64_t fields[] = {place->offset, place->length,  place->token_kind, place->role,
                                   place->local,  place->problem, place->entity_kind};
        put(out, fields, sizeof fields);
        put_string(out, place->message ? place->message : "");
    }
    put_word(out, UINT64_MAX);
}

static struct buffer describe_entities(lltok_module *module) {
    struct buffer out = {0};
    const lltok_syntax *syntax = NULL;
    uint64_t at = 0;
    for (; lltok_module_read(module, at, UINT64_MAX, &syntax) == LLTOK_OK;
         at += syntax->entity->size) {
        const lltok_entity *entity = syntax->entity;
        require(entity->offset == at && entity->size > 0, "entities and gaps add up to the text");
        const uint64_t fields[] = {entity->kind,   entity->size,       entity->line,
                                   entity->column, syntax->name_count, syntax->statement_count};
        put(&out, fields, sizeof fields);
        put(&out, entity->text, entity->size);
        put(&out, entity->token_kind, entity->token_count * sizeof(lltok_kind));
    }
    require(at == lltok_module_size(module), "entities reach the end");
    return out;
}

static struct buffer describe_problems(lltok_module *module) {
    struct buffer out = {0};
    const lltok_place *first = NULL;
    put_places(&out, lltok_module_find_problems(module, &first), &first);
    return out;
}

static bool has_open_token(const lltok_module *module) {
    for (const struct segment *segment = first_segment(module->contents);
         segment < segments_end(module->contents); segment++)
        if (segment->left_open.size > 0)
            return true;
    return false;
}

/// The checker ends no quote at the end of its line, and takes the colours out of a log.
static void compare_with_checker(lltok_module *module, struct buffer text) {
    if (has_open_token(module) || lltok_needs_log_filter(text.data, text.size))
        return;
    lltok_checker *checker = lltok_checker_new();
    const lltok_diagnostic *error = NULL;
    const lltok_place *problem = NULL;
    require(lltok_check(checker, text.data, text.size, &error) == LLTOK_OK &&
                lltok_module_find_problems(module, &problem) == LLTOK_OK,
            "checking");
    size_t count = 0;
    for (; error && problem; error = error->next, problem = problem->next, count++)
        require(error->offset == problem->offset && error->length == problem->length &&
                    error->rule == problem->rule && strcmp(error->message, problem->message) == 0,
                "a problem is the checker's");
    require(!problem && (!error || count == LLTOK_MOST_PROBLEMS), "as many problems as errors");
    lltok_checker_free(checker);
}

static bool put_completion(void *out, const struct completion *completion) {
    put(out, completion->word.data, completion->word.size);
    put(out, completion->type.data, completion->type.size);
    return true;
}

static struct buffer describe_names(lltok_module *module, struct buffer text, uint64_t state) {
    struct buffer out = {0};
    const lltok_place *first = NULL;
    for (size_t left = PROBES; left > 0; left--) {
        size_t at = random_below(&state, text.size + 1);
        while (left > 1 && at < text.size && !strchr("@%!#$", text.data[at]))
            at++;
        put_places(&out, lltok_module_find_name(module, at, &first), &first);
        put_places(&out, lltok_module_find_definition(module, at, &first), &first);
        require(!first || lltok_spell_type_of(module, *first, &out) == LLTOK_OK, "finding a type");
        require(lltok_list_completions(module, min_size(at + 1, text.size), put_completion, &out) ==
                    LLTOK_OK,
                "completing");
        put_places(&out, lltok_module_find_references(module, at, 0, UINT64_MAX, &first), &first);
    }
    return out;
}

static void check_text(const lltok_module *module, struct buffer text) {
    require(lltok_module_size(module) == text.size, "the size is right");
    for (size_t at = 0, size = 0; at < text.size; at += size) {
        const char *piece = lltok_module_text(module, at, &size);
        require(size > 0 && memcmp(piece, text.data + at, size) == 0, "the text is right");
    }
}

/// Against a walk over the bytes.
static void check_positions(const lltok_module *module, struct buffer text, uint64_t *state) {
    uint64_t line = 1, columns[] = {[LLTOK_COLUMN_BYTES] = 1, [LLTOK_COLUMN_UTF16] = 1};
    for (size_t at = 0; at <= text.size; at++) {
        unsigned char byte = (unsigned char)text.data[at];
        bool continues = (byte & 0xC0) == 0x80;
        bool is_inside = continues || (byte == '\n' && at > 0 && text.data[at - 1] == '\r');
        uint32_t unit = LLTOK_COLUMN_BYTES + (uint32_t)random_below(state, 32);
        if (unit <= LLTOK_COLUMN_UTF16) {
            uint64_t its_line = 0, column = 0, offset = 0;
            lltok_module_position(module, at, unit, &its_line, &column);
            require(its_line == line && column == columns[unit], "the position is right");
            lltok_module_offset(module, line, column, unit, &offset);
            require(is_inside || column == 1 || offset == at, "a position leads back");
        }
        columns[LLTOK_COLUMN_BYTES]++;
        columns[LLTOK_COLUMN_UTF16] += continues ? 0 : byte >= 0xF0 ? 2 : 1;
        if (byte == '\n' || (byte == '\r' && text.data[at + 1] != '\n')) {
            line++;
            columns[LLTOK_COLUMN_BYTES] = columns[LLTOK_COLUMN_UTF16] = 1;
        }
    }
}

static lltok_module *open_module(struct buffer text, size_t segment_size) {
    lltok_module *module = NULL;
    require(lltok_module_new(LLTOK_EDITION_2, &module) == LLTOK_OK, "making a module");
    module->segment_size = segment_size;
    require(lltok_module_edit(module, 0, 0, text.data, text.size) == LLTOK_OK, "opening");
    return module;
}

static void edit_both(lltok_module *module, struct buffer *text, uint64_t *state) {
    size_t start = random_below(state, 8) ? random_below(state, text->size + 1) : 0;
    // Most damage is undone by taking a delimiter out again.
    for (bool seeks = !random_below(state, 3);
         seeks && start < text->size && !strchr("\"*@", text->data[start]);)
        start++;
    size_t end =
        start +
        random_below(state, min_size(text->size - start, random_below(state, 4) ? 2 : 99) + 1);
    const char *insert =
        random_below(state, 4) ? INSERTS[random_below(state, COUNT_OF(INSERTS))] : "";
    require(lltok_module_edit(module, start, end, insert, strlen(insert)) == LLTOK_OK, "editing");
    struct buffer edited = {0};
    put(&edited, text->data, start);
    put_string(&edited, insert);
    put(&edited, text->data + end, text->size - end);
    as_string(&edited);
    buffer_free(text);
    *text = edited;
}

static void require_equal(struct buffer expected, struct buffer actual, const char *what) {
    require_same(expected, actual, what);
    buffer_free(&expected);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint64_t state = seed_of(data, size);
    struct buffer text = terminated_copy(data, min_size(size, LONGEST_TEXT));
    lltok_module *edited = open_module(text, (size_t)1 << random_below(&state, 9));
    for (size_t left = EDITS; left > 0; left--) {
        for (size_t edits = 1 + random_below(&state, 3); edits > 0; edits--)
            edit_both(edited, &text, &state);
        lltok_module *fresh = open_module(text, SIZE_MAX / 8);
        check_text(edited, text);
        check_positions(edited, text, &state);
        require_equal(describe_entities(fresh), describe_entities(edited), "the same entities");
        require_equal(describe_names(fresh, text, state), describe_names(edited, text, state),
                      "the same names");
        if (random_below(&state, 4))
            require_equal(describe_problems(fresh), describe_problems(edited), "the same problems");
        compare_with_checker(fresh, text);
        lltok_module_free(fresh);
    }
    lltok_module_free(edited);
    buffer_free(&text);
    return 0;
}
