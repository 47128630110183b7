// Stage 1: from text to candidates. Written once, and compiled for each instruction set after the
// header that gives it these:
//
//   lanes, LANE_COUNT    masks of successive blocks, handled as one long little-endian integer
//   lanes_*()            the operations on them that cross from one block to the next
//   classify_block()     64 bytes to four masks
//   list_candidates()    masks to lists
#ifndef LLTOK_SIMD_STAGE1_H
#define LLTOK_SIMD_STAGE1_H

#include "simd/window.h"
#include "support/bits.h"

/// A pass of its own, because vector loads cannot be forwarded from the narrow stores made here.
/// It also has the load ports to spare for prefetching the next window.
PASS void classify(struct window *window, const uint8_t *text, size_t blocks) {
    for (size_t block = 0; block < blocks; block++, text += BLOCK_SIZE) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): C allows no pointer this far past the text.
        __builtin_prefetch((const void *)((uintptr_t)text + WINDOW_SIZE), 0, 2);
        classify_block(text, &window->planes[0][block], WINDOW_BLOCKS);
    }
}

struct classes {
    lanes plane[PLANE_COUNT];
};

ALWAYS_INLINE lanes has_bit(struct classes bytes, int plane, enum byte_class class) {
    return (class >> plane & 1) ? bytes.plane[plane] : ~bytes.plane[plane];
}

/// The bytes in any of the four classes from `class` on.
ALWAYS_INLINE lanes among_four(struct classes bytes, enum byte_class class) {
    return has_bit(bytes, 3, class) & has_bit(bytes, 2, class);
}

ALWAYS_INLINE lanes among_two(struct classes bytes, enum byte_class class) {
    return among_four(bytes, class) & has_bit(bytes, 1, class);
}

ALWAYS_INLINE lanes is(struct classes bytes, enum byte_class class) {
    return among_two(bytes, class) & has_bit(bytes, 0, class);
}

ALWAYS_INLINE struct classes load_classes(const struct window *window, size_t block) {
    struct classes bytes;
#pragma GCC unroll 4
    for (int plane = 0; plane < PLANE_COUNT; plane++)
        bytes.plane[plane] = lanes_load(&window->planes[plane][block]);
    return bytes;
}

/// Moves each bit to the next byte, remembering `mask` for the next group.
ALWAYS_INLINE lanes after(lanes mask, lanes *earlier) {
    lanes moved = lanes_shift_up(mask, *earlier);
    *earlier = mask;
    return moved;
}

/// The byte after each run in `runs` that holds a bit of `marks`: a carry ripples there.
ALWAYS_INLINE lanes end_of_marked_runs(lanes runs, lanes marks, unsigned *carry) {
    return lanes_add(runs, marks, carry) & ~runs;
}

/// Marks each string from its opening quote up to its closing one, by the parity of the quotes.
PASS void mark_strings(struct window *window, size_t blocks) {
    unsigned in_string = 0;
    for (size_t block = 0; block < blocks; block += LANE_COUNT) {
        lanes quotes = is(load_classes(window, block), CLASS_QUOTE);
        lanes_store(&window->strings[block], lanes_prefix_xor(quotes, &in_string));
    }
}

/// Quotes and semicolons hide each other. Parity is right unless a comment holds an odd number of
/// quotes, which shows as a comment that ends inside a string. Then the strings are flipped from
/// there on, and the group's comments are found again.
PASS void mark_comments(struct window *window, size_t blocks) {
    unsigned in_comment = window->in_comment;
    lanes flipped = {0}, spanning = {0};
    for (size_t block = 0; block < blocks; block += LANE_COUNT) {
        struct classes bytes = load_classes(window, block);
        lanes line = ~among_two(bytes, CLASS_CR);
        lanes string = lanes_load(&window->strings[block]) ^ flipped;
        for (;;) {
            unsigned carry = in_comment;
            lanes openers = is(bytes, CLASS_SEMICOLON) & ~string;
            lanes sum = lanes_add(line, openers, &carry);
            lanes misread = sum & ~line & string;
            if (!UNLIKELY(lanes_any(misread))) {
                lanes_store(&window->comments[block], (line & ~sum) | openers);
                in_comment = carry;
                break;
            }
            unsigned one = 1;
            string ^= misread | lanes_add(~misread, (lanes){0}, &one); // x | -x
            flipped = ~flipped;
        }
        lanes_store(&window->strings[block], string);
        lanes_store(&window->line_feeds[block], is(bytes, CLASS_LF));
        spanning |= string & ~line;
    }
    window->string_spans_lines = lanes_any(spanning);
    window->in_comment = in_comment;
}

/// What one group of blocks leaves to the next.
struct carries {
    struct classes bytes;
    lanes covered, starts, comment;
    unsigned in_number, in_odd_candidate, in_other;
};

/// The bytes outside strings and comments that continue the candidate before them.
ALWAYS_INLINE lanes find_joins(struct classes bytes, struct classes before) {
    lanes takes_name = among_four(before, CLASS_LETTER) | among_two(before, CLASS_METADATA_SIGIL);
    lanes takes_colon = among_four(before, CLASS_LETTER) | is(before, CLASS_QUOTE);
    return (among_four(bytes, CLASS_LETTER) & takes_name) |
           (is(bytes, CLASS_DIGIT) & among_four(before, CLASS_ID_SIGIL)) |
           (is(bytes, CLASS_COLON) & takes_colon);
}

ALWAYS_INLINE void mark_group(struct window *window, size_t block, bool comments,
                              struct carries *carries) {
    struct classes bytes = load_classes(window, block);
    struct classes before;
#pragma GCC unroll 4
    for (int plane = 0; plane < PLANE_COUNT; plane++)
        before.plane[plane] = after(bytes.plane[plane], &carries->bytes.plane[plane]);
    lanes string = lanes_load(&window->strings[block]);
    lanes comment = lanes_load(&window->comments[block]);
    lanes quote = is(bytes, CLASS_QUOTE);
    lanes opening = quote & string;
    lanes lead_or_sigil = is(before, CLASS_LEAD) | is(before, CLASS_VALUE_SIGIL);

    lanes covered = (string | ~among_four(bytes, CLASS_BLANK)) & ~comment;
    lanes body =
        ((string ^ quote) | (opening & lead_or_sigil) | find_joins(bytes, before)) & ~comment;
    if (comments) {
        covered |= comment;
        body |= comment & after(comment, &carries->comment);
    }
    lanes starts = covered & ~body;
    lanes ends = after(covered, &carries->covered) & ~body;
    lanes second = after(starts, &carries->starts);

    lanes digit = is(bytes, CLASS_DIGIT) & ~(string | comment);
    lanes number = digit & (~among_four(before, CLASS_LETTER) | (second & is(before, CLASS_LEAD)));
    lanes past_number = end_of_marked_runs(digit, number, &carries->in_number);

    lanes oddity = is(bytes, CLASS_ODD) | (past_number & among_four(bytes, CLASS_LETTER)) |
                   (opening & is(before, CLASS_LEAD));
    lanes odd = end_of_marked_runs(body, body & oddity, &carries->in_odd_candidate) |
                (second & lead_or_sigil);

    lanes past_other =
        end_of_marked_runs(body, body & second & ~is(before, CLASS_LETTER), &carries->in_other);

    lanes_store(&window->exceptions[block], ends & (odd | (past_other & is(before, CLASS_COLON))));
    lanes_store(&window->starts[block], starts);
    lanes_store(&window->ends[block], ends);
    lanes_store(&window->closings[0][block], odd | past_number);
    lanes_store(&window->closings[1][block], odd | is(before, CLASS_COLON));
}

/// Pure mask arithmetic on as many blocks as a register holds, so its cost is split between them.
PASS void mark_candidates(struct window *window, size_t blocks, bool comments) {
    struct carries carries = {0};
    for (size_t block = 0; block < blocks; block += LANE_COUNT)
        mark_group(window, block, comments, &carries);
}

/// `text` starts between tokens or in a skipped comment. `size` is a multiple of GROUP_SIZE.
static inline void find_candidates(struct window *window, const uint8_t *text, size_t size,
                                   bool comments) {
    size_t blocks = size / BLOCK_SIZE;
    classify(window, text, blocks);
    mark_strings(window, blocks);
    mark_comments(window, blocks);
    mark_candidates(window, blocks, comments);
    list_candidates(window, text, blocks);
}

#endif
