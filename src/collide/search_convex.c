/* A convex shape against a tree. It goes down as its box, and meets the leaves as itself. */
#include "collide/descent.h"

/* Up to this many entries are kept wholly sorted, so the best of all comes next. Beyond that only
 * siblings are: the search goes depth first, which bounds the stack. */
#define MOST_SORTED 32
#define STACK_SIZE (MOST_SORTED + 3 * TREE_MAX_DEPTH + 4)

typedef struct {
    Obb box;       /* in the target's space */
    Lanes extent;  /* of the box, with `padding` */
    Lanes padding; /* for rounding */
    Convex piece;  /* made for the first visit, as most searches have none */
    bool has_piece;
} Probe;

static void probe_begin(Probe *probe, Descent *descent) {
    const Placed *placed = descent->probe.placed;
    const Shape *shape = placed->shape;
    Vec3 center = bounds_center(&shape->bounds), half_size = bounds_half_size(&shape->bounds);
    descent_anchor(descent, center);
    probe->box = (Obb){descent->anchor, lanes_from_vec3(half_size),
                       lanes3_from_mat3(&descent->target.other.linear)};
    Lanes extent = obb_extent(&probe->box);
    Lanes path = lanes_abs(descent->target.space.travel) * (float)(descent->end - descent->start);
    probe->padding = (lanes_abs(descent->anchor) + extent + path) * (FLOAT_SLACK / 2);
    probe->extent = extent + probe->padding;
    probe->has_piece = false;

    Sieve *sieve = &descent->sieve;
    bool is_round = shape->kind <= SHAPE_CAPSULE;
    sieve->kind = is_round ? PROBE_SEGMENT : PROBE_BOX;
    sieve->probe_padding = 0;
    for (int i = 0; i < (is_round ? 1 : 3); i++) {
        int axis = (i + 1) % 3; /* a capsule lies along Y */
        Vec3 half_edge = vec3_scale(descent->probe_linear.columns[axis], half_size.raw[axis]);
        sieve->vectors[i] = lanes3_splat(half_edge);
        sieve->probe_padding += lanes_total(lanes_from_vec3(half_edge)) * (FLOAT_SLACK / 2);
    }
    sieve->hull = shape->kind == SHAPE_HULL ? shape->hull : NULL;
    sieve->hull_linear = &descent->probe_linear;
    sieve->hull_center = center;
}

static Window cull_children(const Descent *descent, const Probe *probe, const TreeNode *node) {
    const Side *target = &descent->target;
    if (node->frame == NONE)
        return descent_cull(descent, node->bounds, probe->box.center, probe->extent,
                            &target->space);
    const TreeFrame *frame = &target->mesh->tree.frames[node->frame];
    Obb box = obb_transform(&probe->box, frame);
    ObbSpace space = side_turned_space(target, frame);
    return descent_cull(descent, node->bounds, box.center,
                        obb_extent(&box) + lanes_total(probe->padding), &space);
}

static void search_packet(Descent *descent, Probe *probe, const Packet *packet, uint32_t leaf) {
    Window window;
    descent_load(descent, packet, leaf);
    if (!descent_sift(descent, packet, &window)) return;
    if (!probe->has_piece) probe->piece = placed_convex(descent->probe.placed);
    probe->has_piece = true;
    descent_visit(descent, &probe->piece, packet, leaf, &window);
}

static void search_terrain_leaf(Descent *descent, Probe *probe, uint32_t leaf) {
    const Terrain *terrain = descent->target.mesh->terrain;
    Pending order[4 * TERRAIN_LEAF_ROWS], *top = order;
    for (uint32_t strip = 0; strip < TERRAIN_LEAF_ROWS; strip++) {
        Lanes3 boxes[2];
        terrain_strip_bounds(terrain, leaf, strip, boxes);
        Window window =
            descent_cull(descent, boxes, probe->box.center, probe->extent, &descent->target.space);
        for (unsigned open = window_open(&window) & used_boxes(boxes); open; open &= open - 1) {
            unsigned lane = __builtin_ctz(open);
            top = pending_push(order, top, (Pending){window.enter[lane], 4 * strip + lane});
        }
    }
    while (top > order && top[-1].key <= descent->cutoff) {
        Packet packet;
        terrain_packet(terrain, leaf, (--top)->target, &packet);
        search_packet(descent, probe, &packet, leaf);
    }
}

void descend_with_convex(Descent *descent) {
    Probe probe;
    probe_begin(&probe, descent);
    const Mesh *mesh = descent->target.mesh;
    const TreeNode *nodes = mesh->tree.nodes;
    Pending stack[STACK_SIZE], *top = stack;
    *top++ = (Pending){-INFINITY, 0};
    while (top > stack) {
        Pending next = *--top;
        if (!(next.key <= descent->cutoff)) continue;
        if (next.target & TREE_LEAF) {
            uint32_t leaf = next.target & ~TREE_LEAF;
            if (mesh->terrain)
                search_terrain_leaf(descent, &probe, leaf);
            else
                search_packet(descent, &probe, &mesh->packets[leaf], leaf);
            continue;
        }
        const TreeNode *node = &nodes[next.target];
        Window window = cull_children(descent, &probe, node);
        const Pending *floor = top - stack < MOST_SORTED ? stack : top;
        for (unsigned open = window_open(&window) & used_lanes(node->children); open;
             open &= open - 1) {
            unsigned lane = __builtin_ctz(open);
            top = pending_push(floor, top, (Pending){window.enter[lane], node->children[lane]});
        }
    }
}
