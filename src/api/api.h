/* What the exported functions share. Each instance of the module holds one world. Doubles cross in
 * `api_block`, so that calls take and return only small integers, which JavaScript never boxes.
 * The binding checks every argument first. */
#pragma once
#include "api/layout.h"
#include "world/world.h"

/* Starts a definition: EXPORT(int, count_things)(void) is `api_count_things` in C. */
#ifdef __wasm__
#define EXPORT(Result, name) __attribute__((export_name(#name))) Result api_##name
#else
#define EXPORT(Result, name) Result api_##name
#endif

/* These never change. As constants, they would turn each member's short offset into a long address
 * of its own, all through the module. */
extern World *api_world;
extern double *api_block;

static inline Body *api_body(uint32_t id) {
    return scene_body(&api_world->scene, id);
}
static inline Collider *api_collider(uint32_t id) {
    return scene_collider(&api_world->scene, id);
}

static inline Vec3 block_vector(int at) {
    return vec3_make(api_block[at], api_block[at + 1], api_block[at + 2]);
}
static inline void block_set_vector(int at, Vec3 v) {
    api_block[at] = v.x;
    api_block[at + 1] = v.y;
    api_block[at + 2] = v.z;
}
static inline void block_set_index(int at, uint32_t index) {
    api_block[at] = (int32_t)index;
}

/* These convert between the application's space and absolute positions. */
static inline Vec3 block_position(int at) {
    return vec3_add(block_vector(at), api_world->origin);
}
static inline void block_set_position(int at, Vec3 position) {
    block_set_vector(at, vec3_sub(position, api_world->origin));
}

/* AT_QUATERNION, made unit. */
Quat block_rotation(void);

/* AT_MATRIX, with an absolute origin. */
BULKY Affine block_matrix(void);

/* The rigid part of AT_MATRIX. Bits 0 to 2 of `flips` say which of the object's own scales are
 * negative, so that the rotation is the one that its `quaternion` holds. */
BULKY Pose block_pose(uint32_t flips);

/* AT_SIZE, as a shape with one reference, or NULL when out of memory. */
Shape *block_shape(ShapeKind kind);

/* Sets AT_ADDRESS and the counts of triangles. */
void block_set_shape(const Shape *shape);

/* How far rounding may have moved a position on its way to an object and back. */
double api_rounding(Vec3 position);
