/* Where each value lies in the block of doubles that C and JavaScript share. Every constant here is
 * repeated in js/engine/layout.js, and a test compares the two. */
#pragma once

/* Arguments. Positions are in the application's space, and matrices are three.js's 16 elements. */
enum {
    AT_POSITION = 0,
    AT_QUATERNION = 3,
    AT_VECTOR = 7, /* a direction, a displacement, a velocity or a second point */
    AT_SPIN = 10,
    AT_SCALAR = 13, /* a distance, a tolerance or a time */
    AT_SIZE = 14,   /* of a shape: three half sizes and a radius, or a torus's radius and tube */
    AT_MATRIX = 18,
    AT_GRAVITY = 34,
    AT_GRAVITY_CENTER = 37,
    AT_MASS = 40,
    AT_FRICTION = 41,
    AT_RESTITUTION = 42,
};

/* Results. A hit fills the A side only. An index of NONE is -1. */
enum {
    AT_POINT = 43,
    AT_NORMAL = 46,
    AT_DISTANCE = 49,
    AT_FRACTION = 50,
    AT_DEPTH = 51,
    AT_TIME = 52,
    AT_SPEED = 53,
    AT_COLLIDER = 54, /* A, then B, and so for the next two */
    AT_FACE = 56,
    AT_BONE = 58,
    AT_ADDRESS = 60,
    AT_TRIANGLE_COUNT = 61,
    AT_SKIPPED_COUNT = 62,
    AT_EVENT_COUNT = 63,
    AT_MOVED_COUNT = 64,
};

/* Room for one batch of rays, matrices or lines, or for the record of a controller. */
enum {
    AT_BATCH = 128,
    BATCH_LENGTH = 6144,
};

/* How many blocks of memory a shape may have, itself included. */
enum {
    SHAPE_BLOCK_COUNT = 6,
};

/* The record of a character: its definition, and then its state after a step. */
enum {
    AT_RADIUS = 128,
    AT_HEIGHT = 129,
    AT_STEP_HEIGHT = 130,
    AT_MAX_SLOPE_ANGLE = 131,
};

/* The record of a vehicle. Its height is at AT_HEIGHT, and a wheel is a centre and a radius. */
enum {
    AT_LENGTH = 132,
    AT_WIDTH = 133,
    AT_CLEARANCE = 134,
    AT_MAX_SPEED = 135,
    AT_ACCELERATION = 136,
    AT_MAX_STEERING_ANGLE = 137,
    AT_THROTTLE = 138,
    AT_STEERING = 139,
    AT_BRAKE = 140,
    AT_STEERING_ANGLE = 141,
    AT_ROLLED = 142,
    AT_TRAVEL = 143,
    AT_FREQUENCY = 144,
    AT_DAMPING_RATIO = 145,
    AT_WHEELS = 160,
    WHEEL_LIMIT = 32,
};

/* The state of a controller. */
enum {
    STATE_GROUNDED = 1,
    STATE_RESPAWNED = 2,
};

/* The flags of a body. */
enum {
    FLAG_TRIGGER = 1,
    FLAG_CONTINUOUS = 2,
    FLAG_SLIDES = 4,
    FLAG_REPORTS_ALL = 8,
    FLAG_CAN_SLEEP = 16,
};

/* What a cast or an overlap uses, where it is not a body. */
enum {
    PROBE_SPHERE = -1,
    PROBE_CAPSULE = -2,
    PROBE_BOX = -3,
    PROBE_TORUS = -5,
};

/* Returned in place of an id or a count. */
enum {
    RESULT_MISS = -1,
    RESULT_NO_MEMORY = -2,
};
