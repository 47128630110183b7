#include "input/texts.h"

#include "input/child.h"
#include "input/filter.h"
#include "input/find_llvm_dis.h"
#include "input/unpack.h"
#include "support/must.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

static bool starts_with(struct stream *stream, const char *magic) {
    struct block head = stream_peek(stream);
    return head.size >= strlen(magic) && memcmp(head.data, magic, strlen(magic)) == 0;
}

static bool is_bitcode(struct stream *stream) {
    return starts_with(stream, "BC\xC0\xDE") || starts_with(stream, "\xDE\xC0\x17\x0B");
}

/// Starting libarchive costs as much as scanning a small file, and all that it opens has control
/// bytes near the start.
static bool has_control_bytes(struct stream *stream) {
    struct block head = stream_peek(stream);
    unsigned char found = 0;
    for (size_t i = 0; i < head.size; i++) {
        unsigned char byte = (unsigned char)head.data[i];
        found |= (byte < ' ') & (byte != '\n') & (byte != '\r') & (byte != '\t');
    }
    return found;
}

static bool may_be_packed(struct stream *stream) {
    return has_control_bytes(stream) && !is_bitcode(stream);
}

static bool refuse(struct texts *texts, const char *cause) {
    snprintf(texts->fault, sizeof texts->fault, "%s", cause);
    stream_close(texts->stream);
    texts->stream = NULL;
    return true;
}

static bool refuse_inner_archive(struct texts *texts) {
    return refuse(texts, "an archive inside an archive is not opened");
}

/// The last step, for a stream that is not packed.
static bool accept_text(struct texts *texts) {
    const char *name = as_string(&texts->name);
    if (is_bitcode(texts->stream) || (is_named_bitcode(name) && has_control_bytes(texts->stream))) {
        const char *program =
            texts->options->llvm_dis ? texts->options->llvm_dis : newest_llvm_dis();
        if (!program)
            return refuse(texts, "this is bitcode, and there is no llvm-dis on PATH; install LLVM, "
                                 "or name the program with --llvm-dis");
        texts->stream = child_stream(texts->stream, program, "-");
        texts->is_plain_file = false;
    }
    if (starts_with(texts->stream, "\xFF\xFE") || starts_with(texts->stream, "\xFE\xFF"))
        return refuse(texts, "this is UTF-16, as a PowerShell redirect writes; convert it with "
                             "`iconv -f UTF-16 -t UTF-8`, or have the compiler write it with -o");
    if (stream_peek(texts->stream).size == 0 && texts->stream->fault[0])
        return refuse(texts, texts->stream->fault);
    return true;
}

/// False if the stream turns out to be an archive, whose members come next.
static bool unwrap(struct texts *texts) {
    if (!may_be_packed(texts->stream))
        return accept_text(texts);
    int descriptor = texts->is_plain_file ? texts->descriptor : -1;
    texts->is_plain_file = false;
    texts->stream = decompressing_stream(texts->stream);
    bool compressed = was_packed(texts->stream);
    if (!may_be_packed(texts->stream))
        return accept_text(texts);

    texts->stream = archive_stream(texts->stream, compressed ? -1 : descriptor);
    if (was_packed(texts->stream)) {
        if (texts->archive)
            return refuse_inner_archive(texts);
        texts->archive = texts->stream;
        texts->stream = NULL;
        return false;
    }
    const char *name = as_string(&texts->name);
    if (!texts->stream->fault[0] &&
        (is_named_archive(name) || (is_named_compressed(name) && !compressed)))
        return refuse(texts, "truncated or corrupt: it is not packed as its name says");
    return accept_text(texts);
}

static const struct found_path *current_path(const struct texts *texts) {
    return &ITEMS(struct found_path, texts->paths)[texts->opened - 1];
}

static void name_after_path(struct texts *texts) {
    texts->name.size = 0;
    put_string(&texts->name, current_path(texts)->path);
}

static bool open_member(struct texts *texts) {
    name_after_path(texts);
    const char *member = NULL;
    texts->stream = next_member(texts->archive, &member);
    if (!texts->stream) {
        bool failed = texts->archive->fault[0] && refuse(texts, texts->archive->fault);
        stream_close(texts->archive);
        texts->archive = NULL;
        return failed;
    }
    if (!is_wanted(texts->options, member, 0))
        return false;
    put_string(&texts->name, ":");
    put_string(&texts->name, member);
    return is_named_archive(member) ? refuse_inner_archive(texts) : unwrap(texts);
}

static bool is_the_output(const struct texts *texts) {
    const struct stat *output = texts->options->output;
    struct stat facts;
    return output && fstat(texts->descriptor, &facts) == 0 && facts.st_dev == output->st_dev &&
           facts.st_ino == output->st_ino;
}

static bool open_path(struct texts *texts) {
    texts->opened++;
    name_after_path(texts);
    const struct found_path *found = current_path(texts);
    if (found->error)
        return refuse(texts, strerror(found->error));
    texts->descriptor =
        found->is_standard_input ? STDIN_FILENO : open(found->path, O_RDONLY | O_CLOEXEC);
    if (texts->descriptor < 0)
        return refuse(texts, strerror(errno));
    texts->owns_descriptor = texts->is_plain_file = !found->is_standard_input;
    if (is_the_output(texts))
        return refuse(texts, "this input is also the output");
    texts->stream = descriptor_stream(texts->descriptor, texts->options->progress);
    return unwrap(texts);
}

bool texts_next(struct texts *texts) {
    for (bool found = false; !found;) {
        stream_close(texts->stream);
        texts->stream = NULL;
        texts->is_plain_file = false;
        if (texts->archive) {
            found = open_member(texts);
            continue;
        }
        if (texts->owns_descriptor)
            close(texts->descriptor);
        texts->owns_descriptor = false;
        if (texts->opened == ITEM_COUNT(struct found_path, texts->paths))
            return false;
        found = open_path(texts);
    }
    as_string(&texts->name);
    return true;
}

void texts_free(struct texts *texts) {
    for (size_t i = 0; i < ITEM_COUNT(struct found_path, texts->paths); i++)
        free(ITEMS(struct found_path, texts->paths)[i].path);
    buffer_free(&texts->paths);
    buffer_free(&texts->name);
}
