/* What a search has still to look at, in rows of four as the tests give them. Finding the least key
 * takes a pass over the rows, which is cheaper than the mispredicted branches of sorting. */
#pragma once
#include "shape/terrain.h"

/* Past this many rows only the newest is looked at. That goes depth first, which bounds the rest.
 */
#define OPEN_ROWS 64
#define MOST_ROWS (OPEN_ROWS + TREE_MAX_DEPTH + TERRAIN_LEAF_ROWS + 8)

/* The low bits of a rank are its slot: four times its row, plus its lane. */
#define SLOT_MASK 0x1ff
_Static_assert(4 * MOST_ROWS <= SLOT_MASK + 1, "every slot has a number");

#define NO_RANKS ((LaneMask){0} + INT32_MAX)

/* Set `count` to zero to start. */
typedef struct {
    uint32_t count;
    LaneMask ranks[MOST_ROWS]; /* in the order of the keys */
    float keys[4 * MOST_ROWS];
} Frontier;

/* Integers in the order of the floats, without the bits of the slot. */
static inline LaneMask rank_keys(Lanes keys) {
    LaneMask bits = (LaneMask)keys;
    return (bits ^ (bits >> 31 & INT32_MAX)) & ~SLOT_MASK;
}

/* Gives the number of the new row. */
static inline uint32_t frontier_add(Frontier *frontier, Lanes keys, LaneMask is_used) {
    int32_t row = (int32_t)frontier->count++;
    LaneMask *ranks = &frontier->ranks[row], slots = (LaneMask){0, 1, 2, 3} + 4 * row;
    ranks[0] = ((rank_keys(keys) | slots) & is_used) | (NO_RANKS & ~is_used);
    ranks[1] = ranks[2] = ranks[3] = NO_RANKS; /* rows are read four at a time */
    __builtin_memcpy(&frontier->keys[4 * row], &keys, sizeof keys);
    return row;
}

static inline LaneMask frontier_least(const Frontier *frontier) {
    const LaneMask *rows = frontier->ranks, *end = rows + frontier->count;
    if (frontier->count > OPEN_ROWS) return integers_least(end[-1]);
    LaneMask least = NO_RANKS;
    ROLLED do {
        least = integers_min(integers_min(integers_min(rows[0], rows[1]), least),
                             integers_min(rows[2], rows[3]));
    }
    while ((rows += 4) < end)
        ;
    return integers_least(least);
}

/* Removes about the least key that is `cutoff` or less, and gives its slot; or NONE. */
static inline uint32_t frontier_take(Frontier *frontier, float cutoff) {
    int32_t last = rank_keys(lanes_splat(cutoff))[0] | SLOT_MASK;
    for (;;) {
        LaneMask least = frontier_least(frontier);
        if (least[0] > last) {
            if (frontier->count <= OPEN_ROWS) return NONE;
            frontier->count--;
            continue;
        }
        uint32_t slot = least[0] & SLOT_MASK;
        LaneMask *ranks = &frontier->ranks[slot / 4], is_taken = *ranks == least;
        *ranks = (*ranks & ~is_taken) | (NO_RANKS & is_taken);
        if (frontier->keys[slot] <= cutoff) return slot;
    }
}
