/* Decides which manifolds the solver gets. One that is not touching yet holds the bodies apart as a
 * plane would, which is cheap but rough. Where that would show, the impact is left to a cast. */
#include "dynamics/phases.h"

/* How the surface of an obstacle moves, as seen at the body's centre. */
typedef struct {
    Vec3 velocity, spin;
} Conveyor;

/* It takes the chord: along the tangent, a body would creep outward on a turntable. */
static BULKY Conveyor obstacle_surface(const Dynamics *dynamics, const Pair *pair) {
    const Collider *other = pair->colliders[1];
    if (!obstacle_moves(dynamics, other)) return (Conveyor){0};
    double span = dynamics->to - dynamics->from, seconds = dynamics->seconds;
    Vec3 chord = motion_chord(&other->motion, pair->rigids[0]->center, dynamics->from / seconds,
                              span / seconds);
    return (Conveyor){vec3_scale(chord, 1 / span), vec3_scale(other->motion.spin, 1 / seconds)};
}

/* The greatest speed at which any of its spots closes. */
FAST static double approach_of(const Rigid *a, const Conveyor *other, const Manifold *manifold) {
    Vec3 normal = lanes_to_vec3(manifold->normal);
    Vec3 velocity = vec3_sub(other->velocity, a->velocity);
    velocity = vec3_add(velocity, vec3_cross(other->spin, lanes_to_vec3(manifold->offset)));
    Lanes tilt = lanes_from_vec3(vec3_cross(normal, vec3_sub(other->spin, a->spin)));
    double most = -INFINITY;
    for (uint32_t i = 0; i < manifold->count; i++)
        most = greater(most, lanes_sum(manifold->arms[i] * tilt));
    return most + vec3_dot(velocity, normal);
}

/* How far the two slip past each other before the gap closes; zero if that is not soon. */
static double slip_before(const Dynamics *dynamics, const Rigid *a, const Conveyor *other,
                          const Manifold *manifold, double approach) {
    double gap = manifold_gap(manifold);
    if (gap < BEARING_GAP || 1.5 * approach * dynamics->span < gap) return 0;
    Vec3 velocity = vec3_sub(a->velocity, other->velocity);
    return vec3_length(vec3_flatten(velocity, lanes_to_vec3(manifold->normal))) * gap / approach;
}

static bool is_better_cast(const Pair *pair, double approach, double slip) {
    const Rigid *a = pair->rigids[0], *b = pair->rigids[1];
    bool is_fast = pair->closing > greater(FAST_SHARE * joint_core(a, b), RELEASE_GAP);
    /* It may slip past the edge of what the plane stands for. */
    bool slips = slip > (b ? greater(0.1 * joint_core(a, b), RELEASE_GAP) : BEARING_GAP);
    bool are_loose = !a->is_supported && !(b && b->is_supported);
    bool strikes = approach > BOUNCE_SPEED && (are_loose || pair->restitution > 0);
    return (is_fast || slips || strikes) && a->body->definition.is_continuous &&
           (!b || b->body->definition.is_continuous);
}

static void defer(Pair *pair) {
    Rigid *a = pair->rigids[0], *b = pair->rigids[1];
    pair->is_deferred = true;
    (a->body->is_sleeping && b ? b : a)->flight.must_cast = true;
}

/* Rings, meshes and cards can be pressed through each other, and would then stay hooked. */
static bool may_cross(const Pair *pair) {
    return joint_core(pair->rigids[0], pair->rigids[1]) < BEARING_GAP ||
           (!shape_is_convex(pair->colliders[0]->placed.shape) &&
            !shape_is_convex(pair->colliders[1]->placed.shape));
}

static void note_touch(Dynamics *dynamics, Pair *pair, double gap, double approach) {
    Rigid *a = pair->rigids[0], *b = pair->rigids[1];
    pair->has_touched = true;
    a->flight.is_grazing |= gap < BEARING_GAP;
    if (!b) {
        a->flight.is_pressed |= gap < -PRESSED_SHARE * joint_core(a, NULL);
        return;
    }
    b->flight.is_grazing |= gap < BEARING_GAP;
    if (gap < -PRESSED_SHARE * joint_core(a, b) && may_cross(pair)) defer(pair);
    sleep_spread(dynamics, a, b);
    if (approach < JOLT_SPEED) return;
    sleep_jolt(dynamics, a);
    sleep_jolt(dynamics, b);
}

static bool is_still(const Conveyor *surface) {
    return vec3_is_zero(surface->velocity) && vec3_is_zero(surface->spin);
}

/* Fills in what the bond repeats of its pair, and hands it to the solver. False when out of memory.
 */
ALWAYS_INLINE bool add_bond(Dynamics *dynamics, Bond *bond, const Conveyor *surface) {
    const Pair *pair = bond->pair;
    Rigid *a = pair->rigids[0], *b = pair->rigids[1];
    bond->friction = pair->friction;
    bond->restitution = pair->restitution;
    bond->haste = pair->haste;
    bond->size = (float)(b ? lesser(a->core, b->core) : a->core);
    if (b) {
        bond->slots[1] = slot_of(dynamics, b);
        bond->rank = RANK_RIGID;
    } else {
        if (!is_still(surface)) {
            a->calm = 0;
            bond->slots[1] =
                solver_add_surface(&dynamics->solver, surface->velocity, surface->spin);
        }
        bond->rank = bond->slots[1] ? RANK_MOVING_OBSTACLE : RANK_STILL_OBSTACLE;
    }
    bond->slots[0] = slot_of(dynamics, a);
    return bond->slots[0] && array_push(&dynamics->solver.bonds, *bond);
}

FAST void select_contacts(Dynamics *dynamics, Pair *pair) {
    Rigid *a = pair->rigids[0], *b = pair->rigids[1];
    Conveyor base = b ? (Conveyor){b->velocity, b->spin} : obstacle_surface(dynamics, pair);
    /* Of two that fall together, the lower may land in this tick. */
    double stride = b ? greater(a->horizon - a->odometer, b->horizon - b->odometer) : 0;
    float reach = (float)(BEARING_GAP + greater(1.5 * pair->closing, stride));
    bool had_landed = pair->has_landed;
    pair->has_landed = false;
    for (Manifold *manifold = pair->manifolds; manifold; manifold = manifold->next) {
        float gap = manifold_gap(manifold);
        Conveyor surface = {vec3_add(base.velocity, lanes_to_vec3(manifold->drift)), base.spin};
        bool is_left_out = gap > reach || is_underfoot(dynamics, a, pair->colliders[1]->body,
                                                       lanes_to_vec3(manifold->normal));
        double approach = is_left_out ? 0 : approach_of(a, &surface, manifold);
        bool is_ahead = gap > (pair->restitution > 0 && approach > BOUNCE_SPEED ? 0 : TOUCH_GAP);
        if (!is_left_out && is_ahead &&
            is_better_cast(pair, approach,
                           slip_before(dynamics, a, &surface, manifold, approach))) {
            is_left_out = true;
            defer(pair);
        }
        if (is_left_out) {
            manifold->forces = manifold->friction = lanes_splat(0);
            continue;
        }
        note_touch(dynamics, pair, gap, approach);
        uint32_t count = manifold->count;
        while (count > 1 && manifold->gaps[count - 1] > reach) manifold->forces[--count] = 0;
        Bond bond = {.pair = pair,
                     .manifold = manifold,
                     .count = count,
                     .gap = gap,
                     .approach = (float)approach,
                     .was_idle = lanes_sum(manifold->forces) == 0};
        bool lands = bond.was_idle && approach > LANDING_SPEED;
        bond.is_landing = lands || had_landed;
        pair->has_landed |= lands;
        if (!add_bond(dynamics, &bond, &surface)) a->flight.is_pressed = true;
    }
}
