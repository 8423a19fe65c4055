#include "character/walker.h"
#include "scene/moving.h"

/* It respawns after falling for this long with nothing below. */
#define VOID_SECONDS 3
/* The cosine of the steepest slope that can be walked. A stride up a wall would have no end. */
#define STEEPEST 0.1

static const Vec3 Y_AXIS = {{0, 1, 0}};

static Quat upright(Quat rotation, Vec3 up) {
    Vec3 own = quat_rotate(rotation, Y_AXIS);
    if (vec3_largest(vec3_sub(own, up)) < 1e-13) return rotation;
    return quat_normalize(quat_multiply(quat_from_arc(own, up), rotation));
}

static void fit_capsule(Character *character, Scene *scene) {
    const CharacterDefinition *size = &character->definition;
    Collider *collider = character->body->first_collider;
    collider->placed.shape->bounds =
        bounds_around(VEC3_ZERO, vec3_make(0, size->height / 2 - size->radius, 0));
    collider->local = (Affine){MAT3_IDENTITY, vec3_make(0, size->height / 2, 0)};
    body_place(scene, character->body, &character->body->pose);
}

Character *character_create(const Surroundings *surroundings, const CharacterDefinition *definition,
                            Body *body) {
    Character *character = memory_allocate_zeroed(1, sizeof *character);
    Shape *shape =
        character ? shape_create_primitive(SHAPE_CAPSULE, VEC3_ZERO, definition->radius) : NULL;
    Affine matrix = affine_from_pose(&body->pose);
    bool has_collider = shape && collider_create(surroundings->scene, body, shape, &matrix);
    if (shape) shape_release(shape);
    if (!has_collider) {
        memory_free(character);
        return NULL;
    }
    double sine, cosine;
    sine_cosine(definition->max_slope_angle, &sine, &cosine);
    /* A slope of just the limit is walkable, whatever the rounding of its float vertices. */
    *character = (Character){*definition,
                             body,
                             greater(cosine - 1e-6, STEEPEST),
                             lesser(sine / greater(cosine, 1e-9), 10),
                             .heading = body->pose.rotation,
                             .home = body->pose.position};
    body->controller = character;
    fit_capsule(character, surroundings->scene);
    character_teleport(character, surroundings, body->pose.position);
    return character;
}

void character_free(Character *character) {
    nearby_free(&character->nearby);
    memory_free(character);
}

static void note_ground(Character *character, const Walker *walker) {
    const Collider *ground =
        character->is_grounded && walker->ground.piece ? walker->ground.piece->collider : NULL;
    rider_stand(&character->rider, ground);
    if (!ground) character->ground_velocity = VEC3_ZERO;
    if (!ground) character->ground_normal = character->up;
}

static void place(Character *character, Scene *scene, Vec3 feet) {
    body_place(scene, character->body, &(Pose){feet, upright(character->heading, character->up)});
}

void character_teleport(Character *character, const Surroundings *surroundings, Vec3 position) {
    Walker walker = {character, surroundings};
    character->up = gravity_up(&surroundings->gravity, position);
    character->rise_speed = character->void_seconds = character->base_height = 0;
    character->body->velocity = character->drift = character->ground_velocity = VEC3_ZERO;
    character->is_new_here = true;
    character->is_grounded = false;
    if (walker_begin(&walker, position, 0)) {
        Vec3 given = walker_feet(&walker);
        walker_free(&walker);
        position = vec3_add(position, vec3_sub(walker_feet(&walker), given));
        character->is_grounded = walker_find_ground(&walker);
    }
    if (character->is_grounded) {
        character->ground_normal = walker.ground.gap.normal;
        character->base_height =
            walker.base + walker.capsule.radius - vec3_dot(walker.capsule.bottom, walker.up);
    }
    note_ground(character, &walker);
    character->safe_position = character->has_stood ? character->safe_position : position;
    place(character, surroundings->scene, position);
}

void character_move(Character *character, const Surroundings *surroundings, Vec3 displacement) {
    Walker walker = {character, surroundings};
    double height = vec3_dot(displacement, character->up), rise_speed = character->rise_speed;
    Vec3 feet = character->body->pose.position, level = vec3_flatten(displacement, character->up);
    /* It flies the whole way at that speed, for one second and with no gravity. */
    Surroundings weightless = *surroundings;
    weightless.gravity.acceleration = vec3_scale(character->up, -1e-100);
    walker.surroundings = &weightless;
    Vec3 drift = character->drift;
    character->drift = VEC3_ZERO;
    character->is_grounded &= height <= REST_GAP;
    character->rise_speed = height;
    feet = walker_roam(&walker, feet, level, 1, 1);
    character->rise_speed = character->is_grounded ? 0 : rise_speed;
    character->drift = character->is_grounded ? VEC3_ZERO : drift;
    if (walker.is_placed) note_ground(character, &walker);
    place(character, surroundings->scene, feet);
}

bool character_set_height(Character *character, const Surroundings *surroundings, double height) {
    double growth = height - character->definition.height;
    if (growth > 0) {
        Walker walker = {character, surroundings};
        if (!walker_begin(&walker, character->body->pose.position, growth)) return false;
        character->nearby.is_valid = false;
        Capsule head = {vec3_add(walker.capsule.bottom, walker.capsule.axis), VEC3_ZERO,
                        walker.capsule.radius};
        Feeler hit;
        if (feel_ahead(&character->nearby, &head, vec3_scale(walker.up, growth), NULL, NULL, &hit) <
            1)
            return false;
    }
    character->definition.height = height;
    fit_capsule(character, surroundings->scene);
    return true;
}

void character_ride(Character *character, Scene *scene, Glide *glide, double seconds) {
    Body *body = character->body;
    Vec3 foot = vec3_add_scaled(body->pose.position, character->up, character->definition.radius),
         travel = VEC3_ZERO;
    character->step_start = body->pose.position;
    character->time = 0;
    character->turns = 0;
    character->was_grounded = character->is_grounded;
    character->ground_spin = VEC3_ZERO;
    bool is_carried = rider_carry(&character->rider, scene, foot, &travel, &character->ground_spin);
    if (seconds > 0) character->ground_velocity = vec3_scale(travel, 1 / seconds);
    if (!is_carried || !glide_enlist(glide, scene, body)) return;
    body_set_motion(scene, body, &body->pose, 0, &(Motion){body->pose.position, travel});
    glide->gliders.items[body->slot].wanted = travel;
}

static void watch_for_void(Character *character, const Walker *walker, Vec3 feet, double seconds) {
    if (character->definition.on_void != VOID_RESPAWN) return;
    /* It is grounded on no piece where memory ran out in mid-step. */
    const Feeler *ground = character->is_grounded ? &walker->ground : NULL;
    if (ground && ground->piece &&
        ground->piece->collider->body->definition.type <= BODY_KINEMATIC &&
        !ground->piece->collider->is_moving &&
        (ground->is_on_face || vec3_dot(ground->gap.normal, walker->up) > 0.999)) {
        character->safe_position = feet;
        character->has_stood = true;
    }
    character->void_seconds = !ground && character->rise_speed <= 0 && walker_is_over_void(walker)
                                  ? character->void_seconds + seconds
                                  : 0;
}

static void respawn(Character *character, const Surroundings *surroundings) {
    Body *body = character->body;
    Vec3 position = character->safe_position;
    /* If that ground has gone too, the next fall ends where it began. */
    character->safe_position = character->home;
    character->has_stood = true;
    body_end_motion(surroundings->scene, body);
    character_teleport(character, surroundings, position);
    body_hold_still(surroundings->scene, body);
    character->has_respawned = true;
}

static void set_velocity(Character *character, Vec3 travel, double gravity, double seconds) {
    if (seconds == 0) return;
    Vec3 velocity = vec3_scale(travel, 1 / seconds);
    double mean_rise = vec3_dot(velocity, character->up);
    /* In free flight the speed at the end is known, and not just the mean. */
    if (!character->is_grounded && fabs(character->rise_speed - mean_rise) <= gravity * seconds)
        velocity = vec3_add_scaled(velocity, character->up, character->rise_speed - mean_rise);
    character->body->velocity = velocity;
}

static Vec3 walk(Walker *walker, Character *character, const Surroundings *surroundings,
                 double seconds, double until) {
    walker->character = character;
    walker->surroundings = surroundings;
    walker->is_trial = walker->is_placed = false;
    walker->time = character->time;
    character->time = until;
    return walker_roam(walker, character->body->pose.position,
                       vec3_scale(character->desired_velocity, seconds), seconds, until);
}

/* Others see its step as one straight move. */
static void arrive(Character *character, Scene *scene, const Pose *end, bool has_turned) {
    Body *body = character->body;
    Vec3 start = character->step_start, travel = vec3_sub(end->position, start);
    if (body->is_moving || has_turned || !vec3_is_zero(travel))
        body_set_motion(scene, body, &(Pose){start, end->rotation}, 0, &(Motion){start, travel});
    body_arrive(scene, body, end);
}

void character_walk_until(Character *character, const Surroundings *surroundings, double seconds,
                          double time) {
    Walker walker;
    Vec3 feet = walk(&walker, character, surroundings, seconds, time);
    arrive(character, surroundings->scene,
           &(Pose){feet, upright(character->heading, character->up)}, false);
}

void character_step(Character *character, const Surroundings *surroundings, double seconds) {
    Body *body = character->body;
    Walker walker;
    character->has_respawned = false;

    Vec3 feet = walk(&walker, character, surroundings, seconds, 1);
    Vec3 travel = vec3_sub(feet, character->step_start);
    set_velocity(character, travel, vec3_length(surroundings->gravity.acceleration), seconds);
    if (character->is_grounded && !character->was_grounded)
        body->velocity = vec3_flatten(body->velocity, character->up);

    double yaw = vec3_dot(character->ground_spin, character->up);
    Quat heading = character->heading;
    if (yaw != 0) heading = quat_multiply(quat_from_spin(vec3_scale(character->up, yaw)), heading);
    Pose end = {feet, upright(heading, character->up)};
    bool has_turned = !vec3_is_zero(vec3_sub(end.rotation.axis, character->heading.axis));
    character->heading = end.rotation;
    arrive(character, surroundings->scene, &end, has_turned);
    if (!walker.is_placed) return;
    note_ground(character, &walker);
    watch_for_void(character, &walker, feet, seconds);
    body->reports_itself = character->void_seconds < VOID_SECONDS;
    if (body->reports_itself) {
        walker_report_rest(&walker);
    } else {
        respawn(character, surroundings);
    }
}
