/* Floats only cull here. The ray is moved up to the shape in doubles, so all that is narrowed is no
 * larger than the shape, and one padding covers every rounding. */
#include "shape/ray_mesh.h"

#include "shape/terrain.h"

/* Of the shape's reach from its origin: 32 roundings of a float. */
#define PADDING 0x1p-19

/* The ray as the slab test needs it, in one frame. */
typedef struct {
    Lanes3 near_origin, far_origin; /* each moved so as to pad the boxes */
    Lanes3 inverse;
    uint32_t near_offsets[3]; /* in bytes, into a node's bounds, of the sides that face the ray */
} Slabs;

/* Lengths along it are measured on the ray's largest axis, from `start`. */
typedef struct {
    Lanes origin, direction, padding;
    const Ray *ray;
    RayVisitor *visit;
    void *context;
    double start, far, speed; /* `start` and `far` are in the caller's lengths */
    float limit;
    bool is_round;
} Walk;

typedef struct {
    uint32_t child;
    float distance;
} Pending;

static inline Lanes3 spread(Lanes v) {
    return (Lanes3){{lanes_splat(v[0]), lanes_splat(v[1]), lanes_splat(v[2])}};
}

static inline Slabs slabs_make(Lanes origin, Lanes direction, Lanes padding) {
    Lanes inverse = 1 / direction;
    Lanes shift = (Lanes)((LaneMask)padding | ((LaneMask)direction & INT32_MIN));
    LaneMask offsets =
        ((LaneMask)direction >> 31 & (int32_t)sizeof(Lanes3)) + (LaneMask){0, 16, 32};
    return (Slabs){spread(origin + shift),
                   spread(origin - shift),
                   spread(inverse),
                   {offsets[0], offsets[1], offsets[2]}};
}

static inline Lanes side_at(const Lanes3 bounds[2], uint32_t offset) {
    return *(const Lanes *)((const char *)bounds + offset);
}

/* A bit for each box that the ray meets. Zero times infinity is NaN, which min and max pass over.
 */
static inline unsigned slabs_test(const Slabs *slabs, const Lanes3 bounds[2], float limit,
                                  Lanes *distances) {
    Lanes enter = lanes_splat(0), exit = lanes_splat(limit);
    for (uint32_t axis = 0; axis < 3; axis++) {
        uint32_t offset = slabs->near_offsets[axis];
        Lanes near = side_at(bounds, offset) - slabs->near_origin.raw[axis];
        Lanes far = side_at(bounds, (uint32_t)sizeof(Lanes3) + 32 * axis - offset) -
                    slabs->far_origin.raw[axis];
        enter = lanes_max(enter, near * slabs->inverse.raw[axis]);
        exit = lanes_min(exit, far * slabs->inverse.raw[axis]);
    }
    *distances = enter;
    return lanes_bits(enter <= exit);
}

static inline Lanes in_frame(const TreeFrame *frame, Lanes v) {
    return lanes3_dot(*frame, spread(v));
}

/* The watertight test in floats, with room for their error: a bit for each triangle it may hit. */
static inline unsigned filter_triangles(const Walk *walk, const Packet *packet) {
    const Ray *ray = walk->ray;
    uint32_t first = ray->across[0], second = ray->across[1];
    Lanes x[3], y[3], size = walk->padding;
    for (int i = 0; i < 3; i++) {
        const Lanes *corner = packet->corners[i].raw;
        Lanes z = corner[ray->along] - walk->origin[ray->along];
        x[i] = corner[first] - walk->origin[first] - z * (float)ray->slopes[0];
        y[i] = corner[second] - walk->origin[second] - z * (float)ray->slopes[1];
        size = lanes_max(size, lanes_abs(x[i]) + lanes_abs(y[i]));
    }
    Lanes u = x[1] * y[2] - y[1] * x[2], v = x[2] * y[0] - y[2] * x[0];
    Lanes w = x[0] * y[1] - y[0] * x[1], doubt = size * walk->padding * 2 + 1e-36f;
    LaneMask is_out =
        (lanes_min(lanes_min(u, v), w) < -doubt) & (lanes_max(lanes_max(u, v), w) > doubt);
    return lanes_bits(~is_out);
}

static inline void set_far(Walk *walk, double far) {
    walk->far = far;
    walk->limit =
        far < 0 ? -1 : (float)lesser((far - walk->start) * walk->speed, 1e30) + walk->padding[0];
}

static inline void visit_packet(Walk *walk, const Packet *packet) {
    for (unsigned bits = walk->is_round ? 15 : filter_triangles(walk, packet); bits;
         bits &= bits - 1) {
        unsigned lane = __builtin_ctz(bits);
        if (packet->faces[lane] == NONE) continue;
        Vec3 corners[3];
        for (int i = 0; i < 3; i++) corners[i] = lanes3_get(&packet->corners[i], lane);
        set_far(walk,
                walk->visit(walk->context, walk->ray, corners, packet->faces[lane], walk->far));
    }
}

/* A bit for each packet of a terrain's leaf whose box the ray meets. */
static unsigned cull_terrain(const Walk *walk, const Terrain *terrain, uint32_t leaf) {
    Slabs slabs = slabs_make(walk->origin, walk->direction, walk->padding);
    unsigned bits = 0;
    for (uint32_t strip = 0; strip < TERRAIN_LEAF_ROWS; strip++) {
        Lanes3 bounds[2];
        Lanes distances;
        terrain_strip_bounds(terrain, leaf, strip, bounds);
        bits |= slabs_test(&slabs, bounds, walk->limit, &distances) << 4 * strip;
    }
    return bits;
}

static __attribute__((noinline)) void visit_leaf(Walk *walk, const Mesh *mesh, uint32_t leaf) {
    unsigned bits = mesh->terrain ? cull_terrain(walk, mesh->terrain, leaf) : 1;
    for (; bits; bits &= bits - 1) {
        Packet scratch;
        visit_packet(walk, mesh_packet(mesh, leaf, __builtin_ctz(bits), &scratch));
    }
}

/* Pushes the children in `bits`, with the nearest on top. */
static inline Pending *push_children(Pending *top, const TreeNode *node, unsigned bits,
                                     Lanes distances) {
    Pending *bottom = top;
    for (; bits; bits &= bits - 1) {
        unsigned lane = __builtin_ctz(bits);
        Pending child = {node->children[lane], distances[lane]}, *place = top++;
        for (; place > bottom && place[-1].distance < child.distance; place--) *place = place[-1];
        *place = child;
    }
    return top;
}

static void walk_tree(Walk *walk, const Mesh *mesh) {
    const Slabs slabs = slabs_make(walk->origin, walk->direction, walk->padding);
    const TreeNode *nodes = mesh->tree.nodes;
    Pending stack[3 * TREE_MAX_DEPTH + 4], *top = stack;
    for (uint32_t child = 0;;) {
        if (child & TREE_LEAF) {
            visit_leaf(walk, mesh, child & ~TREE_LEAF);
        } else {
            const TreeNode *node = &nodes[child];
            Lanes distances;
            unsigned bits;
            if (node->frame == NONE) {
                bits = slabs_test(&slabs, node->bounds, walk->limit, &distances);
            } else {
                const TreeFrame *frame = &mesh->tree.frames[node->frame];
                Slabs turned = slabs_make(in_frame(frame, walk->origin),
                                          in_frame(frame, walk->direction), 2 * walk->padding);
                bits = slabs_test(&turned, node->bounds, walk->limit, &distances);
            }
            if (bits && !(bits & (bits - 1))) {
                child = node->children[__builtin_ctz(bits)];
                continue;
            }
            top = push_children(top, node, bits, distances);
        }
        do {
            if (top == stack) return;
        } while ((--top)->distance > walk->limit);
        child = top->child;
    }
}

void ray_visit_mesh(const Shape *shape, const Ray *ray, double far, RayVisitor *visit,
                    void *context) {
    if (!shape->mesh.tree.node_count) return;
    const Bounds *bounds = &shape->bounds;
    double reach = greater(vec3_largest(bounds->min), vec3_largest(bounds->max)) + shape->radius;
    double padding = reach * PADDING + vec3_largest(ray->origin) * 0x1p-48 + shape->radius;
    /* To the slab of the largest axis. From there, all that it can hit is within a few reaches. */
    uint32_t along = ray->along;
    double side =
        ray->scale > 0 ? bounds->min.raw[along] - padding : bounds->max.raw[along] + padding;
    double start = greater((side - ray->origin.raw[along]) * ray->scale, 0);
    Vec3 origin = vec3_add_scaled(ray->origin, ray->direction, start);
    if (!(start <= far && vec3_largest(origin) <= 3 * (reach + padding))) return;
    Walk walk = {
        .origin = lanes_from_vec3(origin),
        .direction = lanes_from_vec3(vec3_scale(ray->direction, fabs(ray->scale))),
        .padding = lanes_splat((float)(padding + reach * 0x1p-22)),
        .ray = ray,
        .visit = visit,
        .context = context,
        .start = start,
        .speed = fabs(ray->direction.raw[along]),
        .is_round = shape->kind == SHAPE_TORUS,
    };
    set_far(&walk, far);
    walk_tree(&walk, &shape->mesh);
}
