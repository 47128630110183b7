// Reads an encoded folder that the user has named.
#ifndef LLTOK_CLI_STORED_FOLDER_H
#define LLTOK_CLI_STORED_FOLDER_H

#include "store/reader.h"

#include <sys/stat.h>

/// False, after a message, if it cannot be read. `output` is a file that must not be one of the
/// folder's, or NULL.
bool read_stored_folder(const char *path, const struct stat *output,
                        const struct store_visitor *visitor);

#endif
