#include "world/world.h"

#include "scene/clearing.h"
#include "scene/moving.h"
#include "scene/sensing.h"
#include "world/controlled.h"
#include "world/sprung.h"

/* Less time than this is none: velocities over it would overflow. */
#define LEAST_TIME 1e-9

void world_free(World *world) {
    for (uint32_t id = 0; id < world->scene.bodies.things.count; id++) {
        Body *body = scene_body(&world->scene, id);
        if (body) world_remove_body(world, body);
    }
    scene_free(&world->scene);
    dynamics_free(&world->dynamics);
    array_free(&world->contacts.events);
    array_free(&world->contacts.pool);
    array_free(&world->glide.gliders);
    array_free(&world->glide.agenda);
    array_free(&world->moved);
    array_free(&world->controlled);
    array_free(&world->sprung);
    array_free(&world->shoves);
    *world = (World){0};
}

Surroundings world_surroundings(World *world) {
    return (Surroundings){&world->scene,
                          {world->gravity, world->gravity_center, world->has_gravity_center}};
}

Body *world_create_body(World *world, const BodyDefinition *definition, const Pose *pose) {
    Body *body = body_create(&world->scene, definition, pose);
    if (!body || definition->type != BODY_DYNAMIC || dynamics_add(&world->dynamics, body))
        return body;
    body_destroy(&world->scene, body);
    return NULL;
}

void world_remove_body(World *world, Body *body) {
    controlled_remove(world, body);
    sprung_remove(world, body);
    dynamics_remove(&world->dynamics, body);
    body_destroy(&world->scene, body);
}

void world_teleport(World *world, Body *body, const Pose *pose) {
    body_place(&world->scene, body, pose);
    body->velocity = body->angular_velocity = VEC3_ZERO;
    if (rigid_of(body)) dynamics_set_velocity(&world->dynamics, body, VEC3_ZERO, VEC3_ZERO);
    controlled_teleport(world, body);
}

static void set_velocity(Body *body, double seconds) {
    if (seconds == 0) return;
    body->velocity = body->is_moving ? vec3_scale(body->motion.travel, 1 / seconds) : VEC3_ZERO;
    body->angular_velocity =
        body->is_moving ? vec3_scale(body->motion.spin, 1 / seconds) : VEC3_ZERO;
}

static bool is_aimed(const Body *body) {
    return body->definition.type == BODY_KINEMATIC || body->definition.type == BODY_SWEPT;
}

/* Whether nothing but static bodies can meet it. */
static bool is_alone(const Scene *scene, const Body *body) {
    return scene->trigger_count == 0 &&
           !broad_has(&scene->movable, (BroadTags){body->definition.mask, KINDS_SOLID});
}

static void launch_swept(Glide *glide, Scene *scene, Body *body) {
    bool is_clear = clearing_holds_way(scene, body);
    body->is_on_target = is_clear && is_alone(scene, body);
    if (body->is_on_target) {
        body_slip_to_target(scene, body);
    } else if (body_head_for_target(scene, body) && !glide_enlist(glide, scene, body)) {
        body->target = body->pose;
        body_hold_still(scene, body);
    }
    body->is_in_clearing = is_clear;
}

static void set_out(World *world) {
    Scene *scene = &world->scene;
    uint32_t count = scene->stirred.count;
    for (uint32_t i = 0; i < count; i++) {
        Body *body = scene->stirred.items[i];
        if (!is_aimed(body)) continue;
        if (body_is_swept(body)) {
            launch_swept(&world->glide, scene, body);
        } else {
            body_head_for_target(scene, body);
        }
    }
}

/* Kinematic bodies go where they were aimed, and swept ones as far as they get. */
static void move_aimed(World *world, double seconds) {
    Scene *scene = &world->scene;
    for (uint32_t i = 0; i < scene->stirred.count; i++) {
        const Body *body = scene->stirred.items[i];
        if (body->is_moving && body->definition.type == BODY_KINEMATIC)
            glide_enlist_near(&world->glide, scene, body);
    }
    glide_run(&world->glide, scene, &world->contacts);
    for (uint32_t i = 0; i < scene->stirred.count; i++) {
        Body *body = scene->stirred.items[i];
        if (!is_aimed(body)) continue;
        if (body->is_moving && !body_is_swept(body)) body_arrive(scene, body, &body->target);
        set_velocity(body, seconds);
    }
}

/* Lists what moved. Those stay stirred, so that the next step zeroes their velocities if they stop.
 */
static void wind_up(World *world) {
    Scene *scene = &world->scene;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < scene->stirred.count; i++) {
        Body *body = scene->stirred.items[i];
        bool has_moved = body->is_moving;
        if (has_moved && body->definition.type > BODY_KINEMATIC)
            world->moved.items[world->moved.count++] = body;
        if (has_moved) body_end_motion(scene, body);
        body->is_placed = body->reports_itself = body->keeps_contacts = false;
        body->stirred_index = has_moved && is_aimed(body) ? kept : NONE;
        if (body->stirred_index != NONE) scene->stirred.items[kept++] = body;
    }
    scene->stirred.count = kept;
    scene->vacated.count = 0;
    world->glide.gliders.count = 0;
    scene_bury(scene);
}

Status world_step(World *world, double seconds) {
    if (seconds < LEAST_TIME) seconds = 0;
    memory_take_failure();
    world->moved.count = world->contacts.events.count = 0;
    if (!array_reserve(&world->moved, world->scene.body_count)) return STATUS_OUT_OF_MEMORY;
    contacts_begin_step(&world->contacts, &world->scene, seconds);
    set_out(world);
    controlled_ride(world, seconds);
    move_aimed(world, seconds);
    controlled_step(world, seconds);
    sprung_step_dynamics(world, seconds);
    sense_stirred(&world->contacts, &world->scene);
    contacts_end_step(&world->contacts);
    wind_up(world);
    return memory_take_failure() ? STATUS_OUT_OF_MEMORY : STATUS_OK;
}
