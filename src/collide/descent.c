#include "collide/descent.h"

#include "core/tolerance.h"

/* An infinite margin would make NaNs of the boxes that it grows. */
#define WIDEST_MARGIN 1e30

OUT_OF_LINE Lanes3 lanes3_from_mat3(const Mat3 *m) {
    return (Lanes3){{lanes_from_vec3(m->x), lanes_from_vec3(m->y), lanes_from_vec3(m->z)}};
}

OUT_OF_LINE void descent_refresh(Descent *descent) {
    const PairSearch *search = descent->search;
    double radii = search->a.shape->radius + search->b.shape->radius;
    double gap = clamp(search->margin + radii, -WIDEST_MARGIN, WIDEST_MARGIN);
    gap += 8 * ROUNDING + fabs(gap) * (5 * FLOAT_SLACK);
    /* Once nothing but the start is of interest, the nearest pairs should come first. Keys that
     * were times stay valid: zero is a bound on any distance, and the rest are too late anyway. */
    if (search->limit <= 0) descent->sieve.is_moving = false;
    double span = lesser(search->limit, descent->end) - descent->start;
    /* A leaf may bound only part of a triangle, so boxes say nothing about a depth. */
    descent->reach = descent->sieve.reach = (float)greater(gap, 8 * ROUNDING);
    bool is_moving = descent->sieve.is_moving;
    descent->cutoff = is_moving ? (float)(span * (1 + FLOAT_SLACK)) : descent->reach;
    descent->piece_cutoff = is_moving ? descent->cutoff : (float)gap;
    if (search->is_done) descent->cutoff = descent->piece_cutoff = NAN; /* no key is below it */
}

OUT_OF_LINE void side_turn_space(const Side *side, const TreeFrame *frame, ObbSpace *space) {
    *space = side->space;
    space->travel = lanes3_combine(frame, side->space.travel);
    space->pace = 1 / space->travel;
    if (side->is_uniform) return;
    Lanes3 metres;
    ROLLED for (int i = 0; i < 3; i++) metres.raw[i] = lanes3_combine(frame, side->metres.raw[i]);
    obb_space_measure(space, &metres);
}

OUT_OF_LINE unsigned descent_cull(const Descent *descent, const Lanes3 boxes[2], Lanes center,
                                  Lanes extent, const ObbSpace *space, Window *window) {
    if (descent->sieve.is_moving)
        *window = aabb_sweep(boxes, center, extent + space->stretch * descent->reach, space->pace,
                             descent->cutoff);
    else
        *window =
            (Window){aabb_distance(boxes, center, extent, space), lanes_splat(descent->cutoff)};
    return window_open(window) & used_boxes(boxes);
}

OUT_OF_LINE void descent_anchor(Descent *descent, Vec3 point) {
    Vec3 exact = affine_apply(&descent->target.other, point);
    Lanes anchor = lanes_from_vec3(exact);
    Vec3 rounding = vec3_sub(vec3_make(anchor[0], anchor[1], anchor[2]), exact);
    descent->anchor = anchor;
    descent->residue = lanes3_combine(&descent->map.linear, lanes_from_vec3(rounding));
}

OUT_OF_LINE void packet_map_begin(PacketMap *map, const Mat3 *linear, bool is_scale) {
    Lanes3 m = lanes3_from_mat3(linear);
    Lanes weights = {lanes_total(m.x), lanes_total(m.y), lanes_total(m.z)};
    *map = (PacketMap){m, weights * (FLOAT_SLACK / 2), is_scale};
}

Lanes packet_map(const PacketMap *map, const Packet *packet, Lanes anchor, Lanes origin,
                 Lanes3 corners[3]) {
    Lanes3 m = map->linear, from = lanes3_spread(anchor), to = lanes3_spread(origin), size = {0};
    ROLLED for (int i = 0; i < 3; i++) {
        Lanes3 arm = lanes3_sub(packet->corners[i], from);
        size = lanes3_add(size, lanes3_abs(&arm));
        if (map->is_scale)
            arm = lanes3_scale(arm, lanes_splat(m.x[0]));
        else
            arm = (Lanes3){{arm.x * m.x[0] + arm.y * m.y[0] + arm.z * m.z[0],
                            arm.x * m.x[1] + arm.y * m.y[1] + arm.z * m.z[1],
                            arm.x * m.x[2] + arm.y * m.y[2] + arm.z * m.z[2]}};
        corners[i] = lanes3_add(arm, to);
    }
    return lanes3_combine(&size, map->weights) +
           (lanes_abs(to.x) + lanes_abs(to.y) + lanes_abs(to.z)) * FLOAT_SLACK;
}

OUT_OF_LINE void descent_load(Descent *descent, const Packet *packet, uint32_t leaf) {
    Sieve *sieve = &descent->sieve;
    Lanes zero = lanes_splat(0);
    sieve->padding =
        packet_map(&descent->map, packet, descent->anchor, descent->residue, sieve->corners);
    if (sieve->has_drift)
        sieve->padding += packet_map(&descent->map, &descent->target.mesh->drifts[leaf], zero, zero,
                                     sieve->drifts);
    sieve_prepare(sieve);
}

void side_piece(const Side *side, const Packet *packet, uint32_t leaf, unsigned lane, Convex *piece,
                Vec3 drift[3]) {
    const Placed *placed = side->placed;
    const Packet *drifts = side->mesh->drifts;
    bool is_torus = placed->shape->kind == SHAPE_TORUS;
    for (int i = 0; i < 3; i++) {
        piece->points[i] = affine_apply(&placed->frame, lanes3_get(&packet->corners[i], lane));
        if (drifts)
            drift[i] =
                mat3_apply(&placed->frame.linear, lanes3_get(&drifts[leaf].corners[i], lane));
    }
    piece->radius = placed->shape->radius;
    piece->hull = NULL;
    piece->drift = drifts ? drift : NULL;
    piece->count = is_torus ? 2 : 3;
    piece->face = is_torus ? NONE : packet->faces[lane];
}

void descent_visit(Descent *descent, const Convex *probe, const Packet *packet, uint32_t leaf,
                   const Window *window) {
    Pending order[4], *top = order;
    for (unsigned open = window_open(window); open; open &= open - 1) {
        unsigned lane = __builtin_ctz(open);
        top = pending_push(order, top, (Pending){window->enter[lane], lane});
    }
    /* A visit may turn the search into a still one, but these keys remain what they were. */
    bool are_times = descent->sieve.is_moving;
    while (top > order && top[-1].key <= (are_times ? descent->cutoff : descent->piece_cutoff)) {
        Convex piece;
        Vec3 drift[3];
        side_piece(&descent->target, packet, leaf, (--top)->target, &piece, drift);
        descent->search->earliest =
            descent->sieve.is_moving ? descent->start + top->key * (1 - FLOAT_SLACK) : 0;
        bool is_swapped = descent->is_swapped;
        descent->search->visit(descent->search, is_swapped ? &piece : probe,
                               is_swapped ? probe : &piece);
        descent_refresh(descent);
    }
}
