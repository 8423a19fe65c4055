/* The pieces around a character, gathered once for all its moves. The static ones are kept from
 * frame to frame while it stays among them and no static collider changes. */
#pragma once
#include "character/sieve.h"
#include "scene/scene.h"

typedef struct {
    Convex convex;
    Collider *collider;
} Piece;

typedef struct {
    ARRAY(Piece) pieces; /* relative to `origin`; the static ones first */
    ARRAY(Quartet) quartets;
    ARRAY(Candidate) candidates; /* room for the result of sifting them */
    uint32_t gather_count;       /* changes whenever the pieces may have */
    uint32_t fixed_count, fixed_revision;
    Vec3 origin;
    Capsule covered; /* the static pieces that touch this are all there */
    double slack;
    bool is_valid;
} Nearby;

/* Makes sure of every piece solid to `body` that touches the capsule. False when out of memory. */
bool nearby_gather(Nearby *nearby, const Scene *scene, const Body *body, const Capsule *region);

void nearby_free(Nearby *nearby);
