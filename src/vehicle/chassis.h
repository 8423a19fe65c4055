/* How a following vehicle meets the world: its box by sweeps, and the ground by probes. */
#pragma once
#include "collide/cast.h"
#include "vehicle/vehicle.h"

#define MAX_GROUNDS 8
#define Y_AXIS vec3_make(0, 1, 0)

/* One short part of a step. */
typedef struct {
    Vehicle *vehicle;
    const Surroundings *surroundings;
    Pose pose;
    Vec3 up;           /* against gravity */
    double time, span; /* of the step, from 0 to 1 */
    double seconds;
    bool rests_on_body; /* its box has met something that it can drive on */
    Vec3 wall;          /* the level normal of a wall that its box has met, or zero */
    Collider *ground;   /* the last that a probe found */
    /* Each collider that the probes have found, once. */
    Collider *grounds[MAX_GROUNDS];
    Touch ground_touches[MAX_GROUNDS];
    uint32_t ground_count;
} Stint;

/* Moves the pose as far as the box gets, sliding. */
void chassis_move(Stint *stint, Vec3 travel, Vec3 spin);

/* Lifts it out of whatever it was put in. */
void chassis_lift_out(Stint *stint);

/* The height of the ground above `place` on the vehicle, along its own up; false if there is none
 * within `depth` below. */
bool chassis_probe(Stint *stint, Vec3 place, double depth, double *height);

/* Probes the ground, and rests on it or falls toward it. */
void chassis_follow_ground(Stint *stint);

/* A ball on a straight way. Its mover points to its shape, so it cannot be copied. */
typedef struct {
    Shape shape;
    Mover mover;
} BallPath;

void ball_path_set(BallPath *ball, double radius, Vec3 from, Vec3 travel);
