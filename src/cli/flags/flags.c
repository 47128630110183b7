#include "cli/flags/flags.h"

#include "cli/flags/arguments.h"
#include "corpus/input/cpus.h"
#include "lex/kinds/editions.h"
#include "support/ascii.h"
#include "tools/demangle/demangle.h"

int demangles;

static struct {
    const char *format, *output, *edition, *kernel, *threads, *max_token_size;
    const char *column;
    struct input_options inputs;
    int quiet, help;
} given;

static const struct poptOption NO_FLAGS[] = {POPT_TABLEEND};

static const struct poptOption INPUT_FLAGS[] = {
    {"jobs", 'j', POPT_ARG_STRING, &given.threads, 0, "threads (default: the usable CPUs)", "N"},
    {"files-from", 0, POPT_ARG_STRING, &given.inputs.files_from, 0,
     "also read the paths in LIST, on lines or between NULs", "LIST"},
    {"include", 0, POPT_ARG_ARGV, &given.inputs.includes, 0,
     "in folders and archives, look for these names instead", "GLOB"},
    {"exclude", 0, POPT_ARG_ARGV, &given.inputs.excludes, 0,
     "in folders and archives, leave these names out", "GLOB"},
    {"column", 0, POPT_ARG_STRING, &given.column, 0,
     "the column of Parquet files that holds IR (default: content)", "NAME"},
    {"llvm-dis", 0, POPT_ARG_STRING, &given.inputs.llvm_dis, 0,
     "print bitcode with this, and not natively", "PROGRAM"},
    {"max-token-size", 0, POPT_ARG_STRING, &given.max_token_size, 0,
     "refuse longer tokens (default: 1G; at most 2G)", "SIZE"},
    {"quiet", 'q', POPT_ARG_NONE, &given.quiet, 0, "show no progress line", NULL},
    POPT_TABLEEND};

static const char *const FORMAT_NAMES[FORMAT_COUNT] = {"text",  "tsv",  "csv",
                                                       "jsonl", "json", "dot"};

uint64_t parse_number(const char *flag, const char *text, uint64_t most) {
    static const char UNITS[] = "kmg";
    char *rest = NULL;
    uint64_t number = strtoull(text, &rest, 10);
    const char *unit = *rest ? strchr(UNITS, *rest | 0x20) : NULL;
    int shift = unit ? 10 * (int)(unit - UNITS + 1) : 0;
    bool well_formed =
        is_digit(*text) && (!*rest || (unit && (!rest[1] || !strcmp(rest + 1, "iB"))));
    if (!well_formed || number == 0 || number > most >> shift)
        give_up("%s %s: expected a number from 1 to %llu", flag, text, (unsigned long long)most);
    return number << shift;
}

const char *list_choices(struct buffer *out, const char *prefix, const char *const *choices) {
    for (const char *const *item = choices; *item; item++)
        put_format(out, "%s%s%s", item == choices ? "" : item[1] ? ", " : " or ", prefix, *item);
    return as_string(out);
}

size_t choose(const char *flag, const char *value, const char *const *choices) {
    for (size_t i = 0; choices[i]; i++)
        if (!value || strcmp(value, choices[i]) == 0)
            return i;
    static struct buffer list;
    give_up("%s %s: expected %s", flag, value, list_choices(&list, "", choices));
}

uint32_t choose_several(const char *flag, const char **lists, const char *const *choices) {
    uint32_t chosen = 0;
    for (; lists && *lists; lists++)
        for (char *rest = (char *)*lists; rest;) // popt has copied it.
            chosen |= 1U << choose(flag, strsep(&rest, ","), choices);
    return chosen;
}

/// Two readers would each get some of its bytes.
void reserve_standard_input(const char *const *paths) {
    static size_t uses;
    for (; paths && *paths; paths++)
        if (strcmp(*paths, "-") == 0 && ++uses > 1)
            give_up("standard input can be read only once");
}

void require_demangler(const char *flag) {
    if (!can_demangle())
        give_up("%s: this lltok was built without LLVM's demangling library (llvm-dev)", flag);
}

/// A shell completes a folder's name with a slash. popt has copied the strings.
static void drop_final_slashes(const char *const *globs) {
    for (; globs && *globs; globs++)
        for (size_t size = strlen(*globs); size > 1 && (*globs)[size - 1] == '/'; size--)
            ((char *)*globs)[size - 1] = '\0';
}

static const char *checked_kernel(const char *name) {
    const char *usable[8] = {0};
    for (size_t i = 0; i + 1 < COUNT_OF(usable); i++)
        usable[i] = lltok_kernel_name(i);
    return usable[choose("--kernel", name, usable)];
}

static lltok_edition default_edition(const struct command *command) {
    return command->shows_kinds ? LLTOK_EDITION_1 : NEWEST_EDITION;
}

static lltok_edition checked_edition(const char *text) {
    lltok_edition edition = (lltok_edition)parse_number("--edition", text, UINT32_MAX);
    if (lltok_kind_limit(edition) == 0)
        give_up("--edition %s: %s", text, lltok_status_message(LLTOK_ERROR_EDITION));
    return edition;
}

static bool offers(const struct command *command, size_t format) {
    return format == FORMAT_TEXT || command->formats >> format & 1;
}

static enum format checked_format(const struct command *command, const char *name) {
    const char *names[FORMAT_COUNT + 1] = {0};
    enum format formats[FORMAT_COUNT] = {0};
    for (size_t format = 0, count = 0; format < FORMAT_COUNT; format++) {
        if (offers(command, format)) {
            names[count] = FORMAT_NAMES[format];
            formats[count++] = (enum format)format;
        }
    }
    return formats[choose("--format", name, names)];
}

static _Noreturn void show_help(const struct command *command, const struct poptOption *flags) {
    static struct buffer usage;
    put_format(&usage, "lltok %s [FLAGS]", command->name);
    if (command->operand)
        put_format(&usage, " %s", command->operand);
    if (command->suffixes)
        put_format(&usage, " %s", command->inputs ? command->inputs : "INPUT...");
    put_format(&usage, "\n%s.\n", command->summary);
    if (command->suffixes)
        put_string(&usage, "An input is a file, a folder, an archive, or - for standard input.\n");
    output_open(NULL);
    poptContext parser =
        poptGetContext(NULL, 0, (const char *[]){NULL}, flags, POPT_CONTEXT_KEEP_FIRST);
    must(parser != NULL);
    poptSetOtherOptionHelp(parser, as_string(&usage));
    poptPrintHelp(parser, stdout, 0);
    poptFreeContext(parser);
    printf("\nExamples:\n%s", command->examples);
    output_close(true);
    exit(EXIT_SUCCESS);
}

/// Returns the arguments that are no flags.
static const char **read_flags(const struct command *command, int count, const char **arguments) {
    static struct buffer formats;
    put_string(&formats, "text (default)");
    for (size_t format = FORMAT_TEXT + 1; format < FORMAT_COUNT; format++)
        if (offers(command, format))
            put_format(&formats, ", %s", FORMAT_NAMES[format]);
    const struct poptOption common[] = {
        {"format", 0, POPT_ARG_STRING | (command->formats ? 0 : POPT_ARGFLAG_DOC_HIDDEN),
         &given.format, 0, as_string(&formats), "FORMAT"},
        {"output", 'o', POPT_ARG_STRING, &given.output, 0, "write the results here, on success",
         command->writes_folder ? "DIR" : "FILE"},
        {"kernel", 0, POPT_ARG_STRING, &given.kernel, 0,
         "one of those that --version lists (default: the first)", "NAME"},
        {"edition", 0, POPT_ARG_STRING, &given.edition, 0,
         command->shows_kinds ? "of the kinds (default: 1)" : "of the words (default: the newest)",
         "N"},
        {"help", 'h', POPT_ARG_NONE, &given.help, 0, "show this help", NULL},
        POPT_TABLEEND};
    const struct poptOption all[] = {
        {NULL, 0, POPT_ARG_INCLUDE_TABLE, (void *)(command->flags ? command->flags : NO_FLAGS), 0,
         NULL, NULL},
        {NULL, 0, POPT_ARG_INCLUDE_TABLE, (void *)common, 0, NULL, NULL},
        {NULL, 0, POPT_ARG_INCLUDE_TABLE, (void *)(command->suffixes ? INPUT_FLAGS : NO_FLAGS), 0,
         command->suffixes ? "Reading inputs:" : NULL, NULL},
        POPT_TABLEEND};
    const char **others = read_arguments(command->name, all, count - 1, arguments + 1);
    if (given.help)
        show_help(command, all);
    return others;
}

struct invocation parse_flags(const struct command *command, int count, const char **arguments) {
    const char **rest = read_flags(command, count, arguments);
    struct invocation invocation = {.format = checked_format(command, given.format),
                                    .output = given.output,
                                    .quiet = given.quiet};
    bool takes_operand = command->operand;
    for (size_t i = 0; i < COUNT_OF(command->operand_flags); i++)
        takes_operand &= !(command->operand_flags[i] && *command->operand_flags[i]);
    if (takes_operand && !*rest)
        give_up("%s is missing; try `lltok %s --help`", command->operand, command->name);
    if (takes_operand)
        invocation.operand[0] = *rest++;
    if (!command->suffixes && *rest)
        give_up("%s: unexpected argument; try `lltok %s --help`", *rest, command->name);
    if (command->suffixes && !*rest && !given.inputs.files_from)
        give_up("no input: name files or folders, or - for standard input");
    if (given.output && !*given.output)
        give_up("-o: the name is empty");
    if (demangles)
        require_demangler("--demangle");
    reserve_standard_input(rest);
    reserve_standard_input((const char *[]){given.inputs.files_from, NULL});
    invocation.only_path = *rest && !rest[1] && !given.inputs.files_from ? *rest : NULL;
    drop_final_slashes(given.inputs.excludes);

    const uint64_t gibibyte = 1 << 30;
    struct input_job *job = &invocation.job;
    job->inputs = given.inputs;
    job->inputs.paths = rest;
    job->inputs.suffixes = command->suffixes;
    invocation.parquet.column = given.column;
    job->edition = given.edition ? checked_edition(given.edition) : default_edition(command);
    job->kernel = checked_kernel(given.kernel);
    job->threads = given.threads ? parse_number("-j", given.threads, MOST_THREADS) : usable_cpus();
    job->max_token_size = given.max_token_size
                              ? parse_number("--max-token-size", given.max_token_size, 2 * gibibyte)
                              : gibibyte;
    return invocation;
}
