/* The order of a tick, and the end of the step. */
#include "dynamics/phases.h"

static bool is_held(const Dynamics *dynamics, const Rigid *rigid) {
    /* A body of nothing, such as a hidden instance, would fall for ever. */
    if (rigid->reach == 0) return true;
    if (dynamics->scene->vacancies.count == 0) return false;
    Vec3 up = gravity_up(&dynamics->gravity, rigid->center);
    Vec3 travel = vec3_scale(rigid->velocity, dynamics->span), level = vec3_flatten(travel, up);
    /* An impact may turn it, so it may come down anywhere along its way. */
    for (int i = 0; i <= 4; i++) {
        Bounds bounds = bounds_around(vec3_add_scaled(rigid->center, level, i / 4.0),
                                      vec3_splat(rigid->reach + RELEASE_GAP));
        bounds = bounds_sweep(&bounds, vec3_sub(travel, level));
        if (scene_is_vacant_at(dynamics->scene, &bounds, up)) return true;
        if (vec3_square(level) < rigid->reach * rigid->reach) break;
    }
    return false;
}

FAST static void predict(Dynamics *dynamics, Rigid *rigid) {
    double span = dynamics->span;
    double fall = vec3_length(dynamics->gravity.acceleration) * span * span;
    rigid->whirl = vec3_length(rigid->spin) * span * rigid->swing;
    double stride = vec3_length(rigid->velocity) * span + rigid->whirl + fall;
    rigid->horizon = rigid->odometer + stride;
    rigid->flight = (Flight){0};
    rigid->is_held = is_held(dynamics, rigid);
    pairs_cover(dynamics, rigid, lesser(stride, FAST_SHARE * rigid->core) + near_gap(rigid));
    /* It has woken since a neighbour entered it. */
    if (rigid->slot) solver_enter(&dynamics->solver, rigid, &dynamics->gravity);
}

/* Brings the pairs and manifolds of all that is awake up to date. More may wake on the way. */
static void detect(Dynamics *dynamics) {
    dynamics->stamp++;
    dynamics->near_stamp++;
    dynamics->near.count = 0;
    for (uint32_t first = 0, selected = 0; first < dynamics->awake.count;) {
        uint32_t end = dynamics->awake.count;
        for (uint32_t i = first; i < end; i++) {
            rigid_precess(dynamics->awake.items[i], dynamics->span / 2);
            predict(dynamics, dynamics->awake.items[i]);
        }
        for (uint32_t i = first; i < end; i++) pairs_update(dynamics, dynamics->awake.items[i]);
        for (; first < end; first++) {
            narrow_update(dynamics, dynamics->awake.items[first], true);
            for (; selected < dynamics->near.count; selected++)
                select_contacts(dynamics, dynamics->near.items[selected]);
        }
    }
}

/* Gives it the leg and the velocities that the solver found or, with no contacts, its parabola. */
static void set_leg(Dynamics *dynamics, Rigid *rigid) {
    double span = dynamics->span;
    rigid->is_supported = rigid->flight.is_grazing;
    if (rigid->is_held) {
        rigid_set_out(rigid, dynamics->from, VEC3_ZERO, VEC3_ZERO);
    } else if (rigid->slot) {
        const Slot *slot = &dynamics->solver.slots.items[rigid->slot];
        rigid->velocity = lanes_to_vec3(slot->velocity);
        rigid->spin = lanes_to_vec3(slot->spin);
        rigid_set_out(rigid, dynamics->from, vec3_scale(lanes_to_vec3(slot->shift), 1 / span),
                      vec3_scale(lanes_to_vec3(slot->turn), 1 / span));
    } else {
        Vec3 midway = vec3_add_scaled(rigid->center, rigid->velocity, span / 2);
        Vec3 fall = vec3_scale(gravity_at(&dynamics->gravity, midway), span);
        rigid_set_out(rigid, dynamics->from, vec3_add_scaled(rigid->velocity, fall, 0.5),
                      rigid->spin);
        rigid->velocity = vec3_add(rigid->velocity, fall);
        rigid->flight.is_falling = true;
    }
    rigid_restrain(rigid, span);
    rigid->slot = 0;
    flight_cover(dynamics, rigid);
}

static void solve(Dynamics *dynamics) {
    const Loads *loads = &dynamics->loads;
    Solver *solver = &dynamics->solver;
    for (uint32_t i = 0; i < loads->shoves->count; i++)
        slot_of(dynamics, rigid_of(loads->shoves->items[i].body));
    for (uint32_t i = 0; i < loads->struts.count; i++) {
        const Strut *strut = loads->struts.items[i];
        Rigid *rigid = rigid_of(strut->body);
        rigid->flight.is_grazing = true;
        rigid->reported_at = -INFINITY;
        slot_of(dynamics, rigid);
        if (rigid_of(strut->ground)) slot_of(dynamics, rigid_of(strut->ground));
    }
    solver_run(solver, loads, dynamics->span);
    for (uint32_t i = 0; i < dynamics->awake.count; i++)
        set_leg(dynamics, dynamics->awake.items[i]);
    solver_release_sleepers(solver);
    for (uint32_t i = 0; i < solver->bonds.count; i++) {
        const Bond *bond = &solver->bonds.items[i];
        if (bond->was_idle && bond->has_pushed) report_strike(dynamics, bond);
    }
}

static void wake_loaded(Dynamics *dynamics) {
    const Loads *loads = &dynamics->loads;
    for (uint32_t i = 0; i < loads->shoves->count; i++) {
        const Shove *shove = &loads->shoves->items[i];
        Rigid *rigid = rigid_of(shove->body);
        sleep_jolt(dynamics, rigid);
        rigid->calm = 0;
        rigid->is_trodden |= shove->speed == INFINITY;
    }
    for (uint32_t i = 0; i < loads->struts.count; i++) {
        Rigid *ground = rigid_of(loads->struts.items[i]->ground);
        if (!ground) continue;
        sleep_jolt(dynamics, ground);
        ground->calm = 0;
    }
}

void dynamics_tick(Dynamics *dynamics, uint32_t index, uint32_t count) {
    dynamics->from = dynamics->to;
    dynamics->to = index + 1 == count ? dynamics->seconds : dynamics->seconds * (index + 1) / count;
    dynamics->span = dynamics->to - dynamics->from;
    wake_loaded(dynamics);
    if (dynamics->awake.count == 0 || !solver_begin(&dynamics->solver)) return;
    detect(dynamics);
    solve(dynamics);
    flight_run(dynamics);
}

/* Most bodies of a heap lie as they did, and their manifolds and contacts stand. */
static void detect_after_moving(Dynamics *dynamics) {
    uint32_t count = dynamics->awake.count;
    dynamics->stamp++;
    for (uint32_t i = 0; i < count; i++) {
        Rigid *rigid = dynamics->awake.items[i];
        rigid->is_quiet = rigid->odometer - rigid->reported_at < REPORT_DISTANCE &&
                          !rigid->flight.near_mover && !rigid->flight.near_trigger;
        if (!rigid->is_quiet) predict(dynamics, rigid);
    }
    for (uint32_t i = 0; i < count; i++) {
        Rigid *rigid = dynamics->awake.items[i];
        if (rigid->is_quiet) continue;
        rigid->reported_at = rigid->odometer;
        pairs_update(dynamics, rigid);
        narrow_update(dynamics, rigid, false);
    }
}

void dynamics_end(Dynamics *dynamics) {
    if (dynamics->awake.count == 0) return;
    dynamics->from = dynamics->to;
    detect_after_moving(dynamics);
    for (uint32_t i = 0; i < dynamics->awake.count; i++) {
        const Rigid *rigid = dynamics->awake.items[i];
        Body *body = rigid->body;
        rigid_publish(rigid);
        body_stir(dynamics->scene, body);
        body->start = rigid->before;
        body->is_moving = dynamics->seconds > 0 ||
                          !vec3_is_zero(vec3_sub(body->pose.position, body->start.position));
        body->reports_itself = !rigid->is_quiet;
        body->keeps_contacts = rigid->is_quiet;
    }
    report_contacts(dynamics);
    /* Bodies that stood still only because the solver had no room have not come to rest. */
    if (dynamics->seconds > 0 && dynamics->solver.slots.count > 0) sleep_update(dynamics);
    dynamics->from = dynamics->to = 0;
}
