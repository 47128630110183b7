#include "cli/flags/recipe_flags.h"

#include "cli/flags/flags.h"
#include "cli/flags/given_patterns.h"
#include "cli/system/stored_folder.h"
#include "corpus/dataset/exclusion.h"
#include "corpus/input/find_llvm_dis.h"
#include "corpus/input/names.h"
#include "support/ascii.h"
#include "tools/rewrite/form.h"

#include <errno.h>

static struct {
    const char *mode, *unit, *tokenizer, *matching, *min_ids, *max_ids, *near_dedup;
    const char *split, *split_by;
    const char **exclude_like, **keep;
    int normalizes, stands_alone, valid_only, dedups, masks_names;
} given;

const struct poptOption ENCODING_FLAGS[] = {
    {"mode", 0, POPT_ARG_STRING, &given.mode, 0,
     "full (default) keeps the text; kinds is one id a token", "MODE"},
    {"unit", 0, POPT_ARG_STRING, &given.unit, 0, "a document is a module (default) or a function",
     "UNIT"},
    {"normalize", 0, POPT_ARG_NONE, &given.normalizes, 0,
     "renumber local names, and drop debug information", NULL},
    {"standalone", 0, POPT_ARG_NONE, &given.stands_alone, 0,
     "give each function all that it needs to be a module", NULL},
    {"tokenizer", 0, POPT_ARG_STRING, &given.tokenizer, 0,
     "use the vocabulary that python -m lltok.learn wrote", "DIR"},
    {"keep", 0, POPT_ARG_ARGV, &given.keep, 0, "copy these columns of Parquet inputs to each row",
     "COLUMN,..."},
    POPT_TABLEEND};

const struct poptOption SELECTION_FLAGS[] = {
    {"valid-only", 0, POPT_ARG_NONE, &given.valid_only, 0,
     "keep documents whose module passes lltok check", NULL},
    {"matching", 0, POPT_ARG_STRING, &given.matching, 0, "keep documents with this pattern of grep",
     "PATTERN"},
    {"min-ids", 0, POPT_ARG_STRING, &given.min_ids, 0, "drop shorter documents", "N"},
    {"max-ids", 0, POPT_ARG_STRING, &given.max_ids, 0, "drop longer documents", "N"},
    {"exclude-like", 0, POPT_ARG_ARGV, &given.exclude_like, 0,
     "drop what is equal or near to this encoded test set", "FOLDER"},
    {"dedup", 0, POPT_ARG_NONE, &given.dedups, 0, "keep the first of equal documents", NULL},
    {"near-dedup", 0, POPT_ARG_STRING, &given.near_dedup, 0,
     "also drop those this similar to an earlier one: 0.85", "THRESHOLD"},
    {"mask-names", 0, POPT_ARG_NONE, &given.masks_names, 0,
     "compare documents without the names of globals and types", NULL},
    {"split", 0, POPT_ARG_STRING, &given.split, 0,
     "as train=0.98,test=0.02; near twins and functions of one name stay together", "SHARES"},
    {"split-by", 0, POPT_ARG_STRING, &given.split_by, 0,
     "also keep each module, folder or value of a kept column on one side", "GROUP"},
    POPT_TABLEEND};

static uint32_t chosen_flags(void) {
    static const char *const MODES[] = {"full", "kinds", NULL};
    static const char *const UNITS[] = {"module", "function", NULL};
    return (choose("--mode", given.mode, MODES) ? LLTOK_ENCODE_KINDS : 0) |
           (choose("--unit", given.unit, UNITS) ? LLTOK_ENCODE_FUNCTIONS : 0) |
           (given.normalizes ? LLTOK_ENCODE_NORMALIZE : 0) |
           (given.stands_alone ? LLTOK_ENCODE_STANDALONE : 0);
}

/// The list may be NULL.
static bool is_among(const char *name, const char *const *list) {
    while (list && *list && strcmp(*list, name) != 0)
        list++;
    return list && *list;
}

/// A number above 0 and up to 1, or else 0.
static double fraction_of(const char *text) {
    char *rest = NULL;
    double fraction = strtod(text, &rest);
    return !*rest && fraction > 0 && fraction <= 1 ? fraction : 0;
}

/// Hugging Face's data sets take no other names for their splits.
static bool is_split_name(const char *name) {
    size_t size = 0;
    while (is_word_byte(name[size]))
        size++;
    return size > 0 && !name[size];
}

static void read_splits(struct splits *splits) {
    static char *copy;
    char *rest = copy = must_copy(given.split);
    double sum = 0;
    for (char *share; (share = strsep(&rest, ","));) {
        const char *name = strsep(&share, "=");
        name += strspn(name, " ");
        if (!is_split_name(name) || !share || fraction_of(share) == 0)
            give_up("--split %s: expected names and shares, as in train=0.98,test=0.02",
                    given.split);
        if (splits->count == MOST_SPLITS)
            give_up("--split %s: there can be at most %d splits", given.split, MOST_SPLITS);
        for (size_t i = 0; i < splits->count; i++)
            if (strcmp(splits->names[i], name) == 0)
                give_up("--split %s: %s is there twice", given.split, name);
        splits->names[splits->count] = name;
        sum += splits->shares[splits->count++] = fraction_of(share);
    }
    if (sum < 1 - SHARES_TOLERANCE || sum > 1 + SHARES_TOLERANCE)
        give_up("--split %s: the shares add up to %g, and not to 1", given.split, sum);
}

/// NULL if there are none.
static const char *const *kept_columns(void) {
    static const char *const OWN[] = {
        "source",       "source_hex", "name",   "name_hex", "hash",  "ids", "input_ids",
        "instructions", "line",       "offset", "length",   "split", NULL};
    static struct buffer names;
    for (const char **list = given.keep; list && *list; list++) {
        // popt has copied the strings.
        for (char *rest = (char *)*list, *name; (name = strsep(&rest, ","));) {
            if (is_among(name, OWN) || is_among(name, ITEMS(const char *, names)))
                give_up("--keep %s: the result has its own column of that name", name);
            must(buffer_append_padded(&names, (const void *)&name, sizeof name, sizeof name));
        }
    }
    return ITEMS(const char *, names);
}

/// A kept column beats a word of the same name.
static enum grouping chosen_grouping(const char *const *keep) {
    if (!given.split_by)
        return BY_NOTHING;
    if (is_among(given.split_by, keep))
        return BY_COLUMN;
    if (strcmp(given.split_by, "module") == 0)
        return BY_MODULE;
    if (strcmp(given.split_by, "folder") == 0)
        return BY_FOLDER;
    give_up("--split-by %s: expected module, folder, or a column that --keep names",
            given.split_by);
}

static void read_tokenizer(struct vocabulary *vocabulary) {
    static struct buffer path;
    struct stat facts;
    bool is_folder = stat(given.tokenizer, &facts) == 0 && S_ISDIR(facts.st_mode);
    put_format(&path, "%s%s", given.tokenizer, is_folder ? "/tokenizer.json" : "");
    refuse_if_output(as_string(&path));
    FILE *file = fopen(as_string(&path), "re");
    if (!file)
        give_up("%s: %s", path.data, strerror(errno));
    char cause[CAUSE_SIZE];
    bool is_usable = vocabulary_read(file, vocabulary, cause);
    fclose(file);
    if (!is_usable)
        give_up("%s: %s; only a tokenizer like those of python -m lltok.learn can be used",
                path.data, cause);
}

static long release_of(const char *llvm_dis) {
    return llvm_dis ? llvm_dis_release(llvm_dis, &(struct halt)HALT_THAT_WAITS) : 0;
}

struct printers printers_of_run(const struct input_job *job, struct input_outcome outcome) {
    bool has_llvm_dis = outcome.llvm_dis_modules > 0;
    return (struct printers){true, outcome.native_modules > 0, has_llvm_dis,
                             has_llvm_dis ? release_of(job->inputs.llvm_dis) : 0};
}

static bool prints_alike(struct printers stored, const char *llvm_dis) {
    if (stored.has_native && llvm_dis)
        return false;
    return !stored.has_llvm_dis ||
           (stored.llvm_dis_release > 0 && stored.llvm_dis_release == release_of(llvm_dis));
}

struct test_set {
    const struct recipe *recipe;
    const char *llvm_dis;
    struct exclusion *exclusion;
    const char *difference; ///< What sets its encoding apart from this run's.
    bool is_printed_otherwise, is_empty, has_gaps;
};

static bool check_test_set(void *context, const struct manifest *manifest) {
    struct test_set *self = context;
    uint32_t differences = manifest->recipe.flags ^ self->recipe->flags;
    self->difference = manifest->recipe.edition != self->recipe->edition ? "--edition"
                       : differences & LLTOK_ENCODE_KINDS                ? "--mode"
                       : differences & LLTOK_ENCODE_FUNCTIONS            ? "--unit"
                       : differences & LLTOK_ENCODE_NORMALIZE            ? "--normalize"
                       : differences & LLTOK_ENCODE_STANDALONE           ? "--standalone"
                                                                         : NULL;
    if (!self->difference && encodes_rewritten_text(self->recipe->flags) &&
        manifest->normal_form != NORMAL_FORM_VERSION)
        self->difference = "normal form";
    self->is_printed_otherwise = !prints_alike(manifest->printers, self->llvm_dis);
    self->is_empty = manifest->documents == 0;
    self->has_gaps = manifest->failed_inputs > 0;
    return !self->difference && !self->is_printed_otherwise;
}

static void exclude_document(void *context, const struct stored_document *document) {
    struct test_set *self = context;
    if (!document->manifest->printers.are_recorded) // Only a source's name can tell.
        self->is_printed_otherwise |=
            !document->source.data ||
            !has_suffix_compressed_or_not(document->source.data, (const char *[]){".ll", NULL});
    lltok_status status =
        lltok_exclude(self->exclusion, self->recipe, document->manifest->recipe.learned,
                      document->ids, document->count);
    if (status != LLTOK_OK)
        give_up("--exclude-like: %s", lltok_status_message(status));
}

static const struct exclusion *read_test_sets(const struct recipe *recipe, const char *llvm_dis) {
    static struct exclusion exclusion;
    for (const char **folder = given.exclude_like; *folder; folder++) {
        struct test_set set = {.recipe = recipe, .llvm_dis = llvm_dis, .exclusion = &exclusion};
        if (!read_stored_folder(
                *folder, &(struct store_visitor){&set, true, check_test_set, exclude_document}))
            exit(EXIT_TROUBLE);
        if (set.difference)
            give_up("--exclude-like %s: its %s differs from this run's, so the documents cannot "
                    "be compared; encode the test set again from its sources, with this lltok and "
                    "this run's flags",
                    *folder, set.difference);
        if (set.is_printed_otherwise)
            give_up("--exclude-like %s: its bitcode may have been printed otherwise than this "
                    "run's, so the documents cannot be compared; encode the test set again from "
                    "its sources with this lltok, and if it needs llvm-dis, give both runs the "
                    "same --llvm-dis",
                    *folder);
        if (set.is_empty)
            give_up("--exclude-like %s: it holds no documents, so nothing would be excluded",
                    *folder);
        if (set.has_gaps)
            complain("--exclude-like %s: warning: it lacks inputs that could not be read, so "
                     "nothing like those is excluded",
                     *folder);
    }
    return &exclusion;
}

static void refuse_conflicts(const struct recipe *recipe) {
    if (given.stands_alone && !(recipe->flags & LLTOK_ENCODE_FUNCTIONS))
        give_up("--standalone needs --unit function");
    if (given.near_dedup && recipe->near_dedup == 0)
        give_up("--near-dedup %s: expected a similarity above 0 and up to 1, such as 0.85",
                given.near_dedup);
    if (recipe->max_ids && recipe->min_ids > recipe->max_ids)
        give_up("--min-ids %s is above --max-ids %s", given.min_ids, given.max_ids);
    if (given.tokenizer && (recipe->flags & LLTOK_ENCODE_KINDS))
        give_up("--tokenizer needs the text, which --mode kinds does not keep");
    if (given.split_by && !given.split)
        give_up("--split-by needs --split");
    if (recipe->masks_names && !recipe->dedup && !recipe->splits && !given.exclude_like)
        give_up("--mask-names needs --dedup, --near-dedup, --exclude-like or --split");
}

void read_recipe_flags(struct manifest *manifest, const struct input_job *job) {
    struct recipe *recipe = &manifest->recipe;
    manifest->keep = kept_columns();
    *recipe = (struct recipe){
        .edition = job->edition,
        .flags = chosen_flags(),
        .valid_only = given.valid_only,
        .min_ids = given.min_ids ? parse_number("--min-ids", given.min_ids, INT64_MAX) : 0,
        .max_ids = given.max_ids ? parse_number("--max-ids", given.max_ids, INT64_MAX) : 0,
        .dedup = given.dedups || given.near_dedup,
        .near_dedup = given.near_dedup ? fraction_of(given.near_dedup) : 0,
        .masks_names = given.masks_names,
        .splits = given.split,
        .grouping = chosen_grouping(manifest->keep)};
    refuse_conflicts(recipe);
    manifest->split_by = given.split_by;
    if (given.split)
        read_splits(&manifest->splits);
    if ((manifest->matching = given.matching))
        recipe->pattern = compile_pattern("--matching", given.matching, 0, NULL);
    if (given.tokenizer)
        read_tokenizer(&manifest->vocabulary);
    recipe->learned = manifest->vocabulary.learned;
    if ((manifest->exclude_like = given.exclude_like))
        recipe->exclusion = read_test_sets(recipe, job->inputs.llvm_dis);
}
