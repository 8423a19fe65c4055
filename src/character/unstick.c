/* Gets a character out of what it overlaps. */
#include "character/walker.h"

/* An overlap deeper than this, which pushing has not mended, starts a search for a free place. */
#define STUCK 4e-3
/* After a search that failed, this many steps go by before the next. */
#define PATIENCE 30
#define COMPASS_POINTS 8

/* Dynamic bodies get out of its way, and not it out of theirs. What it blocks stops nearer than its
 * own resting gap, and would shove it along if it backed away from that. */
static bool is_stood_up_to(const Walker *walker, const Feeler *feeler) {
    BodyType type = feeler->piece->collider->body->definition.type;
    return type == BODY_DYNAMIC ||
           ((type == BODY_SWEPT || type == BODY_VEHICLE) && feeler->gap.distance > -FLUSH &&
            vec3_dot(feeler->gap.normal, walker->up) < 0.5);
}

static const Feeler *deepest(Walker *walker) {
    const Feelers *feelers = walker_feel(walker);
    for (uint32_t i = 0; i < feelers->count; i++) {
        if (!is_stood_up_to(walker, &feelers->items[i])) return &feelers->items[i];
    }
    return NULL;
}

static bool is_nearer_than(Walker *walker, double gap) {
    const Feeler *feeler = deepest(walker);
    return feeler && feeler->gap.distance < gap;
}

/* One exact push to `gap` from all that is too near. It is swept, so it goes deeper into nothing.
 */
static bool push_out(Walker *walker, double gap) {
    const Feelers *feelers = walker_feel(walker);
    Plane planes[MAX_FEELERS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < feelers->count; i++) {
        const Feeler *feeler = &feelers->items[i];
        /* With its axis through a triangle, the nearest way out may be round that triangle's edge.
         */
        if (feeler->gap.distance <= ROUNDING - walker->capsule.radius &&
            convex_is_triangle(&feeler->piece->convex))
            return false;
        if (!feeler->is_covered)
            planes[count++] =
                (Plane){feeler->gap.normal, lesser(gap - feeler->gap.distance,
                                                   is_stood_up_to(walker, feeler) ? 0 : INFINITY)};
    }
    Vec3 move;
    if (!planes_project(planes, count, VEC3_ZERO, &move) ||
        vec3_length(move) > 4 * (gap - feelers->items[0].gap.distance))
        return false;
    double length = vec3_length(move);
    Feeler hit;
    /* Only so far is sure to be among the nearby pieces. */
    walker_sweep(walker,
                 vec3_scale(move, lesser(1, walker->capsule.radius / greater(length, ROUNDING))),
                 &hit);
    return walker_begin(walker, walker_feet(walker), 0);
}

/* Whether a small ball gets from `from` by `travel` without meeting anything that stands still. */
static bool is_open(const Walker *walker, Vec3 from, Vec3 travel) {
    Nearby fixed = walker->character->nearby;
    fixed.count = fixed.fixed_count;
    Capsule ball = {from, VEC3_ZERO, walker->capsule.radius / 100};
    Feeler hit;
    return feel_ahead(&fixed, &ball, travel, NULL, NULL, &hit) == 1;
}

static bool try_place(Walker *walker, Vec3 start, Vec3 travel, bool may_cross) {
    Vec3 middle = vec3_add_scaled(start, walker->capsule.axis, 0.5);
    bool is_down = vec3_dot(travel, walker->up) < -ROUNDING;
    if ((!may_cross || is_down) && !is_open(walker, middle, travel)) return false;
    /* Down is a way out of a ceiling only. Without a floor there, it is the way out of the world.
     */
    if (is_down && is_open(walker, vec3_add(middle, travel),
                           vec3_scale(walker->up, -walker->character->definition.height)))
        return false;
    walker->capsule.bottom = vec3_add(start, travel);
    walker->has_felt = false;
    if (is_nearer_than(walker, 0)) return false;
    Feeler hit;
    walker_sweep(walker, vec3_negate(travel), &hit);
    return true;
}

/* Tries ever further places: above, below and around. */
static bool search(Walker *walker, bool may_cross) {
    double height = walker->character->definition.height,
           stride = greater(walker->capsule.radius / 3, height / 32);
    Vec3 start = walker->capsule.bottom, east = vec3_perpendicular(walker->up);
    Quat turn = quat_from_spin(vec3_scale(walker->up, 2 * PI / COMPASS_POINTS));
    for (int ring = 1; ring * stride <= 1.25 * height; ring++) {
        double distance = ring * stride;
        if (try_place(walker, start, vec3_scale(walker->up, distance), may_cross) ||
            try_place(walker, start, vec3_scale(walker->up, -distance), may_cross))
            return true;
        for (int point = 0; point < COMPASS_POINTS; point++) {
            east = quat_rotate(turn, east);
            /* Sideways is slower, or it would leave a sunken floor by its rim. */
            if (try_place(walker, start, vec3_scale(east, distance / 2), may_cross)) return true;
        }
    }
    walker->capsule.bottom = start;
    walker->has_felt = false;
    return false;
}

static bool search_for_room(Walker *walker, bool is_in_static) {
    Character *character = walker->character;
    if (!walker_begin(walker, walker_feet(walker), 1.5 * character->definition.height))
        return false;
    /* One that was crushed stays on its side of static geometry. One that was put inside has none.
     */
    bool has_side = !is_in_static && !character->is_new_here;
    bool is_free =
        search(walker, !has_side && is_nearer_than(walker, ROUNDING - walker->capsule.radius)) ||
        (!has_side && search(walker, true));
    character->nearby.is_valid = false;
    return is_free;
}

bool walker_push_clear(Walker *walker) {
    for (int push = 0; push < 8 && is_nearer_than(walker, REST_GAP - 2 * REST_PLAY); push++) {
        if (!push_out(walker, REST_GAP) && !(is_nearer_than(walker, -FLUSH) && push_out(walker, 0)))
            break;
    }
    return !is_nearer_than(walker, -STUCK);
}

void walker_free(Walker *walker) {
    Character *character = walker->character;
    const Collider *culprit = walker_push_clear(walker) ? NULL : deepest(walker)->piece->collider;
    /* What is still moving through it may yet let go. */
    if (!culprit || (culprit->is_moving && !character->is_new_here)) {
        character->wait_to_free = 0;
    } else if (character->wait_to_free > 0 && !character->is_new_here) {
        character->wait_to_free--;
    } else {
        if (!search_for_room(walker, culprit->body->definition.type == BODY_STATIC))
            character->wait_to_free = PATIENCE;
        walker_begin(walker, walker_feet(walker), 0);
    }
    character->is_new_here = false;
}
