/* A tree against a tree. Of a pair of boxes the larger is opened, and its four children are tested
 * against the other at once. In a search for what touches, two AABBs of like size are both opened.
 * A box is named by four times its node's index, plus its lane. */
#include "collide/shadows.h"

/* Opening both trees leaves up to 15 pairs waiting at each level. */
#define STACK_SIZE (15 * TREE_MAX_DEPTH + 16)
/* Where one box is larger than the other by more than this, only the larger is opened. */
#define MOST_SIZE_RATIO 3

static Lanes furthest_corner(const Side *side) {
    const Bounds *bounds = &side->placed->shape->bounds;
    return lanes_from_vec3(vec3_max(vec3_abs(bounds->min), vec3_abs(bounds->max)));
}

OUT_OF_LINE static void view_begin(View *view, const Side *side, const Side *other) {
    view->side = side;
    view->tree = &side->mesh->tree;
    view->linear = lanes3_from_mat3(&side->other.linear);
    view->origin = lanes_from_vec3(side->other.origin);
    Lanes3 spread = lanes3_abs(&view->linear);
    Lanes sizes = lanes3_combine(&spread, lanes_splat(lanes_total(furthest_corner(other))));
    view->padding =
        FLOAT_SLACK * lanes_total(sizes + lanes_abs(view->origin) + furthest_corner(side));
    view->metres_per_unit = 1 / side->space.stretch;
    view->scale = lanes_total(view->metres_per_unit);
}

static inline uint32_t box_child(const View *view, uint32_t box) {
    return view->tree->nodes[box / 4].children[box % 4];
}

static inline float box_size(const View *view, uint32_t box) {
    const Lanes3 *bounds = view->tree->nodes[box / 4].bounds;
    float size = 0;
    for (int i = 0; i < 3; i++) size += bounds[1].raw[i][box % 4] - bounds[0].raw[i][box % 4];
    return size * view->scale;
}

/* A box of `tree`, in the space of `view`. */
static Obb box_in_view(const View *view, const Tree *tree, uint32_t box) {
    const TreeNode *node = &tree->nodes[box / 4];
    Lanes low = lane_of(&node->bounds[0], box % 4), high = lane_of(&node->bounds[1], box % 4);
    Lanes3 axes = view->linear;
    if (node->frame != NONE)
        ROLLED for (unsigned i = 0; i < 3; i++) axes.raw[i] =
            lanes3_combine(&view->linear, lane_of(&tree->frames[node->frame], i));
    return (Obb){lanes3_combine(&axes, (low + high) * 0.5f) + view->origin, (high - low) * 0.5f,
                 axes};
}

static unsigned cull_children(const Descent *descent, const View *view, const TreeNode *node,
                              const Tree *other, uint32_t other_box, Window *window) {
    Obb box = box_in_view(view, other, other_box);
    ObbSpace turned;
    const ObbSpace *space = &view->side->space;
    if (node->frame != NONE) {
        const TreeFrame *frame = &view->tree->frames[node->frame];
        box = obb_transform(&box, frame);
        side_turn_space(view->side, frame, &turned);
        space = &turned;
    }
    Lanes extent = obb_extent(&box) + view->padding;
    unsigned open = descent_cull(descent, node->bounds, box.center, extent, space, window);
#ifndef WITHOUT_OBBS
    Lanes growth = space->stretch * descent->reach + view->padding;
    const Lanes *travel = descent->sieve.is_moving ? &space->travel : NULL;
    if (open) open = obb_sweep(node->bounds, growth, &box, travel, open, window);
#endif
    return open;
}

/* How far each piece of the probe strays, at most. */
static Lanes drift_lengths(const PacketMap *map, const Packet *drift) {
    Lanes3 ways[3];
    Lanes longest = lanes_splat(0), padding = packet_map(map, drift, longest, longest, ways);
    ROLLED for (int i = 0; i < 3; i++) longest = lanes_max(longest, lanes3_dot(ways[i], ways[i]));
    return lanes_sqrt(longest) + padding;
}

static void search_packets(Descent *descent, const PacketMap *map, const Packet *probe,
                           uint32_t probe_leaf, const Packet *target, uint32_t target_leaf) {
    Sieve *sieve = &descent->sieve;
    const Packet *drifts = descent->probe.mesh->drifts;
    Lanes3 corners[3];
    Lanes first = lane_of(&probe->corners[0], 0);
    descent_anchor(descent, lanes_to_vec3(first));
    descent_load(descent, target, target_leaf);
    Lanes padding = packet_map(map, probe, first, lanes_splat(0), corners);
    if (drifts) padding += drift_lengths(map, &drifts[probe_leaf]);
    for (unsigned used = lanes_bits(used_faces(probe)); used; used &= used - 1) {
        unsigned lane = __builtin_ctz(used);
        for (int i = 0; i < 3; i++)
            sieve->vectors[i] =
                (Lanes3){{lanes_splat(corners[i].x[lane]), lanes_splat(corners[i].y[lane]),
                          lanes_splat(corners[i].z[lane])}};
        sieve->probe_padding = padding[lane];
        Window window;
        if (!descent_sift(descent, target, &window)) continue;
        Convex piece;
        Vec3 drift[3];
        placed_piece(descent->probe.placed, probe, probe_leaf, lane, &piece, drift);
        descent_visit(descent, &piece, target, target_leaf, &window);
    }
}

/* A bit for each packet of a leaf that may meet a box of the other tree. */
static unsigned packets_near(const Descent *descent, const View *view, uint32_t leaf,
                             const View *other, uint32_t box) {
    const Terrain *terrain = view->side->mesh->terrain;
    if (!terrain) return 1;
    unsigned near = 0;
    ROLLED for (uint32_t strip = 0; strip < TERRAIN_LEAF_ROWS; strip++) {
        TreeNode node = {.frame = NONE};
        Window window;
        terrain_strip_bounds(terrain, leaf, strip, node.bounds);
        near |= cull_children(descent, view, &node, other->tree, box, &window) << 4 * strip;
    }
    return near;
}

static void search_leaves(Descent *descent, const View *probe, const View *target, OpenPair pair,
                          bool seeks_touch) {
    uint32_t probe_leaf = box_child(probe, pair.probe) & ~TREE_LEAF;
    uint32_t target_leaf = box_child(target, pair.target) & ~TREE_LEAF;
    unsigned targets = packets_near(descent, target, target_leaf, probe, pair.probe);
    unsigned probes = packets_near(descent, probe, probe_leaf, target, pair.target);
    bool tries_planes = seeks_touch && !descent->sieve.has_drift;
    Packet scratch[2];
    for (; targets && probes; probes &= probes - 1) {
        const Packet *packet =
            mesh_packet(descent->probe.mesh, probe_leaf, __builtin_ctz(probes), &scratch[0]);
        for (unsigned rest = targets; rest; rest &= rest - 1) {
            const Packet *other =
                mesh_packet(descent->target.mesh, target_leaf, __builtin_ctz(rest), &scratch[1]);
            if (tries_planes && (shadows_are_parted(target, other, packet, descent->reach) ||
                                 shadows_are_parted(probe, packet, other, descent->reach)))
                continue;
            search_packets(descent, &probe->map, packet, probe_leaf, other, target_leaf);
        }
    }
}

/* Pushes those children of a node that may meet a box of the other tree. */
OUT_OF_LINE static OpenPair *open_node(const Descent *descent, const View *view, uint32_t node,
                                       const View *other, uint32_t box, const OpenPair *floor,
                                       OpenPair *top) {
    Window window;
    bool is_target = view->side == &descent->target;
    unsigned open =
        cull_children(descent, view, &view->tree->nodes[node], other->tree, box, &window);
    for (; open; open &= open - 1) {
        uint32_t lane = __builtin_ctz(open), child = 4 * node + lane;
        OpenPair entry = {window.enter[lane], is_target ? child : box, is_target ? box : child};
        top = open_pair_push(floor, top, entry);
    }
    return top;
}

static inline Choice children_of(const View *view, uint32_t index) {
    const TreeNode *node = &view->tree->nodes[index];
    return (Choice){node, index, used_boxes(node->bounds)};
}

/* Its children if it `opens`, or else the box alone. */
static inline Choice choose(const View *view, uint32_t box, bool opens) {
    Choice choice = children_of(view, opens ? box_child(view, box) : box / 4);
    if (!opens) choice.children = 1u << box % 4;
    return choice;
}

static inline bool have_aabbs(const Choice choices[2]) {
    return (choices[0].node->frame & choices[1].node->frame) == NONE;
}

/* Pushes the pairs of a chosen box of the probe and one of the target that may meet. */
OUT_OF_LINE static OpenPair *push_pairs(const Descent *descent, const View views[2],
                                        const Choice choices[2], OpenPair *top) {
    Lanes gaps[4];
    const OpenPair *floor = top;
    for (unsigned near = shadows_meet(views, choices, descent->cutoff, gaps); near;
         near &= near - 1) {
        uint32_t at = __builtin_ctz(near);
        OpenPair pair = {((const float *)gaps)[at], 4 * choices[1].index + at % 4,
                         4 * choices[0].index + at / 4};
        top = open_pair_push(floor, top, pair);
    }
    return top;
}

/* At most one of the two is a leaf. A node is opened even where the sizes are NaN. */
static inline OpenPair *open_pair(const Descent *descent, const View views[2], OpenPair pair,
                                  bool seeks_touch, OpenPair *top) {
    const View *probe = &views[0], *target = &views[1];
    uint32_t in_probe = box_child(probe, pair.probe), in_target = box_child(target, pair.target);
    /* How many times larger the target's box is. */
    float ratio = in_probe & TREE_LEAF ? INFINITY
                  : in_target & TREE_LEAF
                      ? 0
                      : box_size(target, pair.target) / box_size(probe, pair.probe);
    if (seeks_touch) {
        Choice choices[2] = {choose(probe, pair.probe, !(ratio > MOST_SIZE_RATIO)),
                             choose(target, pair.target, !(ratio < 1.0f / MOST_SIZE_RATIO))};
        if (have_aabbs(choices)) return push_pairs(descent, views, choices, top);
    }
    if (ratio > 1) return open_node(descent, target, in_target, probe, pair.probe, top, top);
    return open_node(descent, probe, in_probe, target, pair.target, top, top);
}

OUT_OF_LINE void descend_with_tree(Descent *descent) {
    View views[2], *probe = &views[0], *target = &views[1];
    view_begin(probe, &descent->probe, &descent->target);
    view_begin(target, &descent->target, &descent->probe);
    packet_map_begin(&probe->map, &descent->probe_linear);
    descent->sieve.kind = PROBE_TRIANGLE;
    /* Shadows say too little of how far apart two boxes are to lead to the nearest pair. So they
     * are for searches that reach about as far as a contact does. */
    bool seeks_touch = !descent->sieve.is_moving && descent->reach < 2 * RELEASE_GAP;
    OpenPair stack[STACK_SIZE], *top = stack;
    Choice roots[2] = {children_of(probe, 0), children_of(target, 0)};
    if (seeks_touch && have_aabbs(roots)) {
        top = push_pairs(descent, views, roots, top);
    } else {
        for (unsigned used = roots[0].children; used; used &= used - 1)
            top = open_node(descent, target, 0, probe, __builtin_ctz(used), stack, top);
    }
    while (top > stack && !descent->search->is_done) {
        OpenPair next = *--top;
        if (!(next.key <= descent->cutoff)) continue;
        bool are_leaves = box_child(probe, next.probe) & box_child(target, next.target) & TREE_LEAF;
        search_spend(descent->search, are_leaves ? 4 : 1);
        if (are_leaves)
            search_leaves(descent, probe, target, next, seeks_touch);
        else
            top = open_pair(descent, views, next, seeks_touch, top);
    }
}
