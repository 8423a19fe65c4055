#include "vehicle/chassis.h"

#include "core/tolerance.h"
#include "scene/sweep.h"

#define MAX_SLIDES 6
/* The cosine of the steepest slope that the box rides up, and does not take for a wall. */
#define DRIVABLE 0.64
/* The cosine of the steepest slope that a probe takes for ground. */
#define GRIPS 0.5

static bool is_obstacle(const Sweep *sweep, const Collider *other) {
    return other->body->definition.type != BODY_DYNAMIC && bodies_collide(sweep->body, other->body);
}

static bool is_road(const Sweep *sweep, const Collider *other) {
    return other->body->definition.type != BODY_CHARACTER && is_obstacle(sweep, other);
}

static bool cast(const Stint *stint, Sweep *sweep, const Mover *mover, MeetRule rule) {
    sweep->body = stint->vehicle->body;
    cast_begin(&sweep->cast, rule, 0, 1);
    return sweep_mover(stint->surroundings->scene, sweep, mover);
}

void ball_path_set(BallPath *ball, double radius, Vec3 from, Vec3 travel) {
    ball->shape = (Shape){SHAPE_SPHERE, .radius = radius};
    ball->mover = (Mover){{&ball->shape, {MAT3_IDENTITY, from}}, {from, travel}};
}

static void place_box(const Stint *stint, Placed *placed) {
    const Collider *box = stint->vehicle->body->first_collider;
    Affine rigid = affine_from_pose(&stint->pose);
    *placed = (Placed){box->placed.shape, affine_multiply(&rigid, &box->local)};
}

static void note_impact(Stint *stint, Collider *other, const Impact *impact) {
    Vec3 normal = impact->touch.gap.normal;
    if (vec3_dot(normal, stint->up) >= DRIVABLE) {
        stint->rests_on_body = true;
    } else {
        stint->wall = vec3_unit(vec3_flatten(normal, stint->up));
    }
    double speed = vec3_dot(
        vec3_sub(body_velocity_at(other->body, impact->touch.gap.point), stint->vehicle->velocity),
        normal);
    contacts_strike(stint->surroundings->contacts, stint->vehicle->body->first_collider, other,
                    &impact->touch, stint->time + impact->time * stint->span, speed);
}

void chassis_move(Stint *stint, Vec3 travel, Vec3 spin) {
    Plane planes[2 * MAX_SLIDES];
    uint32_t count = 0;
    Vec3 wanted = travel;
    for (int slide = 0; slide < MAX_SLIDES; slide++) {
        Mover mover = {.motion = {stint->pose.position, travel, spin}};
        place_box(stint, &mover.placed);
        if (motion_is_still(&mover.motion)) return;
        Sweep sweep = {.accepts = is_obstacle};
        bool has_hit = cast(stint, &sweep, &mover, MEET_BLOCKING);
        const Impact *impact = &sweep.cast.impact;
        stint->pose = motion_carry_pose(&mover.motion, &stint->pose, impact->time);
        if (!has_hit) return;
        note_impact(stint, sweep.struck[1], impact);
        double left = 1 - impact->time;
        Vec3 normal = impact->touch.gap.normal, level = vec3_unit(vec3_flatten(normal, stint->up));
        /* Turning into a wall shoves it off that wall, or it could never steer away from one. */
        double swing = greater(-vec3_dot(vec3_sub(impact->velocities[0], travel), normal), 0);
        bool keeps_turning = slide < MAX_SLIDES / 2;
        planes[count++] = (Plane){normal, (keeps_turning ? 1.1 * swing : 0) + SKIN};
        if (vec3_dot(normal, stint->up) < DRIVABLE) planes[count++] = (Plane){level, 0};
        for (uint32_t i = 0; i < count; i++)
            planes[i].least =
                keeps_turning ? planes[i].least * left : lesser(planes[i].least, SKIN);
        wanted = vec3_scale(wanted, left);
        spin = vec3_scale(spin, keeps_turning ? left : 0);
        double most =
            2 * (vec3_length(wanted) + vec3_length(spin) * stint->vehicle->definition.length) +
            TOUCH_GAP;
        if (planes_project(planes, count, wanted, &travel) && vec3_length(travel) <= most) continue;
        for (uint32_t i = 0; i < count; i++) planes[i].least = 0;
        spin = VEC3_ZERO;
        if (!planes_project(planes, count, wanted, &travel)) return;
    }
}

/* How far the top of the box can rise before it meets something, up to `most`. */
static double headroom(const Stint *stint, double most) {
    Placed box;
    place_box(stint, &box);
    Vec3 rises = vec3_abs(mat3_apply_transposed(&box.frame.linear, stint->up));
    Vec3 top = vec3_add_scaled(box.frame.origin, stint->up, vec3_dot(rises, box.shape->bounds.max));
    BallPath dot;
    ball_path_set(&dot, 0, top, vec3_scale(stint->up, most));
    Sweep sweep = {.accepts = is_road};
    cast(stint, &sweep, &dot.mover, MEET_BLOCKING);
    return most * sweep.cast.impact.time;
}

void chassis_lift_out(Stint *stint) {
    const VehicleDefinition *size = &stint->vehicle->definition;
    Vec3 start = stint->pose.position;
    double most = headroom(stint, 2 * size->height);
    for (int lift = 0; lift * size->height / 16 <= most; lift++) {
        stint->pose.position = vec3_add_scaled(start, stint->up, lift * size->height / 16);
        Sweep sweep = {.accepts = is_road};
        Mover mover = {0};
        place_box(stint, &mover.placed);
        if (!cast(stint, &sweep, &mover, MEET_BLOCKING_OR_OVERLAP)) return;
    }
    /* It is in a wall, and may drive out of that. */
    stint->pose.position = start;
}

static void note_ground(Stint *stint, Collider *ground, const Touch *touch) {
    stint->ground = ground;
    uint32_t i = 0;
    while (i < stint->ground_count && stint->grounds[i] != ground) i++;
    if (i == MAX_GROUNDS) return;
    if (i == stint->ground_count) stint->ground_count++;
    stint->grounds[i] = ground;
    stint->ground_touches[i] =
        (Touch){{0, touch->gap.normal, touch->gap.point}, {NONE, touch->faces[1]}};
}

bool chassis_probe(Stint *stint, Vec3 place, double depth, double *height) {
    const VehicleDefinition *size = &stint->vehicle->definition;
    Vec3 up = quat_rotate(stint->pose.rotation, Y_AXIS);
    Vec3 foot = vec3_add(stint->pose.position, quat_rotate(stint->pose.rotation, place));
    /* A ball, so that it does not drop into a gap. It starts in the box, where no ground can be.
     * One that lands on something steep may have met a kerb's edge, and a small one then looks
     * again. */
    double radius = lesser(0.08 * size->width, (size->height - size->clearance) / 2);
    for (int attempt = 0; attempt < 2; attempt++, radius /= 64) {
        BallPath ball;
        ball_path_set(&ball, radius, vec3_add_scaled(foot, up, size->clearance + radius),
                      vec3_scale(up, -size->clearance - depth));
        Sweep sweep = {.accepts = is_road};
        if (!cast(stint, &sweep, &ball.mover, MEET_BLOCKING)) return false;
        const Touch *touch = &sweep.cast.impact.touch;
        if (vec3_dot(touch->gap.normal, stint->up) < GRIPS) continue;
        *height = lesser(vec3_dot(vec3_sub(touch->gap.point, foot), up), size->clearance);
        if (*height < -depth) return false;
        note_ground(stint, sweep.struck[1], touch);
        return true;
    }
    return false;
}
