/* A box or a hull against a tree. It goes down as its box, and meets the leaves as itself. */
#include "collide/descent.h"

/* Up to this many entries are kept wholly sorted, so the best of all comes next. Beyond that only
 * siblings are: the search goes depth first, which bounds the stack. */
#define MOST_SORTED 32
#define STACK_SIZE (MOST_SORTED + 3 * TREE_MAX_DEPTH + 4)

/* All 15 axes are tried only on boxes up to this many times the slack of the probe's AABB. */
#define SLACK_WORTH 6

typedef struct {
    Obb box;       /* in the target's space */
    Lanes extent;  /* of the box, with `padding` */
    Lanes padding; /* for rounding */
    float slack;   /* roughly, by how much its AABB is the larger */
    Convex piece;  /* made for the first visit, as most searches have none */
    bool has_piece;
} Probe;

static void probe_begin(Probe *probe, Descent *descent) {
    const Shape *shape = descent->probe.placed->shape;
    Vec3 center = bounds_center(&shape->bounds), half_size = bounds_half_size(&shape->bounds);
    descent_anchor(descent, center);
    probe->box = (Obb){descent->anchor, lanes_from_vec3(half_size),
                       lanes3_from_mat3(&descent->target.other.linear)};
    Lanes extent = obb_extent(&probe->box);
    Lanes path = lanes_abs(descent->target.space.travel) * (float)(descent->end - descent->start);
    probe->padding = (lanes_abs(descent->anchor) + extent + path) * (FLOAT_SLACK / 2);
    probe->extent = extent + probe->padding;
    const Lanes *axes = probe->box.axes.raw;
    Lanes squares = {lanes_sum(axes[0] * axes[0]), lanes_sum(axes[1] * axes[1]),
                     lanes_sum(axes[2] * axes[2])};
    probe->slack = lanes_total(extent) - lanes_total(lanes_sqrt(squares) * probe->box.half_size);
    probe->has_piece = false;

    Sieve *sieve = &descent->sieve;
    sieve->kind = PROBE_BOX;
    sieve->probe_padding = 0;
    ROLLED for (int i = 0; i < 3; i++) {
        Vec3 half_edge = vec3_scale(descent->probe_linear.columns[i], half_size.raw[i]);
        sieve->vectors[i] = lanes3_splat(half_edge);
        sieve->probe_padding += lanes_total(lanes_from_vec3(half_edge)) * (FLOAT_SLACK / 2);
    }
    sieve->hull = shape->kind == SHAPE_HULL ? shape->hull : NULL;
    sieve->hull_linear = &descent->probe_linear;
    sieve->hull_center = center;
}

static unsigned cull_children(const Descent *descent, const Probe *probe, const TreeNode *node,
                              Window *window) {
    const Side *target = &descent->target;
    const Obb *box = &probe->box;
    const ObbSpace *space = &target->space;
    Lanes extent = probe->extent, padding = probe->padding;
    Obb turned_box;
    ObbSpace turned_space;
    if (node->frame != NONE) {
        const TreeFrame *frame = &target->mesh->tree.frames[node->frame];
        turned_box = obb_transform(box, frame);
        side_turn_space(target, frame, &turned_space);
        box = &turned_box;
        space = &turned_space;
        extent = obb_extent(box) + lanes_total(padding);
    }
    unsigned open = descent_cull(descent, node->bounds, box->center, extent, space, window);
#ifndef WITHOUT_OBBS
    if (probe->slack > 0) {
        Lanes3 size = lanes3_sub(node->bounds[1], node->bounds[0]);
        if (open & lanes_bits(size.x + size.y + size.z < SLACK_WORTH * probe->slack))
            open =
                obb_sweep(node->bounds, space->stretch * descent->reach + 2 * lanes_total(padding),
                          box, descent->sieve.is_moving ? &space->travel : NULL, open, window);
    }
#endif
    return open;
}

OUT_OF_LINE static void search_packet(Descent *descent, Probe *probe, const Packet *packet,
                                      uint32_t leaf) {
    Window window;
    descent_load(descent, packet, leaf);
    if (!descent_sift(descent, packet, &window)) return;
    if (!probe->has_piece) probe->piece = placed_convex(descent->probe.placed);
    probe->has_piece = true;
    descent_visit(descent, &probe->piece, packet, leaf, &window);
}

static void search_terrain_leaf(Descent *descent, Probe *probe, uint32_t leaf) {
    const Terrain *terrain = descent->target.mesh->terrain;
    OpenPair order[4 * TERRAIN_LEAF_ROWS], *top = order;
    ROLLED for (uint32_t strip = 0; strip < TERRAIN_LEAF_ROWS; strip++) {
        Lanes3 boxes[2];
        terrain_strip_bounds(terrain, leaf, strip, boxes);
        Window window;
        unsigned open = descent_cull(descent, boxes, probe->box.center, probe->extent,
                                     &descent->target.space, &window);
        for (; open; open &= open - 1) {
            unsigned lane = __builtin_ctz(open);
            top = open_pair_push(order, top, (OpenPair){window.enter[lane], 4 * strip + lane});
        }
    }
    while (top > order && top[-1].key <= descent->cutoff) {
        Packet packet;
        terrain_packet(terrain, leaf, (--top)->target, &packet);
        search_packet(descent, probe, &packet, leaf);
    }
}

OUT_OF_LINE void descend_with_convex(Descent *descent) {
    Probe probe;
    probe_begin(&probe, descent);
    const Mesh *mesh = descent->target.mesh;
    const TreeNode *nodes = mesh->tree.nodes;
    OpenPair stack[STACK_SIZE], *top = stack;
    *top++ = (OpenPair){-INFINITY, 0};
    while (top > stack) {
        OpenPair next = *--top;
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
        Window window;
        const OpenPair *floor = top - stack < MOST_SORTED ? stack : top;
        for (unsigned open = cull_children(descent, &probe, node, &window); open;
             open &= open - 1) {
            unsigned lane = __builtin_ctz(open);
            top = open_pair_push(floor, top, (OpenPair){window.enter[lane], node->children[lane]});
        }
    }
}
