// Where results go: a descriptor, a device, or a file that is replaced only on success.
// A write that fails ends the program.
#ifndef LLTOK_CLI_SYSTEM_OUTPUT_H
#define LLTOK_CLI_SYSTEM_OUTPUT_H

#include "support/buffer.h"

#include <sys/stat.h>

/// NULL or "-" for standard output. Returns the regular file that will change, if it exists.
const struct stat *output_open(const char *path);

/// Adds a file that the command will replace by other means, if it exists.
void output_will_replace(const char *path);

/// Gives up if the file is an output. Call it for all that is read without the input layer.
/// "-" is standard input.
void refuse_if_output(const char *path);

/// Whether a file that exists will give way to the results.
bool output_replaces_file(void);

bool output_is_terminal(void);

/// Writes the buffer and empties it. For one thread at a time. In a regular file, much text only
/// gets its place, and is written by whichever thread calls output_help_write() or output_close().
void output_drain(struct buffer *results);
void output_help_write(void);

/// Writes the buffer and frees it.
void output_finish(struct buffer *results);

void output_write(const char *bytes, size_t size);
void output_flush(void);
void output_close(bool succeeded);

#endif
