#include "collide/descent.h"

OUT_OF_LINE void descent_refresh(Descent *descent) {
    const PairSearch *search = descent->search;
    float gap = search_reach(search);
    /* Once nothing but the start is of interest, the nearest pairs should come first. Keys that
     * were times stay valid: zero is a bound on any distance, and the rest are too late anyway. */
    if (search->limit <= 0) descent->sieve.is_moving = false;
    double span = lesser(search->limit, descent->end) - descent->start;
    /* A leaf may bound only part of a triangle, so boxes say nothing about a depth. */
    descent->reach = descent->sieve.reach = (float)greater(gap, 8 * ROUNDING);
    bool is_moving = descent->sieve.is_moving;
    descent->cutoff = is_moving ? (float)(span * (1 + FLOAT_SLACK)) : descent->reach;
    descent->piece_cutoff = is_moving ? descent->cutoff : gap;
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
    descent->anchor = packet_map_anchor(&descent->map, exact, &descent->residue);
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

void descent_visit(Descent *descent, const Convex *probe, const Packet *packet, uint32_t leaf,
                   const Window *window) {
    OpenPair order[4], *top = order;
    for (unsigned open = window_open(window); open; open &= open - 1) {
        unsigned lane = __builtin_ctz(open);
        top = open_pair_push(order, top, (OpenPair){window->enter[lane], lane});
    }
    /* A visit may turn the search into a still one, but these keys remain what they were. */
    bool are_times = descent->sieve.is_moving;
    while (top > order && top[-1].key <= (are_times ? descent->cutoff : descent->piece_cutoff)) {
        Convex piece;
        Vec3 drift[3];
        placed_piece(descent->target.placed, packet, leaf, (--top)->target, &piece, drift);
        descent->search->earliest =
            descent->sieve.is_moving ? descent->start + top->key * (1 - FLOAT_SLACK) : 0;
        bool is_swapped = descent->is_swapped;
        descent->search->visit(descent->search, is_swapped ? &piece : probe,
                               is_swapped ? probe : &piece);
        descent_refresh(descent);
    }
}
