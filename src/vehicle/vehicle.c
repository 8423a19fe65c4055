#include "vehicle/vehicle.h"

#include "core/tolerance.h"
#include "scene/moving.h"
#include "scene/sensing.h"
#include "vehicle/chassis.h"

#define LONGEST_STINT (1.0 / 59)
#define MAX_STINTS 512
/* The sine of the steepest pitch that it drives up. */
#define STEEPEST 0.77

Vec3 vehicle_corner(const VehicleDefinition *size, double end, double side) {
    double inset = lesser(0.1 * size->width, size->length / 4);
    return vec3_add_scaled(vec3_scale(size->forward, end * (size->length / 2 - inset)),
                           vec3_cross(Y_AXIS, size->forward), side * (size->width / 2 - inset));
}

static void place_probes(Vehicle *vehicle) {
    const VehicleDefinition *size = &vehicle->definition;
    Vec3 forward = size->forward;
    vehicle->probe_count = size->wheel_count;
    for (uint32_t i = 0; i < size->wheel_count; i++)
        vehicle->probes[i].place = vec3_flatten(size->wheels[i], Y_AXIS);
    if (size->wheel_count == 0) {
        /* Two fan out at 45 degrees to the front corners, so the nose meets no slope before them.
         */
        vehicle->probes[0].place = vehicle_corner(size, 1, 1);
        vehicle->probes[1].place = vehicle_corner(size, 1, -1);
        vehicle->probes[2].place = vehicle_corner(size, -1, 0);
        vehicle->probe_count = 3;
    }
    double front = -INFINITY, rear = INFINITY;
    for (uint32_t i = 0; i < size->wheel_count; i++) {
        front = greater(front, vec3_dot(size->wheels[i], forward));
        rear = lesser(rear, vec3_dot(size->wheels[i], forward));
    }
    vehicle->wheelbase = front - rear > 0.1 * size->length ? front - rear : 0.65 * size->length;
}

Vehicle *vehicle_create(Scene *scene, const VehicleDefinition *definition, Body *body) {
    Vec3 half_size =
        vec3_make(definition->width / 2, (definition->height - definition->clearance) / 2,
                  definition->length / 2);
    Vehicle *vehicle = memory_allocate_zeroed(1, sizeof *vehicle);
    Shape *shape = vehicle ? shape_create_primitive(SHAPE_BOX, half_size, 0) : NULL;
    Affine rigid = affine_from_pose(&body->pose);
    Affine local = {mat3_make(vec3_cross(Y_AXIS, definition->forward), Y_AXIS, definition->forward),
                    vec3_scale(Y_AXIS, definition->clearance + half_size.y)};
    Affine matrix = affine_multiply(&rigid, &local);
    bool has_collider = shape && collider_create(scene, body, shape, &matrix);
    if (shape) shape_release(shape);
    if (!has_collider) {
        memory_free(vehicle);
        return NULL;
    }
    vehicle->definition = *definition;
    vehicle->body = body;
    body->controller = vehicle;
    place_probes(vehicle);
    vehicle_reset(vehicle);
    return vehicle;
}

void vehicle_reset(Vehicle *vehicle) {
    vehicle->speed = 0;
    vehicle->velocity = VEC3_ZERO;
    vehicle->is_grounded = false;
    vehicle->is_new_here = true;
    vehicle->scrape_limit = 1;
    rider_stand(&vehicle->rider, NULL);
}

void vehicle_ride(Vehicle *vehicle, Scene *scene, Glide *glide) {
    Body *body = vehicle->body;
    Motion motion = {body->pose.position};
    vehicle->step_start = body->pose;
    const Collider *ground =
        vehicle->rider.ground == NONE ? NULL : scene_collider(scene, vehicle->rider.ground);
    vehicle->is_aboard = ground && ground->body && ground->body->definition.type == BODY_VEHICLE;
    if (!rider_carry(&vehicle->rider, scene, motion.pivot, &motion.travel, &motion.spin) ||
        !glide_enlist(glide, scene, body))
        return;
    body_set_motion(scene, body, &body->pose, 0, &motion);
    glide->gliders.items[body->slot].wanted = motion.travel;
}

static double cube(double value) {
    return value * value * value;
}

void vehicle_steer(Vehicle *vehicle) {
    vehicle->steering_angle = vehicle->definition.max_steering_angle * cube(vehicle->steering);
}

double vehicle_wanted_speed(const Vehicle *vehicle) {
    return vehicle->definition.max_speed * cube(vehicle->throttle) * (1 - vehicle->brake);
}

static double approach(double value, double target, double most) {
    return value + clamp(target - value, -most, most);
}

static void drive(Stint *stint) {
    Vehicle *vehicle = stint->vehicle;
    const VehicleDefinition *size = &vehicle->definition;
    double gain = size->acceleration * stint->seconds, before = vehicle->speed;
    double target = vehicle_wanted_speed(vehicle) * vehicle->scrape_limit;
    bool is_slowing = fabs(target) < fabs(before) || target * before < 0;
    vehicle->speed =
        approach(before, target, is_slowing ? gain * (1 + (BRAKING - 1) * vehicle->brake) : gain);
    Vec3 up = quat_rotate(stint->pose.rotation, Y_AXIS),
         forward = quat_rotate(stint->pose.rotation, size->forward);
    if (vec3_dot(forward, stint->up) * copysign(1, vehicle->speed) > STEEPEST)
        before = vehicle->speed = 0;
    double distance = (before + vehicle->speed) / 2 * stint->seconds, sine, cosine;
    sine_cosine(vehicle->steering_angle, &sine, &cosine);
    Vec3 spin = vec3_scale(up, distance * sine / (cosine * vehicle->wheelbase));
    /* Along the chord of its arc. */
    Vec3 heading = quat_rotate(quat_from_spin(vec3_scale(spin, 0.5)), forward),
         from = stint->pose.position;
    vehicle->velocity = vec3_scale(heading, vehicle->speed);
    chassis_move(stint, vec3_scale(heading, distance), spin);
    double made = vec3_dot(vec3_sub(stint->pose.position, from), heading);
    vehicle->rolled += made;

    double head_on = vec3_dot(stint->wall, heading), limit = 1 - head_on * head_on;
    limit = head_on * distance >= 0
                ? 1
                : lesser(limit, vehicle->scrape_limit < 1 ? greater(made / distance, 0) : 1);
    if (limit < vehicle->scrape_limit) vehicle->speed *= limit / vehicle->scrape_limit;
    /* Some is always left, so that it finds out when the wall has gone. */
    vehicle->scrape_limit = greater(limit, 1e-3);
    vehicle->velocity = vec3_scale(heading, vehicle->speed);
}

static void fly(Stint *stint) {
    Vehicle *vehicle = stint->vehicle;
    Vec3 gain =
        vec3_scale(gravity_at(&stint->surroundings->gravity, stint->pose.position), stint->seconds);
    Vec3 travel = vec3_scale(vec3_add_scaled(vehicle->velocity, gain, 0.5), stint->seconds);
    vehicle->velocity = vec3_add(vehicle->velocity, gain);
    /* It rights itself slowly, so that it lands on its wheels. */
    Quat to_upright = quat_from_arc(quat_rotate(stint->pose.rotation, Y_AXIS), stint->up);
    chassis_move(stint, travel,
                 vec3_scale(quat_spin_between(QUAT_IDENTITY, to_upright), stint->seconds));
    vehicle->velocity = vec3_add_scaled(vehicle->velocity, stint->wall,
                                        -lesser(vec3_dot(vehicle->velocity, stint->wall), 0));
    if (stint->rests_on_body) vehicle->velocity = vec3_flatten(vehicle->velocity, stint->up);
    vehicle->speed = vec3_dot(vec3_flatten(vehicle->velocity, stint->up),
                              quat_rotate(stint->pose.rotation, vehicle->definition.forward));
    vehicle->rolled += vehicle->speed * stint->seconds;
    vehicle->scrape_limit = 1;
}

static void run_stint(Stint *stint) {
    const Surroundings *surroundings = stint->surroundings;
    Vehicle *vehicle = stint->vehicle;
    Pose from = stint->pose;
    stint->up = gravity_up(&surroundings->gravity, from.position);
    stint->wall = VEC3_ZERO;
    stint->rests_on_body = false;
    if (vehicle->is_new_here) chassis_lift_out(stint);
    vehicle->is_new_here = false;
    (vehicle->is_grounded ? drive : fly)(stint);
    chassis_follow_ground(stint);
    if (surroundings->scene->trigger_count == 0) return;
    Motion part = motion_between(&from, &stint->pose);
    Vec3 travel = vec3_scale(part.travel, 1 / stint->span);
    body_set_motion(surroundings->scene, vehicle->body, &from, stint->time,
                    &(Motion){vec3_add_scaled(from.position, travel, -stint->time), travel,
                              vec3_scale(part.spin, 1 / stint->span)});
    sense_triggers(surroundings->contacts, surroundings->scene, vehicle->body, stint->time,
                   lesser(stint->time + stint->span, 1));
}

static bool is_held(const Stint *stint) {
    const VehicleDefinition *size = &stint->vehicle->definition;
    Bounds middle =
        bounds_around(stint->pose.position, vec3_splat(size->clearance + size->width / 4));
    return scene_is_vacant_at(stint->surroundings->scene, &middle,
                              gravity_up(&stint->surroundings->gravity, stint->pose.position));
}

void vehicle_step(Vehicle *vehicle, const Surroundings *surroundings, double seconds) {
    Body *body = vehicle->body;
    const VehicleDefinition *size = &vehicle->definition;
    Stint stint = {vehicle, surroundings, body->pose};
    vehicle_steer(vehicle);
    vehicle->rolled = 0;
    /* Short enough that the probes find a ramp before the box runs into it. */
    double longest = greater(1.5 * size->clearance, size->length / 16);
    double distance = (greater(vec3_length(vehicle->velocity), fabs(vehicle->speed)) +
                       size->acceleration * seconds) *
                      seconds;
    uint32_t count =
        (uint32_t)clamp(ceil(greater(distance / longest, seconds / LONGEST_STINT)), 1, MAX_STINTS);
    stint.span = 1.0 / count;
    stint.seconds = seconds / count;
    for (uint32_t i = 0; i < count; i++) {
        stint.time = i * stint.span;
        if (!is_held(&stint)) {
            run_stint(&stint);
            continue;
        }
        /* The ground may come back higher than it was. */
        vehicle->is_new_here = true;
        break;
    }
    Motion whole = motion_between(&vehicle->step_start, &stint.pose);
    if (body->is_moving || !motion_is_still(&whole))
        body_set_motion(surroundings->scene, body, &vehicle->step_start, 0, &whole);
    body_arrive(surroundings->scene, body, &stint.pose);
    if (seconds > 0) {
        body->velocity =
            vehicle->is_grounded ? vec3_scale(whole.travel, 1 / seconds) : vehicle->velocity;
        body->angular_velocity = vec3_scale(whole.spin, 1 / seconds);
    }
    rider_stand(&vehicle->rider, stint.ground);
    for (uint32_t i = 0; i < stint.ground_count; i++)
        contacts_observe(surroundings->contacts, body->first_collider, stint.grounds[i],
                         &stint.ground_touches[i], 1, TOUCH_GAP);
}
