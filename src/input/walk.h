// Turns arguments, a list of files and the folders among them into a sequence of paths.
#ifndef LLTOK_INPUT_WALK_H
#define LLTOK_INPUT_WALK_H

#include "input/options.h"

#include <stdbool.h>

struct found_path {
    char *path; ///< The caller frees it.
    bool is_standard_input;
    int error;           ///< The errno of a folder or list that cannot be read, else 0.
    const char *refusal; ///< Why a list is not read, else NULL. The text is static.
};

struct walk;

struct walk *walk_new(const struct input_options *options);
void walk_free(struct walk *walk);

/// False after the last path.
bool walk_next(struct walk *walk, struct found_path *found);

#endif
