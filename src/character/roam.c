/* A character's way through one step: short strides, each of them along the ground or through the
 * air. */
#include "character/walker.h"
#include "scene/sensing.h"
#include "scene/sweep.h"

/* Beyond this many strides in a step it loses time, so the work is bounded. */
#define MAX_STRIDES 2048
/* A very slender one takes several strides to turn over. */
#define MAX_TURN_PARTS 64
/* How far down it looks for anything at all, in metres. */
#define ABYSS 1e6

static bool is_solid_to_body(const Sweep *sweep, const Collider *other) {
    return bodies_collide(sweep->body, other->body);
}

bool walker_is_over_void(const Walker *walker) {
    const Scene *scene = walker->surroundings->scene;
    /* Wide enough not to see through a crack. */
    Shape ball = shape_primitive(SHAPE_SPHERE, VEC3_ZERO, walker->capsule.radius / 2);
    Vec3 center = vec3_add(walker->character->nearby.origin, walker->capsule.bottom),
         down = vec3_scale(walker->up, -ABYSS);
    Sweep sounding = {.accepts = is_solid_to_body, .body = walker->character->body};
    cast_begin(&sounding.cast, MEET_TOUCHING, 0, 1);
    if (sweep_mover(scene, &sounding, &(Mover){{&ball, {MAT3_IDENTITY, center}}, {center, down}}))
        return false;
    Bounds point = {center, center}, column = bounds_sweep(&point, vec3_scale(walker->up, -1000));
    return !scene_is_vacant_at(scene, &column, walker->up);
}

static bool is_held(const Walker *walker, Vec3 feet) {
    const Scene *scene = walker->surroundings->scene;
    if (scene->vacancies.count == 0) return false;
    const Character *character = walker->character;
    Vec3 below = vec3_add_scaled(feet, character->up, -character->definition.radius);
    Bounds point = {below, below},
           axis = bounds_sweep(&point, vec3_scale(character->up, character->definition.height +
                                                                     character->definition.radius));
    return scene_is_vacant_at(scene, &axis, character->up);
}

/* Strides, but not out over nothing. On the ground it slides along the edge instead. */
OUT_OF_LINE static void stride_within_edges(Walker *walker, Vec3 travel) {
    Character *character = walker->character;
    Walker before = *walker;
    for (int attempt = 0; attempt < 2; attempt++) {
        walker_stride(walker, travel, character->is_grounded);
        Walker after = *walker;
        bool has_ground =
            character->is_grounded && walker_keep_ground(walker, vec3_length(travel), true);
        Feeler edge = walker->ground;
        bool is_safe = (has_ground && edge.is_on_face) || !walker_is_over_void(walker) ||
                       walker_is_over_void(&before);
        *walker = is_safe ? after : before;
        /* What the character last felt is of another place. */
        walker->has_felt = false;
        walker_feel(walker);
        if (is_safe || !has_ground) return;
        Vec3 outward = vec3_unit(vec3_flatten(edge.gap.normal, walker->up));
        travel = vec3_add_scaled(travel, outward, -greater(vec3_dot(travel, outward), 0));
    }
}

static void leave_ground(Character *character) {
    character->is_grounded = false;
    character->rise_speed = vec3_dot(character->ground_velocity, character->up);
    character->drift = vec3_flatten(character->ground_velocity, character->up);
}

void character_jump(Character *character, double speed) {
    if (!character->is_grounded || speed <= 0) return;
    leave_ground(character);
    character->rise_speed += speed;
    rider_stand(&character->rider, NULL);
}

static void fly(Walker *walker, double gravity, double seconds) {
    Character *character = walker->character;
    double height = (character->rise_speed - 0.5 * gravity * seconds) * seconds;
    character->rise_speed -= gravity * seconds;
    walker->velocity = vec3_add_scaled(walker->velocity, walker->up, character->rise_speed);
    walker->ground.piece = NULL;
    /* Just after a jump the ground is still there, and is not to be landed on. */
    if ((height <= 0 && character->rise_speed > 0) || walker_rise(walker, height)) return;
    character->rise_speed = lesser(character->rise_speed, 0);
    character->is_grounded = walker->ground.piece != NULL;
}

static void take_stride(Walker *walker, Vec3 travel, double gravity, double seconds) {
    Character *character = walker->character;
    double length = vec3_length(travel);
    bool stops_at_edges = character->definition.on_void == VOID_STOP;
    if (length > 0 && stops_at_edges) stride_within_edges(walker, travel);
    if (length > 0 && !stops_at_edges) walker_stride(walker, travel, character->is_grounded);
    if (character->is_grounded) {
        /* Slower than this, gravity alone would keep it on the rounded edge of a drop. */
        bool clings = stops_at_edges ||
                      length * length <= 0.7 * gravity * walker->capsule.radius * seconds * seconds;
        bool stays = length == 0 && (walker_find_ground(walker) ||
                                     (!walker_rise(walker, -2 * REST_GAP) && walker->ground.piece));
        if (!stays && !walker_keep_ground(walker, length, clings) &&
            (walker_rise(walker, -2 * REST_GAP) || !walker->ground.piece))
            leave_ground(character);
    } else {
        fly(walker, gravity, seconds);
    }
    if (!character->is_grounded) return;
    character->rise_speed = 0;
    character->drift = VEC3_ZERO;
    character->ground_normal = walker->ground.gap.normal;
    character->base_height =
        walker->base + walker->capsule.radius - vec3_dot(walker->capsule.bottom, walker->up);
}

static void sense_stride(const Walker *walker, Vec3 from, Vec3 to) {
    const Surroundings *surroundings = walker->surroundings;
    if (!surroundings->contacts || surroundings->scene->trigger_count == 0 ||
        vec3_is_zero(vec3_sub(to, from)))
        return;
    Body *body = walker->character->body;
    Vec3 travel = vec3_scale(vec3_sub(to, from), 1 / walker->time_span);
    body_set_motion(surroundings->scene, body, &(Pose){from, body->pose.rotation}, walker->time,
                    &(Motion){from, travel});
    sense_triggers(surroundings->contacts, surroundings->scene, body, walker->time,
                   lesser(walker->time + walker->time_span, 1));
}

/* Turns it to a new up. A large turn goes about its middle, in parts so small that its axis cannot
 * get through a wall before it is pushed clear; with no room for that, it waits. */
OUT_OF_LINE static Vec3 turn_upright(Walker *walker, Vec3 feet, Vec3 up) {
    Character *character = walker->character;
    double radius = character->definition.radius, half_height = character->definition.height / 2;
    double part = radius / (3 * half_height);
    for (int parts = 0; vec3_distance(up, character->up) * half_height > REST_GAP; parts++) {
        if (parts == MAX_TURN_PARTS) return feet;
        Vec3 old_up = character->up,
             spin = quat_spin_between(QUAT_IDENTITY, quat_from_arc(old_up, up));
        character->up = vec3_unit(quat_rotate(
            quat_from_spin(vec3_scale(spin, lesser(1, part / vec3_length(spin)))), old_up));
        double pivot = vec3_length(spin) > part ? half_height : radius;
        character->is_grounded &= pivot == radius;
        bool has_room =
            walker_begin(walker, vec3_add_scaled(feet, vec3_sub(old_up, character->up), pivot),
                         0) &&
            walker_push_clear(walker);
        if (!has_room) {
            character->up = old_up;
            return feet;
        }
        feet = walker_feet(walker);
    }
    /* About its foot's centre, it keeps its distance from the ground. */
    feet = vec3_add_scaled(feet, vec3_sub(character->up, up), radius);
    character->up = up;
    return feet;
}

Vec3 walker_roam(Walker *walker, Vec3 feet, Vec3 travel, double seconds, double until) {
    Character *character = walker->character;
    const Gravity *field = &walker->surroundings->gravity;
    double gravity = vec3_length(field->acceleration),
           longest = STRIDE * character->definition.radius;
    int most = (int)(MAX_STRIDES * (until - walker->time));
    for (int stride = 0; stride < most && walker->time < until - 1e-12; stride++) {
        if (is_held(walker, feet)) break;
        Vec3 old_up = character->up, new_up = gravity_up(field, feet);
        if (!vec3_is_zero(vec3_sub(new_up, old_up))) feet = turn_upright(walker, feet, new_up);
        Vec3 up = character->up;
        Vec3 level = vec3_flatten(vec3_add_scaled(travel, character->drift, seconds), up);
        double left = until - walker->time,
               fall = character->is_grounded
                          ? 0
                          : (fabs(character->rise_speed) + gravity * seconds * left) * seconds;
        double way = greater(vec3_length(level), fall) * left;
        walker->time_span = way <= longest ? left : left / ceil(way / longest);
        double reach = lesser(way, longest);
        if (!walker_begin(walker, feet, reach)) break;
        if (stride == 0 || vec3_dot(up, old_up) < 1 - 1e-12) walker_free(walker);
        if (walker->reach < reach && !walker_begin(walker, walker_feet(walker), reach)) break;
        walker->velocity = seconds > 0 ? vec3_scale(level, 1 / seconds) : VEC3_ZERO;
        Vec3 start = walker->capsule.bottom;
        take_stride(walker, vec3_scale(level, walker->time_span), gravity,
                    seconds * walker->time_span);
        Vec3 end = walker_feet(walker);
        /* Standing still must not creep by rounding. */
        if (vec3_is_zero(vec3_sub(start, walker->capsule.bottom)) &&
            vec3_distance(end, feet) < FLUSH / 4)
            end = feet;
        sense_stride(walker, feet, end);
        feet = end;
        walker->time += walker->time_span;
        walker->is_placed = true;
    }
    return feet;
}
