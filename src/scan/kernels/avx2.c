#include "simd/avx2.h"

#include "scan/words_generic.h"

#include "scan/stage2.h"

const struct kernel lltok_avx2_kernel = {"avx2", scan_window, find_pieces};
