/* Floats only cull here. The ray is moved up to the shape in doubles, so all that is narrowed is no
 * larger than the shape, and one padding covers every rounding. */
#include "shape/ray_mesh.h"

#include <stddef.h>

#include "shape/terrain.h"

/* Of the shape's reach from its origin: 40 roundings of a float. */
#define PADDING (40 * 0x1p-24)

/* The ray as the slab test needs it, in one frame. */
typedef struct {
    Lanes3 near_origin, far_origin; /* each moved so as to pad the boxes */
    Lanes3 inverse;
    LaneMask near_offsets, far_offsets; /* of each axis's two sides in a node's bounds, in bytes */
} Slabs;

/* Lengths along it are measured on the ray's largest axis, from `start`. */
typedef struct {
    Slabs slabs;
    Lanes origin, direction, padding, limit;
    Lanes sheared_origin[3], slopes[2]; /* in the order of the ray's `across`, then `along` */
    const Ray *ray;
    RayVisitor *visit;
    void *context;
    double start, far, speed; /* `start` and `far` are in the caller's lengths */
    bool is_round;
} Walk;

typedef struct {
    uint32_t child;
    float distance;
} Pending;

static inline Lanes3 spread(Lanes v) {
    return (Lanes3){{lanes_splat(v[0]), lanes_splat(v[1]), lanes_splat(v[2])}};
}

static inline void slabs_set(Slabs *slabs, Lanes origin, Lanes direction, Lanes padding) {
    LaneMask is_backward = (LaneMask)direction >> 31, flips = is_backward & (int32_t)sizeof(Lanes3);
    Lanes shift = (Lanes)((LaneMask)padding | ((LaneMask)direction & INT32_MIN));
    slabs->near_origin = spread(origin + shift);
    slabs->far_origin = spread(origin - shift);
    slabs->inverse = spread(1 / direction);
    slabs->near_offsets = (LaneMask){0, 16, 32} + flips;
    slabs->far_offsets = (LaneMask){48, 64, 80} - flips;
}

static inline Lanes side_at(const Lanes3 bounds[2], int32_t offset) {
    return *(const Lanes *)((const char *)bounds + offset);
}

/* Which boxes the ray meets. Zero times infinity is NaN, which min and max pass over. */
static inline __attribute__((always_inline)) LaneMask
slabs_test(const Slabs *slabs, const Lanes3 bounds[2], Lanes limit, Lanes *distances) {
    const int32_t *near_offsets = (const int32_t *)&slabs->near_offsets;
    const int32_t *far_offsets = (const int32_t *)&slabs->far_offsets;
    Lanes enter = lanes_splat(0), exit = limit;
#pragma GCC unroll 9
    for (int axis = 0; axis < 3; axis++) {
        Lanes near = side_at(bounds, near_offsets[axis]) - slabs->near_origin.raw[axis];
        Lanes far = side_at(bounds, far_offsets[axis]) - slabs->far_origin.raw[axis];
        enter = lanes_max(enter, near * slabs->inverse.raw[axis]);
        exit = lanes_min(exit, far * slabs->inverse.raw[axis]);
    }
    *distances = enter;
    return enter <= exit;
}

/* The watertight test in floats, with room for their error: a bit for each triangle it may hit. */
static inline unsigned filter_triangles(const Walk *walk, const Packet *packet) {
    const Ray *ray = walk->ray;
    const Lanes *origin = walk->sheared_origin;
    Lanes x[3], y[3], size = walk->padding;
#pragma GCC unroll 9
    for (int i = 0; i < 3; i++) {
        const Lanes *corner = packet->corners[i].raw;
        Lanes z = corner[ray->along] - origin[2];
        x[i] = corner[ray->across[0]] - origin[0] - z * walk->slopes[0];
        y[i] = corner[ray->across[1]] - origin[1] - z * walk->slopes[1];
        size = lanes_max(size, lanes_abs(x[i]) + lanes_abs(y[i]));
    }
    Lanes u = x[1] * y[2] - y[1] * x[2], v = x[2] * y[0] - y[2] * x[0];
    Lanes w = x[0] * y[1] - y[0] * x[1], doubt = size * (walk->padding + walk->padding);
    Lanes least = lanes_min(lanes_min(u, v), w), most = lanes_max(lanes_max(u, v), w);
    return lanes_bits(lanes_min(-least, most) <= doubt);
}

static inline void set_far(Walk *walk, double far) {
    walk->far = far;
    Lanes length = lanes_splat((float)((far - walk->start) * walk->speed));
    walk->limit = far < 0 ? lanes_splat(-1) : length + walk->padding;
}

static inline void visit_packet(Walk *walk, const Packet *packet) {
    unsigned bits = walk->is_round ? 15 : filter_triangles(walk, packet);
    for (; bits; bits &= bits - 1) {
        unsigned lane = __builtin_ctz(bits);
        uint32_t face = packet->faces[lane];
        if (face == NONE) continue;
        const float *values = (const float *)packet->corners + lane;
        Vec3 corners[3];
#pragma GCC unroll 9
        for (int i = 0; i < 9; i++) corners[i / 3].raw[i % 3] = values[4 * i];
        set_far(walk, walk->visit(walk->context, walk->ray, corners, face, walk->far));
    }
}

/* A bit for each packet of a terrain's leaf whose box the ray meets. */
static unsigned cull_terrain(const Walk *walk, const Terrain *terrain, uint32_t leaf) {
    unsigned bits = 0;
    for (uint32_t strip = 0; strip < TERRAIN_LEAF_ROWS; strip++) {
        Lanes3 bounds[2];
        Lanes distances;
        terrain_strip_bounds(terrain, leaf, strip, bounds);
        bits |= lanes_bits(slabs_test(&walk->slabs, bounds, walk->limit, &distances)) << 4 * strip;
    }
    return bits;
}

static inline void visit_leaf(Walk *walk, const Mesh *mesh, uint32_t leaf) {
    unsigned bits = mesh->terrain ? cull_terrain(walk, mesh->terrain, leaf) : 1;
    for (; bits; bits &= bits - 1) {
        Packet scratch;
        visit_packet(walk, mesh_packet(mesh, leaf, __builtin_ctz(bits), &scratch));
    }
}

/* Starts to bring a child into the cache while a nearer one is searched. Wasm has no prefetch, so
 * this reads a word of each line. */
static inline void fetch_early(const Mesh *mesh, uint32_t child) {
    if (mesh->terrain) return;
    const void *places[2] = {mesh->tree.nodes, mesh->packets};
    size_t is_leaf = child >> 31,
           size = sizeof(TreeNode) + is_leaf * (sizeof(Packet) - sizeof(TreeNode));
    const volatile char *bytes = (const char *)places[is_leaf] + (child & ~TREE_LEAF) * size;
    (void)bytes[0];
    (void)bytes[64];
    (void)bytes[127];
}

/* Pushes the children in `bits`, with the nearest on top. */
static inline Pending *push_children(Pending *top, const Mesh *mesh, const TreeNode *node,
                                     unsigned bits, const float *distances) {
    Pending *bottom = top;
    for (; bits; bits &= bits - 1) {
        unsigned lane = __builtin_ctz(bits);
        Pending child = {node->children[lane], distances[lane]}, *place = top++;
        for (; place > bottom && place[-1].distance < child.distance; place--) *place = place[-1];
        *place = child;
        fetch_early(mesh, child.child);
    }
    return top;
}

static inline Lanes in_frame(const TreeFrame *frame, Lanes v) {
    return lanes3_dot(*frame, spread(v));
}

static void walk_tree(Walk *walk, const Mesh *mesh) {
    const TreeNode *nodes = mesh->tree.nodes;
    Pending stack[3 * TREE_MAX_DEPTH + 4], *top = stack;
    for (uint32_t child = 0;;) {
        if (child & TREE_LEAF) {
            visit_leaf(walk, mesh, child & ~TREE_LEAF);
        } else {
            const TreeNode *node = &nodes[child];
            /* Read through a pointer, or V8 would work the slabs out anew at every node. */
            const Slabs *slabs = &walk->slabs;
            Slabs turned;
            if (node->frame != NONE) {
                const TreeFrame *frame = &mesh->tree.frames[node->frame];
                slabs_set(&turned, in_frame(frame, walk->origin), in_frame(frame, walk->direction),
                          walk->padding + walk->padding);
                slabs = &turned;
            }
            Lanes distances;
            unsigned bits = lanes_bits(slabs_test(slabs, node->bounds, walk->limit, &distances));
            const float *lengths = (const float *)&distances;
            if (bits) {
                unsigned first = __builtin_ctz(bits), rest = bits & (bits - 1);
                if (!rest) {
                    child = node->children[first];
                    continue;
                }
                if (!(rest & (rest - 1))) {
                    unsigned second = __builtin_ctz(rest);
                    unsigned swap = (first ^ second) & -(lengths[second] < lengths[first]);
                    *top++ = (Pending){node->children[second ^ swap], lengths[second ^ swap]};
                    fetch_early(mesh, top[-1].child);
                    child = node->children[first ^ swap];
                    continue;
                }
                top = push_children(top, mesh, node, bits, lengths);
            }
        }
        do {
            if (top == stack) return;
        } while ((--top)->distance > walk->limit[0]);
        child = top->child;
    }
}

static inline double sum_of_sizes(Vec3 v) {
    return fabs(v.x) + fabs(v.y) + fabs(v.z);
}

void ray_visit_mesh(const Shape *shape, const Ray *ray, double far, RayVisitor *visit,
                    void *context) {
    if (!shape->mesh.tree.node_count) return;
    const Bounds *bounds = &shape->bounds;
    double reach = greater(vec3_largest(bounds->min), vec3_largest(bounds->max)) + shape->radius;
    double padding = reach * PADDING + sum_of_sizes(ray->origin) * 0x1p-48 + shape->radius;
    /* To the cube of that reach, on the largest axis. From there all it can hit is nearby. */
    double cube = reach + padding, scale = fabs(ray->scale);
    double approach = -ray->origin.raw[ray->along] * ray->scale - cube * scale;
    double start = (approach + fabs(approach)) / 2;
    Vec3 origin = vec3_add_scaled(ray->origin, ray->direction, start);
    if (!(start <= far && sum_of_sizes(origin) <= 7 * cube)) return;
    Walk walk;
    walk.origin = lanes_from_vec3(origin);
    walk.direction = lanes_from_vec3(vec3_scale(ray->direction, scale));
    /* The constant keeps products of the padding from vanishing. */
    walk.padding = lanes_splat((float)padding + 1e-18f);
    slabs_set(&walk.slabs, walk.origin, walk.direction, walk.padding);
    for (int i = 0; i < 2; i++) {
        walk.sheared_origin[i] = lanes_splat((float)origin.raw[ray->across[i]]);
        walk.slopes[i] = lanes_splat((float)ray->slopes[i]);
    }
    walk.sheared_origin[2] = lanes_splat((float)origin.raw[ray->along]);
    walk.ray = ray;
    walk.visit = visit;
    walk.context = context;
    walk.start = start;
    walk.speed = fabs(ray->direction.raw[ray->along]);
    walk.is_round = shape->kind == SHAPE_TORUS;
    set_far(&walk, far);
    walk_tree(&walk, &shape->mesh);
}
