#include "simd/avx512.h"

#include "lex/scan/skim_avx512.h"
#include "lex/scan/words_avx512.h"

#include "lex/scan/skim.h"
#include "lex/scan/stage2.h"

const struct kernel lltok_avx512_kernel = {"avx512", scan_window, find_candidates, &SKIMMER};
