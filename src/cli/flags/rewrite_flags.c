#include "cli/flags/rewrite_flags.h"

#include <lltok/rewrite.h>

#include "cli/flags/flags.h"
#include "cli/output/colour.h"

static const char **given_strips;
static int normalizes, stands_alone, recurses, completes;

const struct poptOption REWRITE_FLAGS[] = {
    {"strip", 0, POPT_ARG_ARGV, &given_strips, 0,
     "leave out any of debug, comments, metadata, attributes and names", "WHAT,..."},
    {"normalize", 0, POPT_ARG_NONE, &normalizes, 0, "print the normal form", NULL},
    {"standalone", 0, POPT_ARG_NONE, &stands_alone, 0, "add all that is needed to make a module",
     NULL},
    {"recursive", 0, POPT_ARG_NONE, &recurses, 0, "the same, with the bodies of callees", NULL},
    {"complete", 0, POPT_ARG_NONE, &completes, 0, "declare what a fragment lacks to be a module",
     NULL},
    {NULL, 0, POPT_ARG_INCLUDE_TABLE, (void *)COLOUR_FLAGS, 0, NULL, NULL},
    POPT_TABLEEND};

uint32_t given_rewrite_flags(void) {
    // In the order of their bits.
    static const char *const STRIPS[] = {"debug",      "comments", "metadata",
                                         "attributes", "names",    NULL};
    return choose_several("--strip", given_strips, STRIPS) * LLTOK_STRIP_DEBUG |
           (normalizes ? LLTOK_REWRITE_NORMALIZE : 0) |
           (stands_alone || recurses ? LLTOK_REWRITE_STANDALONE : 0) |
           (recurses ? LLTOK_REWRITE_RECURSIVE : 0) | (completes ? LLTOK_REWRITE_COMPLETE : 0);
}
