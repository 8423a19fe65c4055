#include "dynamics/solver.h"

#include "dynamics/tuning.h"

/* How many batches with free lanes are tried for a bond before a new one is begun. */
#define OPEN_BATCHES 8
#define FETCHED_BATCHES 8
#define BOUNCE_ROUNDS 6
/* With one round over its spots, a flat side that lands would spin off at a tenth of its speed. */
#define LANDING_ROUNDS 3

void solver_free(Solver *solver) {
    array_free(&solver->bonds);
    array_free(&solver->slots);
    array_free(&solver->batches);
}

bool solver_begin(Solver *solver) {
    solver->bonds.count = solver->slots.count = solver->batches.count = 0;
    return array_push(&solver->slots, (Slot){0});
}

uint32_t solver_add_surface(Solver *solver, Vec3 velocity, Vec3 spin) {
    Slot slot = {lanes_from_vec3(velocity), lanes_from_vec3(spin)};
    return array_push(&solver->slots, slot) ? solver->slots.count - 1 : 0;
}

FAST void solver_enter(Solver *solver, Rigid *rigid, const Gravity *gravity) {
    if (!rigid->slot) {
        if (!array_reserve(&solver->slots, solver->slots.count + 1)) return;
        rigid->slot = solver->slots.count++;
        if (rigid->awake_index == NONE) {
            rigid->next_sleeper = solver->first_sleeper;
            solver->first_sleeper = rigid;
        }
    }
    Slot *slot = &solver->slots.items[rigid->slot];
    *slot = (Slot){0};
    Mat3 inertia = rigid_inverse_inertia(rigid, &rigid->body->pose.rotation);
    for (int i = 0; i < 3; i++) slot->inertia.raw[i] = lanes_from_vec3(inertia.columns[i]);
    slot->inertia.x[3] = (float)rigid->inverse_mass;
    if (rigid->awake_index != NONE && !rigid->is_held) {
        slot->inertia.y[3] = 1;
        slot->velocity = lanes_from_vec3(rigid->velocity);
        slot->spin = lanes_from_vec3(rigid->spin);
        slot->gravity = lanes_from_vec3(gravity_at(gravity, rigid->center));
    }
}

void solver_release_sleepers(Solver *solver) {
    for (; solver->first_sleeper; solver->first_sleeper = solver->first_sleeper->next_sleeper)
        solver->first_sleeper->slot = 0;
}

static Batch *batch_at(const Solver *solver, uint32_t place) {
    return (Batch *)(solver->batches.items + place);
}

static Batch *batches_end(const Solver *solver) {
    return batch_at(solver, solver->batches.count);
}

/* Graph colouring, with colours of four: one thread needs only the lanes of a batch to be apart. */
typedef struct {
    uint32_t batches[OPEN_BATCHES];
    uint32_t count;
} OpenBatches;

static bool has_slot(const Batch *batch, uint32_t slot) {
    const LaneMask *sides = batch->sides;
    return slot != 0 && lanes_bits((sides[0] == (int32_t)slot) | (sides[1] == (int32_t)slot));
}

static void close_batch(OpenBatches *open, uint32_t at) {
    open->count--;
    for (; at < open->count; at++) open->batches[at] = open->batches[at + 1];
}

FAST static void place_bond(Solver *solver, OpenBatches *open, Bond *bond) {
    uint32_t a = bond->slots[0], b = bond->slots[1];
    uint32_t at = 0;
    for (; at < open->count; at++) {
        const Batch *batch = batch_at(solver, open->batches[at]);
        if (!has_slot(batch, a) && !has_slot(batch, b)) break;
    }
    if (at == open->count) {
        uint32_t place = solver->batches.count;
        uint32_t end = place + (sizeof(Batch) + bond->count * sizeof(BatchSpot)) / sizeof(Lanes);
        if (!array_reserve(&solver->batches, end)) return;
        solver->batches.count = end;
        Batch *fresh = batch_at(solver, place);
        fresh->sides[0] = fresh->sides[1] = (LaneMask){0};
        fresh->filled = 0;
        fresh->count = bond->count;
        if (at == OPEN_BATCHES) close_batch(open, 0);
        at = open->count++;
        open->batches[at] = place;
    }
    Batch *batch = batch_at(solver, open->batches[at]);
    /* All four lanes, or the next has_slot would have to wait for the write. */
    LaneMask lane = (LaneMask){0, 1, 2, 3} == (int32_t)batch->filled;
    batch->sides[0] |= lane & (int32_t)a;
    batch->sides[1] |= lane & (int32_t)b;
    batch->bonds[batch->filled++] = bond;
    if (batch->filled == 4) close_batch(open, at);
}

static void form_batches(Solver *solver) {
    Bond *end = solver->bonds.items + solver->bonds.count;
    for (Rank rank = RANK_RIGID; rank <= RANK_STILL_OBSTACLE; rank++) {
        OpenBatches open[PATCH_SPOTS] = {0};
        for (Bond *bond = solver->bonds.items; bond < end; bond++) {
            if (bond->rank == rank) place_bond(solver, &open[bond->count - 1], bond);
        }
    }
}

/* Has the pass for springs part the spots at their speeds of bounce. */
static void bounce(Solver *solver, float substep) {
    Batch *batches = batch_at(solver, 0), *end = batches_end(solver);
    for (Batch *batch = batches; batch < end; batch = batch_after(batch)) {
        batch->give = lanes_splat(0);
        for (BatchSpot *spot = batch->spots; spot < batch->spots + batch->count; spot++)
            spot->gap = lanes_max(spot->gap, lanes_splat(0));
    }
    for (int round = 0; round < BOUNCE_ROUNDS; round++)
        batches_push(batches, end, solver->slots.items, substep, true);
}

static uint32_t count_substeps(const Solver *solver, double seconds) {
    double haste = 1;
    for (uint32_t i = 0; i < solver->bonds.count; i++) {
        const Bond *bond = &solver->bonds.items[i];
        if (bond->rank == RANK_RIGID) haste = greater(haste, bond->haste);
    }
    /* A frame that comes a little late should not cost another substep. */
    return (uint32_t)ceil(0.96 * seconds * haste * CONTACT_HERTZ * SUBSTEPS_PER_PERIOD);
}

/* Applies gravity, and the impulses that the last tick ended with. */
static void start_warm(Solver *solver, float substep) {
    Slot *slots = solver->slots.items;
    for (Slot *slot = slots; slot < slots + solver->slots.count; slot++) {
        slot->last_velocity = slot->velocity;
        slot->last_spin = slot->spin;
        slot->velocity += slot->gravity * substep;
    }
    batches_warm(batch_at(solver, 0), batches_end(solver), slots);
}

/* The same for a later substep. Gravity and the impulses add up to what the last one did to each
 * body, so that is simply done again. */
static void stay_warm(Solver *solver) {
    Slot *slots = solver->slots.items;
    for (Slot *slot = slots; slot < slots + solver->slots.count; slot++) {
        Lanes velocity = slot->velocity, spin = slot->spin;
        slot->velocity += velocity - slot->last_velocity;
        slot->spin += spin - slot->last_spin;
        slot->last_velocity = velocity;
        slot->last_spin = spin;
    }
}

/* Whether several spots land at once. */
static bool is_struck(const Batch *batch) {
    bool lands = false;
    for (uint32_t lane = 0; batch->count > 1 && lane < batch->filled; lane++)
        lands |= batch->bonds[lane]->is_landing;
    return lands;
}

/* Fetches the manifolds of some batches, and returns the end of those. */
static const Batch *fetch_manifolds(const Batch *batch, const Batch *end) {
    for (int i = 0; i < FETCHED_BATCHES && batch < end; i++, batch = batch_after(batch)) {
        for (uint32_t lane = 0; lane < batch->filled; lane++)
            fetch_bytes(batch->bonds[lane]->manifold, sizeof(Manifold));
    }
    return batch;
}

/* Returns the first of the batches that are struck. */
static Batch *prepare_batches(Solver *solver, float substep) {
    Batch *struck, **link = &struck;
    const Batch *fetched = batch_at(solver, 0), *end = batches_end(solver);
    for (Batch *batch = batch_at(solver, 0); batch < end; batch = batch_after(batch)) {
        if (batch == fetched) fetched = fetch_manifolds(batch, end);
        batch_prepare(batch, solver->slots.items, substep);
        if (!is_struck(batch)) continue;
        *link = batch;
        link = &batch->next_struck;
    }
    *link = NULL;
    return struck;
}

static void land(Batch *struck, Slot *slots, float substep, bool relaxes) {
    for (Batch *batch = struck; batch; batch = batch->next_struck) {
        for (int round = 0; round < LANDING_ROUNDS; round++) {
            if (relaxes) {
                batches_relax(batch, batch_after(batch), slots, substep);
            } else {
                batches_push(batch, batch_after(batch), slots, substep, false);
            }
        }
    }
}

void solver_run(Solver *solver, const Loads *loads, double seconds) {
    form_batches(solver);
    Batch *batches = batch_at(solver, 0), *end = batches_end(solver);
    Slot *slots = solver->slots.items;
    uint32_t substeps = count_substeps(solver, seconds);
    float substep = (float)(seconds / substeps);
    Batch *struck = prepare_batches(solver, substep);
    for (uint32_t step = 0; step < substeps; step++) {
        if (step == 0) {
            start_warm(solver, substep);
            loads_warm(loads, slots, substep);
        } else {
            stay_warm(solver);
        }
        loads_shove(loads, slots, substep);
        loads_spring(loads, slots, substep, step * substep);
        land(struck, slots, substep, false);
        batches_push(batches, end, slots, substep, false);
        for (Slot *slot = slots; slot < slots + solver->slots.count; slot++) {
            slot->shift += slot->velocity * substep;
            slot->turn += slot->spin * substep;
        }
        land(struck, slots, substep, true);
        batches_relax(batches, end, slots, substep);
    }
    bool bounces = false;
    for (Batch *batch = batches; batch < end; batch = batch_after(batch))
        bounces |= batch_store(batch, substep);
    if (bounces) bounce(solver, substep);
}
