/* A chassis that follows the ground by probes, and is swept so that walls stop it. */
#pragma once
#include "scene/glide.h"
#include "scene/rider.h"
#include "scene/surroundings.h"

#define MAX_WHEELS 32
/* Full brakes slow it this many times as fast as the engine speeds it up. */
#define BRAKING 2.5

/* Lengths and places are in the body's frame, whose origin is on the ground and whose up is +Y. */
typedef struct {
    Vec3 forward; /* unit, and level */
    double length, width, height, clearance;
    double max_speed, acceleration, max_steering_angle;
    Vec3 wheels[MAX_WHEELS]; /* their centres */
    double wheel_radii[MAX_WHEELS];
    uint32_t wheel_count;
} VehicleDefinition;

typedef struct {
    Vec3 place;
    double fall_speed; /* while it has no ground */
} GroundProbe;

typedef struct {
    VehicleDefinition definition;
    Body *body;
    double throttle, steering, brake;

    double speed;          /* along its heading */
    double steering_angle; /* to the left */
    double rolled;         /* in the last step */
    bool is_grounded;
    Vec3 velocity;       /* of its own, without its platform's */
    double scrape_limit; /* the share of its speed that the wall that it touches allows */
    double wheelbase;
    GroundProbe probes[MAX_WHEELS];
    uint32_t probe_count;
    Rider rider;
    Pose step_start;
    bool is_aboard;   /* it began the step on another vehicle */
    bool is_new_here; /* teleported, and perhaps partly in the ground */
} Vehicle;

/* Makes a vehicle of a body with no colliders, as its `controller`, to be freed with memory_free.
 * NULL when out of memory. */
Vehicle *vehicle_create(Scene *scene, const VehicleDefinition *definition, Body *body);

/* After its body has been put somewhere. */
void vehicle_reset(Vehicle *vehicle);

/* Sets `steering_angle`. The inputs are cubed, here and below, for fine control near zero. */
void vehicle_steer(Vehicle *vehicle);
double vehicle_wanted_speed(const Vehicle *vehicle);

/* On the ground, a little inside its outline. `end` is 1 at the front, and `side` 1 on the left. */
Vec3 vehicle_corner(const VehicleDefinition *size, double end, double side);

/* A step comes in two parts: it glides along with its platform and the swept bodies, then drives.
 */
void vehicle_ride(Vehicle *vehicle, Scene *scene, Glide *glide);
void vehicle_step(Vehicle *vehicle, const Surroundings *surroundings, double seconds);
