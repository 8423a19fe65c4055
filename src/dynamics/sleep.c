/* Sleep. A restless body keeps only its neighbourhood awake, so that one rolling ball does not cost
 * a whole heap. To those that are awake, a sleeper is as firm as the ground. */
#include "dynamics/phases.h"

static void stand_still(Rigid *rigid, double time) {
    rigid->flight = (Flight){.is_grazing = rigid->is_supported};
    rigid_set_out(rigid, time, VEC3_ZERO, VEC3_ZERO);
}

void sleep_rouse(Dynamics *dynamics, Rigid *rigid) {
    if (rigid->awake_index != NONE) return;
    rigid->awake_index = dynamics->awake.count++;
    dynamics->awake.items[rigid->awake_index] = rigid;
    rigid->body->is_sleeping = false;
    rigid->before = rigid->body->pose;
    stand_still(rigid, dynamics->from);
}

void sleep_delist(Dynamics *dynamics, Rigid *rigid) {
    Rigid *last = dynamics->awake.items[--dynamics->awake.count];
    dynamics->awake.items[rigid->awake_index] = last;
    last->awake_index = rigid->awake_index;
    rigid->awake_index = NONE;
}

/* Wakes it and, nearest first, up to `allowed` more. */
static void flood(Dynamics *dynamics, Rigid *rigid, uint32_t allowed) {
    rigid->calm = 0;
    rigid->next_woken = NULL;
    for (Rigid *woken = rigid, *last = rigid; woken; woken = woken->next_woken) {
        sleep_rouse(dynamics, woken);
        for (uint32_t i = 0; i < woken->links.count && allowed > 0; i++) {
            const Pair *pair = woken->links.items[i].pair;
            Rigid *other = pair_other(pair, woken);
            if (!other || !pair->manifolds || other->calm < CALM_TIME) continue;
            other->calm = 0;
            other->next_woken = NULL;
            last = last->next_woken = other;
            allowed--;
        }
    }
}

void sleep_disturb(Dynamics *dynamics, Rigid *rigid) {
    rigid->creep = 0;
    flood(dynamics, rigid, NONE);
}

void sleep_jolt(Dynamics *dynamics, Rigid *rigid) {
    if (rigid->calm >= CALM_TIME) flood(dynamics, rigid, JOLTED_BODIES);
}

void sleep_disturb_within(Dynamics *dynamics, const Bounds *bounds) {
    Bounds near = bounds_inflate(bounds, BEARING_GAP);
    BroadWalk walk;
    broad_walk_bounds(&walk, &dynamics->scene->movable, &near);
    for (const Collider *collider; (collider = broad_next(&walk));) {
        Rigid *rigid = rigid_of(collider->body);
        if (rigid && rigid->calm >= CALM_TIME) sleep_disturb(dynamics, rigid);
    }
}

static void alert(Dynamics *dynamics, const Rigid *from, Rigid *to) {
    if (from->alertness <= to->next_alertness + 1) return;
    to->next_alertness = from->alertness - 1;
    sleep_rouse(dynamics, to);
}

void sleep_spread(Dynamics *dynamics, Rigid *a, Rigid *b) {
    alert(dynamics, a, b);
    alert(dynamics, b, a);
}

static bool has_stayed(const Rigid *rigid) {
    if (!rigid->body->definition.can_sleep || (rigid->is_held && rigid->reach > 0)) return false;
    /* Nothing would stop a body that drifts or falls freely, however slowly. */
    if (!rigid->is_supported && !(vec3_is_zero(rigid->velocity) && vec3_is_zero(rigid->spin)))
        return false;
    if (rigid->creep > CREEP_TIME) return true;
    Quat turn = quat_multiply(rigid->body->pose.rotation, quat_conjugate(rigid->rest.rotation));
    double strayed = vec3_distance(rigid->center, rigid->rest.position) +
                     2 * vec3_length(turn.axis) * rigid->reach;
    return strayed <= lesser(CALM_DISTANCE, 0.02 * rigid->reach);
}

static void fall_asleep(Dynamics *dynamics, Rigid *rigid) {
    sleep_delist(dynamics, rigid);
    rigid->body->is_sleeping = true;
    rigid->velocity = rigid->spin = VEC3_ZERO;
    rigid->horizon = rigid->odometer;
    rigid->whirl = 0;
    rigid->is_quiet = true;
    stand_still(rigid, 0);
    rigid_publish(rigid);
}

void sleep_update(Dynamics *dynamics) {
    for (uint32_t i = dynamics->awake.count; i-- > 0;) {
        Rigid *rigid = dynamics->awake.items[i];
        double speed =
            vec3_length(rigid->leg.velocity) + vec3_length(rigid->leg.spin) * rigid->reach;
        bool is_slow = speed < lesser(CREEP_SPEED, rigid->reach);
        rigid->creep = is_slow ? rigid->creep + dynamics->seconds : 0;
        if (rigid->calm > 0 && has_stayed(rigid)) {
            rigid->calm += dynamics->seconds;
        } else {
            rigid->calm = 1e-9;
            rigid->rest.position = rigid->center;
            rigid->rest.rotation = rigid->body->pose.rotation;
        }
        rigid->alertness = rigid->calm < CALM_TIME ? ALERT_RINGS + 1 : rigid->next_alertness;
        rigid->next_alertness = 0;
        if (rigid->alertness == 0) fall_asleep(dynamics, rigid);
    }
}
