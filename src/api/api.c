/* The world of this instance, its memory and its step. */
#include "api/api.h"

#include <float.h>

static World only_world;
static double numbers[AT_BATCH + BATCH_LENGTH];

World *api_world = &only_world;
double *api_block = numbers;

/* The greatest coordinate that the origin has had. Objects keep the rounding of that time. */
static double origin_reach;

Quat block_rotation(void) {
    return quat_normalize((Quat){block_vector(AT_QUATERNION), api_block[AT_QUATERNION + 3]});
}

Affine block_matrix(void) {
    return (Affine){mat3_make(block_vector(AT_MATRIX), block_vector(AT_MATRIX + 4),
                              block_vector(AT_MATRIX + 8)),
                    block_position(AT_MATRIX + 12)};
}

FAST double api_rounding(Vec3 position) {
    return 4 * DBL_EPSILON * (vec3_largest(position) + origin_reach + 100);
}

EXPORT(double *, block_address)(void) {
    return api_block;
}

EXPORT(void *, allocate)(uint32_t count, uint32_t item_size) {
    return memory_allocate(count, item_size);
}

EXPORT(void, release)(void *block) {
    memory_free(block);
}

EXPORT(size_t, bytes_in_use)(void) {
    return memory_in_use();
}

/* From AT_POSITION. */
EXPORT(void, set_origin)(void) {
    api_world->origin = block_vector(AT_POSITION);
    origin_reach = greater(origin_reach, vec3_largest(api_world->origin));
}

/* From AT_GRAVITY and AT_GRAVITY_CENTER. */
EXPORT(void, set_gravity)(bool has_center) {
    api_world->gravity = block_vector(AT_GRAVITY);
    api_world->has_gravity_center = has_center;
    if (!has_center) return;
    Vec3 center = block_position(AT_GRAVITY_CENTER);
    if (vec3_largest(vec3_sub(center, api_world->gravity_center)) > api_rounding(center))
        api_world->gravity_center = center;
}

/* Advances by AT_SCALAR. */
EXPORT(Status, step)(void) {
    Status status = world_step(api_world, api_block[AT_SCALAR]);
    api_block[AT_EVENT_COUNT] = api_world->contacts.events.count;
    api_block[AT_MOVED_COUNT] = api_world->moved.count;
    return status;
}

/* Twice its id, and one more for a swept body that got to where it was aimed. */
EXPORT(uint32_t, moved_body)(uint32_t index) {
    const Body *body = api_world->moved.items[index];
    return 2 * body->id + body->is_on_target;
}

EXPORT(EventType, read_event)(uint32_t index) {
    const Event *event = &api_world->contacts.events.items[index];
    for (int side = 0; side < 2; side++) {
        block_set_index(AT_COLLIDER + side, event->colliders[side]);
        block_set_index(AT_FACE + side, event->faces[side]);
        block_set_index(AT_BONE + side, event->bones[side]);
    }
    api_block[AT_TIME] = event->time;
    api_block[AT_SPEED] = event->speed;
    block_set_position(AT_POINT, event->point);
    block_set_vector(AT_NORMAL, event->normal);
    return event->type;
}
