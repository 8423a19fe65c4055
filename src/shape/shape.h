/* A shape is geometry without a place. It is counted, and shared by all the colliders that use it.
 */
#pragma once
#include "geometry/convex.h"
#include "math/bounds.h"
#include "shape/mesh.h"

typedef enum {
    SHAPE_SPHERE,
    SHAPE_CAPSULE,
    SHAPE_BOX,
    SHAPE_HULL,
    SHAPE_TORUS,
    SHAPE_MESH,
    SHAPE_TERRAIN,
} ShapeKind;

/* What a shape takes from the matrix of its object, which is a rotation times a stretch. */
typedef enum {
    SCALING_AFFINE, /* all of it */
    SCALING_NONE,   /* only the rotation: it was given by its dimensions */
    SCALING_BAKED,  /* only the rotation: it was made for one stretch, and suits no other */
    SCALING_ROUGH, /* the same, for a rough fit, which suits any stretch that is near to that one */
} Scaling;

typedef struct Skin Skin;

typedef struct {
    ShapeKind kind;
    Scaling scaling;
    uint32_t references;
    uint32_t triangle_count, skipped_count; /* of the geometry that it was made from */
    uint32_t revision;                      /* changes whenever its pieces do */
    uint32_t surveyed; /* one more than the revision for which `is_planar` was found, or zero */
    bool is_planar;
    Mat3 stretch;  /* SCALING_BAKED and SCALING_ROUGH */
    Affine offset; /* from the shape's own space to its object's (stretched, if that is baked) */
    Bounds bounds; /* in its own space, without `radius`. Empty for a shape of nothing. */
    double radius; /* rounds a sphere, a capsule (along Y) or a torus (around Z); never scaled */
    Hull *hull;    /* SHAPE_HULL. The other convex kinds are given by their bounds, centred on 0. */
    Mesh mesh;     /* SHAPE_TORUS, SHAPE_MESH and SHAPE_TERRAIN */
    Skin *skin;    /* deforms a SHAPE_MESH */
} Shape;

/* A shape somewhere. The frame of a round shape is rigid; that of a mesh is never singular. */
typedef struct {
    Shape *shape;
    Affine frame;
} Placed;

/* Borrowed vertices. Triangle i has the corners 3i to 3i + 2, and the face index first_face + i. */
typedef struct {
    const float *positions;  /* x, y, z */
    const uint32_t *indices; /* or NULL, where the corners are the vertices in order */
    uint32_t vertex_count, triangle_count, first_face;
} Geometry;

static inline bool shape_is_round(const Shape *shape) {
    return shape->kind <= SHAPE_CAPSULE;
}
static inline bool shape_is_convex(const Shape *shape) {
    return shape->kind <= SHAPE_HULL;
}
static inline bool shape_is_solid(const Shape *shape) {
    return shape->kind <= SHAPE_TORUS;
}

/* A sphere, a capsule or a box, which owns no memory and so may live on the stack. `half_size` is
 * that of the part inside the radius. */
BULKY Shape shape_primitive(ShapeKind kind, Vec3 half_size, double radius);

/* These give a shape with one reference; NULL means out of memory. */
Shape *shape_create_primitive(ShapeKind kind, Vec3 half_size, double radius);
Shape *shape_create_torus(double radius, double tube);

/* Fits a shape of any kind to a geometry that is drawn with the matrix `linear`. The stretch is
 * baked in where a frame could not carry it: for round kinds, and for a mesh or a terrain that it
 * flattens. A geometry with no usable triangle gives a SHAPE_MESH of nothing. */
Status shape_fit(ShapeKind kind, const Geometry *geometry, const Mat3 *linear, Shape **shape);

/* Whether the shape can stand for its geometry under `linear`, or must be fitted anew. */
bool shape_suits(const Shape *shape, const Mat3 *linear);

/* Takes new positions for the same triangles of a SHAPE_MESH: refits its tree, or builds it anew if
 * that has decayed. On failure the shape is as it was. */
Status shape_update_mesh(Shape *shape, const Geometry *geometry);

void shape_retain(Shape *shape);
void shape_release(Shape *shape);

/* The frame of the shape's own space, for an object with the world matrix `matrix`. */
BULKY Affine shape_frame(const Shape *shape, const Affine *matrix);

/* Copies it into a space that begins at `origin`. */
static inline void placed_relative_to(const Placed *placed, Vec3 origin, Placed *near) {
    near->shape = placed->shape;
    affine_relative_to_point(&placed->frame, origin, &near->frame);
}

/* The centre of a shape's bounds, and how far its pieces reach from there without their radius. */
Vec3 placed_center(const Placed *placed);
double placed_reach(const Placed *placed);

/* Includes the radius. */
BULKY Bounds placed_bounds(const Placed *placed);

/* Whether it has next to no thickness. */
bool placed_is_flat(const Placed *placed);

/* The one piece of a convex shape. */
void placed_convex_into(const Placed *placed, Convex *convex);

static inline BULKY Convex placed_convex(const Placed *placed) {
    Convex convex;
    placed_convex_into(placed, &convex);
    return convex;
}
