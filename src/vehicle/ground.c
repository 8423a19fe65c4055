/* Keeps a following vehicle on the ground that its probes find. */
#include "core/tolerance.h"
#include "vehicle/chassis.h"

/* Cosines of its tilt: past the first it tips no further over an edge, and past the second it is
 * not on its wheels, and rights itself. */
#define TIPPED 0.85
#define TOPPLED 0.6
/* The cosine of a tilt past which a high side that hangs in the air must come down first. */
#define LEANING 0.95

/* Raises and tilts it to the plane that best fits the heights at its probes. */
static void settle(Stint *stint, const double *heights, bool hangs) {
    const Vehicle *vehicle = stint->vehicle;
    uint32_t count = vehicle->probe_count;
    Vec3 mean = VEC3_ZERO;
    for (uint32_t i = 0; i < count; i++)
        mean = vec3_add_scaled(mean, vec3_add_scaled(vehicle->probes[i].place, Y_AXIS, heights[i]),
                               1.0 / count);
    /* Probes in a line leave the roll open, and this much keeps it as it is. */
    double steady = 1e-6 * vehicle->wheelbase * vehicle->wheelbase, xx = steady, zz = steady,
           xz = 0, xy = 0, zy = 0;
    for (uint32_t i = 0; i < count; i++) {
        Vec3 at = vec3_sub(vec3_add_scaled(vehicle->probes[i].place, Y_AXIS, heights[i]), mean);
        xx += at.x * at.x;
        zz += at.z * at.z;
        xz += at.x * at.z;
        xy += at.x * at.y;
        zy += at.z * at.y;
    }
    double determinant = xx * zz - xz * xz, slope_x = (xy * zz - zy * xz) / determinant,
           slope_z = (zy * xx - xy * xz) / determinant;
    Quat rotation = stint->pose.rotation;
    Vec3 rise = vec3_scale(Y_AXIS, mean.y - slope_x * mean.x - slope_z * mean.z),
         tilt = vec3_make(-slope_z, 0, slope_x);
    if (xx * zz < 1.001 * xz * xz + 100 * steady * (xx + zz)) {
        Vec3 forward = vehicle->definition.forward,
             up = quat_rotate(quat_conjugate(rotation), stint->up);
        tilt = vec3_add_scaled(vec3_flatten(tilt, forward), forward,
                               vec3_dot(vec3_cross(Y_AXIS, up), forward));
    }
    /* Along its own tilted axis, a drop that its box cannot make would slide it over the ground. */
    Vec3 travel = hangs ? vec3_scale(stint->up, rise.y) : quat_rotate(rotation, rise);
    /* Less than this is the probes' own rounding, and would keep it from ever resting. */
    if (fabs(rise.y) + vec3_length(tilt) * vehicle->wheelbase > SKIN)
        chassis_move(stint, travel, quat_rotate(rotation, tilt));
}

/* Where the nose or the tail would dig into a slope, the wheels at that end leave the ground. */
static void clear_overhangs(Stint *stint, double *heights) {
    const Vehicle *vehicle = stint->vehicle;
    const VehicleDefinition *size = &vehicle->definition;
    for (int corner = 0; corner < 4; corner++) {
        double end = corner & 1 ? -1 : 1, height;
        Vec3 place = vehicle_corner(size, end, corner & 2 ? -1 : 1);
        if (!chassis_probe(stint, place, 0, &height)) continue;
        double ahead = end * vec3_dot(place, size->forward);
        double lever = vehicle->wheelbase / (ahead + vehicle->wheelbase / 2);
        for (uint32_t i = 0; i < size->wheel_count; i++) {
            if (end * vec3_dot(size->wheels[i], size->forward) > 0)
                heights[i] = greater(heights[i], (height - size->clearance / 2) * lesser(lever, 1));
        }
    }
}

void chassis_follow_ground(Stint *stint) {
    Vehicle *vehicle = stint->vehicle;
    double heights[MAX_WHEELS] = {0},
           gravity = vec3_length(stint->surroundings->gravity.acceleration);
    double stride = fabs(vehicle->speed) * stint->seconds,
           depth = vehicle->is_grounded ? vehicle->definition.clearance + stride / 2 + RELEASE_GAP
                                        : TOUCH_GAP;
    double uprightness = vec3_dot(quat_rotate(stint->pose.rotation, Y_AXIS), stint->up);
    double lowest = -INFINITY;
    stint->ground = NULL;
    stint->ground_count = 0;
    for (uint32_t i = 0; i < vehicle->probe_count; i++) {
        GroundProbe *probe = &vehicle->probes[i];
        if (!vehicle->is_grounded)
            probe->fall_speed = greater(-vec3_dot(vehicle->velocity, stint->up), 0);
        if (chassis_probe(stint, probe->place, depth, &heights[i])) {
            probe->fall_speed = 0;
        } else {
            /* The high side may always come down, since that levels it. */
            bool is_high = vec3_dot(quat_rotate(stint->pose.rotation, probe->place), stint->up) > 0;
            heights[i] = vehicle->is_grounded && (uprightness > TIPPED || is_high)
                             ? -(probe->fall_speed + gravity * stint->seconds / 2) * stint->seconds
                             : 0;
            probe->fall_speed += gravity * stint->seconds;
            if (is_high && uprightness < LEANING) lowest = greater(lowest, heights[i]);
        }
    }
    /* The low side sinks no faster than the high one falls, or it would lean for ever. */
    for (uint32_t i = 0; i < vehicle->probe_count; i++) heights[i] = greater(heights[i], lowest);
    if (vehicle->definition.wheel_count > 0 && vehicle->is_grounded)
        clear_overhangs(stint, heights);
    bool has_ground = (stint->ground || stint->rests_on_body) && uprightness > TOPPLED;
    if (has_ground) settle(stint, heights, lowest > -INFINITY);
    for (uint32_t i = 0; i < stint->ground_count; i++)
        contacts_strike(stint->surroundings->contacts, vehicle->body->first_collider,
                        stint->grounds[i], &stint->ground_touches[i], stint->time + stint->span,
                        -vec3_dot(vehicle->velocity, stint->ground_touches[i].gap.normal));
    vehicle->is_grounded = has_ground;
}
