// Workloads that might knock a lexer off its fast path.
#ifndef LLTOK_BENCH_CLIFFS_H
#define LLTOK_BENCH_CLIFFS_H

#include "bench/workload.h"

enum { MOST_CLIFFS = 48 };

/// Variations on ordinary IR that people really have. Returns how many.
size_t make_cliffs(const struct workload *ordinary, struct workload cliffs[MOST_CLIFFS]);

/// Texts that nobody has, made to be slow. Returns how many.
size_t make_hostile(struct workload hostile[MOST_CLIFFS]);

#endif
