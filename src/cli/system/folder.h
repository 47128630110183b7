// An encoded folder that appears whole or not at all. A step that fails ends the program.
#ifndef LLTOK_CLI_SYSTEM_FOLDER_H
#define LLTOK_CLI_SYSTEM_FOLDER_H

#include <stdbool.h>

struct folder {
    const char *name; ///< As the user gave it.
    char *target;
    const char *temporary; ///< Hidden, and removed at exit.
    int descriptor;        ///< Of the temporary folder.
    bool replaces;
    bool in_place; ///< The folder that is there must stay, and only gets new files.
};

struct folder folder_start(const char *name, bool may_replace);
void folder_publish(struct folder *folder);
void folder_close(struct folder *folder);

/// Ends the program with errno's message, unless a step on the folder succeeded.
void folder_check(const struct folder *folder, bool succeeded);

#endif
