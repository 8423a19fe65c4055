#include "vehicle/suspension.h"

#include "core/tolerance.h"
#include "vehicle/chassis.h"

/* With a ground of the default friction, the mean of the two is 1.1. */
#define TYRE_FRICTION 2.4
/* Tyres act this share of the way up to the centre of mass. A box's is higher than a car's, and at
 * the ground they would roll it over in any hard turn. */
#define ROLL_HEIGHT 0.65
/* The cosine of the steepest ground that a wheel bears on. */
#define STEEPEST_GROUND 0.3

/* Shares the weight so that every spring sags alike, wherever the axles are. */
static void place_wheels(Suspension *suspension) {
    const VehicleDefinition *size = &suspension->vehicle->definition;
    uint32_t count = size->wheel_count, rear_count = 0;
    double places[MAX_WHEELS], mean = 0, spread = 1e-9, front = -INFINITY, back = INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        places[i] = vec3_dot(size->wheels[i], size->forward);
        mean += places[i] / count;
        front = greater(front, places[i]);
        back = lesser(back, places[i]);
    }
    suspension->middle = (front + back) / 2 + 1e-3;
    for (uint32_t i = 0; i < count; i++) {
        spread += (places[i] - mean) * (places[i] - mean);
        if (places[i] > suspension->middle) continue;
        suspension->rear += (places[i] - suspension->rear) / ++rear_count;
    }
    for (uint32_t i = 0; i < count; i++) {
        double share = 1.0 / count - mean * (places[i] - mean) / spread;
        suspension->wheels[i].share = clamp(share, 0.1 / count, 1);
    }
}

Suspension *suspension_create(Scene *scene, const VehicleDefinition *definition,
                              const Springs *springs, Body *body) {
    Suspension *suspension = memory_allocate_zeroed(
        1, sizeof *suspension + definition->wheel_count * sizeof(SprungWheel));
    void *controller = body->controller;
    Vehicle *vehicle = suspension ? vehicle_create(scene, definition, body) : NULL;
    body->controller = controller;
    if (!vehicle) {
        memory_free(suspension);
        return NULL;
    }
    suspension->vehicle = vehicle;
    suspension->springs = *springs;
    place_wheels(suspension);
    return suspension;
}

void suspension_free(Suspension *suspension) {
    memory_free(suspension->vehicle);
    memory_free(suspension);
}

static bool moves_by_itself(const Collider *collider) {
    return collider->is_moving && collider->body->definition.type != BODY_DYNAMIC;
}

/* Casts a ball among the others as they are at `time`. Returns what it meets, or NULL. */
static Collider *cast_ball(const Scene *scene, const Body *body, const Mover *ball, double time,
                           Impact *impact) {
    Cast cast;
    cast_begin(&cast, MEET_BLOCKING, 0, 1);
    Collider *struck = NULL;
    SceneWalk walk;
    scene_walk(&walk, scene, ball->motion.pivot, vec3_splat(ball->placed.shape->radius + 2 * SKIN),
               ball->motion.travel, 1);
    for (Collider *other; (other = scene_next(&walk));) {
        if (!bodies_collide(body, other->body) || other->body->definition.type == BODY_CHARACTER)
            continue;
        Mover obstacle = {other->placed};
        if (moves_by_itself(other))
            obstacle.placed.frame = motion_carry(&other->motion, &other->start, time);
        if (cast_pair(&cast, ball, &obstacle)) struck = other;
    }
    *impact = cast.impact;
    return struck;
}

/* Looks for the ground down to `depth` below the wheel's slack place. */
static void sweep_wheel(Suspension *suspension, const Scene *scene, uint32_t index, double time,
                        double depth) {
    const Vehicle *vehicle = suspension->vehicle;
    const Pose *pose = &vehicle->body->pose;
    SprungWheel *wheel = &suspension->wheels[index];
    Vec3 up = quat_rotate(pose->rotation, Y_AXIS);
    Vec3 hub =
        vec3_add(pose->position, quat_rotate(pose->rotation, vehicle->definition.wheels[index]));
    double radius = vehicle->definition.wheel_radii[index], travel = suspension->springs.travel;
    /* A ball is wider than a tyre. If it meets a wall, a small one looks again under the hub. */
    for (int attempt = 0; attempt < 2; attempt++) {
        double size = attempt ? radius / 4 : radius, top = travel + radius - size;
        BallPath ball;
        ball_path_set(&ball, size, vec3_add_scaled(hub, up, travel), vec3_scale(up, -top - depth));
        Impact impact;
        wheel->ground = cast_ball(scene, vehicle->body, &ball.mover, time, &impact);
        if (!wheel->ground) break;
        wheel->touch = impact.touch;
        wheel->lift = top - impact.time * (top + depth) - impact.touch.gap.distance;
        if (vec3_dot(impact.touch.gap.normal, up) >= STEEPEST_GROUND) return;
    }
    wheel->ground = NULL;
    wheel->lift = 0;
}

void suspension_begin(Suspension *suspension, const Surroundings *surroundings) {
    Vehicle *vehicle = suspension->vehicle;
    Body *body = vehicle->body;
    vehicle_steer(vehicle);
    if (!body->is_placed) return;
    Stint stint = {vehicle, surroundings, body->pose,
                   gravity_up(&surroundings->gravity, body->pose.position)};
    chassis_lift_out(&stint);
    body_place(surroundings->scene, body, &stint.pose);
    double highest = 0;
    for (uint32_t i = 0; i < vehicle->definition.wheel_count; i++) {
        sweep_wheel(suspension, surroundings->scene, i, 0, 0);
        highest = greater(highest, suspension->wheels[i].lift);
        suspension->wheels[i].strut = (Strut){0};
    }
    if (highest < suspension->springs.travel) return;
    stint.pose.position = vec3_add_scaled(stint.pose.position, stint.up, highest);
    body_place(surroundings->scene, body, &stint.pose);
}

/* In the body's frame. Steered wheels all point around one centre (Ackermann), so none scrubs. */
static Vec3 heading_of(const Suspension *suspension, Vec3 hub) {
    const Vehicle *vehicle = suspension->vehicle;
    Vec3 forward = vehicle->definition.forward, left = vec3_cross(Y_AXIS, forward);
    double ahead = vec3_dot(hub, forward), sine, cosine;
    if (ahead <= suspension->middle) return forward;
    sine_cosine(vehicle->steering_angle, &sine, &cosine);
    return vec3_add_scaled(
        vec3_scale(forward, cosine * vehicle->wheelbase - sine * vec3_dot(hub, left)), left,
        sine * (ahead - suspension->rear));
}

static void set_drive(const Vehicle *vehicle, double share, Strut *strut) {
    const VehicleDefinition *size = &vehicle->definition;
    const Body *body = vehicle->body;
    strut->speed = vehicle_wanted_speed(vehicle);
    bool is_slowing =
        fabs(strut->speed) <= fabs(vehicle->speed) || strut->speed * vehicle->speed < 0;
    strut->drive = share * body->definition.mass * size->acceleration *
                   (is_slowing ? 1 + (BRAKING - 1) * vehicle->brake : 1);
    if (strut->speed == 0) return;
    /* As through a differential, the outer wheels of a turn may run faster. */
    double own = vec3_dot(body_velocity_at(body, strut->anchor), strut->axes[STRUT_DRIVE]);
    Vec3 center = placed_center(&body->first_collider->placed);
    Vec3 forward = quat_rotate(body->pose.rotation, size->forward);
    strut->speed += own - vec3_dot(body_velocity_at(body, center), forward);
}

static void set_strut(Suspension *suspension, uint32_t index) {
    const Vehicle *vehicle = suspension->vehicle;
    const VehicleDefinition *size = &vehicle->definition;
    const Springs *springs = &suspension->springs;
    SprungWheel *wheel = &suspension->wheels[index];
    Strut *strut = &wheel->strut;
    Body *body = strut->body = vehicle->body;
    Vec3 normal = wheel->touch.gap.normal;
    Vec3 heading = quat_rotate(body->pose.rotation, heading_of(suspension, size->wheels[index]));
    strut->ground = wheel->ground->body;
    strut->point = wheel->touch.gap.point;
    strut->anchor =
        vec3_add_scaled(strut->point, normal, ROLL_HEIGHT * (size->clearance + size->height) / 2);
    strut->axes[STRUT_SPRING] = normal;
    strut->axes[STRUT_DRIVE] =
        vec3_unit_or(vec3_flatten(heading, normal), vec3_perpendicular(normal));
    strut->axes[STRUT_SIDE] = vec3_cross(normal, strut->axes[STRUT_DRIVE]);
    strut->compression = wheel->lift;
    strut->travel = springs->travel;
    double mass = wheel->share * body->definition.mass, rate = 2 * PI * springs->frequency;
    strut->stiffness = mass * rate * rate;
    strut->damping = 2 * springs->damping_ratio * mass * rate;
    strut->friction = sqrt(TYRE_FRICTION * strut->ground->definition.friction);
    set_drive(vehicle, wheel->share, strut);
}

/* Along the chord, so that a turntable does not throw it off. */
static Vec3 ground_travel(const Collider *ground, Vec3 point, double time, double span) {
    return moves_by_itself(ground) ? motion_chord(&ground->motion, point, time, span) : VEC3_ZERO;
}

void suspension_tick(Suspension *suspension, const Surroundings *surroundings, double time,
                     double span, StrutList *struts) {
    const Vehicle *vehicle = suspension->vehicle;
    double seconds = span * surroundings->contacts->seconds;
    Vec3 up = quat_rotate(vehicle->body->pose.rotation, Y_AXIS);
    double depth = RELEASE_GAP + greater(-vec3_dot(vehicle->body->velocity, up), 0) * seconds;
    for (uint32_t i = 0; i < vehicle->definition.wheel_count; i++) {
        SprungWheel *wheel = &suspension->wheels[i];
        sweep_wheel(suspension, surroundings->scene, i, time, depth);
        if (!wheel->ground) {
            wheel->strut = (Strut){0};
            continue;
        }
        set_strut(suspension, i);
        Vec3 travel = ground_travel(wheel->ground, wheel->strut.point, time, span);
        wheel->strut.ground_velocity = vec3_scale(travel, 1 / seconds);
        (void)array_push(struts, &wheel->strut);
    }
}

void suspension_end(Suspension *suspension, const Surroundings *surroundings) {
    Vehicle *vehicle = suspension->vehicle;
    const Body *body = vehicle->body;
    Vec3 center = placed_center(&body->first_collider->placed), carried = VEC3_ZERO;
    vehicle->is_grounded = false;
    for (uint32_t i = 0; i < vehicle->definition.wheel_count; i++) {
        SprungWheel *wheel = &suspension->wheels[i];
        sweep_wheel(suspension, surroundings->scene, i, 1, RELEASE_GAP);
        wheel->touch.gap.distance = greater(-wheel->lift, 0);
        wheel->lift = clamp(wheel->lift, 0, suspension->springs.travel);
        if (!wheel->ground) continue;
        vehicle->is_grounded |= wheel->touch.gap.distance <= TOUCH_GAP;
        carried = body_velocity_at(wheel->ground->body, center);
        contacts_observe(surroundings->contacts, body->first_collider, wheel->ground, &wheel->touch,
                         1, TOUCH_GAP);
    }
    vehicle->speed = vec3_dot(vec3_sub(body_velocity_at(body, center), carried),
                              quat_rotate(body->pose.rotation, vehicle->definition.forward));
    vehicle->rolled = vehicle->speed * surroundings->contacts->seconds;
}
