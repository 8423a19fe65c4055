#include "collide/descent.h"

#include "core/tolerance.h"

/* An infinite margin would make NaNs of the boxes that it grows. */
#define WIDEST_MARGIN 1e30

Lanes3 lanes3_from_mat3(const Mat3 *m) {
    return (Lanes3){{lanes_from_vec3(m->x), lanes_from_vec3(m->y), lanes_from_vec3(m->z)}};
}

void descent_refresh(Descent *descent) {
    const PairSearch *search = descent->search;
    /* A leaf may bound only part of a triangle, so boxes say nothing about a depth. */
    double reach = clamp(search->margin, 0, WIDEST_MARGIN) + search->a.shape->radius +
                   search->b.shape->radius + 8 * ROUNDING;
    double span = lesser(search->limit, descent->end) - descent->start;
    descent->reach = descent->sieve.reach = (float)(reach * (1 + 5 * FLOAT_SLACK));
    descent->cutoff = descent->sieve.is_moving ? (float)(span * (1 + FLOAT_SLACK)) : descent->reach;
    if (search->is_done) descent->cutoff = NAN; /* no key is at or below it */
}

void descent_anchor(Descent *descent, Vec3 point) {
    Vec3 exact = affine_apply(&descent->target.other, point);
    Lanes anchor = lanes_from_vec3(exact);
    Vec3 rounding = vec3_sub(vec3_make(anchor[0], anchor[1], anchor[2]), exact);
    descent->anchor = anchor;
    descent->residue = lanes3_combine(&descent->linear, lanes_from_vec3(rounding));
}

Lanes packet_transform(const Packet *packet, Lanes anchor, const Lanes3 *linear, Lanes origin,
                       Lanes3 corners[3]) {
    Lanes3 m = *linear, largest = {0};
    for (int i = 0; i < 3; i++) {
        const Lanes3 *corner = &packet->corners[i];
        Lanes3 arm = {{corner->x - anchor[0], corner->y - anchor[1], corner->z - anchor[2]}};
        corners[i].x = arm.x * m.x[0] + arm.y * m.y[0] + arm.z * m.z[0] + origin[0];
        corners[i].y = arm.x * m.x[1] + arm.y * m.y[1] + arm.z * m.z[1] + origin[1];
        corners[i].z = arm.x * m.x[2] + arm.y * m.y[2] + arm.z * m.z[2] + origin[2];
        largest = lanes3_add(largest, lanes3_abs(&arm));
    }
    return largest.x * lanes_total(m.x) + largest.y * lanes_total(m.y) +
           largest.z * lanes_total(m.z);
}

void descent_load(Descent *descent, const Packet *packet, uint32_t leaf) {
    Sieve *sieve = &descent->sieve;
    Lanes size = packet_transform(packet, descent->anchor, &descent->linear, descent->residue,
                                  sieve->corners);
    if (sieve->has_drift)
        size += packet_transform(&descent->target.mesh->drifts[leaf], lanes_splat(0),
                                 &descent->linear, lanes_splat(0), sieve->drifts);
    sieve->padding =
        (size + (descent->probe_size + lanes_total(descent->residue))) * (FLOAT_SLACK / 2);
}

bool descent_sift(const Descent *descent, const Packet *packet, Window *window) {
    LaneMask faces;
    __builtin_memcpy(&faces, packet->faces, sizeof faces);
    window->enter = lanes_splat(descent->sieve.is_moving ? 0 : -WIDEST_MARGIN);
    window->exit =
        lanes_select(faces == (int32_t)NONE, lanes_splat(-INFINITY), lanes_splat(descent->cutoff));
    return sieve_triangles(&descent->sieve, window);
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
    while (top > order && top[-1].key <= descent->cutoff) {
        Convex piece;
        Vec3 drift[3];
        side_piece(&descent->target, packet, leaf, (--top)->target, &piece, drift);
        bool is_swapped = descent->is_swapped;
        descent->search->visit(descent->search, is_swapped ? &piece : probe,
                               is_swapped ? probe : &piece);
        descent_refresh(descent);
    }
}
