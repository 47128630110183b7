#include "cli/command.h"

#include "lex/kinds/foreign_names.h"

/// By the number of the trait's bit.
static const char *const TRAIT_NAMES[] = {"keyword",     "punctuation",
                                          "name",        "label",
                                          "literal",     "comment",
                                          "error",       "type",
                                          "instruction", "terminator",
                                          "flag",        "predicate",
                                          "atomic",      "constant",
                                          "linkage",     "visibility",
                                          "comdat",      "calling-convention",
                                          "attribute",   "attribute-argument",
                                          "metadata",    "debug-info",
                                          "summary",     "other-release"};
_Static_assert(1 << (COUNT_OF(TRAIT_NAMES) - 1) == LLTOK_TRAIT_OTHER_RELEASE, "name every trait");

static const struct field FIELDS[] = {
    {"number", CELL_NUMBER}, {"name", CELL_TEXT},   {"spelling", CELL_TEXT}, {"base", CELL_TEXT},
    {"traits", CELL_TEXTS},  {"opcode", CELL_TEXT}, {"llvm", CELL_TEXT},     {"llir", CELL_TEXT}};

static void put_kind(struct buffer *out, lltok_kind kind, enum format format) {
    struct string_ref traits[COUNT_OF(TRAIT_NAMES)];
    size_t count = 0;
    for (uint64_t bits = lltok_kind_traits(kind); bits; bits &= bits - 1) {
        const char *trait = TRAIT_NAMES[lowest_one(bits)];
        traits[count++] = (struct string_ref){trait, strlen(trait)};
    }
    const char *name = lltok_kind_name(kind), *base = lltok_kind_name(lltok_kind_base(kind)),
               *opcode = lltok_kind_opcode(kind);
    if (format != FORMAT_TEXT) {
        const struct cell cells[] = {number_cell(kind),
                                     string_cell(name),
                                     string_cell(lltok_kind_spelling(kind)),
                                     string_cell(base),
                                     cell_of(traits, count),
                                     string_cell(opcode),
                                     string_cell(kind_llvm_name(kind)),
                                     string_cell(kind_llir_name(kind))};
        put_record(out, format, COLUMNS(FIELDS, ALL_FIELDS), cells);
        return;
    }
    put_format(out, "%6u  %-34s %-20s %-15s", kind, name, base, opcode ? opcode : "");
    record_list(&(struct record){.out = out, .format = FORMAT_TSV}, "", traits, count);
    while (out->data[out->size - 1] == ' ')
        out->size--;
    put_string(out, "\n");
}

static int run(struct invocation *invocation) {
    struct buffer out = {0};
    write_header(invocation->format, COLUMNS(FIELDS, ALL_FIELDS));
    if (invocation->format == FORMAT_TEXT)
        put_format(&out, "number  %-34s %-20s %-15straits\n", "name", "base", "opcode");
    for (size_t kind = 1; kind < lltok_kind_limit(invocation->job.edition); kind++)
        put_kind(&out, (lltok_kind)kind, invocation->format);
    output_finish(&out);
    return EXIT_SUCCESS;
}

const struct command kinds_command = {
    .name = "kinds",
    .audience = FOR_TOOL_AUTHORS,
    .summary = "List the kinds of token",
    .examples = "  lltok kinds | grep terminator\n"
                "  lltok kinds --format jsonl\n",
    .formats = ROW_FORMATS,
    .shows_kinds = true,
    .run = run,
};
