/* The lives of dynamic bodies, and the order of their step. */
#include "dynamics/phases.h"

/* Less time than this is none: velocities over it would overflow the solver's floats. */
#define LEAST_TIME 1e-9

void dynamics_free(Dynamics *dynamics) {
    for (uint32_t i = 0; i < dynamics->blocks.count; i++) memory_free(dynamics->blocks.items[i]);
    array_free(&dynamics->blocks);
    array_free(&dynamics->awake);
    array_free(&dynamics->near);
    array_free(&dynamics->findings);
    array_free(&dynamics->collisions);
    array_free(&dynamics->agenda);
    array_free(&dynamics->survey.found);
    solver_free(&dynamics->solver);
    *dynamics = (Dynamics){0};
}

bool dynamics_add(Dynamics *dynamics, Body *body) {
    if (!array_reserve(&dynamics->awake, dynamics->rigid_count + 1)) return false;
    Rigid *rigid = memory_allocate(1, sizeof *rigid);
    if (!rigid) return false;
    *rigid = (Rigid){.body = body, .awake_index = NONE, .weighed_count = NONE};
    body->controller = rigid;
    dynamics->rigid_count++;
    sleep_rouse(dynamics, rigid);
    return true;
}

static void drop_pairs(Dynamics *dynamics, Rigid *rigid) {
    sleep_disturb(dynamics, rigid);
    while (rigid->links.count > 0)
        pair_destroy(dynamics, rigid->links.items[rigid->links.count - 1].pair);
}

void dynamics_remove(Dynamics *dynamics, Body *body) {
    Rigid *rigid = rigid_of(body);
    if (!rigid) return;
    drop_pairs(dynamics, rigid);
    sleep_delist(dynamics, rigid);
    array_free(&rigid->links);
    memory_free(rigid);
    body->controller = NULL;
    dynamics->rigid_count--;
}

void dynamics_set_velocity(Dynamics *dynamics, Body *body, Vec3 velocity, Vec3 spin) {
    Rigid *rigid = rigid_of(body);
    if (body->is_placed) rigid_read_body(rigid);
    rigid->velocity = velocity;
    rigid->spin = spin;
    rigid_publish(rigid);
    sleep_disturb(dynamics, rigid);
}

bool dynamics_apply_impulse(Dynamics *dynamics, Body *body, Vec3 impulse, const Vec3 *point) {
    Rigid *rigid = rigid_of(body);
    if (body->is_placed) rigid_read_body(rigid);
    Vec3 torque = point ? vec3_cross(vec3_sub(*point, rigid->center), impulse) : VEC3_ZERO;
    Mat3 inertia = rigid_inverse_inertia(rigid, body->pose.rotation);
    Vec3 velocity = vec3_add_scaled(rigid->velocity, impulse, rigid->inverse_mass);
    Vec3 spin = vec3_add(rigid->spin, mat3_apply(&inertia, torque));
    if (greater(vec3_largest(velocity), vec3_largest(spin)) > GREATEST_SPEED) return false;
    dynamics_set_velocity(dynamics, body, velocity, spin);
    return true;
}

static bool is_same_gravity(const Gravity *a, const Gravity *b) {
    return vec3_is_zero(vec3_sub(a->acceleration, b->acceleration)) &&
           a->has_center == b->has_center &&
           (!a->has_center || vec3_is_zero(vec3_sub(a->center, b->center)));
}

/* Takes in what has been done to the scene since the last step. */
static void notice_changes(Dynamics *dynamics) {
    Scene *scene = dynamics->scene;
    for (uint32_t i = 0; i < scene->stirred.count; i++) {
        Body *body = scene->stirred.items[i];
        Rigid *rigid = rigid_of(body);
        if (!rigid || !body->is_placed) continue;
        rigid_read_body(rigid);
        drop_pairs(dynamics, rigid);
        around_lift_sheet(dynamics, rigid);
        rigid->covered_until = rigid->reported_at = -INFINITY;
        rigid->is_supported = false;
        for (Collider *own = body->first_collider; own; own = own->next) own->has_new_proxy = true;
    }
    for (uint32_t i = 0; i < scene->vacated.count; i++)
        sleep_disturb_within(dynamics, &scene->vacated.items[i]);
    for (uint32_t i = 0; i < scene->stirred.count; i++) {
        if (!rigid_of(scene->stirred.items[i]))
            pairs_meet_stirred(dynamics, scene->stirred.items[i]);
    }
}

uint32_t dynamics_begin(Dynamics *dynamics, Scene *scene, Contacts *contacts,
                        const Gravity *gravity, double seconds) {
    dynamics->scene = scene;
    dynamics->contacts = contacts;
    dynamics->seconds = seconds < LEAST_TIME ? 0 : seconds;
    dynamics->from = dynamics->to = dynamics->span = 0;
    dynamics->near_stamp++;
    dynamics->near.count = 0;
    if (dynamics->rigid_count == 0) return 0;
    bool has_changed = !is_same_gravity(gravity, &dynamics->gravity);
    for (uint32_t id = 0; has_changed && id < scene->bodies.things.count; id++) {
        const Body *body = scene_body(scene, id);
        if (body && rigid_of(body)) sleep_disturb(dynamics, rigid_of(body));
    }
    dynamics->gravity = *gravity;
    for (uint32_t i = 0; i < dynamics->awake.count; i++) {
        Rigid *rigid = dynamics->awake.items[i];
        rigid->before = rigid->body->pose;
        rigid->is_trodden = false;
    }
    notice_changes(dynamics);
    return (uint32_t)ceil(dynamics->seconds / LONGEST_TICK);
}

static bool is_held(const Dynamics *dynamics, const Rigid *rigid) {
    /* A body of nothing, such as a hidden instance, would fall for ever. */
    if (rigid->reach == 0) return true;
    if (dynamics->scene->vacancies.count == 0) return false;
    Bounds bounds = bounds_around(rigid->center, vec3_splat(rigid->reach + RELEASE_GAP));
    return scene_is_vacant_at(dynamics->scene, &bounds,
                              gravity_up(&dynamics->gravity, rigid->center));
}

static void predict(Dynamics *dynamics, Rigid *rigid) {
    double span = dynamics->span;
    double fall = vec3_length(dynamics->gravity.acceleration) * span * span;
    rigid->whirl = vec3_length(rigid->spin) * span * rigid->swing;
    double stride = vec3_length(rigid->velocity) * span + rigid->whirl + fall;
    rigid->horizon = rigid->odometer + stride;
    rigid->flight = (Flight){0};
    rigid->is_held = is_held(dynamics, rigid);
    pairs_cover(dynamics, rigid, lesser(stride, FAST_SHARE * rigid->core) + RELEASE_GAP);
}

/* Brings the pairs and manifolds of all that is awake up to date. More may wake on the way. */
static void detect(Dynamics *dynamics) {
    dynamics->stamp++;
    dynamics->near_stamp++;
    dynamics->near.count = 0;
    for (uint32_t first = 0, selected = 0; first < dynamics->awake.count;) {
        uint32_t end = dynamics->awake.count;
        for (uint32_t i = first; i < end; i++) predict(dynamics, dynamics->awake.items[i]);
        for (uint32_t i = first; i < end; i++) pairs_update(dynamics, dynamics->awake.items[i]);
        for (; first < end; first++) {
            narrow_update(dynamics, dynamics->awake.items[first], true);
            for (; selected < dynamics->near.count; selected++)
                select_contacts(dynamics, dynamics->near.items[selected]);
        }
    }
}

static void enter_solver(Dynamics *dynamics, Rigid *rigid) {
    if (!rigid || rigid->slot) return;
    Vec3 gravity = gravity_at(&dynamics->gravity, rigid->center);
    rigid->slot = solver_add_rigid(&dynamics->solver, rigid, gravity);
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
    rigid->slot = 0;
}

static void solve(Dynamics *dynamics, const ShoveList *shoves) {
    Solver *solver = &dynamics->solver;
    const Bond *first = solver->bonds.items, *end = first + solver->bonds.count;
    for (const Bond *bond = first; bond < end; bond++) {
        enter_solver(dynamics, bond->pair->rigids[0]);
        enter_solver(dynamics, bond->pair->rigids[1]);
    }
    for (uint32_t i = 0; i < shoves->count; i++)
        enter_solver(dynamics, rigid_of(shoves->items[i].body));
    solver_run(solver, shoves, dynamics->span);
    for (uint32_t i = 0; i < dynamics->awake.count; i++)
        set_leg(dynamics, dynamics->awake.items[i]);
    for (const Bond *bond = first; bond < end; bond++) {
        Rigid *const *rigids = bond->pair->rigids;
        rigids[0]->slot = 0;
        if (rigids[1]) rigids[1]->slot = 0;
        if (bond->was_idle && bond->has_pushed) report_strike(dynamics, bond);
    }
}

static void precess_all(Dynamics *dynamics) {
    for (uint32_t i = 0; i < dynamics->awake.count; i++)
        rigid_precess(dynamics->awake.items[i], dynamics->span / 2);
}

void dynamics_tick(Dynamics *dynamics, const ShoveList *shoves, uint32_t index, uint32_t count) {
    dynamics->from = dynamics->to;
    dynamics->to = index + 1 == count ? dynamics->seconds : dynamics->seconds * (index + 1) / count;
    dynamics->span = dynamics->to - dynamics->from;
    for (uint32_t i = 0; i < shoves->count; i++) {
        Rigid *rigid = rigid_of(shoves->items[i].body);
        sleep_disturb(dynamics, rigid);
        rigid->is_trodden |= shoves->items[i].speed == INFINITY;
    }
    if (dynamics->awake.count == 0 || !solver_begin(&dynamics->solver)) return;
    precess_all(dynamics);
    detect(dynamics);
    solve(dynamics, shoves);
    flight_run(dynamics);
    precess_all(dynamics);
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
    if (dynamics->seconds > 0) sleep_update(dynamics);
    dynamics->from = dynamics->to = 0;
}
