/* The passes over the batches. Contacts keep their directions and levers through a tick, so a gap
 * follows from how far the bodies have shifted and turned; for a ball that is exact. */
#include "dynamics/batch.h"
#include "dynamics/tuning.h"

/* The velocities of the two bodies of each lane. */
typedef struct {
    Lanes3 linear[2], angular[2];
} Speeds;

ALWAYS_INLINE Speeds gather(const Batch *batch, const Slot *slots) {
    const uint32_t *a = batch->slots[0], *b = batch->slots[1];
    return (Speeds){
        {SLOTS_GATHER(slots, a, velocity, NULL), SLOTS_GATHER(slots, b, velocity, NULL)},
        {SLOTS_GATHER(slots, a, spin, NULL), SLOTS_GATHER(slots, b, spin, NULL)}};
}

ALWAYS_INLINE void scatter_side(Slot *slots, const uint32_t at[4], Lanes3 linear, Lanes3 angular) {
    Lanes velocities[4] = {linear.x, linear.y, linear.z},
          spins[4] = {angular.x, angular.y, angular.z};
    lanes_transpose(velocities);
    lanes_transpose(spins);
    for (int lane = 0; lane < 4; lane++) {
        slots[at[lane]].velocity = velocities[lane];
        slots[at[lane]].spin = spins[lane];
    }
}

/* Adds an impulse on the first body and its opposite on the second, and writes them back. */
ALWAYS_INLINE void scatter(const Batch *batch, Slot *slots, const Speeds *speeds, Lanes3 impulse) {
    scatter_side(slots, batch->slots[0],
                 lanes3_add_scaled(speeds->linear[0], impulse, batch->inverse_masses[0]),
                 speeds->angular[0]);
    scatter_side(slots, batch->slots[1],
                 lanes3_add_scaled(speeds->linear[1], impulse, -batch->inverse_masses[1]),
                 speeds->angular[1]);
}

ALWAYS_INLINE Lanes row_speed(const Row *row, const Lanes3 angular[2]) {
    return lanes3_dot(row->levers[0], angular[0]) - lanes3_dot(row->levers[1], angular[1]);
}

ALWAYS_INLINE void row_turn(const Row *row, Speeds *speeds, Lanes impulse) {
    speeds->angular[0] = lanes3_add_scaled(speeds->angular[0], row->turns[0], impulse);
    speeds->angular[1] = lanes3_sub(speeds->angular[1], lanes3_scale(row->turns[1], impulse));
}

/* Gives the row a new impulse, and returns the change. */
ALWAYS_INLINE Lanes row_set(Row *row, Speeds *speeds, Lanes impulse) {
    Lanes change = impulse - row->impulse;
    row->impulse = impulse;
    row_turn(row, speeds, change);
    return change;
}

ALWAYS_INLINE Lanes3 impulse_of(const Batch *batch, Lanes normal, Lanes first, Lanes second) {
    Lanes3 impulse = lanes3_scale(batch->normal, normal);
    impulse = lanes3_add_scaled(impulse, batch->tangents[0], first);
    return lanes3_add_scaled(impulse, batch->tangents[1], second);
}

void batches_warm(const Batch *batches, const Batch *end, Slot *slots) {
    for (const Batch *batch = batches; batch < end; batch = batch_after(batch)) {
        Speeds speeds = gather(batch, slots);
        Lanes total = lanes_splat(0);
        for (const BatchSpot *spot = batch->spots; spot < batch->spots + batch->count; spot++) {
            row_turn(&spot->row, &speeds, spot->row.impulse);
            total += spot->row.impulse;
        }
        const Row *slides = batch->slides;
        row_turn(&slides[0], &speeds, slides[0].impulse);
        row_turn(&slides[1], &speeds, slides[1].impulse);
        row_turn(&batch->twist, &speeds, batch->twist.impulse);
        scatter(batch, slots, &speeds,
                impulse_of(batch, total, slides[0].impulse, slides[1].impulse));
    }
}

void batches_push(Batch *batches, const Batch *end, Slot *slots, float substep, bool bounces) {
    const Lanes zero = lanes_splat(0), rate = lanes_splat(1 / substep);
    for (Batch *batch = batches; batch < end; batch = batch_after(batch)) {
        Speeds speeds = gather(batch, slots);
        Lanes parting = lanes3_dot(lanes3_sub(speeds.linear[0], speeds.linear[1]), batch->normal);
        Lanes yield = batch->inverse_masses[0] + batch->inverse_masses[1], total = zero;
        for (BatchSpot *spot = batch->spots; spot < batch->spots + batch->count; spot++) {
            Row *row = &spot->row;
            LaneMask is_open = spot->gap > 0;
            Lanes push = lanes_max(spot->gap * batch->push_rate, lanes_splat(-PUSH_OUT_SPEED));
            Lanes allowed = lanes_select(is_open, spot->gap * rate, push);
            if (bounces) allowed = lanes_select(spot->bounce > 0, -spot->bounce, allowed);
            Lanes speed = parting + total * yield + row_speed(row, speeds.angular) + allowed;
            Lanes kept = 1 - lanes_select(is_open, zero, batch->give);
            Lanes impulse = lanes_max(zero, (row->impulse - row->mass * speed) * kept);
            total += row_set(row, &speeds, impulse);
            spot->peak = lanes_max(spot->peak, impulse);
        }
        scatter(batch, slots, &speeds, lanes3_scale(batch->normal, total));
    }
}

/* Returns the impulse that friction adds to `normal`, the change along the normal. */
ALWAYS_INLINE Lanes3 rub(Batch *batch, Speeds *speeds, Lanes normal, Lanes load, Lanes leverage) {
    Row *twist = &batch->twist, *slides = batch->slides;
    Lanes most = batch->friction * leverage;
    Lanes torque = twist->impulse - twist->mass * row_speed(twist, speeds->angular);
    row_set(twist, speeds, lanes_min(lanes_max(torque, -most), most));

    Lanes3 slip = lanes3_sub(speeds->linear[0], speeds->linear[1]);
    Lanes first = lanes3_dot(slip, batch->tangents[0]) + row_speed(&slides[0], speeds->angular);
    Lanes second = lanes3_dot(slip, batch->tangents[1]) + row_speed(&slides[1], speeds->angular);
    first = slides[0].impulse - slides[0].mass * first;
    second = slides[1].impulse - slides[1].mass * second;
    Lanes size = lanes_sqrt(first * first + second * second);
    /* Where both are zero the quotient is NaN, and the first argument is taken. */
    Lanes scale = lanes_min(lanes_splat(1), batch->friction * load / size);
    first = row_set(&slides[0], speeds, first * scale);
    second = row_set(&slides[1], speeds, second * scale);
    return impulse_of(batch, normal, first, second);
}

void batches_relax(Batch *batches, const Batch *end, Slot *slots, float substep) {
    const Lanes zero = lanes_splat(0), rate = lanes_splat(1 / substep);
    for (Batch *batch = batches; batch < end; batch = batch_after(batch)) {
        const uint32_t *a = batch->slots[0], *b = batch->slots[1];
        Lanes3 turns[2] = {SLOTS_GATHER(slots, a, turn, NULL), SLOTS_GATHER(slots, b, turn, NULL)};
        Lanes parted = lanes3_dot(
            lanes3_sub(SLOTS_GATHER(slots, a, shift, NULL), SLOTS_GATHER(slots, b, shift, NULL)),
            batch->normal);
        for (BatchSpot *spot = batch->spots; spot < batch->spots + batch->count; spot++)
            spot->gap = spot->first_gap + parted + row_speed(&spot->row, turns);

        Speeds speeds = gather(batch, slots);
        Lanes parting = lanes3_dot(lanes3_sub(speeds.linear[0], speeds.linear[1]), batch->normal);
        Lanes yield = batch->inverse_masses[0] + batch->inverse_masses[1];
        Lanes total = zero, load = zero, leverage = zero;
        for (BatchSpot *spot = batch->spots; spot < batch->spots + batch->count; spot++) {
            Row *row = &spot->row;
            Lanes speed = parting + total * yield + row_speed(row, speeds.angular) +
                          lanes_max(zero, spot->gap) * rate;
            Lanes impulse = lanes_max(zero, row->impulse - row->mass * speed);
            total += row_set(row, &speeds, impulse);
            spot->peak = lanes_max(spot->peak, impulse);
            load += impulse;
            leverage += impulse * spot->radius;
        }
        Lanes3 impulse = rub(batch, &speeds, total, load, leverage);
        scatter(batch, slots, &speeds, impulse);
    }
}
