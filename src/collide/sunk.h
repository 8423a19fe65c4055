/* The still surfaces that a body overlaps at the start of a cast. A cast that is run again lets it
 * move along and out of them, also over their other triangles. */
#pragma once
#include "collide/advance.h"

#define MAX_SUNK 4

typedef struct {
    Gap surfaces[MAX_SUNK];
    uint32_t count;
} Sunk;

/* Takes what pieces_meet gave, notes any overlap, and says whether the pair does block. The pieces,
 * and the `center` of the first one's shape, are relative to `origin`. */
bool sunk_judge(Sunk *sunk, Vec3 origin, Vec3 center, const MovingPiece *a, const MovingPiece *b,
                bool meets, Meeting *meeting);
