/* One convex piece near a character, made ready for many tests against its capsule. */
#pragma once
#include "scene/body.h"

/* A segment with a radius. */
typedef struct {
    Vec3 bottom, axis;
    double radius;
} Capsule;

typedef struct {
    Vec3 along, outward; /* the second in the triangle's plane, and of any length */
    double inverse_square;
} Edge;

typedef struct {
    Convex convex;
    Collider *collider;
    bool has_face; /* it is a triangle with a sound normal. Only then is the rest set. */
    Vec3 normal;
    Edge edges[3];
} Piece;

/* Which four pieces of a collider are meant. A convex shape has only the first. */
typedef struct {
    Collider *collider;
    uint32_t leaf, packet;
} PieceSource;

/* Makes it relative to `origin`. */
void piece_make(Piece *piece, const PieceSource *source, uint32_t lane, Vec3 origin);

/* The gap to the capsule with its foot at `bottom`. Returns piece_reach along the gap's normal. */
double piece_gap(const Piece *piece, const Capsule *capsule, Vec3 bottom, Gap *gap);

/* The greatest dot product of one of its points with the unit `direction`. */
double piece_reach(const Piece *piece, Vec3 direction);
