#include "tools/passes/omissions.h"

#include <inttypes.h>
#include <stdio.h>

static void describe(struct omission_message *message, enum gravity gravity, struct place place,
                     const char *cause, const char *advice) {
    *message = (struct omission_message){gravity, place.file, ""};
    char line[32] = "";
    if (place.line > 0)
        snprintf(line, sizeof line, "line %" PRIu64 ": ", place.line);
    snprintf(message->text, sizeof message->text, "%s%s%s%s", line, cause, *advice ? "; " : "",
             advice);
}

size_t describe_omissions(const struct omissions *self,
                          struct omission_message messages[MOST_OMISSION_MESSAGES]) {
    const struct place whole_log = {0};
    const bool has_runs =
        self->read_dumps > 0 || (self->unchanged_runs > 0 && self->unreadable_dumps == 0);
    struct omission_message *next = messages;
    if (self->unreadable_dumps > 0)
        describe(next++, has_runs ? OMISSION_WARNS : OMISSION_FAILS, self->unreadable,
                 self->unreadable_dumps > 1 ? "this dump and others hold no IR that can be read"
                                            : "this dump holds no IR that can be read",
                 self->has_diffs ? "in place of -print-changed=diff, use plain -print-changed and "
                                   "`lltok passes --diff`"
                                 : "the log may be cut short there");
    else if (!has_runs && self->machine_dumps > 0)
        describe(next++, OMISSION_FAILS, whole_log,
                 "all its dumps are of machine IR, which is not read",
                 "for the passes on IR, give llc -print-after-all");
    else if (!has_runs)
        describe(next++, OMISSION_FAILS, whole_log, "found no dump of IR around a pass",
                 "save the standard error of a compiler that is given -print-after-all, "
                 "-print-before-all or -print-changed");
    if (self->uncounted.line > 0)
        describe(next++, OMISSION_FAILS, self->uncounted,
                 "the pattern fits this function in too many ways to count them", "");
    if (self->cut.line > 0)
        describe(next++, OMISSION_WARNS, self->cut, "this function is cut short, and was left out",
                 "");
    if (self->unnamed_loop.line > 0)
        describe(next++, OMISSION_WARNS, self->unnamed_loop,
                 "the log does not tell this loop's function, so that is called `?`",
                 "print the pass loop-simplify too");
    if (self->machine_dumps > 0 && has_runs) {
        *next = (struct omission_message){.gravity = OMISSION_IS_NOTED};
        snprintf(next++->text, sizeof next->text, "skipped %" PRIu64 " dump%s of machine IR",
                 self->machine_dumps, self->machine_dumps == 1 ? "" : "s");
    }
    return (size_t)(next - messages);
}
