#include "corpus/input/passed_over.h"

#include "corpus/input/embedded.h"
#include "corpus/input/filter.h"
#include "corpus/input/gzip.h"
#include "corpus/input/library.h"
#include "corpus/input/parquet.h"
#include "corpus/input/unpack.h"
#include "lex/kinds/lines.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

/// Opening every file would make a walk through a source tree several times as slow.
static const char *const OBJECTS_AND_LIBRARIES[] = {".o", ".obj", ".lo",   ".os",  ".air",
                                                    ".a", ".lib", ".rlib", ".bca", NULL};

bool may_hold_ir(const struct input_options *options, const char *path, size_t root) {
    // Whoever gives globs has chosen, and a reader of logs has no use for bitcode.
    return options->passed_over && !options->includes &&
           (has_suffix_compressed_or_not(path, OBJECTS_AND_LIBRARIES) || is_named_parquet(path)) &&
           has_suffix_compressed_or_not(".bc", options->suffixes) &&
           !is_excluded(options, path, root);
}

/// `descriptor` and `offset` are as for embeds_bitcode().
static bool is_module(struct stream *stream, int descriptor, uint64_t offset) {
    struct string_ref head = stream_peek(stream);
    enum content content = format_in(stream).content;
    return content == CONTENT_BITCODE ||
           (content == CONTENT_OBJECT && embeds_bitcode(stream, descriptor, offset)) ||
           (content == CONTENT_TEXT && looks_like_ir(head.data, head.size));
}

static bool has_module(struct stream *library, int descriptor) {
    bool found = false;
    const char *name = NULL;
    for (struct stream *member; !found && (member = next_library_member(library, &name));
         stream_close(member))
        found = is_module(member, descriptor, offset_of_member(library));
    return found;
}

enum finding { FOUND_NO_IR, FOUND_MODULE, FOUND_LIBRARY, FOUND_PARQUET };

/// Closes the stream, which may be NULL. `descriptor` is the regular file that it reads, or -1.
static enum finding look_into(struct stream *stream, int descriptor) {
    enum content content = stream ? format_in(stream).content : CONTENT_BINARY;
    if (is_compressed(content)) {
        stream = content == CONTENT_GZIP ? gzip_stream(stream)
                                         : decompressing_stream(stream, content, NULL);
        descriptor = -1;
    }
    enum finding finding = FOUND_NO_IR;
    if (stream && format_in(stream).content == CONTENT_LIBRARY) {
        stream = library_stream(stream, descriptor >= 0);
        finding = stream && has_module(stream, descriptor) ? FOUND_LIBRARY : FOUND_NO_IR;
    } else if (stream && is_module(stream, descriptor, 0)) {
        finding = FOUND_MODULE;
    } else if (stream && has_at(stream->head, stream_peek(stream).size, 0, "PAR1")) {
        finding = FOUND_PARQUET;
    }
    stream_close(stream);
    return finding;
}

static void note(const struct input_options *options, const char *name, enum finding finding,
                 bool is_member) {
    if (finding == FOUND_NO_IR)
        return;
    struct passed_over *self = options->passed_over;
    const char *suffix = suffix_with_compression(name);
    pthread_mutex_lock(&self->lock);
    self->count++;
    if (!self->first_name || strcmp(name, self->first_name) < 0) {
        free(self->first_name);
        self->first_name = strdup(name);
        allocated(options->halt, self->first_name != NULL);
    }
    if (finding == FOUND_PARQUET)
        self->has_parquet = true;
    else if (finding == FOUND_LIBRARY && is_member)
        self->has_inner_library = true;
    else
        allocated(options->halt,
                  lltok_intern(&self->suffixes, suffix, strlen(suffix)) != NOT_INTERNED);
    pthread_mutex_unlock(&self->lock);
}

void look_at_unwanted_file(const struct input_options *options, const char *path) {
    int descriptor = open_for_stream(path, options->halt);
    if (descriptor < 0)
        return;
    note(options, path, look_into(descriptor_stream(descriptor, NULL, options->halt), descriptor),
         false);
    close(descriptor);
}

void look_at_unwanted_member(const struct input_options *options, const char *name,
                             struct stream *member) {
    note(options, name, look_into(member, -1), true);
}

/// The first in byte order that comes after `previous`, or NULL.
static const char *next_suffix(const struct interner *suffixes, const char *previous) {
    const char *next = NULL;
    for (size_t i = 0; i < interned_count(suffixes); i++) {
        const char *suffix = interned_string(suffixes, i, NULL);
        if (strcmp(suffix, previous) > 0 && (!next || strcmp(suffix, next) < 0))
            next = suffix;
    }
    return next;
}

static void describe(const struct passed_over *self, FILE *out) {
    if (self->count > 1)
        fprintf(out, "passed over this file and %" PRIu64 " more that may hold IR",
                self->count - 1);
    else
        fputs("passed over this file, which may hold IR", out);
    if (interned_count(&self->suffixes) > 0)
        fputs("; to read such files in place of *.ll and *.bc, give", out);
    for (const char *suffix = ""; (suffix = next_suffix(&self->suffixes, suffix));)
        fprintf(out, " --include '*%s'", suffix);
    if (self->has_inner_library)
        fputs("; to read a library that is in an archive, unpack the archive", out);
    if (self->has_parquet)
        fputs("; to read Parquet, use " HOW_TO_READ_PARQUET, out);
}

void finish_passed_over(struct passed_over *self,
                        void (*warn)(void *context, const char *name, const char *cause),
                        void *context) {
    char cause[FAULT_SIZE] = "";
    FILE *out = self->first_name && warn ? fmemopen(cause, sizeof cause - 1, "w") : NULL;
    if (out) {
        describe(self, out);
        fclose(out);
        warn(context, self->first_name, cause);
    }
    free(self->first_name);
    interner_free(&self->suffixes);
}
