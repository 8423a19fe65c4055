/* Many pieces under a tree: the triangles of a mesh, a skin or a terrain, or a torus's capsules. */
#pragma once
#include "tree/tree.h"

/* Four triangles. Of a capsule, the last corner repeats the second. Unused lanes come last, repeat
 * the corners of lane 0 and have the face NONE. */
typedef struct {
    Lanes3 corners[3];
    uint32_t faces[4];
} Packet;

static inline LaneMask used_faces(const Packet *packet) {
    LaneMask faces;
    __builtin_memcpy(&faces, packet->faces, sizeof faces);
    return faces != (int32_t)NONE;
}

typedef struct Terrain Terrain;

/* A leaf or an oriented node of long slivers may be the child of several nodes, each of which
 * bounds only a part of it. A search may therefore meet a triangle more than once. */
typedef struct {
    Tree tree;
    Packet *packets;  /* one for each leaf, unless it is a terrain */
    Terrain *terrain; /* makes its packets when they are asked for */
    Packet *drifts;   /* of a skin in motion: how far each corner moves. The tree covers that. */
    uint32_t packets_per_leaf;
    float built_cost; /* mesh_shape_cost when it was built, to tell when refitting has spoilt it */
} Mesh;

/* Lanes past the terrain's edge have the face NONE; that may be all four. */
void terrain_packet(const Terrain *terrain, uint32_t leaf, uint32_t index, Packet *packet);

/* Packet `index` of a leaf, which may be made in `scratch`. */
static inline const Packet *mesh_packet(const Mesh *mesh, uint32_t leaf, uint32_t index,
                                        Packet *scratch) {
    if (!mesh->terrain) return &mesh->packets[leaf];
    terrain_packet(mesh->terrain, leaf, index, scratch);
    return scratch;
}
