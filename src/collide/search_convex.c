/* A convex shape against a tree. It goes down as its box, and meets the leaves as itself. */
#include "collide/descent.h"

#define STACK_SIZE (3 * TREE_MAX_DEPTH + 4)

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
    descent->probe_size = 0;
    for (int i = 0; i < (is_round ? 1 : 3); i++) {
        int axis = (i + 1) % 3; /* a capsule lies along Y */
        Vec3 half_edge = vec3_scale(placed->frame.linear.columns[axis], half_size.raw[axis]);
        sieve->vectors[i] = lanes3_splat(half_edge);
        descent->probe_size += lanes_total(lanes_from_vec3(half_edge));
    }
    sieve->hull = shape->kind == SHAPE_HULL ? shape->hull : NULL;
    sieve->hull_linear = &placed->frame.linear;
    sieve->hull_center = center;
}

static Window cull_children(const Descent *descent, const Probe *probe, const TreeNode *node) {
    const Side *target = &descent->target;
    if (node->frame == NONE)
        return descent_cull(descent, node, probe->box.center, probe->extent, &target->space);
    const TreeFrame *frame = &target->mesh->tree.frames[node->frame];
    Obb box = obb_transform(&probe->box, frame);
    ObbSpace space = side_turned_space(target, frame);
    return descent_cull(descent, node, box.center, obb_extent(&box) + lanes_total(probe->padding),
                        &space);
}

static void search_leaf(Descent *descent, Probe *probe, uint32_t leaf) {
    const Mesh *mesh = descent->target.mesh;
    for (uint32_t i = 0; i < mesh->packets_per_leaf; i++) {
        Packet scratch;
        Window window;
        const Packet *packet = mesh_packet(mesh, leaf, i, &scratch);
        descent_load(descent, packet, leaf);
        if (!descent_sift(descent, packet, &window)) continue;
        if (!probe->has_piece) probe->piece = placed_convex(descent->probe.placed);
        probe->has_piece = true;
        descent_visit(descent, &probe->piece, packet, leaf, &window);
    }
}

void descend_with_convex(Descent *descent) {
    Probe probe;
    probe_begin(&probe, descent);
    const TreeNode *nodes = descent->target.mesh->tree.nodes;
    Pending stack[STACK_SIZE], *top = stack;
    *top++ = (Pending){-INFINITY, 0};
    while (top > stack) {
        Pending next = *--top;
        if (!(next.key <= descent->cutoff)) continue;
        if (next.target & TREE_LEAF) {
            search_leaf(descent, &probe, next.target & ~TREE_LEAF);
            continue;
        }
        const TreeNode *node = &nodes[next.target];
        Window window = cull_children(descent, &probe, node);
        const Pending *floor = top;
        for (unsigned open = window_open(&window) & used_lanes(node->children); open;
             open &= open - 1) {
            unsigned lane = __builtin_ctz(open);
            top = pending_push(floor, top, (Pending){window.enter[lane], node->children[lane]});
        }
    }
}
