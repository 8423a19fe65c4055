/* A sphere or a capsule against a tree. It meets the boxes as itself, and takes boxes and triangles
 * alike in the order that it reaches them, so it looks at little more than what it strikes first.
 *
 * A key above zero is a time. The rest are of what is within reach from the start: their distance
 * less `Probe.first_reach`, so that the nearest or deepest comes first. */
#include "collide/descent.h"
#include "collide/frontier.h"
#include "collide/round_view.h"

/* What the slots of a row hold. A terrain's leaf has many packets, and any other has one. */
typedef enum {
    ROW_CHILDREN = 0,
    ROW_PACKETS = 0x40, /* plus the index of the first */
    ROW_PIECES = 0x80,  /* plus the index of their packet */
    ROW_INDEX = 0x3f,
} RowKind;

/* Its own axes are square, in metres, and the second is that of the capsule. */
typedef struct {
    PairSearch *search;
    const Placed *target;
    const Mesh *mesh;
    bool is_swapped, is_moving;
    double start; /* times count from here */
    float first_reach, cutoff;
    Lanes3 metres;         /* what each of its axes is in the target's space */
    Lanes travel;          /* along its axes */
    Lanes anchor, residue; /* its centre in the target's space, and where that is in `sweep` */
    Lanes padding;
    RoundView view; /* for nodes of AABBs */
    PacketMap map;
    SegmentSweep sweep;
    Convex piece;
    Frontier frontier;
    uint32_t targets[4 * MOST_ROWS]; /* for each slot, a child or a leaf */
    uint8_t kinds[MOST_ROWS];
} Probe;

/* Of the nodes that have `frame`, or of AABBs if that is NULL. */
OUT_OF_LINE static void make_view(const Probe *probe, const TreeFrame *frame, RoundView *view) {
    Lanes3 metres = probe->metres;
    Lanes center = probe->anchor, padding = probe->padding;
    if (frame) {
        ROLLED for (int i = 0; i < 3; i++) metres.raw[i] = lanes3_combine(frame, metres.raw[i]);
        center = lanes3_combine(frame, center);
        padding = lanes_splat(lanes_total(padding));
    }
    view_begin(view, &metres, center, padding, probe->travel, probe->sweep.length / 2,
               probe->sweep.reach);
}

static inline void add_row(Probe *probe, const Approach *approach, LaneMask is_used,
                           LaneMask targets, uint32_t kind) {
    Lanes keys = lanes_select((LaneMask)approach->time > 0, approach->time,
                              approach->distance - probe->first_reach);
    uint32_t row = frontier_add(&probe->frontier, keys, is_used);
    __builtin_memcpy(&probe->targets[4 * row], &targets, sizeof targets);
    probe->kinds[row] = kind;
}

/* Goes down from the root for as long as only one child is met. */
static inline uint32_t first_fork(const Probe *probe) {
    const TreeNode *nodes = probe->mesh->tree.nodes;
    for (uint32_t index = 0;;) {
        const TreeNode *node = &nodes[index];
        Window window;
        unsigned open =
            lanes_bits(view_sweep(&probe->view, node->bounds, probe->sweep.limit, &window));
        if (node->frame != NONE || __builtin_popcount(open) != 1) return index;
        uint32_t child = node->children[__builtin_ctz(open)];
        if (child & TREE_LEAF) return index;
        index = child;
    }
}

/* Adds the children of a node, or the packets of a terrain's leaf, whose strips are like nodes. */
static inline void add_boxes(Probe *probe, uint32_t parent) {
    const Mesh *mesh = probe->mesh;
    bool is_node = !(parent & TREE_LEAF);
    for (uint32_t strip = 0; strip < TERRAIN_LEAF_ROWS; strip++) {
        RoundView turned;
        Lanes3 made[2];
        const RoundView *view = &probe->view;
        const Lanes3 *boxes = made;
        LaneMask targets = (LaneMask){0} + (int32_t)parent;
        if (is_node) {
            const TreeNode *node = &mesh->tree.nodes[parent];
            boxes = node->bounds;
            if (node->frame != NONE) {
                make_view(probe, &mesh->tree.frames[node->frame], &turned);
                view = &turned;
            }
            __builtin_memcpy(&targets, node->children, sizeof targets);
        } else {
            terrain_strip_bounds(mesh->terrain, parent & ~TREE_LEAF, strip, made);
        }
        Window window;
        LaneMask is_open = view_sweep(view, boxes, probe->sweep.limit, &window);
        Approach approach = {window.enter, lanes_splat(-INFINITY)};
        if (!mesh->terrain) fetch_children(mesh, targets & is_open);
        if (lanes_bits(is_open & view_finds_small(view, boxes))) {
            view_approach(view, boxes, &approach);
            is_open &= approach.time <= window.exit;
        }
        add_row(probe, &approach, is_open, targets,
                is_node ? ROW_CHILDREN : ROW_PACKETS + 4 * strip);
        if (is_node) return;
    }
}

OUT_OF_LINE static void add_pieces(Probe *probe, uint32_t leaf, uint32_t index, float guess) {
    const Mesh *mesh = probe->mesh;
    SegmentSweep *sweep = &probe->sweep;
    Packet scratch;
    const Packet *packet = mesh_packet(mesh, leaf, index, &scratch);
    Lanes zero = lanes_splat(0);
    sweep->padding = packet_map(&probe->map, packet, probe->anchor, probe->residue, sweep->corners);
    if (mesh->drifts)
        sweep->padding += packet_map(&probe->map, &mesh->drifts[leaf], zero, zero, sweep->drifts);
    LaneMask is_used = used_faces(packet);
    Approach approach = {zero, lanes_splat(-INFINITY)};
    approach_triangles(sweep, guess, &approach);
    add_row(probe, &approach, is_used, (LaneMask){0} + (int32_t)leaf, ROW_PIECES + index);
}

static inline void refresh(Probe *probe) {
    const PairSearch *search = probe->search;
    SegmentSweep *sweep = &probe->sweep;
    sweep->reach = search_reach(search);
    sweep->limit = (float)(greater(search->limit - probe->start, 0) * (1 + FLOAT_SLACK));
    bool has_time = probe->is_moving && sweep->limit > 0;
    probe->cutoff = has_time ? sweep->limit : sweep->reach - probe->first_reach;
}

OUT_OF_LINE static void visit_piece(Probe *probe, uint32_t leaf, uint32_t index, uint32_t slot) {
    PairSearch *search = probe->search;
    Packet scratch;
    Convex piece;
    Vec3 drift[3];
    placed_piece(probe->target, mesh_packet(probe->mesh, leaf, index, &scratch), leaf, slot % 4,
                 &piece, drift);
    double time = probe->is_moving ? greater(probe->frontier.keys[slot], 0) : 0;
    search->earliest = probe->start + time * (1 - FLOAT_SLACK);
    search->visit(search, probe->is_swapped ? &piece : &probe->piece,
                  probe->is_swapped ? &probe->piece : &piece);
    refresh(probe);
    view_set_reach(&probe->view, probe->sweep.reach);
}

/* A time before which the probe is clear of the bounds, so that floats never see a long approach.
 * All is in the target's space. */
static double time_to_bounds(const Bounds *bounds, Vec3 center, Vec3 travel, Lanes extent) {
    double time = 0;
    ROLLED for (int i = 0; i < 3; i++) {
        double gap =
            greater(bounds->min.raw[i] - center.raw[i], center.raw[i] - bounds->max.raw[i]);
        gap = gap * (1 - 1e-9) - 2 * extent[i];
        if (gap > 0) time = greater(time, gap / fabs(travel.raw[i]));
    }
    return time;
}

/* False if it cannot reach the target. */
static inline bool probe_begin(Probe *probe, const Placed *round, Vec3 travel) {
    const Affine *frame = &probe->target->frame;
    const Bounds *bounds = &probe->target->shape->bounds;
    double half_length = round->shape->bounds.max.y;
    Vec3 offset = vec3_sub(round->frame.origin, frame->origin), axis = round->frame.linear.y;
    const Mat3 *linear = &frame->linear;
    Mat3 turned;
    /* The world's axes will do for what is upright, and then most packets need no turn. */
    if (half_length > 0 && (axis.x != 0 || axis.z != 0)) {
        Mat3 back = mat3_transpose(&round->frame.linear);
        turned = mat3_multiply(&back, linear);
        linear = &turned;
        offset = mat3_apply(&back, offset);
        travel = mat3_apply(&back, travel);
    }
    Mat3 inverse = mat3_inverse(linear);
    Vec3 center = mat3_apply(&inverse, offset), path = mat3_apply(&inverse, travel);
    SegmentSweep *sweep = &probe->sweep;
    probe->metres = lanes3_from_mat3(&inverse);
    probe->travel = lanes_from_vec3(travel);
    probe->is_moving = !vec3_is_zero(travel);
    sweep->travel = lanes3_spread(probe->travel);
    sweep->length = (float)(2 * half_length);
    sweep->has_drift = probe->mesh->drifts;
    float reach = search_reach(probe->search);
    probe->first_reach = probe->is_moving ? reach : 0;

    Lanes stretch = lanes_sqrt(lanes3_dot(probe->metres, probe->metres));
    Lanes extent = stretch * (sweep->length + fabsf(reach));
    probe->start = time_to_bounds(bounds, center, path, extent);
    if (probe->start > probe->search->limit) return false;
    refresh(probe);
    packet_map_begin(&probe->map, linear);
    probe->anchor = packet_map_anchor(&probe->map, vec3_add_scaled(center, path, probe->start),
                                      &probe->residue);
    probe->residue[1] += (float)half_length;
    /* What matters of a path that goes on far past the target is the part inside it. */
    Lanes way =
        lanes_min(stretch * (lanes_total(probe->travel) * sweep->limit),
                  extent + lanes_total(lanes_from_vec3(vec3_sub(bounds->max, bounds->min))));
    probe->padding = (lanes_abs(probe->anchor) + stretch * sweep->length + way) * (FLOAT_SLACK / 2);
    make_view(probe, NULL, &probe->view);
    placed_convex_into(round, &probe->piece);
    return true;
}

void search_with_round(PairSearch *search, bool is_swapped) {
    Probe probe;
    probe.search = search;
    probe.is_swapped = is_swapped;
    probe.target = is_swapped ? &search->a : &search->b;
    probe.mesh = &probe.target->shape->mesh;
    probe.frontier.count = 0;
    if (!probe_begin(&probe, is_swapped ? &search->b : &search->a,
                     is_swapped ? vec3_negate(search->travel) : search->travel))
        return;
    for (uint32_t target = first_fork(&probe), kind = ROW_CHILDREN, slot = 0; !search->is_done;) {
        uint32_t leaf = target & ~TREE_LEAF, index = kind & ROW_INDEX;
        if (kind & ROW_PIECES)
            visit_piece(&probe, leaf, index, slot);
        else if (kind & ROW_PACKETS || (target & TREE_LEAF && !probe.mesh->terrain))
            add_pieces(&probe, leaf, kind ? index + slot % 4 : 0, probe.frontier.keys[slot]);
        else
            add_boxes(&probe, target);
        slot = frontier_take(&probe.frontier, probe.cutoff);
        if (slot == NONE) return;
        target = probe.targets[slot];
        kind = probe.kinds[slot / 4];
    }
}
