/* Packs manifolds into lanes, and unpacks the result. */
#include "dynamics/batch.h"

#include "dynamics/tuning.h"

/* Even a ball touches over a patch, of about this share of its radius, which brakes its twist. */
#define PATCH_SHARE 0.08f

typedef struct {
    Lanes3 columns[3];
    Lanes inverse_mass, mobility;
} Inertia;

static Lanes3 inertia_apply(const Inertia *inertia, const Lanes3 *v) {
    return (Lanes3){{lanes3_dot(inertia->columns[0], *v), lanes3_dot(inertia->columns[1], *v),
                     lanes3_dot(inertia->columns[2], *v)}};
}

static Lanes reciprocal(Lanes value) {
    return lanes_select(value > 1e-35f, 1 / value, lanes_splat(0));
}

/* Takes a row whose levers are set. A sleeper's mass counts, though it does not move: otherwise the
 * spring would stiffen as it fell asleep, and jolt what lies on it. */
static Lanes finish_row(Row *row, const Inertia inertias[2]) {
    Lanes yield = lanes_splat(0);
    for (int side = 0; side < 2; side++) {
        Lanes3 turn = inertia_apply(&inertias[side], &row->levers[side]);
        yield += lanes3_dot(turn, row->levers[side]);
        row->turns[side] = lanes3_scale(turn, inertias[side].mobility);
    }
    return yield;
}

/* Returns the inverse of its mass. */
static Lanes prepare_row(Row *row, const Inertia inertias[2], const Lanes3 arms[2],
                         const Lanes3 *direction) {
    for (int side = 0; side < 2; side++) row->levers[side] = lanes3_cross(arms[side], *direction);
    return finish_row(row, inertias) + inertias[0].inverse_mass + inertias[1].inverse_mass;
}

#define MANIFOLDS_GATHER(m, member, rest)                                                          \
    lanes3_gather((m)[0]->member, (m)[1]->member, (m)[2]->member, (m)[3]->member, rest)

/* What the rows of a batch are made from. */
typedef struct {
    const Manifold *manifolds[4];
    Inertia inertias[2];
    Lanes3 offset, points[PATCH_SPOTS];
    Lanes counts, restitution, haste, size;
    float substep;
} Packing;

static void prepare_spots(Batch *batch, Packing *packing) {
    const Manifold **manifolds = packing->manifolds;
    Lanes gaps[4], forces[4];
    for (int lane = 0; lane < 4; lane++) {
        gaps[lane] = manifolds[lane]->gaps;
        forces[lane] = manifolds[lane]->forces;
    }
    lanes_transpose(gaps);
    lanes_transpose(forces);
    for (uint32_t i = 0; i < batch->count; i++) {
        BatchSpot *spot = &batch->spots[i];
        Lanes3 point = packing->points[i] = MANIFOLDS_GATHER(manifolds, arms[i], NULL);
        Lanes3 arms[2] = {point, lanes3_add(point, packing->offset)};
        Lanes yield = prepare_row(&spot->row, packing->inertias, arms, &batch->normal);
        LaneMask is_used = packing->counts > (float)i;
        spot->row.mass = lanes_select(is_used, reciprocal(yield), lanes_splat(0));
        spot->row.impulse = lanes_select(is_used, forces[i] * packing->substep, lanes_splat(0));
        spot->gap = spot->first_gap = gaps[i];
        spot->peak = spot->bounce = lanes_splat(0);
    }
}

/* Friction acts at the centre of pressure or, with no load yet, among the nearest spots. */
static Lanes3 friction_center(Batch *batch, const Packing *packing, Lanes *gap) {
    Lanes3 center = {0};
    Lanes total = lanes_splat(0), sum = total;
    for (uint32_t i = 0; i < batch->count; i++) {
        const BatchSpot *spot = &batch->spots[i];
        Lanes nearness = 1e-12f / (lanes_max(spot->gap, lanes_splat(0)) + 1e-4f);
        Lanes weight = spot->row.impulse + spot->row.mass * nearness;
        center = lanes3_add_scaled(center, packing->points[i], weight);
        sum += spot->gap * weight;
        total += weight;
    }
    Lanes scale = reciprocal(total);
    center = lanes3_scale(center, scale);
    *gap = sum * scale;
    for (uint32_t i = 0; i < batch->count; i++) {
        Lanes3 arm = lanes3_sub(packing->points[i], center);
        batch->spots[i].radius =
            lanes_max(lanes_sqrt(lanes3_dot(arm, arm)), packing->size * PATCH_SHARE);
    }
    return center;
}

/* By Duff and others, "Building an orthonormal basis, revisited" (2017). */
static void find_tangents(Batch *batch) {
    Lanes3 n = batch->normal;
    Lanes sign = lanes_select(n.z < 0, lanes_splat(-1), lanes_splat(1));
    Lanes a = -1 / (sign + n.z), b = n.x * n.y * a;
    batch->tangents[0] = (Lanes3){{1 + sign * n.x * n.x * a, sign * b, -sign * n.x}};
    batch->tangents[1] = (Lanes3){{b, sign + n.y * n.y * a, -n.y}};
}

static void prepare_friction(Batch *batch, const Packing *packing) {
    Lanes gap, torque, yields[2];
    Lanes3 center = friction_center(batch, packing, &gap);
    Lanes3 arms[2] = {lanes3_add_scaled(center, batch->normal, gap),
                      lanes3_add(center, packing->offset)};
    Lanes3 force = MANIFOLDS_GATHER(packing->manifolds, friction, &torque);
    Lanes substep =
        lanes_select(packing->counts > 0, lanes_splat(packing->substep), lanes_splat(0));
    Row *slides = batch->slides;
    find_tangents(batch);
    for (int i = 0; i < 2; i++) {
        yields[i] = prepare_row(&slides[i], packing->inertias, arms, &batch->tangents[i]);
        slides[i].impulse = lanes3_dot(force, batch->tangents[i]) * substep;
    }
    /* With one mass for both directions, friction is straight against the slip. */
    Lanes coupling = lanes3_dot(slides[0].levers[0], slides[1].turns[0]) +
                     lanes3_dot(slides[0].levers[1], slides[1].turns[1]);
    slides[0].mass = slides[1].mass =
        reciprocal(lanes_max(yields[0], yields[1]) + lanes_abs(coupling));
    batch->twist.levers[0] = batch->twist.levers[1] = batch->normal;
    batch->twist.mass = reciprocal(finish_row(&batch->twist, packing->inertias));
    batch->twist.impulse = torque * substep;
}

static void prepare_bounce(Batch *batch, const Slot *slots, Lanes restitution) {
    for (int side = 0; side < 2; side++) {
        Lanes3 velocity = SLOTS_GATHER(slots, batch->slots[side], velocity, NULL);
        Lanes3 spin = SLOTS_GATHER(slots, batch->slots[side], spin, NULL);
        for (BatchSpot *spot = batch->spots; spot < batch->spots + batch->count; spot++) {
            Lanes speed =
                lanes3_dot(velocity, batch->normal) + lanes3_dot(spin, spot->row.levers[side]);
            Lanes approach = speed - spot->bounce;
            spot->bounce = side == 0 ? speed
                                     : lanes_select(approach > (float)BOUNCE_SPEED,
                                                    approach * restitution, lanes_splat(0));
        }
    }
}

static void prepare_spring(Batch *batch, Lanes haste, float substep) {
    Lanes rate = haste * (float)(2 * PI * CONTACT_HERTZ);
    Lanes drag = (float)(2 * CONTACT_DAMPING) + substep * rate;
    batch->push_rate = rate / drag;
    batch->give = 1 / (1 + substep * rate * drag);
}

FAST void batch_prepare(Batch *batch, const Slot *slots, float substep) {
    Packing packing;
    packing.substep = substep;
    for (uint32_t lane = 0; lane < 4; lane++) {
        const Bond *bond = batch->bonds[lane < batch->filled ? lane : 0];
        packing.manifolds[lane] = bond->manifold;
        packing.counts[lane] = lane < batch->filled ? (float)bond->count : 0;
        packing.restitution[lane] = bond->restitution;
        packing.haste[lane] = bond->haste;
        packing.size[lane] = bond->size;
        batch->friction[lane] = bond->friction;
    }
    for (int side = 0; side < 2; side++) {
        Inertia *inertia = &packing.inertias[side];
        const uint32_t *at = batch->slots[side];
        inertia->columns[0] = SLOTS_GATHER(slots, at, inertia.x, &inertia->inverse_mass);
        inertia->columns[1] = SLOTS_GATHER(slots, at, inertia.y, &inertia->mobility);
        inertia->columns[2] = SLOTS_GATHER(slots, at, inertia.z, NULL);
        batch->inverse_masses[side] = inertia->inverse_mass * inertia->mobility;
    }
    batch->normal = MANIFOLDS_GATHER(packing.manifolds, normal, NULL);
    packing.offset = MANIFOLDS_GATHER(packing.manifolds, offset, NULL);
    prepare_spots(batch, &packing);
    prepare_friction(batch, &packing);
    prepare_spring(batch, packing.haste, substep);
    if (lanes_bits(packing.restitution > 0)) prepare_bounce(batch, slots, packing.restitution);
}

/* What is kept for the next tick must not carry an overflow into it. */
static Lanes without_overflow(Lanes value) {
    return lanes_select(lanes_abs(value) < 1e35f, value, lanes_splat(0));
}

bool batch_store(Batch *batch, float substep) {
    Lanes rate = lanes_splat(1 / substep);
    Lanes3 force = lanes3_add_scaled(lanes3_scale(batch->tangents[0], batch->slides[0].impulse),
                                     batch->tangents[1], batch->slides[1].impulse);
    Lanes frictions[4] = {force.x, force.y, force.z, batch->twist.impulse};
    lanes_transpose(frictions);
    unsigned bounces = 0;
    for (uint32_t lane = 0; lane < batch->filled; lane++) {
        Bond *bond = batch->bonds[lane];
        Manifold *manifold = bond->manifold;
        manifold->friction = without_overflow(frictions[lane] * rate);
        for (uint32_t i = 0; i < bond->count; i++) {
            const BatchSpot *spot = &batch->spots[i];
            manifold->forces[i] = spot->row.impulse[lane] * rate[0];
            manifold->gaps[i] = spot->gap[lane];
            bond->has_pushed |= spot->peak[lane] > 0;
        }
        manifold->forces = without_overflow(manifold->forces);
    }
    for (BatchSpot *spot = batch->spots; spot < batch->spots + batch->count; spot++) {
        spot->bounce = lanes_select(spot->peak > 0, spot->bounce, lanes_splat(0));
        bounces |= lanes_bits(spot->bounce > 0);
    }
    return bounces;
}
