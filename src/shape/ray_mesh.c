/* A far ray is moved up to the shape in doubles, so all that is narrowed is about as large as the
 * shape, and one padding covers every rounding. */
#include "shape/ray_steps.h"
#include "shape/terrain.h"

/* Of the reach of the shape and of the ray's origin together: 20 roundings of a float. */
#define PADDING (20 * 0x1p-24f)
/* A ray is far from this many times the shape's reach. */
#define FAR_AWAY 4

const Mat3 ALREADY_MAPPED = {.x.x = 1, .y.y = 1, .z.z = 1};

OUT_OF_LINE const Slabs *ray_walk_turn(RayWalk *walk, const TreeNode *node) {
    const TreeFrame *frame = &walk->mesh->tree.frames[node->frame];
    slabs_set(&walk->turned, lanes3_dot(*frame, lanes3_spread(walk->origin)),
              1 / lanes3_dot(*frame, lanes3_spread(walk->direction)),
              lanes_splat(2 * walk->padding));
    return &walk->turned;
}

/* Moves a far ray to the cube of the shape's reach, on its largest axis. From there all that it can
 * hit is nearby. Gives the padding that this adds. */
ALWAYS_INLINE double approach(RayWalk *walk, double reach) {
    Ray *ray = &walk->ray;
    ray_shear(ray);
    double padding = (fabs(ray->origin.x) + fabs(ray->origin.y) + fabs(ray->origin.z)) * 0x1p-48;
    double cube = reach * (1 + PADDING) + padding;
    double start = -ray->origin.raw[ray->along] * ray->scale - cube * fabs(ray->scale);
    walk->start = (start + fabs(start)) / 2;
    walk->speed = fabs(ray->direction.raw[ray->along]);
    return padding;
}

/* As mat3_apply, for the two at once. It gives them as floats too. */
ALWAYS_INLINE void map_ray(Ray *ray, const Mat3 *m, Vec3 origin, Vec3 direction, Lanes narrow[2]) {
    Twins x = {origin.x, direction.x}, y = {origin.y, direction.y}, z = {origin.z, direction.z};
    Lanes parts[3];
#pragma GCC unroll 9
    for (int i = 0; i < 3; i++) {
        Twins part = m->x.raw[i] * x + m->y.raw[i] * y + m->z.raw[i] * z;
        ray->origin.raw[i] = part[0];
        ray->direction.raw[i] = part[1];
        parts[i] = lanes_from_twins(part);
    }
    Lanes level = __builtin_shufflevector(parts[0], parts[1], 0, 1, 4, 5);
    narrow[0] = __builtin_shufflevector(level, parts[2], 0, 2, 4, 6);
    narrow[1] = __builtin_shufflevector(level, parts[2], 1, 3, 5, 7);
}

bool ray_walk_begin(RayWalk *walk, const Shape *shape, const Mat3 *to_shape, Vec3 from, Vec3 toward,
                    double far) {
    if (!shape->mesh.tree.node_count) return false;
    Ray *ray = &walk->ray;
    Lanes narrow[2];
    map_ray(ray, to_shape, from, toward, narrow);
    Lanes origin = narrow[0], direction = narrow[1];
    Lanes speed = lanes_largest(direction);
    float padding = (float)shape->radius, reach = shape->mesh.tree.reach + padding;
    float away = lanes_largest(origin)[0];
    if (away <= FAR_AWAY * reach && speed[0] > 1e-9f && speed[0] < 1e9f) {
        ray_set_axis(ray, __builtin_ctz(lanes_bits(lanes_abs(direction) == speed)));
        walk->start = 0;
        walk->speed = 1;
        walk->limit = slabs_limit(far);
    } else {
        padding += (float)approach(walk, reach);
        origin = lanes_from_vec3(vec3_add_scaled(ray->origin, ray->direction, walk->start));
        direction = lanes_from_vec3(vec3_scale(ray->direction, fabs(ray->scale)));
        away = lanes_largest(origin)[0];
        if (!(walk->start <= far && away <= FAR_AWAY * (reach + padding))) return false;
        ray_walk_shorten(walk, far);
    }
    /* The constant keeps products of the padding from vanishing. */
    padding = walk->padding = (reach + away) * PADDING + padding + 1e-18f;
    walk->origin = origin;
    walk->direction = direction;
    walk->slopes = direction / lane_at(&walk->direction, ray->along);
    slabs_set(&walk->slabs, origin, 1 / direction, lanes_splat(padding));
    walk->mesh = &shape->mesh;
    walk->nodes = shape->mesh.tree.nodes;
    walk->is_round = shape->kind == SHAPE_TORUS;
    walk->lanes = walk->parts = 0;
    walk->stack[0] = (Pending){NONE, -INFINITY};
    walk->stack[1] = (Pending){0, 0};
    walk->top = &walk->stack[1];
    return true;
}

/* Starts to bring the children into the cache while their boxes are tested. An unused child reads
 * just below the packets, which in wasm is harmless. */
ALWAYS_INLINE void fetch_children(const Mesh *mesh, const TreeNode *node) {
#ifdef __wasm__
    Words ids = *(const Words *)node->children, is_leaf = (Words)((LaneMask)ids >> 31);
    Words places = ((ids * (uint32_t)sizeof(Packet) + (uint32_t)mesh->packets) & is_leaf) |
                   ((ids * (uint32_t)sizeof(TreeNode) + (uint32_t)mesh->tree.nodes) & ~is_leaf);
#pragma GCC unroll 9
    for (int i = 0; i < 4; i++) fetch_bytes((const void *)places[i], sizeof(TreeNode));
#else
    (void)mesh;
    (void)node;
#endif
}

/* With TREE_LEAF set, or NONE at the end. */
static OUT_OF_LINE uint32_t next_leaf(RayWalk *walk) {
    const TreeNode *nodes = walk->nodes;
    Pending *top = walk->top;
    bool is_large = mesh_outgrows_cache(walk->mesh);
    for (;;) {
        while (top->distance > walk->limit) top--;
        uint32_t child = top->child;
        if (child & TREE_LEAF) {
            walk->top = top - 1;
            return child;
        }
        const TreeNode *node = &nodes[child];
        if (is_large) fetch_children(walk->mesh, node);
        top = ray_walk_open(walk, node, top);
    }
}

/* A bit for each packet of a terrain's leaf whose box the ray meets. */
static unsigned cull_terrain(const RayWalk *walk) {
    unsigned misses = 0;
    for (uint32_t strip = 0; strip < TERRAIN_LEAF_ROWS; strip++) {
        Lanes3 bounds[2];
        Lanes entries;
        terrain_strip_bounds(walk->mesh->terrain, walk->leaf, strip, bounds);
        misses |= lanes_bits(slabs_miss(&walk->slabs, bounds, walk->limit, &entries)) << 4 * strip;
    }
    return misses ^ ((1u << 4 * TERRAIN_LEAF_ROWS) - 1);
}

uint32_t ray_walk_next(RayWalk *walk, Vec3 corners[3]) {
    const Mesh *mesh = walk->mesh;
    while (!walk->lanes) {
        if (walk->parts) {
            terrain_packet(mesh->terrain, walk->leaf, __builtin_ctz(walk->parts), &walk->scratch);
            walk->parts &= walk->parts - 1;
            walk->packet = &walk->scratch;
        } else {
            uint32_t child = next_leaf(walk);
            if (child == NONE) return NONE;
            walk->leaf = child & ~TREE_LEAF;
            if (mesh->terrain) {
                walk->parts = cull_terrain(walk);
                continue;
            }
            walk->packet = &mesh->packets[walk->leaf];
        }
        walk->lanes = walk->is_round ? lanes_bits(used_faces(walk->packet))
                                     : ray_walk_sift(walk, walk->packet);
    }
    return ray_walk_take(walk, corners);
}
