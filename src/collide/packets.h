/* Brings the pieces of a leaf to a probe: four at once in floats, or one in doubles. */
#pragma once
#include "geometry/obb.h"
#include "shape/shape.h"
#include "tree/box.h"

typedef struct {
    Lanes3 linear;
    Lanes weights; /* how much rounding a unit along each axis can bring */
    bool is_scale; /* by linear.x[0], and nothing more */
} PacketMap;

/* Starts to load four children into the cache together, so that a search waits for memory once and
 * not for each. */
static inline void fetch_children(const Mesh *mesh, LaneMask children) {
#pragma GCC unroll 9
    for (int i = 0; i < 4; i++) {
        bool is_leaf = children[i] < 0;
        const char *first = is_leaf ? (const char *)mesh->packets : (const char *)mesh->tree.nodes;
        size_t size = is_leaf ? sizeof(Packet) : sizeof(TreeNode);
        first += size * (children[i] & ~TREE_LEAF);
        fetch_bytes(first, sizeof(TreeNode));
        fetch_bytes(first + size - 1, 1);
    }
}

Lanes3 lanes3_from_mat3(const Mat3 *m);

void packet_map_begin(PacketMap *map, const Mat3 *linear);

/* Rounds a point to floats. `residue` is where the map puts that, if it puts the point at zero. */
static inline Lanes packet_map_anchor(const PacketMap *map, Vec3 point, Lanes *residue) {
    Lanes anchor = lanes_from_vec3(point);
    *residue =
        lanes3_combine(&map->linear, lanes_from_vec3(vec3_sub(lanes_to_vec3(anchor), point)));
    return anchor;
}

/* Maps a packet's corners so that `anchor` goes to `origin`. Returns each lane's padding. */
Lanes packet_map(const PacketMap *map, const Packet *packet, Lanes anchor, Lanes origin,
                 Lanes3 corners[3]);

/* One piece of a leaf. `drift` is room for it to point to. */
void placed_piece(const Placed *placed, const Packet *packet, uint32_t leaf, unsigned lane,
                  Convex *piece, Vec3 drift[3]);
