#include "simd/portable.h"

#include "scan/words_generic.h"

#include "scan/skim.h"
#include "scan/stage2.h"

const struct skimmer lltok_portable_skimmer = {skim, find_needle};
const struct kernel lltok_portable_kernel = {"portable", scan_window, find_candidates,
                                             &lltok_portable_skimmer};
