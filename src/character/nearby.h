/* The pieces around a character, gathered once for all its moves. The static ones are kept from
 * frame to frame while it stays among them and no static collider changes. */
#pragma once
#include "character/sieve.h"
#include "scene/scene.h"

typedef struct {
    /* All relative to `origin`. Each array is used by its capacity, and the static ones come first.
     */
    ARRAY(Cluster) clusters;
    ARRAY(Piece) pieces;         /* four for each quartet, made when they are first asked for */
    ARRAY(Candidate) candidates; /* room for the result of sifting them */
    uint32_t count, fixed_count; /* of quartets */
    uint32_t gather_count;       /* changes whenever the pieces may have */
    const Piece *last_below;     /* for the walker to keep until they do, or NULL */
    Vec3 origin;
    Bounds covered; /* the static pieces that touch this are all there */
    uint32_t fixed_revision;
    double slack;
    bool is_valid;
} Nearby;

/* Makes sure of every piece solid to `body` that touches the capsule. False when out of memory. */
bool nearby_gather(Nearby *nearby, const Scene *scene, const Body *body, const Capsule *region);

static inline const Piece *nearby_piece(Nearby *nearby, uint32_t index) {
    Quartet *quartet = sieve_quartet(nearby->clusters.items, index / 4);
    Piece *piece = &nearby->pieces.items[index];
    if (!(quartet->made >> index % 4 & 1))
        piece_make(piece, &quartet->source, index % 4, nearby->origin);
    quartet->made |= 1u << index % 4;
    return piece;
}

void nearby_free(Nearby *nearby);
