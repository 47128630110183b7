#include "simd/portable.h"

#include "scan/words_generic.h"

#include "scan/stage2.h"

const struct kernel lltok_portable_kernel = {"portable", scan_window, find_pieces};
