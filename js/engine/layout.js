// The constants of src/api/layout.h, which explains them. A test compares the two.

export const AT_POSITION = 0;
export const AT_QUATERNION = 3;
export const AT_VECTOR = 7;
export const AT_SPIN = 10;
export const AT_SCALAR = 13;
export const AT_SIZE = 14;
export const AT_MATRIX = 18;
export const AT_GRAVITY = 34;
export const AT_GRAVITY_CENTER = 37;
export const AT_MASS = 40;
export const AT_FRICTION = 41;
export const AT_RESTITUTION = 42;

export const AT_POINT = 43;
export const AT_NORMAL = 46;
export const AT_DISTANCE = 49;
export const AT_FRACTION = 50;
export const AT_DEPTH = 51;
export const AT_TIME = 52;
export const AT_SPEED = 53;
export const AT_COLLIDER = 54;
export const AT_FACE = 56;
export const AT_BONE = 58;
export const AT_ADDRESS = 60;
export const AT_TRIANGLE_COUNT = 61;
export const AT_SKIPPED_COUNT = 62;
export const AT_EVENT_COUNT = 63;
export const AT_MOVED_COUNT = 64;

export const AT_BATCH = 128;
export const BATCH_LENGTH = 6144;

export const SHAPE_BLOCK_COUNT = 6;

export const FLAG_TRIGGER = 1;
export const FLAG_CONTINUOUS = 2;
export const FLAG_SLIDES = 4;
export const FLAG_REPORTS_ALL = 8;
export const FLAG_CAN_SLEEP = 16;

export const PROBE_SPHERE = -1;
export const PROBE_CAPSULE = -2;
export const PROBE_BOX = -3;
export const PROBE_TORUS = -5;

export const RESULT_MISS = -1;
export const RESULT_NO_MEMORY = -2;

// C enumerations, in their order.
export const BODY_TYPES = ['static', 'kinematic', 'swept', 'character', 'vehicle', 'dynamic'];
export const SHAPE_KINDS = ['sphere', 'capsule', 'box', 'convex', 'torus', 'mesh', 'terrain'];
export const EVENT_TYPES = /** @type {const} */ ([
  'contactstart',
  'contactend',
  'triggerenter',
  'triggerexit',
]);

export const AT_RADIUS = 128;
export const AT_HEIGHT = 129;
export const AT_STEP_HEIGHT = 130;
export const AT_MAX_SLOPE_ANGLE = 131;
export const AT_LENGTH = 132;
export const AT_WIDTH = 133;
export const AT_CLEARANCE = 134;
export const AT_MAX_SPEED = 135;
export const AT_ACCELERATION = 136;
export const AT_MAX_STEERING_ANGLE = 137;
export const AT_THROTTLE = 138;
export const AT_STEERING = 139;
export const AT_BRAKE = 140;
export const AT_STEERING_ANGLE = 141;
export const AT_ROLLED = 142;
export const AT_TRAVEL = 143;
export const AT_FREQUENCY = 144;
export const AT_DAMPING_RATIO = 145;
export const AT_WHEELS = 160;
export const WHEEL_LIMIT = 32;
export const STATE_GROUNDED = 1;
export const STATE_RESPAWNED = 2;
