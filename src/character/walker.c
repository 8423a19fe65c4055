/* Sliding: project the move on the planes that press on the capsule, sweep, and repeat. */
#include "character/walker.h"

#define MAX_SLIDES 10
#define MAX_PLANES (2 * MAX_FEELERS + 2)

static void recall(Walker *walker) {
    const Character *character = walker->character;
    const Capsule *then = &character->felt_at, *now = &walker->capsule;
    double moved = vec3_square(vec3_sub(now->bottom, then->bottom)) +
                   vec3_square(vec3_sub(now->axis, then->axis));
    walker->has_felt =
        character->felt_gather_count == character->nearby.gather_count && moved < 1e-24;
}

bool walker_begin(Walker *walker, Vec3 feet, double reach) {
    Character *character = walker->character;
    const CharacterDefinition *size = &character->definition;
    Vec3 up = walker->up = character->up, bottom = vec3_add_scaled(feet, up, size->radius);
    /* Room to be lifted over a step, to feel for ground below one, and to look past a steep kerb.
     */
    double over = size->step_height + size->radius, length = size->height - 2 * size->radius;
    Capsule region = {vec3_add_scaled(bottom, up, -over), vec3_scale(up, length + 2 * over),
                      2 * size->radius + reach * (1 + character->slope_tangent) + RELEASE_GAP};
    bool is_gathered =
        nearby_gather(&character->nearby, walker->surroundings->scene, character->body, &region);
    walker->capsule =
        (Capsule){vec3_sub(bottom, character->nearby.origin), vec3_scale(up, length), size->radius};
    walker->base = vec3_dot(walker->capsule.bottom, up) - size->radius + character->base_height;
    walker->reach = reach;
    walker->is_mounting = walker->is_hopping = false;
    recall(walker);
    walker->ground.piece = NULL;
    return is_gathered;
}

Vec3 walker_feet(const Walker *walker) {
    return vec3_add(walker->character->nearby.origin,
                    vec3_add_scaled(walker->capsule.bottom, walker->up, -walker->capsule.radius));
}

const Feelers *walker_feel(Walker *walker) {
    Character *character = walker->character;
    if (walker->has_felt) return &character->felt;
    feel_around(&character->nearby, &walker->capsule, &character->felt);
    character->felt_at = walker->capsule;
    character->felt_gather_count = character->nearby.gather_count;
    walker->has_felt = true;
    return &character->felt;
}

double walker_sweep(Walker *walker, Vec3 travel, Feeler *hit) {
    Character *character = walker->character;
    /* On the way down it mostly meets again what it last touched. */
    bool has_clue = character->felt_gather_count == character->nearby.gather_count &&
                    character->felt.count > 0 && vec3_dot(travel, walker->up) < -REST_GAP;
    double fraction = feel_ahead(&character->nearby, &walker->capsule, travel,
                                 walker->has_felt ? &character->felt : NULL,
                                 has_clue ? character->felt.items[0].piece : NULL, hit);
    walker_shift(walker, vec3_scale(travel, fraction));
    return fraction;
}

/* An edge that is too high is a wall, however gently it leans on the capsule. */
static Vec3 normal_of(const Walker *walker, const Feeler *feeler) {
    Vec3 normal = feeler->gap.normal;
    bool is_too_high = walker_can_stand(walker, normal) && !walker_can_stand_on(walker, feeler);
    return is_too_high ? vec3_unit_or(vec3_flatten(normal, walker->up), normal) : normal;
}

/* The normals of what presses on it, with that of the last hit, which a crowd may have left out. */
static uint32_t list_normals(Walker *walker, const Feeler *hit, Vec3 *normals) {
    const Feelers *feelers = walker_feel(walker);
    uint32_t count = 0;
    for (uint32_t i = 0; i < feelers->count; i++) {
        if (feeler_presses(&feelers->items[i]))
            normals[count++] = normal_of(walker, &feelers->items[i]);
    }
    if (hit->piece) normals[count++] = normal_of(walker, hit);
    return count;
}

static void add_wall(Plane *walls, uint32_t *count, Vec3 normal) {
    if (vec3_square(normal) > 1e-12 && *count < MAX_PLANES)
        walls[(*count)++] = (Plane){vec3_unit(normal), 0};
}

/* Floors only lift it, so a slope costs no speed. All else is a vertical wall, so that pushing at
 * it gains no height; and so is the line where a floor rises into a ceiling. */
static Vec3 follow_floor(const Walker *walker, const Vec3 *normals, uint32_t count, Vec3 wanted) {
    Vec3 up = walker->up, level = wanted;
    Plane walls[MAX_PLANES];
    uint32_t wall_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (walker_can_stand(walker, normals[i])) continue;
        add_wall(walls, &wall_count, vec3_flatten(normals[i], up));
        double overhang = -vec3_dot(normals[i], up);
        for (uint32_t k = 0; k < count && overhang > 0; k++) {
            if (walker_can_stand(walker, normals[k]))
                add_wall(
                    walls, &wall_count,
                    vec3_add_scaled(normals[i], normals[k], overhang / vec3_dot(normals[k], up)));
        }
    }
    if (wall_count > 0 && !planes_project(walls, wall_count, wanted, &level)) return VEC3_ZERO;
    double lift = 0;
    for (uint32_t i = 0; i < count; i++) {
        double closing = -vec3_dot(normals[i], level);
        if (closing > 0 && walker_can_stand(walker, normals[i]))
            lift = greater(lift, closing / vec3_dot(normals[i], up));
    }
    return vec3_add_scaled(level, up, lift);
}

/* The lowest thing in the way that could be a step. */
static const Feeler *find_step(Walker *walker, Vec3 travel) {
    const Feelers *feelers = walker_feel(walker);
    const CharacterDefinition *size = &walker->character->definition;
    const Feeler *lowest = NULL;
    double center = vec3_dot(walker->capsule.bottom, walker->up);
    for (uint32_t i = 0; i < feelers->count; i++) {
        const Feeler *feeler = &feelers->items[i];
        Vec3 normal = feeler->gap.normal;
        double upward = vec3_dot(normal, walker->up);
        if (!feeler_presses(feeler) || walker_can_stand(walker, normal) ||
            vec3_dot(normal, travel) > -ROUNDING)
            continue;
        /* A ball is for kicking, and a figure is not for climbing. */
        if (feeler->piece->collider->placed.shape->skin) continue;
        if (feeler->piece->collider->body->definition.type == BODY_DYNAMIC &&
            feeler->piece->convex.radius > 0)
            continue;
        double highest = walker_base_before(walker, feeler) + size->step_height + REST_PLAY;
        if (lesser(center, vec3_dot(feeler->gap.point, walker->up)) > highest) continue;
        if (!lowest || upward > vec3_dot(lowest->gap.normal, walker->up)) lowest = feeler;
    }
    return lowest;
}

void walker_stride(Walker *walker, Vec3 travel, bool climbs) {
    Feeler hit = {.piece = NULL};
    double left = 1;
    for (int slide = 0; slide < MAX_SLIDES && left > 1e-9; slide++) {
        Vec3 wanted = vec3_scale(travel, left), normals[MAX_FEELERS + 1];
        const Feeler *step = climbs ? find_step(walker, wanted) : NULL;
        double used = step ? walker_climb(walker, wanted, step) : 0;
        if (used > 0) {
            hit.piece = NULL;
        } else {
            Vec3 move = follow_floor(walker, normals, list_normals(walker, &hit, normals), wanted);
            if (vec3_square(move) < ROUNDING * ROUNDING) return;
            used = walker_sweep(walker, move, &hit);
            if (!hit.piece) return;
            walker_report_hit(walker, &hit, 1 - left * (1 - used));
            if (climbs) walker_find_ground(walker);
        }
        left *= 1 - used;
    }
}

static bool meets_ceiling(const Walker *walker, const Vec3 *normals, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (vec3_dot(normals[i], walker->up) < -0.7) return true;
    }
    return false;
}

bool walker_rise(Walker *walker, double height) {
    Feeler hit = {.piece = NULL};
    double left = 1;
    for (int slide = 0; slide < MAX_SLIDES; slide++) {
        Vec3 wanted = vec3_scale(walker->up, height * left), normals[MAX_FEELERS + 1], move;
        uint32_t count = list_normals(walker, &hit, normals);
        if (height > 0 ? meets_ceiling(walker, normals, count) : walker_find_ground(walker))
            return false;
        if (vec3_square(wanted) < ROUNDING * ROUNDING) return true;
        Plane planes[MAX_FEELERS + 1];
        for (uint32_t i = 0; i < count; i++) planes[i] = (Plane){normals[i], 0};
        /* Steep sides that meet in a crease hold it as a floor would, if the crease is no steeper.
         */
        double slope = walker->character->slope_cosine, least = lesser(1 - slope * slope, 0.5);
        if (!planes_project(planes, count, wanted, &move) ||
            vec3_square(move) < 0.999 * least * vec3_square(wanted)) {
            if (height < 0 && walker->character->felt.count > 0) {
                walker->ground = walker->character->felt.items[0];
                walker->ground.gap.normal = walker->up;
                walker->ground.is_on_face = false;
                walker->base = vec3_dot(walker->ground.gap.point, walker->up);
            }
            return false;
        }
        double used = walker_sweep(walker, move, &hit);
        if (!hit.piece) return height > 0 || !walker_find_ground(walker);
        left *= 1 - used;
        walker_report_hit(walker, &hit, 1 - left);
    }
    return true;
}
