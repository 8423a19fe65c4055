/* What a character can stand on, and how it gets up and down steps. */
#include "character/walker.h"

/* The nose of a step holds it up to this near the capsule's equator, as a sine. */
#define LEAST_UPWARD 1e-4

static BULKY Capsule plumb_at(const Walker *walker, Vec3 place) {
    return (Capsule){place, VEC3_ZERO, walker->capsule.radius / 200};
}

/* Lowers a small ball from `from`, and gives what it lands on. */
static bool sound(const Walker *walker, Vec3 from, double depth, Feeler *hit) {
    Capsule plumb = plumb_at(walker, from);
    feel_ahead(&walker->character->nearby, &plumb, vec3_scale(walker->up, -depth), NULL, NULL, hit);
    return hit->piece != NULL;
}

/* Any piece will do, so the one that was there the last time is tried first. */
static bool has_anything_below(const Walker *walker, double depth) {
    Nearby *nearby = &walker->character->nearby;
    Capsule plumb = plumb_at(walker, walker->capsule.bottom);
    Feeler hit;
    if (nearby->last_below &&
        feel_piece(nearby, nearby->last_below, &plumb, vec3_scale(walker->up, -depth), 1, &hit) < 1)
        return true;
    sound(walker, plumb.bottom, depth, &hit);
    nearby->last_below = hit.piece;
    return hit.piece != NULL;
}

/* Whether the edge that it touches has ground not far below: a step or a ridge, and not a cliff. */
static bool has_ground_below(const Walker *walker, const Feeler *edge) {
    Vec3 offset = vec3_sub(walker->capsule.bottom, edge->gap.point);
    double aside = vec3_length(vec3_flatten(offset, walker->up));
    double step_height = walker->character->definition.step_height;
    if (has_anything_below(walker, vec3_dot(offset, walker->up) + step_height + aside)) return true;
    Feeler below;
    /* On steep stairs its centre is several treads out, so it looks just before the edge too. */
    Vec3 before = vec3_add_scaled(edge->gap.point, vec3_unit(vec3_flatten(offset, walker->up)),
                                  walker->capsule.radius / 30 + 2 * REST_GAP);
    return sound(walker, before, step_height, &below) && walker_can_stand(walker, below.gap.normal);
}

/* Whether it could stand just behind an edge or, where `side` is -1, just before it. */
static bool has_tread(const Walker *walker, const Feeler *edge, double side, Vec3 *normal) {
    double inset = walker->capsule.radius / 30 + 2 * REST_GAP,
           height = inset * (1 + walker->character->slope_tangent);
    Vec3 outward = vec3_unit(vec3_flatten(edge->gap.normal, walker->up));
    Vec3 from = vec3_add_scaled(vec3_add_scaled(edge->gap.point, outward, -side * inset),
                                walker->up, height);
    Feeler tread;
    if (!sound(walker, from, 2 * height, &tread) || !walker_can_stand(walker, tread.gap.normal))
        return false;
    *normal = tread.gap.normal;
    return true;
}

double walker_base_before(const Walker *walker, const Feeler *obstacle) {
    Vec3 up = walker->up, floor = walker->character->ground_normal;
    double radius = walker->capsule.radius;
    Vec3 ahead = vec3_flatten(
        vec3_sub(obstacle->gap.point, vec3_add_scaled(walker->capsule.bottom, floor, -radius)), up);
    /* Half as much again allows for the stride since it last felt the ground. */
    double rise = -1.5 * vec3_dot(floor, ahead) / greater(vec3_dot(floor, up), 0.1);
    if (fabs(rise) < REST_GAP) return walker->base;
    /* The slope may end before the obstacle does. */
    double low = walker->base + lesser(rise, 0), high = walker->base + greater(rise, 0);
    Vec3 from =
        vec3_add_scaled(obstacle->gap.point, vec3_unit(vec3_flatten(obstacle->gap.normal, up)),
                        radius / 100 + 2 * REST_GAP);
    from = vec3_add_scaled(from, up, lesser(high + radius / 30 - vec3_dot(from, up), 0));
    Feeler foot;
    if (!sound(walker, from, vec3_dot(from, up) - low + radius / 30, &foot) ||
        !walker_can_stand(walker, foot.gap.normal))
        return walker->base;
    return clamp(vec3_dot(foot.gap.point, up), low, high);
}

/* A hop judges the height of what it lands on itself, and a jump may land on anything. */
static bool is_within_reach(const Walker *walker, const Feeler *edge) {
    const Character *character = walker->character;
    return walker->is_hopping || !character->is_grounded ||
           vec3_dot(edge->gap.point, walker->up) <=
               walker_base_before(walker, edge) + character->definition.step_height + REST_PLAY;
}

/* An edge leans on the capsule at any angle, so it is judged by the tread just behind it. */
static bool is_nose(const Walker *walker, const Feeler *edge, Vec3 *tread_normal) {
    return vec3_dot(edge->gap.normal, walker->up) >= LEAST_UPWARD && !edge->is_on_face &&
           !walker_can_stand(walker, edge->gap.normal) && is_within_reach(walker, edge) &&
           has_tread(walker, edge, 1, tread_normal) && has_ground_below(walker, edge);
}

bool walker_can_stand_on(const Walker *walker, const Feeler *feeler) {
    const Character *character = walker->character;
    if (!walker_can_stand(walker, feeler->gap.normal)) return false;
    double height = vec3_dot(feeler->gap.point, walker->up) - walker->base;
    if (!character->is_grounded || height <= character->definition.step_height + REST_PLAY ||
        feeler->is_on_face || feeler->piece->convex.radius > 0)
        return true;
    /* A wide capsule could roll up a ledge that is too high. A ridge has a slope that leads to it.
     */
    Vec3 tread_normal;
    return has_tread(walker, feeler, -1, &tread_normal);
}

bool walker_find_ground(Walker *walker) {
    const Feelers *feelers = walker_feel(walker);
    const Feeler *ground = NULL;
    Vec3 normal;
    for (int wants_nose = 0; wants_nose < 2 && !ground; wants_nose++) {
        for (uint32_t i = 0; i < feelers->count; i++) {
            const Feeler *next = &feelers->items[i];
            if (!feeler_presses(next) ||
                (ground && vec3_dot(vec3_sub(next->gap.point, ground->gap.point), walker->up) <= 0))
                continue;
            Vec3 tread_normal = next->gap.normal;
            if (wants_nose ? !is_nose(walker, next, &tread_normal)
                           : !walker_can_stand_on(walker, next))
                continue;
            ground = next;
            normal = tread_normal;
        }
    }
    walker->ground.piece = NULL;
    if (!ground) return false;
    walker->ground = *ground;
    walker->ground.gap.normal = normal;
    walker->base = vec3_dot(ground->gap.point, walker->up);
    return true;
}

/* Where the walker is, to come back to after a try. */
typedef struct {
    Vec3 bottom;
    double base;
    Feeler ground;
} Stance;

static BULKY Stance stance_of(const Walker *walker) {
    return (Stance){walker->capsule.bottom, walker->base, walker->ground};
}

static void resume(Walker *walker, const Stance *stance) {
    walker->capsule.bottom = stance->bottom;
    walker->base = stance->base;
    walker->ground = stance->ground;
    walker->has_felt = false;
}

/* Falls by up to `depth` to the ground, of which `slide` may be down the side of a bank. */
static bool drop(Walker *walker, double depth, double slide) {
    Feeler hit;
    walker_sweep(walker, vec3_scale(walker->up, -depth), &hit);
    if (!hit.piece) return false;
    if (walker_find_ground(walker)) return true;
    bool was_trial = walker->is_trial;
    walker->is_trial = true;
    bool lands = slide > 0 && !walker_rise(walker, -slide) && walker->ground.piece;
    walker->is_trial = was_trial;
    return lands;
}

bool walker_keep_ground(Walker *walker, double length, bool clings) {
    const Character *character = walker->character;
    if (walker->is_mounting && walker->ground.piece) return true;
    Stance before = stance_of(walker);
    double fall =
        character->definition.step_height + length * character->slope_tangent + 2 * REST_GAP;
    /* Dropping first spares a look around in the air. It goes nowhere if it is on the ground. */
    if (drop(walker, fall, 1.5 * length * character->slope_tangent + 4 * REST_GAP) &&
        walker->base >= before.base - fall) {
        const Feeler *ground = &walker->ground;
        double sag =
            walker->base + walker->capsule.radius - vec3_dot(walker->capsule.bottom, walker->up);
        bool is_lower =
            vec3_dot(vec3_sub(before.bottom, walker->capsule.bottom), walker->up) > REST_PLAY;
        if (clings || !is_lower || sag < walker->capsule.radius / 30 || ground->is_on_face ||
            has_ground_below(walker, ground))
            return true;
    }
    resume(walker, &before);
    return walker_find_ground(walker);
}

typedef enum {
    HOP_BLOCKED,
    HOP_ON_STEEP,
    HOP_TOO_HIGH,
    HOP_SHORT, /* it landed, but something took away a part of the way */
    HOP_LANDED,
} Hop;

/* Up, along and down again. */
static Hop hop(Walker *walker, double lift, Vec3 travel, Vec3 inward) {
    double highest = walker->base + walker->character->definition.step_height + REST_PLAY;
    Vec3 start = walker->capsule.bottom;
    Feeler hit;
    lift *= walker_sweep(walker, vec3_scale(walker->up, lift), &hit);
    walker_stride(walker, travel, false);
    Vec3 gone = vec3_sub(walker->capsule.bottom, start);
    if (vec3_dot(gone, inward) < 0.2 * vec3_dot(travel, inward)) return HOP_BLOCKED;
    if (!drop(walker, greater(lift, vec3_dot(gone, walker->up)) + walker->capsule.radius, 0))
        return HOP_ON_STEEP;
    if (walker->base > highest) return HOP_TOO_HIGH;
    return vec3_dot(gone, inward) < 0.98 * vec3_dot(travel, inward) ? HOP_SHORT : HOP_LANDED;
}

/* The least lift that clears the point it touches, so that a low doorway with a sill can be passed.
 */
static double lift_over(const Walker *walker, const Feeler *obstacle, double advance) {
    Vec3 offset = vec3_sub(walker->capsule.bottom, obstacle->gap.point);
    double radius = walker->capsule.radius + REST_GAP, above = vec3_dot(offset, walker->up);
    double aside = greater(vec3_length(vec3_flatten(offset, walker->up)) - advance, 0);
    return sqrt(greater(radius * radius - aside * aside, 0)) - above + 2 * REST_GAP;
}

static double try_hops(Walker *walker, Vec3 travel, const Feeler *obstacle) {
    Stance before = stance_of(walker);
    Vec3 inward = vec3_negate(vec3_unit(vec3_flatten(obstacle->gap.normal, walker->up)));
    double radius = walker->capsule.radius, feet = vec3_dot(before.bottom, walker->up) - radius;
    double most = before.base + walker->character->definition.step_height + 2 * REST_GAP - feet,
           share = 1;
    bool is_edge =
        !obstacle->is_on_face && vec3_dot(obstacle->gap.normal, walker->up) > LEAST_UPWARD;
    double lift =
        is_edge ? lesser(lift_over(walker, obstacle, vec3_dot(travel, inward)), most) : most;

    if (lift <= 0) return 0;
    for (int attempt = 0; attempt < 6; attempt++) {
        Hop result = hop(walker, lift, vec3_scale(travel, share), inward);
        if (result == HOP_LANDED || (result == HOP_SHORT && attempt >= 3)) return share;
        Stance halfway = stance_of(walker);
        resume(walker, &before);
        if (result == HOP_SHORT && lift < most) {
            lift = most;
        } else if (result >= HOP_TOO_HIGH) {
            /* A long stride has run into the step after. */
            share /= 2;
        } else if (result == HOP_BLOCKED) {
            if (lift == most) return 0;
            lift = most;
        } else {
            /* A short stride ends on the side of a kerb. That is the way up if a longer one lands.
             */
            bool is_within =
                vec3_dot(halfway.bottom, walker->up) - radius < feet + most - REST_GAP / 2;
            bool leads_up =
                is_within && hop(walker, most, vec3_scale(inward, radius), inward) >= HOP_SHORT;
            Feeler top = walker->ground;
            resume(walker, leads_up ? &halfway : &before);
            walker->base = before.base;
            if (leads_up) walker->ground = top;
            walker->is_mounting = leads_up;
            return leads_up ? share : 0;
        }
    }
    return 0;
}

double walker_climb(Walker *walker, Vec3 travel, const Feeler *obstacle) {
    Feeler step = *obstacle;
    bool was_trial = walker->is_trial;
    walker->is_trial = walker->is_hopping = true;
    double base = walker->base;
    walker->base = walker_base_before(walker, &step);
    double share = try_hops(walker, travel, &step);
    if (share == 0) walker->base = base;
    walker->is_hopping = false;
    walker->is_trial = was_trial;
    return share;
}
