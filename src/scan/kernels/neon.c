#include "simd/neon.h"

#include "scan/words_generic.h"

#include "scan/stage2.h"

const struct kernel lltok_neon_kernel = {"neon", scan_window, find_pieces};
