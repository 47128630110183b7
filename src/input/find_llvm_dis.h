#ifndef LLTOK_INPUT_FIND_LLVM_DIS_H
#define LLTOK_INPUT_FIND_LLVM_DIS_H

/// The path of the newest `llvm-dis` or `llvm-dis-N` on PATH, which reads the most bitcode. NULL if
/// there is none. PATH is searched once.
const char *newest_llvm_dis(void);

#endif
