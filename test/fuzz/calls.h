/* Calls that make and move bodies, made as the binding makes them, with a fuzzer's arguments. Each
 * returns false if it ran out of memory. */
#pragma once
// NOLINTBEGIN(bugprone-suspicious-include): the exported functions have no header
#include "api/api.c"
#include "api/bodies.c"
#include "api/character.c"
#include "api/colliders.c"
#include "api/dynamics.c"
#include "api/skin.c"
#include "api/vehicle.c"
// NOLINTEND(bugprone-suspicious-include)
#include "shapes.h"

enum {
    BONE_COUNT = 3
};

/* A body, with what the binding would know of it. */
typedef struct {
    Body *body;
    Mat3 stretch; /* of its object */
    Rig *rig;     /* if it is a skin */
    bool is_vehicle;
    bool is_caged; /* whether it must stay in the room */
} Actor;

/* A column takes `rows` numbers: four in the block, and three in a rig's input. */
static void write_affine(double *elements, int rows, const Affine *matrix) {
    for (int i = 0; i < 12; i++) {
        Vec3 column = i < 9 ? matrix->linear.columns[i / 3] : matrix->origin;
        elements[i / 3 * rows + i % 3] = clamp(column.raw[i % 3], -LIMIT, LIMIT);
    }
}

static void write_pose(const Actor *actor, const Pose *pose) {
    Affine matrix = affine_from_pose(pose);
    matrix.linear = mat3_multiply(&matrix.linear, &actor->stretch);
    write_affine(api_block + AT_MATRIX, 4, &matrix);
}

static Pose take_pose(double reach) {
    Vec3 position = take_vector(reach);
    return (Pose){position, take_rotation()};
}

/* Mostly a small one: casting large turns would take most of the fuzzer's time. */
static Quat take_turn(void) {
    return quat_from_spin(take_vector(take_one_in(32) ? 2 : 0.05));
}

static bool attach(const Actor *actor, Shape *shape) {
    bool is_done = shape && api_collider_create(actor->body->id, shape) >= 0;
    shape_release(shape);
    return is_done;
}

static bool attach_shapes(Actor *actor) {
    if (take_one_in(2)) {
        const BodyDefinition *definition = &actor->body->definition;
        actor->is_caged = definition->type > BODY_KINEMATIC && definition->is_continuous &&
                          !definition->is_trigger;
        return attach(actor, take_solid());
    }
    Affine matrix = block_matrix();
    for (uint32_t left = 1 + take_below(2); left; left--) {
        write_affine(api_block + AT_MATRIX, 4, &matrix);
        Mat3 linear = block_matrix().linear;
        Shape *shape = take_shape(&linear);
        if (shape ? !attach(actor, shape) : memory_take_failure()) return false;
        matrix.origin = vec3_add(matrix.origin, take_vector(1));
    }
    return true;
}

static void write_bones(Rig *rig) {
    write_affine(rig->input, 3, &AFFINE_IDENTITY);
    Affine mesh = block_matrix();
    for (int bone = 0; bone < BONE_COUNT; bone++) {
        Affine local = {take_one_in(32) ? take_linear() : mat3_from_quat(take_turn())};
        local.origin = take_vector(0.5);
        Affine matrix = affine_multiply(&mesh, &local);
        write_affine(rig->input + 12 + 24 * bone, 3, &matrix);
        write_affine(rig->input + 24 + 24 * bone, 3, &AFFINE_IDENTITY);
    }
    rig->input[12 + 24 * BONE_COUNT] = take_number(1);
}

static bool attach_bones(const Actor *actor, Rig *rig) {
    for (uint32_t bone = 0; bone < BONE_COUNT; bone++) {
        int32_t has_capsule = api_rig_has_capsule(rig, bone);
        if (has_capsule == RESULT_NO_MEMORY) return false;
        if (has_capsule && !attach(actor, api_rig_create_capsule(rig, bone))) return false;
    }
    return true;
}

static bool attach_skin(Actor *actor) {
    static Soup soup;
    static uint32_t bones[4 * MOST_VERTICES];
    static float weights[4 * MOST_VERTICES], morph[3 * MOST_VERTICES];
    take_soup(&soup, 3);
    const Geometry *source = &soup.geometry;
    for (uint32_t i = 0; i < 4 * source->vertex_count; i++) {
        bones[i] = take_below(BONE_COUNT);
        weights[i] = i % 4 < 2 ? (float)take_size(1) : 0;
    }
    for (uint32_t i = 0; i < 3 * source->vertex_count; i++) morph[i] = i % 5 ? 0 : take_number(1);
    if (api_rig_create(bones, weights, BONE_COUNT, morph, 1, source->positions, source->indices,
                       source->vertex_count, source->triangle_count, 0) != STATUS_OK)
        return false;
    Rig *rig = (Rig *)(uintptr_t)api_block[AT_ADDRESS];
    write_bones(rig);
    bool is_done;
    if (take_one_in(4)) {
        is_done = attach_bones(actor, rig);
    } else {
        BodyType type = actor->body->definition.type;
        Shape *skin = api_skin_create(rig, type == BODY_KINEMATIC || type == BODY_SWEPT);
        if (skin) api_skin_place(skin, true);
        is_done = attach(actor, skin);
        actor->rig = rig;
    }
    api_rig_release(rig);
    return is_done;
}

static bool attach_character(const Actor *actor) {
    double radius = api_block[AT_RADIUS] = clamp(take_size(0.5), 0.005, 1e4);
    double height = api_block[AT_HEIGHT] = clamp(take_size(2), 2 * radius, 2e4);
    api_block[AT_STEP_HEIGHT] = lesser(fabs(take_number(0.6)), height);
    api_block[AT_MAX_SLOPE_ANGLE] = lesser(fabs(take_number(PI / 2)), PI / 2);
    return api_character_create(actor->body->id, take_below(3));
}

static bool attach_vehicle(const Actor *actor) {
    block_set_vector(AT_VECTOR, take_one_in(2) ? vec3_make(0, 0, 1) : vec3_make(-0.6, 0, 0.8));
    api_block[AT_LENGTH] = clamp(take_size(4), 1e-3, 1e4);
    api_block[AT_WIDTH] = clamp(take_size(2), 1e-3, 1e4);
    api_block[AT_CLEARANCE] = lesser(fabs(take_number(0.5)), 1e4);
    api_block[AT_HEIGHT] = api_block[AT_CLEARANCE] + clamp(take_size(2), 1e-3, 1e4);
    api_block[AT_MAX_SPEED] = take_size(200);
    api_block[AT_ACCELERATION] = take_size(400);
    api_block[AT_MAX_STEERING_ANGLE] = lesser(fabs(take_number(1.5)), 1.5);
    api_block[AT_TRAVEL] = clamp(take_size(0.5), 1e-3, 1e4);
    api_block[AT_FREQUENCY] = clamp(take_size(4), 0.1, 100);
    api_block[AT_DAMPING_RATIO] = lesser(fabs(take_number(1)), 100);
    uint32_t wheel_count = take_below(5) + (rigid_of(actor->body) != NULL);
    for (int i = 0; i < (int)wheel_count; i++) {
        block_set_vector(AT_WHEELS + 4 * i, take_vector(1));
        api_block[AT_WHEELS + 4 * i + 3] = take_size(0.5);
    }
    return api_vehicle_create(actor->body->id, wheel_count);
}

static bool call_remove(Actor *actor) {
    api_body_remove(actor->body->id);
    *actor = (Actor){0};
    return true;
}

static bool call_add(Actor *actor) {
    BodyType type = take_one_in(4) ? BODY_DYNAMIC : take_below(BODY_DYNAMIC + 1);
    bool is_vehicle = type == BODY_VEHICLE || (type == BODY_DYNAMIC && take_one_in(8));
    bool is_controlled = type == BODY_CHARACTER || is_vehicle;
    uint32_t flags = FLAG_CONTINUOUS | FLAG_SLIDES | FLAG_CAN_SLEEP;
    if (!is_controlled && take_one_in(3)) flags = take_below(32);
    *actor = (Actor){.stretch = take_linear(), .is_vehicle = is_vehicle, .is_caged = is_controlled};
    Pose pose = take_pose(2);
    write_pose(actor, &pose);
    api_block[AT_MASS] = is_controlled || take_one_in(2) ? take_size(100) : 0;
    api_block[AT_FRICTION] = fabs(take_number(1));
    api_block[AT_RESTITUTION] = lesser(fabs(take_number(1)), 1);
    int32_t id = api_body_create(type, flags, 1, UINT32_MAX, 0);
    if (id < 0) return false;
    actor->body = api_body(id);
    bool is_done = type == BODY_CHARACTER ? attach_character(actor)
                   : is_vehicle           ? attach_vehicle(actor)
                   : take_one_in(5)       ? attach_skin(actor)
                                          : attach_shapes(actor);
    if (!is_done) call_remove(actor);
    return is_done;
}

static bool call_teleport(Actor *actor) {
    Pose pose = take_pose(2);
    block_set_vector(AT_POSITION, pose.position);
    block_set_vector(AT_QUATERNION, pose.rotation.axis);
    api_block[AT_QUATERNION + 3] = pose.rotation.w;
    api_body_teleport(actor->body->id, actor->body->definition.type != BODY_CHARACTER);
    return true;
}

static void aim_body(const Actor *actor) {
    Pose pose = {take_vector(take_one_in(4) ? 30 : 3)};
    pose.rotation = quat_multiply(take_turn(), actor->body->pose.rotation);
    write_pose(actor, &pose);
    api_body_aim(actor->body->id, 0);
    if (!actor->rig) return;
    uint32_t collider = actor->body->first_collider->id;
    write_bones(actor->rig);
    api_skin_aim(collider, true);
    api_collider_aim(collider);
}

static void drive_character(uint32_t id) {
    uint32_t choice = take_below(6);
    block_set_vector(AT_VECTOR, take_vector(take_one_in(4) ? 100 : 5));
    api_block[AT_SCALAR] = take_size(20);
    api_block[AT_HEIGHT] = clamp(take_size(2), 2 * character_at(id)->definition.radius, 2e4);
    if (choice == 0) api_character_jump(id);
    if (choice == 1) api_character_move(id);
    if (choice == 2) api_character_set_height(id);
    if (choice > 2) api_character_drive(id);
}

static void drive_vehicle(uint32_t id) {
    api_block[AT_THROTTLE] = clamp(take_number(2), -1, 1);
    api_block[AT_STEERING] = clamp(take_number(1), -1, 1);
    api_block[AT_BRAKE] = clamp(take_number(1), 0, 1);
    api_vehicle_drive(id);
}

static void drive_dynamic(uint32_t id) {
    block_set_vector(AT_VECTOR, take_vector(take_one_in(4) ? 1000 : 10));
    block_set_vector(AT_SPIN, take_vector(take_one_in(8) ? 100 : 2));
    block_set_vector(AT_POSITION, take_vector(2));
    if (input.is_wild && take_one_in(3)) {
        api_rigid_apply_impulse(id, take_one_in(2));
    } else {
        api_rigid_set_velocity(id);
    }
}

static bool call_drive(Actor *actor) {
    BodyType type = actor->body->definition.type;
    if (type == BODY_KINEMATIC || type == BODY_SWEPT) aim_body(actor);
    if (type == BODY_CHARACTER) drive_character(actor->body->id);
    if (actor->is_vehicle) drive_vehicle(actor->body->id);
    if (type == BODY_DYNAMIC) drive_dynamic(actor->body->id);
    return true;
}
