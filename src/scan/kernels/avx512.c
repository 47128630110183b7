#include "simd/avx512.h"

#include "scan/words_avx512.h"

#include "scan/stage2.h"

const struct kernel lltok_avx512_kernel = {"avx512", scan_window, find_pieces};
