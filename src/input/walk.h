// Turns arguments, a list of files and the folders among them into a sequence of paths.
#ifndef LLTOK_INPUT_WALK_H
#define LLTOK_INPUT_WALK_H

#include "input/options.h"

#include <stdbool.h>

enum { IS_THE_OUTPUT = -1 };

struct found_path {
    char *path; ///< The caller frees it.
    bool is_standard_input;
    int error; ///< Of a folder or list that cannot be read: an errno or IS_THE_OUTPUT. Else 0.
};

struct walk;

struct walk *walk_new(const struct input_options *options);
void walk_free(struct walk *walk);

/// False after the last path.
bool walk_next(struct walk *walk, struct found_path *found);

#endif
