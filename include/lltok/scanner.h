// The scanner: bytes of LLVM IR in, batches of tokens out.
//
// A scanner or a batch is for one thread at a time. Different ones share nothing.
#ifndef LLTOK_SCANNER_H
#define LLTOK_SCANNER_H

#include <lltok/base.h>
#include <lltok/kinds.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct lltok_scanner lltok_scanner;

/// A stretch of the input and its tokens. Successive batches cover the input without gap or
/// overlap, so one that covers only spaces or comments has no tokens.
///
/// Make one with lltok_batch_new() and never by value: later releases may append fields.
typedef struct lltok_batch {
    size_t count;           ///< Tokens in each of the three columns.
    const lltok_kind *kind; ///< Never 0.
    const uint32_t *start;  ///< Where each token starts in `text`.
    const uint32_t *length; ///< In bytes.
    const char *text;       ///< In the bytes fed or in the batch's own memory. Not terminated.
    size_t size;            ///< Bytes of `text`.
    uint64_t offset;        ///< Of text[0] in the input, from 0.
    uint64_t line;          ///< Of text[0], from 1. Only LF ends a line.
    uint64_t column;        ///< Of text[0], in bytes from 1.
} lltok_batch;

/// Options of lltok_scanner_set_option().
enum {
    /// 1 makes comments tokens. The default, 0, skips them.
    LLTOK_OPTION_COMMENTS = 1,
    /// The longest token, block comment or run of name bytes, from 1 byte to 2 GiB. The default is
    /// 1 GiB. This bounds the memory that a scan holds.
    LLTOK_OPTION_MAX_TOKEN_SIZE = 2,
};

/// Flags of lltok_feed().
enum { LLTOK_LAST = 1 }; ///< These bytes end the input.

/// Makes a scanner with the fastest kernel that this machine runs. On failure `*scanner` is NULL.
LLTOK_API lltok_status lltok_scanner_new(lltok_edition edition, lltok_scanner **scanner);

/// Frees a scanner; NULL is allowed. Its batches stay valid.
LLTOK_API void lltok_scanner_free(lltok_scanner *scanner);

/// Forgets the input and any failure, and keeps the options and the kernel. NULL is allowed.
LLTOK_API void lltok_scanner_reset(lltok_scanner *scanner);

/// Sets an option. After the first feed of an input this is LLTOK_ERROR_STATE, until a reset.
LLTOK_API lltok_status lltok_scanner_set_option(lltok_scanner *scanner, uint32_t option,
                                                uint64_t value);

/// Chooses "avx512", "avx2", "neon", "portable" or "scalar"; all give the same tokens. A kernel
/// that cannot run here is LLTOK_ERROR_KERNEL, and changes nothing.
LLTOK_API lltok_status lltok_scanner_set_kernel(lltok_scanner *scanner, const char *name);

/// The static name of a kernel that this machine runs, the fastest at index 0. NULL past the last.
LLTOK_API const char *lltok_kernel_name(size_t index);

/// Hands over the next bytes of the input, which may be cut anywhere. They need no padding or
/// terminator, and `data` may be NULL if `size` is 0. They must stay valid and unchanged until
/// lltok_next() returns anything but LLTOK_OK.
///
/// Feeding before the previous bytes are used up, or after LLTOK_LAST, is LLTOK_ERROR_STATE.
LLTOK_API lltok_status lltok_feed(lltok_scanner *scanner, const void *data, size_t size,
                                  uint32_t flags);

/// Refills `batch` and returns LLTOK_OK. Otherwise it returns LLTOK_NEED_INPUT, LLTOK_END or a
/// failure, and leaves the batch empty at the position reached: for LLTOK_ERROR_TOO_LONG, the
/// start of the token. A failed scan stays failed until a reset.
///
/// Malformed text is no failure: it gives tokens with LLTOK_TRAIT_ERROR, and the scan goes on.
LLTOK_API lltok_status lltok_next(lltok_scanner *scanner, lltok_batch *batch);

/// Makes an empty batch, which any scanner can fill. NULL if memory is short.
LLTOK_API lltok_batch *lltok_batch_new(void);

/// Frees a batch; NULL is allowed.
LLTOK_API void lltok_batch_free(lltok_batch *batch);

#ifdef __cplusplus
}
#endif

#endif
