// What a module needs of the log filter: whether its text is a pass log, and the IR in a segment of
// one.
#ifndef LLTOK_TOOLS_MODULE_LOGS_H
#define LLTOK_TOOLS_MODULE_LOGS_H

#include "stream/log/log_filter.h"
#include "tools/module/segment.h"

/// Only the first LONGEST_PREAMBLE bytes count, and SNIFFED_SIZE if the text starts as IR does.
/// Stores how many bytes the answer depends on, which may be more than were given.
bool lltok_is_log(const char *text, size_t size, size_t *relevant);

/// Blanks what is not IR in the segment's repaired text, and appends a module_start for each dump.
lltok_status lltok_filter_segment(struct segment *segment, bool is_first, struct buffer *dumps);

#endif
