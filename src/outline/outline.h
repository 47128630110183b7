// What the outline offers the rest of the library.
#ifndef LLTOK_OUTLINE_OUTLINE_H
#define LLTOK_OUTLINE_OUTLINE_H

#include <lltok/outline.h>

/// Makes the outline report directives, such as the target, as symbols of kind 0 that have only an
/// offset and a length.
void lltok_outline_report_directives(lltok_outline *outline);

/// Says that the input, which has had no token yet, is a loop's blocks as a pass log prints them.
/// Their instructions and references are reported as the function's, but no symbol is.
void lltok_outline_start_loop(lltok_outline *outline, const char *function, size_t size);

#endif
