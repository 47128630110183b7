#include "corpus/input/texts.h"

#include "corpus/input/filter.h"
#include "corpus/input/gzip.h"
#include "corpus/input/library.h"
#include "corpus/input/magic.h"
#include "corpus/input/passed_over.h"
#include "corpus/input/unpack.h"
#include "corpus/input/zip.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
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

static const struct found_path *current_path(const struct texts *texts) {
    return &ITEMS(struct found_path, texts->paths)[texts->opened - 1];
}

static bool add_to_name(struct texts *texts, const char *tail) {
    return allocated(texts->options->halt,
                     buffer_append_padded(&texts->name, tail, strlen(tail), 1));
}

/// Each module of an input that has several is named by its number.
static bool name_module(struct texts *texts) {
    char number[32] = "";
    if (texts->bitcode->module_count > 1)
        snprintf(number, sizeof number, ":%zu", texts->module);
    texts->name.size = texts->name_size;
    return add_to_name(texts, number);
}

/// Objects and libraries that a glob has found may well be native code.
static bool lacks_bitcode(struct texts *texts, const char *cause) {
    texts->is_passed_over =
        (texts->archive || current_path(texts)->is_from_folder) &&
        !has_suffix_compressed_or_not(texts->name.data, texts->options->suffixes) &&
        !is_named_archive(texts->name.data);
    return refuse(texts, cause);
}

/// False for an object in a library that has no bitcode.
static bool open_bitcode(struct texts *texts, struct format format) {
    struct bitcode *bitcode = read_bitcode(texts->disassembler, texts->stream);
    if (!bitcode)
        return refuse(texts, texts->stream->fault);
    if (bitcode->module_count == 0) {
        release_bitcode(bitcode);
        texts->native_members += texts->is_in_library;
        return !texts->is_in_library && lacks_bitcode(texts, format.refusal);
    }
    stream_close(texts->stream);
    texts->stream = NULL;
    texts->bitcode = bitcode;
    texts->module = 0;
    texts->name_size = texts->name.size;
    return name_module(texts);
}

static bool refuse_foreign(struct texts *texts, const char *refusal) {
    char cause[FAULT_SIZE];
    snprintf(cause, sizeof cause, "%s%s", refusal,
             texts->is_in_library ? "; `llvm-ar x` takes the file out of its library" : "");
    return refuse(texts, cause);
}

/// For bytes of no known format. NULL if they are taken as text.
static const char *fault_of_unknown(struct texts *texts, bool was_compressed) {
    struct string_ref head = stream_peek(texts->stream);
    if (texts->is_in_library && !looks_like_ir(head.data, head.size))
        return "this is neither bitcode nor IR";
    return fault_of_wrong_name(texts->name.data, was_compressed, head.data, head.size);
}

/// The last step, for a stream that is not packed.
static bool accept_text(struct texts *texts, struct format format, bool was_compressed) {
    struct string_ref head = stream_peek(texts->stream);
    const char *deeper_cause = texts->stream->fault;
    if (head.size == 0 && *deeper_cause)
        return refuse(texts, deeper_cause);
    if (format.content == CONTENT_BITCODE || format.content == CONTENT_OBJECT)
        return open_bitcode(texts, format);
    if (format.content == CONTENT_FOREIGN)
        return refuse_foreign(texts, format.refusal);
    // Only damage keeps an archive of a known format from opening.
    const char *fault =
        format.refusal ? CORRUPT "cannot unpack it" : fault_of_unknown(texts, was_compressed);
    return !fault || refuse(texts, *deeper_cause ? deeper_cause : fault);
}

/// Starting libarchive costs as much as scanning a small file, so text is not offered to it. Nor
/// are leading zeros, which it would take for the whole of an empty tar.
static bool may_be_archive(struct texts *texts, enum content content) {
    if (content == CONTENT_BINARY)
        return stream_peek(texts->stream).data[0] || is_named_archive(texts->name.data);
    return content == CONTENT_TAR || content == CONTENT_ZIP || content == CONTENT_7Z ||
           content == CONTENT_LIBRARY;
}

static bool should_seek(const struct texts *texts, enum content content) {
    return texts->is_plain_file && (content == CONTENT_7Z || content == CONTENT_ZIP) &&
           lseek(texts->descriptor, 0, SEEK_CUR) >= 0 &&
           (content == CONTENT_7Z || is_sound_zip(texts->descriptor));
}

/// libarchive would read only the first of joined 7z archives. One ends with its directory, whose
/// place and size are in its header.
static bool outlasts_its_7z(struct texts *texts) {
    enum { PLACE_AT = 12, SIZE_AT = 20, HEADER_SIZE = 32 };
    struct string_ref head = stream_peek(texts->stream);
    struct stat facts;
    return head.size >= HEADER_SIZE && fstat(texts->descriptor, &facts) == 0 &&
           (uint64_t)facts.st_size >
               HEADER_SIZE + load_eight(head.data + PLACE_AT) + load_eight(head.data + SIZE_AT);
}

static bool open_library(struct texts *texts) {
    texts->archive = library_stream(texts->stream, false);
    texts->stream = NULL;
    texts->is_in_library = texts->archive != NULL;
    texts->members = texts->native_members = 0;
    return !texts->archive && refuse(texts, NO_MEMORY);
}

/// False if there is no text yet, as for an archive, whose members come next.
static bool unwrap(struct texts *texts) {
    struct format format = format_in(texts->stream);
    const struct whole_file file = {texts->descriptor, texts->options};
    int compressions = 0;
    for (; is_compressed(format.content); format = format_in(texts->stream)) {
        if (++compressions > MOST_COMPRESSIONS)
            return refuse(texts, "it is compressed too many times over");
        texts->stream = format.content == CONTENT_GZIP
                            ? gzip_stream(texts->stream)
                            : decompressing_stream(texts->stream, format.content,
                                                   texts->is_plain_file ? &file : NULL);
        texts->is_plain_file = false;
        if (!texts->stream)
            return refuse(texts, NO_MEMORY);
    }
    if (!may_be_archive(texts, format.content))
        return accept_text(texts, format, compressions > 0);
    if (texts->archive && format.content != CONTENT_BINARY)
        return refuse_inner_archive(texts);
    if (format.content == CONTENT_LIBRARY)
        return open_library(texts);

    bool seeks = should_seek(texts, format.content);
    if (format.content == CONTENT_7Z && !seeks)
        return refuse(texts, "a 7z archive cannot be streamed; save it as a file, and name that");
    if (format.content == CONTENT_7Z && outlasts_its_7z(texts))
        return refuse(texts, CORRUPT "other data follows the 7z archive");
    texts->is_plain_file = false;
    texts->stream = archive_stream(texts->stream, format.content, seeks ? &file : NULL);
    if (!texts->stream)
        return refuse(texts, NO_MEMORY);
    if (!is_archive(texts->stream))
        return accept_text(texts, format, compressions > 0);
    if (texts->archive)
        return refuse_inner_archive(texts);
    texts->archive = texts->stream;
    texts->stream = NULL;
    return false;
}

static bool name_after_path(struct texts *texts) {
    texts->name.size = 0;
    return add_to_name(texts, current_path(texts)->path);
}

static bool start_with(struct texts *texts, struct stream *stream) {
    texts->stream = stream;
    return stream ? unwrap(texts) : refuse(texts, NO_MEMORY);
}

/// A member's path starts at the library's folder, or for a pipe at the working folder.
static bool open_thin_member(struct texts *texts, const char *member) {
    const struct found_path *library = current_path(texts);
    if (library->bytes)
        return refuse(texts, "the files of a thin archive can be found only from a local one");
    char real[PATH_MAX] = "", path[2 * PATH_MAX];
    struct stat facts;
    bool is_relative = *member != '/' && !library->is_standard_input &&
                       fstat(texts->descriptor, &facts) == 0 && S_ISREG(facts.st_mode) &&
                       realpath(library->path, real);
    snprintf(path, sizeof path, "%.*s%s", is_relative ? (int)(strrchr(real, '/') + 1 - real) : 0,
             real, member);
    texts->member_descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    texts->owns_member = texts->member_descriptor >= 0;
    if (!texts->owns_member || fstat(texts->member_descriptor, &facts) != 0)
        return refuse(texts, strerror(errno));
    if (!S_ISREG(facts.st_mode))
        return refuse(texts, "the thin archive names something that is not a file");
    if (is_the_output(texts->options, texts->member_descriptor))
        return refuse(texts, ALSO_THE_OUTPUT);
    stream_close(texts->stream);
    return start_with(texts, descriptor_stream(texts->member_descriptor, texts->options->progress,
                                               texts->options->halt));
}

/// True if there is something to tell.
static bool close_archive(struct texts *texts) {
    bool has_failed = texts->archive->fault[0] && refuse(texts, texts->archive->fault);
    uint64_t native_members = texts->is_in_library ? texts->native_members : 0;
    stream_close(texts->archive);
    texts->archive = NULL;
    texts->is_in_library = false;
    if (has_failed || native_members == 0)
        return has_failed;
    if (native_members == texts->members)
        return lacks_bitcode(texts, "this is a library without bitcode; " HOW_TO_GET_BITCODE);
    snprintf(texts->fault, sizeof texts->fault,
             "passed over %" PRIu64 " of its %" PRIu64 " members, for lack of bitcode",
             native_members, texts->members);
    return texts->is_passed_over = true;
}

static bool open_member(struct texts *texts) {
    if (!name_after_path(texts))
        return false;
    const char *member = NULL;
    texts->stream =
        (texts->is_in_library ? next_library_member : next_member)(texts->archive, &member);
    if (!texts->stream)
        return close_archive(texts);
    if (!add_to_name(texts, ":") || !add_to_name(texts, member))
        return false;
    if (texts->is_in_library) {
        if (!is_wanted_in_library(texts->options, current_path(texts)->path, member))
            return false;
        texts->members++;
        if (is_thin(texts->archive))
            return open_thin_member(texts, member);
    } else if (!is_wanted(texts->options, member, 0)) {
        if (may_hold_ir(texts->options, member, 0)) {
            look_at_unwanted_member(texts->options, texts->name.data, texts->stream);
            texts->stream = NULL;
        }
        return false;
    }
    return is_named_archive(member) ? refuse_inner_archive(texts) : unwrap(texts);
}

static bool open_path(struct texts *texts) {
    texts->opened++;
    if (!name_after_path(texts))
        return false;
    const struct halt *halt = texts->options->halt;
    const struct found_path *found = current_path(texts);
    texts->cells = found->cells;
    if (found->error || found->refusal)
        return refuse(texts, found->error ? strerror(found->error) : found->refusal);
    if (found->bytes)
        return start_with(texts,
                          memory_stream((struct string_ref){found->bytes, found->size}, halt));
    texts->descriptor =
        found->is_standard_input ? STDIN_FILENO : open_for_stream(found->path, halt);
    if (texts->descriptor < 0)
        return refuse(texts, strerror(errno));
    texts->owns_descriptor = texts->is_plain_file = !found->is_standard_input;
    if (is_the_output(texts->options, texts->descriptor))
        return refuse(texts, ALSO_THE_OUTPUT);
    return start_with(texts, descriptor_stream(texts->descriptor, texts->options->progress, halt));
}

static void close_text(struct texts *texts) {
    stream_close(texts->stream);
    release_bitcode(texts->bitcode);
    if (texts->owns_member)
        close(texts->member_descriptor);
    texts->stream = NULL;
    texts->bitcode = NULL;
    texts->is_plain_file = texts->is_passed_over = texts->owns_member = false;
}

bool texts_next(struct texts *texts) {
    if (texts->bitcode && ++texts->module < texts->bitcode->module_count &&
        !is_halted(texts->options->halt))
        return name_module(texts);
    for (bool found = false; !found;) {
        close_text(texts);
        if (is_halted(texts->options->halt))
            return false;
        if (texts->archive) {
            found = open_member(texts);
            continue;
        }
        if (texts->owns_descriptor)
            close(texts->descriptor);
        texts->owns_descriptor = false;
        if (!has_unopened_paths(texts))
            return false;
        found = open_path(texts);
    }
    return true;
}

void texts_hand_over_paths(struct texts *texts, struct texts *receiver) {
    const size_t kept = texts->opened * sizeof(struct found_path);
    if (buffer_append(&receiver->paths, texts->paths.data + kept, texts->paths.size - kept))
        texts->paths.size = kept;
}

void texts_free(struct texts *texts) {
    close_text(texts);
    stream_close(texts->archive);
    if (texts->owns_descriptor)
        close(texts->descriptor);
    for (size_t i = 0; i < ITEM_COUNT(struct found_path, texts->paths); i++)
        found_path_free(&ITEMS(struct found_path, texts->paths)[i]);
    buffer_free(&texts->paths);
    buffer_free(&texts->name);
}
