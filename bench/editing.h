// Times a module that is held open: opening it, and an edit with a search for a definition.
#ifndef LLTOK_BENCH_EDITING_H
#define LLTOK_BENCH_EDITING_H

/// Prints a table for the module in this file. Each time is the best of that many rounds.
void benchmark_editing(const char *path, int rounds);

#endif
