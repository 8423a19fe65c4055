#include "character/nearby.h"

#include "collide/packets.h"
#include "shape/skin.h"
#include "shape/terrain.h"

/* Among more quartets than this, looking through them costs more than gathering again. */
#define CROWDED 40

/* The pieces of one collider that meet a box. */
typedef struct {
    Nearby *nearby;
    PieceSource source;
    Boxes wanted;
    Obb box;       /* the same in the shape's own space */
    PacketMap map; /* from there to the world */
    Lanes center;  /* of that box, relative to the origin of the pieces */
    float radius;
} Gathering;

static LaneMask boxes_meet(const Boxes *a, const Boxes *b) {
    return (a->low.x <= b->high.x) & (b->low.x <= a->high.x) & (a->low.y <= b->high.y) &
           (b->low.y <= a->high.y) & (a->low.z <= b->high.z) & (b->low.z <= a->high.z);
}

/* Rounding to floats keeps numbers in their order, so boxes that meet still do. */
static Boxes boxes_from(const Bounds *bounds, Vec3 origin) {
    return (Boxes){lanes3_spread(lanes_from_vec3(vec3_sub(bounds->min, origin))),
                   lanes3_spread(lanes_from_vec3(vec3_sub(bounds->max, origin)))};
}

static bool keep(Gathering *gathering, const Boxes *boxes, LaneMask is_used) {
    is_used &= boxes_meet(boxes, &gathering->wanted);
    if (!lanes_bits(is_used)) return true;
    Nearby *nearby = gathering->nearby;
    uint32_t index = nearby->count;
    nearby->gather_count++;
    if (!array_reserve(&nearby->clusters, index / 4 + 1) ||
        !array_reserve(&nearby->pieces, 4 * index + 4) ||
        !array_reserve(&nearby->candidates, 4 * index + 4))
        return false;
    sieve_enter(nearby->clusters.items, index, boxes, is_used);
    sieve_quartet(nearby->clusters.items, index)->source = gathering->source;
    nearby->count++;
    return true;
}

static bool keep_packet(Gathering *gathering, const Mesh *mesh, uint32_t leaf, uint32_t index) {
    Packet scratch;
    const Packet *packet = mesh_packet(mesh, leaf, index, &scratch);
    Lanes3 corners[3];
    Lanes padding =
        packet_map(&gathering->map, packet, gathering->box.center, gathering->center, corners) +
        gathering->radius;
    Boxes boxes;
    ROLLED for (int axis = 0; axis < 3; axis++) {
        Lanes a = corners[0].raw[axis], b = corners[1].raw[axis], c = corners[2].raw[axis];
        boxes.low.raw[axis] = lanes_min(lanes_min(a, b), c) - padding;
        boxes.high.raw[axis] = lanes_max(lanes_max(a, b), c) + padding;
    }
    gathering->source.leaf = leaf;
    gathering->source.packet = index;
    return keep(gathering, &boxes, used_faces(packet));
}

/* The AABB of the box, with room for the rounding of any frame. */
static Boxes boxes_over(const Obb *box) {
    Lanes extent = obb_extent(box);
    extent += FLOAT_SLACK * (lanes_total(box->center) + lanes_total(extent));
    return (Boxes){lanes3_spread(box->center - extent), lanes3_spread(box->center + extent)};
}

static unsigned meet(const Lanes3 bounds[2], const Boxes *wanted) {
    return lanes_bits(boxes_meet(&(Boxes){bounds[0], bounds[1]}, wanted));
}

static bool keep_leaf(Gathering *gathering, const Mesh *mesh, uint32_t leaf, const Boxes *wanted) {
    for (uint32_t strip = 0; strip < (mesh->terrain ? TERRAIN_LEAF_ROWS : 1); strip++) {
        Lanes3 bounds[2];
        if (mesh->terrain) terrain_strip_bounds(mesh->terrain, leaf, strip, bounds);
        for (unsigned open = mesh->terrain ? meet(bounds, wanted) : 1; open; open &= open - 1) {
            if (!keep_packet(gathering, mesh, leaf, 4 * strip + __builtin_ctz(open))) return false;
        }
    }
    return true;
}

static bool keep_tree(Gathering *gathering, const Mesh *mesh) {
    Boxes square = boxes_over(&gathering->box), turned;
    uint32_t stack[3 * TREE_MAX_DEPTH + 4], count = mesh->tree.node_count > 0;
    for (stack[0] = 0; count > 0;) {
        uint32_t next = stack[--count];
        if (next & TREE_LEAF) {
            if (!keep_leaf(gathering, mesh, next & ~TREE_LEAF, &square)) return false;
            continue;
        }
        const TreeNode *node = &mesh->tree.nodes[next];
        if (node->frame != NONE) {
            Obb box = obb_transform(&gathering->box, &mesh->tree.frames[node->frame]);
            turned = boxes_over(&box);
        }
        for (unsigned open = meet(node->bounds, node->frame == NONE ? &square : &turned); open;
             open &= open - 1)
            stack[count++] = node->children[__builtin_ctz(open)];
    }
    return true;
}

static bool keep_collider(Nearby *nearby, Collider *collider, const Bounds *region) {
    Shape *shape = collider->placed.shape;
    const Affine *frame = &collider->placed.frame;
    Gathering gathering;
    gathering.nearby = nearby;
    gathering.source.collider = collider;
    gathering.wanted = boxes_from(region, nearby->origin);
    if (shape_is_convex(shape)) {
        Bounds bounds = placed_bounds(&collider->placed);
        Boxes boxes = boxes_from(&bounds, nearby->origin);
        return keep(&gathering, &boxes, (LaneMask){-1});
    }
    Lanes anchor = lanes_from_vec3(
        mat3_apply(&collider->inverse, vec3_sub(bounds_center(region), frame->origin)));
    Vec3 half_size = vec3_add(bounds_half_size(region), vec3_splat(shape->radius));
    gathering.box = (Obb){anchor, lanes_from_vec3(half_size), lanes3_from_mat3(&collider->inverse)};
    packet_map_begin(&gathering.map, &frame->linear);
    gathering.center = lanes_from_vec3(vec3_add(mat3_apply(&frame->linear, lanes_to_vec3(anchor)),
                                                vec3_sub(frame->origin, nearby->origin)));
    gathering.radius = (float)shape->radius * (1 + FLOAT_SLACK);
    skin_pose(shape, 1, 1);
    return keep_tree(&gathering, &shape->mesh);
}

static bool gather_from(Nearby *nearby, const BroadTree *tree, const Body *body,
                        const Bounds *region) {
    BroadWalk walk;
    broad_walk_bounds(&walk, tree, region);
    walk.tags = (BroadTags){body->definition.mask, KINDS_SOLID};
    for (Collider *collider; (collider = broad_next(&walk));) {
        const Shape *shape = collider->placed.shape;
        if (!bodies_collide(body, collider->body) || bounds_is_empty(&shape->bounds)) continue;
        /* A figure has thousands of triangles and no kerbs, so it gets no room to look past one. */
        Bounds wanted =
            bounds_inflate(region, shape->skin ? -body->first_collider->placed.shape->radius : 0);
        if (!keep_collider(nearby, collider, &wanted)) return false;
    }
    return true;
}

static void gather_fixed(Nearby *nearby, const Scene *scene, const Body *body, const Bounds *region,
                         double size) {
    nearby->slack = clamp(nearby->slack * (nearby->fixed_count > CROWDED ? 0.5 : 1.5), 0.1, 1.2);
    /* It is likely to go on the way that it came. */
    Vec3 center = bounds_center(region), came = vec3_unit(vec3_sub(center, nearby->origin));
    Bounds loose = bounds_inflate(region, 0.2 * nearby->slack * size);
    nearby->covered = bounds_sweep(&loose, vec3_scale(came, nearby->slack * size));
    nearby->origin = center;
    nearby->fixed_revision = scene->fixed_revision;
    nearby->count = 0;
    nearby->gather_count++;
    nearby->is_valid = gather_from(nearby, &scene->fixed, body, &nearby->covered);
    nearby->fixed_count = nearby->count;
}

bool nearby_gather(Nearby *nearby, const Scene *scene, const Body *body, const Capsule *region) {
    uint32_t before = nearby->gather_count;
    Vec3 half_axis = vec3_scale(region->axis, 0.5);
    Bounds bounds = bounds_around(vec3_add(region->bottom, half_axis),
                                  vec3_add(vec3_abs(half_axis), vec3_splat(region->radius)));
    if (!nearby->is_valid || nearby->fixed_revision != scene->fixed_revision ||
        !bounds_contain(&nearby->covered, &bounds))
        gather_fixed(nearby, scene, body, &bounds, region->radius);
    nearby->gather_count += nearby->count - nearby->fixed_count;
    nearby->count = nearby->fixed_count;
    bool is_whole = nearby->is_valid && (scene->movable.leaf_count == 1 ||
                                         gather_from(nearby, &scene->movable, body, &bounds));
    if (nearby->gather_count != before) nearby->last_below = NULL;
    return is_whole;
}

void nearby_free(Nearby *nearby) {
    array_free(&nearby->clusters);
    array_free(&nearby->pieces);
    array_free(&nearby->candidates);
}
