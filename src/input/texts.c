#include "input/texts.h"

#include "input/child.h"
#include "input/filter.h"
#include "input/find_llvm_dis.h"
#include "input/gzip.h"
#include "input/magic.h"
#include "input/unpack.h"
#include "support/must.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

/// Downloads are sometimes compressed twice. A limit ends a file that unpacks to itself.
enum { MOST_COMPRESSIONS = 4 };

static bool refuse(struct texts *texts, const char *cause) {
    snprintf(texts->fault, sizeof texts->fault, "%s", cause);
    stream_close(texts->stream);
    texts->stream = NULL;
    return true;
}

static bool refuse_inner_archive(struct texts *texts) {
    return refuse(texts, "an archive inside an archive is not opened");
}

/// A name is believed only where the bytes could be what it says, but damaged.
static bool is_plain_text(struct stream *stream) {
    return content_of(stream) == CONTENT_TEXT && !ends_in_magic(stream);
}

static bool disassemble(struct texts *texts) {
    const char *program = texts->options->llvm_dis ? texts->options->llvm_dis : newest_llvm_dis();
    if (!program)
        return refuse(texts, "this is bitcode, and there is no llvm-dis on PATH; install LLVM, "
                             "or name the program with --llvm-dis");
    texts->stream = child_stream(texts->stream, program, "-");
    texts->is_plain_file = false;
    // llvm-dis is content with bitcode that ends before its first module.
    if (stream_peek(texts->stream).size == 0)
        return refuse(texts, texts->stream->fault[0] ? texts->stream->fault
                                                     : CORRUPT "the bitcode holds no module");
    return true;
}

/// The last step, for a stream that is not packed.
static bool accept_text(struct texts *texts, bool was_compressed) {
    const char *name = as_string(&texts->name);
    enum content content = content_of(texts->stream);
    if (stream_peek(texts->stream).size == 0 && texts->stream->fault[0])
        return refuse(texts, texts->stream->fault);
    if (content == CONTENT_UTF_16)
        return refuse(texts, UTF_16_CURE ", or have the compiler write it with -o");
    if (content == CONTENT_BITCODE)
        return disassemble(texts);
    if (is_plain_text(texts->stream))
        return true;
    if (is_named_archive(name) || (is_named_compressed(name) && !was_compressed))
        return refuse(texts, texts->stream->fault[0] ? texts->stream->fault
                                                     : CORRUPT "it is not packed as its name says");
    return !is_named_bitcode(name) || disassemble(texts);
}

/// False if the stream is not compressed.
static bool decompress(struct texts *texts) {
    enum content content = content_of(texts->stream);
    if (content != CONTENT_GZIP && content != CONTENT_COMPRESSED)
        return false;
    texts->is_plain_file = false;
    texts->stream = (content == CONTENT_GZIP ? gzip_stream : decompressing_stream)(texts->stream);
    return content == CONTENT_GZIP || was_packed(texts->stream);
}

/// Starting libarchive costs as much as scanning a small file, so text is not offered to it. Nor
/// are leading zeros, which it would take for the whole of an empty tar. A tar starts with a
/// name, which may look like bzip2's magic number.
static bool may_be_archive(struct texts *texts) {
    enum content content = content_of(texts->stream);
    return content == CONTENT_ZIP || content == CONTENT_COMPRESSED ||
           (content == CONTENT_BINARY &&
            (stream_peek(texts->stream).data[0] || is_named_archive(as_string(&texts->name))));
}

/// False if the stream turns out to be an archive, whose members come next.
static bool unwrap(struct texts *texts) {
    if (is_plain_text(texts->stream))
        return true;
    int compressions = 0;
    while (decompress(texts))
        if (++compressions > MOST_COMPRESSIONS)
            return refuse(texts, "it is compressed too many times over");
    if (!may_be_archive(texts))
        return accept_text(texts, compressions > 0);

    bool seeks = texts->is_plain_file && content_of(texts->stream) == CONTENT_ZIP &&
                 lseek(texts->descriptor, 0, SEEK_CUR) >= 0;
    texts->is_plain_file = false;
    texts->stream = archive_stream(texts->stream, seeks);
    if (!was_packed(texts->stream))
        return accept_text(texts, compressions > 0);
    if (texts->archive)
        return refuse_inner_archive(texts);
    texts->archive = texts->stream;
    texts->stream = NULL;
    return false;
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

static bool open_path(struct texts *texts) {
    texts->opened++;
    name_after_path(texts);
    const struct found_path *found = current_path(texts);
    if (found->error || found->refusal)
        return refuse(texts, found->error ? strerror(found->error) : found->refusal);
    texts->descriptor =
        found->is_standard_input ? STDIN_FILENO : open(found->path, O_RDONLY | O_CLOEXEC);
    if (texts->descriptor < 0)
        return refuse(texts, strerror(errno));
    texts->owns_descriptor = texts->is_plain_file = !found->is_standard_input;
    if (is_the_output(texts->options, texts->descriptor))
        return refuse(texts, ALSO_THE_OUTPUT);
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
