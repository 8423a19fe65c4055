/* What a capsule touches among the nearby pieces, and how far it can move. All is relative to the
 * origin of those pieces. */
#pragma once
#include "character/nearby.h"
#include "core/tolerance.h"

#define MAX_FEELERS 24

typedef struct {
    Gap gap;
    const Piece *piece;
    bool is_on_face; /* of a triangle, and not on its edge */
    bool is_covered; /* it lies behind the plane of a nearer one: a seam, not an obstacle */
} Feeler;

/* The pieces within RELEASE_GAP, nearest first. */
typedef struct {
    Feeler items[MAX_FEELERS];
    uint32_t count;
} Feelers;

static inline bool feeler_presses(const Feeler *feeler) {
    return !feeler->is_covered && feeler->gap.distance <= REST_GAP + REST_PLAY;
}

void feel_around(Nearby *nearby, const Capsule *capsule, Feelers *feelers);

/* The fraction of `travel` that keeps REST_GAP from every piece, or at least the gap that it has.
 * `hit->piece` is NULL where that is all of it. `known`, if given, is what it touches at the start.
 * `likely`, if given, is tried first, which shortens the search if it is hit. */
double feel_ahead(Nearby *nearby, const Capsule *capsule, Vec3 travel, const Feelers *known,
                  const Piece *likely, Feeler *hit);

/* The same for one piece, up to `limit`, which is above zero. A miss leaves `hit` alone. */
double feel_piece(Nearby *nearby, const Piece *piece, const Capsule *capsule, Vec3 travel,
                  double limit, Feeler *hit);
