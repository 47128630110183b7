#include "simd/avx2.h"

#include "lex/scan/skim_generic.h"
#include "lex/scan/words_generic.h"

#include "lex/scan/skim.h"
#include "lex/scan/stage2.h"

const struct kernel lltok_avx2_kernel = {"avx2", scan_window, find_candidates, &SKIMMER};
