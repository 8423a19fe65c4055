/* What all the figures that share a geometry have in common. It is counted, and never changes. */
#pragma once
#include "shape/fit.h"

#define RIG_MAX_BONES 65536u

/* Borrowed. Without bones, everything follows one bone that has no name. */
typedef struct {
    Geometry geometry;
    const uint32_t *bones; /* four for each vertex, or NULL */
    const float *weights;  /* likewise */
    const float *morphs;   /* for each morph, how far it moves each vertex: x, y, z */
    uint32_t bone_count, morph_count;
} RigSource;

typedef struct {
    Lanes position;
    float weights[4]; /* the heaviest first */
    uint16_t bones[4];
} RigVertex;

typedef struct {
    float shift[3];
    uint32_t vertex;
} RigShift;

typedef struct {
    uint32_t first_shift, shift_count; /* only of the vertices that it moves */
    Vec3 reach;                        /* its longest shift along each axis */
} RigMorph;

/* A Packet by its vertices. Unused lanes repeat lane 0; a triangle that is not finite is a point.
 */
typedef struct {
    uint32_t vertices[3][4];
    uint32_t faces[4];
} RigLeaf;

typedef struct {
    uint32_t references;
    uint32_t vertex_count, bone_count, morph_count;
    uint32_t first_face, triangle_count, skipped_count;
    bool has_bones;
    Tree tree;
    RigLeaf *leaves;
    uint32_t *slots;     /* for each triangle, four times its leaf plus its lane */
    RigVertex *vertices; /* in the order that the leaves first need them */
    RigMorph *morphs;
    RigShift *shifts;
    Bounds *bone_bounds; /* of the vertices that each has any weight in; may be empty */
    double least_sum, most_sum, most_absolute_sum; /* of a vertex's weights, which need not be 1 */
    Lanes *posed;                                  /* scratch: room for two poses */
    /* For each bone, once rig_fit_capsules has been called. The radius is negative where no vertex
     * follows the bone more than any other. */
    FittedCapsule *capsules;
    double *input; /* scratch, in which the binding passes a pose */
} Rig;

Status rig_create(const RigSource *source, Rig **rig);
void rig_release(Rig *rig);

/* Fills Rig.capsules, unless that has been done. False when out of memory. */
bool rig_fit_capsules(Rig *rig);

/* A shape for a bone that is drawn with the matrix `linear`, and whose own space `binding` leads to
 * from the geometry's. NULL when out of memory. */
Shape *rig_create_capsule(const FittedCapsule *capsule, const Affine *binding, const Mat3 *linear);

static inline double rig_weight(const RigVertex *vertex, uint32_t bone) {
    double weight = 0;
    for (int i = 0; i < 4; i++) weight += vertex->bones[i] == bone ? vertex->weights[i] : 0;
    return weight;
}
