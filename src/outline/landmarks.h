// Picks out the tokens that can matter to symbols and instructions, about one in eight.
//
// A branch on each token's kind would cost several times as much as scanning it. So the kinds are
// first matched, without branches, against a few patterns of three tokens.
#ifndef LLTOK_OUTLINE_LANDMARKS_H
#define LLTOK_OUTLINE_LANDMARKS_H

#include "outline/grammar.h"

/// Byte n of an entry has a bit for each pattern that allows the kind as its nth token.
struct landmarks {
    uint32_t patterns[KIND_ROOM];
};

void lltok_landmarks_init(struct landmarks *landmarks, const struct grammar *grammar);

/// Lists the landmarks among `count` kinds, and returns how many there are. These include all
/// instructions, block labels, braces and starts of entities. `found` has room for `count`.
size_t lltok_find_landmarks(const struct landmarks *landmarks, const lltok_kind *kinds,
                            size_t count, uint16_t *found);

#endif
