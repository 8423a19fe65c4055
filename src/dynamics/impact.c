/* The response to an impact within a tick, by sequential impulses in doubles. It is solved twice:
 * for the velocities that the bodies keep, and for the legs on which they finish the tick. */
#include "dynamics/phases.h"
#include "shape/skin.h"

#define MAX_POINTS 16
#define MAX_ROUNDS 40

typedef struct {
    Vec3 velocity, spin;
    double inverse_mass;
    Mat3 inverse_inertia;
} Party;

typedef struct {
    Vec3 arms[2], normal;
    Vec3 surface; /* the velocity of an obstacle there */
    double gap, friction, restitution;
    double leeway; /* a speed of parting that makes up for the curve of an obstacle's path */
    double target; /* the least speed of parting */
    double impulse;
    Vec3 rub;
} Point;

typedef struct {
    Rigid *rigids[2];
    int sides; /* 1 against an obstacle */
    Party parties[2];
    Point points[MAX_POINTS];
    uint32_t count;
    double time, remaining;
} Clash;

static Vec3 parting_velocity(const Clash *clash, const Point *point) {
    const Party *a = &clash->parties[0], *b = &clash->parties[1];
    Vec3 own = vec3_add(a->velocity, vec3_cross(a->spin, point->arms[0]));
    Vec3 other = vec3_add(b->velocity, vec3_cross(b->spin, point->arms[1]));
    return vec3_sub(vec3_sub(own, other), point->surface);
}

static double mass_along(const Clash *clash, const Point *point, Vec3 direction) {
    double yield = 0;
    for (int side = 0; side < 2; side++) {
        const Party *party = &clash->parties[side];
        Vec3 lever = vec3_cross(point->arms[side], direction);
        yield += party->inverse_mass + vec3_dot(lever, mat3_apply(&party->inverse_inertia, lever));
    }
    return yield > 0 ? 1 / yield : 0;
}

static void apply_impulse(Clash *clash, const Point *point, Vec3 impulse) {
    for (int side = 0; side < 2; side++) {
        Party *party = &clash->parties[side];
        Vec3 torque = vec3_cross(point->arms[side], impulse);
        party->velocity = vec3_add_scaled(party->velocity, impulse, party->inverse_mass);
        party->spin = vec3_add(party->spin, mat3_apply(&party->inverse_inertia, torque));
        impulse = vec3_negate(impulse);
    }
}

/* These two return the size of the change in the impulse. */
static double press(Clash *clash, Point *point) {
    double lack = point->target - vec3_dot(parting_velocity(clash, point), point->normal);
    double change = greater(lack * mass_along(clash, point, point->normal), -point->impulse);
    point->impulse += change;
    apply_impulse(clash, point, vec3_scale(point->normal, change));
    return fabs(change);
}

static double rub(Clash *clash, Point *point) {
    Vec3 slip = vec3_flatten(parting_velocity(clash, point), point->normal);
    Vec3 wanted = vec3_add_scaled(point->rub, slip, -mass_along(clash, point, vec3_unit(slip)));
    double size = vec3_length(wanted), most = point->friction * point->impulse;
    if (size > most) wanted = vec3_scale(wanted, most / size);
    Vec3 change = vec3_sub(wanted, point->rub);
    point->rub = wanted;
    apply_impulse(clash, point, change);
    return vec3_largest(change);
}

static void solve(Clash *clash, bool has_friction) {
    Point *end = clash->points + clash->count;
    for (Point *point = clash->points; point < end; point++) point->impulse = 0;
    for (int round = 0; round < MAX_ROUNDS; round++) {
        double change = 0, total = 0;
        for (Point *point = clash->points; point < end; point++) {
            change += press(clash, point);
            total += point->impulse;
        }
        for (Point *point = clash->points; has_friction && point < end; point++)
            change += rub(clash, point);
        if (change <= 1e-5 * total) return;
    }
}

/* `gap` is absolute, and `drift` is the velocity of a skin on top of its collider's. */
static void add_point(const Dynamics *dynamics, Clash *clash, const Collider *other, const Gap *gap,
                      Vec3 drift) {
    const Rigid *a = clash->rigids[0], *b = clash->rigids[1];
    Point *point = &clash->points[clash->count++];
    Vec3 on_a = vec3_add_scaled(gap->point, gap->normal, gap->distance);
    *point = (Point){{vec3_sub(on_a, a->leg.start.position)},
                     gap->normal,
                     .gap = gap->distance,
                     .friction = mixed_friction(a->body, other->body),
                     .restitution = mixed_restitution(a->body, other->body)};
    if (b) point->arms[1] = vec3_sub(gap->point, b->leg.start.position);
    if (b || !obstacle_moves(dynamics, other)) return;
    double rate = 1 / dynamics->seconds;
    Vec3 carried = motion_velocity(&other->motion, gap->point, clash->time * rate);
    point->surface = vec3_add_scaled(drift, carried, rate);
    double turn = vec3_length(other->motion.spin) * rate * clash->remaining;
    point->leeway = 0.2 * vec3_length(point->surface) * (vec3_is_zero(drift) ? lesser(turn, 1) : 1);
}

static void find_points(Dynamics *dynamics, Clash *clash, const Collision *collision) {
    Around around;
    around_survey(dynamics, clash->rigids[0], clash->rigids[1], VEC3_ZERO, &around);
    double rate = clash->remaining > 0 ? 1 / clash->remaining : 0;
    for (uint32_t k = 0; k < around.count; k++) {
        Patch patches[MAX_PATCHES];
        uint32_t patch_count = survey_patches(&dynamics->survey, &around.findings[k], patches);
        for (const Patch *patch = patches; patch < patches + patch_count; patch++) {
            for (uint32_t i = 0; i < patch->count && clash->count + 1 < MAX_POINTS; i++) {
                const Spot *spot = &patch->spots[i];
                Gap gap = {spot->gap, patch->normal,
                           vec3_add(spot->point, dynamics->survey.origin)};
                add_point(dynamics, clash, around.others[k], &gap, vec3_scale(patch->drift, rate));
            }
        }
    }
    /* The cast's own point comes last. Whatever the survey made of it, the two must part there. */
    const Collider *other = collision->colliders[1];
    const Impact *impact = &collision->impact;
    Vec3 drift = VEC3_ZERO;
    if (skin_is_moving(other->placed.shape)) {
        Vec3 carried = motion_velocity(&other->motion, impact->touch.gap.point, impact->time);
        drift = vec3_scale(vec3_sub(impact->velocities[1], carried), 1 / dynamics->seconds);
    }
    add_point(dynamics, clash, other, &impact->touch.gap, drift);
}

/* On a seam the cast's normal is that of no real surface, and the nearest surveyed one is given. */
static void report_impact(Dynamics *dynamics, const Clash *clash, const Collision *collision) {
    Impact impact = collision->impact;
    Vec3 *normal = &impact.touch.gap.normal, nearest = *normal;
    double most = -INFINITY;
    for (const Point *point = clash->points; point + 1 < clash->points + clash->count; point++) {
        double along = vec3_dot(point->normal, *normal);
        if (along > most) nearest = point->normal;
        most = greater(most, along);
    }
    if (most < 0.95) *normal = nearest;
    contacts_impact(dynamics->contacts, collision->colliders[0], collision->colliders[1], &impact);
}

/* Lets impulses move it. */
static void give_mass(Party *party, const Rigid *rigid) {
    party->inverse_mass = rigid->inverse_mass;
    party->inverse_inertia = rigid_inverse_inertia(rigid, &rigid->leg.start.rotation);
}

/* What gravity adds to its velocity in the rest of the tick. The solver has seen to the others. */
static Vec3 fall_of(const Dynamics *dynamics, const Rigid *rigid, double remaining) {
    if (!rigid->flight.is_falling) return VEC3_ZERO;
    return vec3_scale(gravity_at(&dynamics->gravity, rigid->leg.start.position), remaining);
}

static bool exchange_momentum(const Dynamics *dynamics, Clash *clash) {
    for (int side = 0; side < clash->sides; side++) {
        const Rigid *rigid = clash->rigids[side];
        Party *party = &clash->parties[side];
        if (rigid->is_held) continue;
        party->velocity = vec3_sub(rigid->velocity, fall_of(dynamics, rigid, clash->remaining));
        party->spin = rigid->spin;
        give_mass(party, rigid);
    }
    /* The cast's point may be on a seam, so it counts here only if there is no other. */
    uint32_t total = clash->count;
    clash->count -= total > 1;
    bool bounces = false;
    for (Point *point = clash->points; point < clash->points + clash->count; point++) {
        double approach = -vec3_dot(parting_velocity(clash, point), point->normal);
        point->target = approach > BOUNCE_SPEED ? point->restitution * approach : 0;
        if (point->gap > TOUCH_GAP) point->target = -INFINITY;
        if (point->target <= 0) continue;
        bounces = true;
        /* A restitution of 1 promises that nothing is lost, so friction fades out just below it. */
        point->friction *= lesser(10 * (1 - point->restitution), 1);
    }
    solve(clash, true);
    clash->count = total;
    return bounces;
}

static void part_legs(const Dynamics *dynamics, Clash *clash, const bool yields[2]) {
    /* Without this little extra, rounding or the curve of a turn would bring them back at once. */
    double span = dynamics->to - dynamics->from, extra = 2 * FLUSH / span;
    for (int side = 0; side < clash->sides; side++) {
        Rigid *rigid = clash->rigids[side];
        Party *party = &clash->parties[side];
        Vec3 fall = fall_of(dynamics, rigid, clash->remaining);
        if (!rigid->is_held) {
            rigid->velocity = vec3_add(party->velocity, fall);
            rigid->spin = party->spin;
        }
        if (yields[side]) {
            party->velocity = vec3_add_scaled(party->velocity, fall, 0.5);
            give_mass(party, rigid);
        } else {
            *party = (Party){rigid->leg.velocity, rigid->leg.spin};
        }
        /* A body that keeps on hitting things stops turning until the solver has it again. */
        if (yields[side] && rigid->flight.has_thudded && rigid->swing > rigid->reach / 100) {
            party->spin = VEC3_ZERO;
            party->inverse_inertia = (Mat3){0};
        }
        double spin = vec3_length(party->spin);
        extra += 0.1 * spin * rigid->swing * lesser(spin * clash->remaining, 1);
    }
    for (Point *point = clash->points; point < clash->points + clash->count; point++) {
        bool is_near = point->gap <= TOUCH_GAP;
        point->target = point->leeway + (is_near ? extra : -point->gap / (clash->remaining + 1e-9));
    }
    solve(clash, false);
    for (int side = 0; side < clash->sides; side++) {
        clash->rigids[side]->leg.velocity = clash->parties[side].velocity;
        clash->rigids[side]->leg.spin = clash->parties[side].spin;
        rigid_restrain(clash->rigids[side], span);
    }
}

bool impact_resolve(Dynamics *dynamics, const Collision *collision, double time,
                    const bool yields[2]) {
    Clash clash = {
        {collision->colliders[0]->body->controller, rigid_of(collision->colliders[1]->body)},
        .time = time,
        .remaining = dynamics->to - time};
    clash.sides = clash.rigids[1] ? 2 : 1;
    find_points(dynamics, &clash, collision);
    report_impact(dynamics, &clash, collision);
    bool bounces = exchange_momentum(dynamics, &clash);
    part_legs(dynamics, &clash, yields);
    return bounces;
}
