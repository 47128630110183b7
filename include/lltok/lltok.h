// lltok, a SIMD tokenizer for textual LLVM IR. This header includes all the others.
#ifndef LLTOK_LLTOK_H
#define LLTOK_LLTOK_H

#include <lltok/base.h>
#include <lltok/kinds.h>
#include <lltok/scanner.h>

#endif
