#include "simd/portable.h"

#include "lex/scan/skim_generic.h"
#include "lex/scan/words_generic.h"

#include "lex/scan/skim.h"
#include "lex/scan/stage2.h"

const struct kernel lltok_portable_kernel = {"portable", scan_window, find_candidates, &SKIMMER};
