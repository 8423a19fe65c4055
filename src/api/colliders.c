/* Shapes and colliders. A shape is named by its address, and its matrix comes in AT_MATRIX. */
#include "api/api.h"
#include "shape/stretch.h"

/* A share of a matrix's entries that rounding alone can change. */
#define SAME_LINEAR 1e-12

Shape *block_shape(ShapeKind kind) {
    if (kind == SHAPE_TORUS) return shape_create_torus(api_block[AT_SIZE], api_block[AT_SIZE + 1]);
    return shape_create_primitive(kind, block_vector(AT_SIZE), api_block[AT_SIZE + 3]);
}

void block_set_shape(const Shape *shape) {
    api_block[AT_ADDRESS] = (double)(uintptr_t)shape;
    api_block[AT_TRIANGLE_COUNT] = shape->triangle_count;
    api_block[AT_SKIPPED_COUNT] = shape->skipped_count;
}

EXPORT(Shape *, shape_create)(ShapeKind kind) {
    return block_shape(kind);
}

/* Sets AT_ADDRESS and the counts of triangles. */
EXPORT(Status, shape_fit)
(ShapeKind kind, const float *positions, const uint32_t *indices, uint32_t vertex_count,
 uint32_t triangle_count, uint32_t first_face) {
    Geometry geometry = {positions, indices, vertex_count, triangle_count, first_face};
    Mat3 linear = block_matrix().linear;
    Shape *shape = NULL;
    Status status = shape_fit(kind, &geometry, &linear, &shape);
    if (status == STATUS_OK) block_set_shape(shape);
    return status;
}

EXPORT(Status, shape_update)
(Shape *shape, const float *positions, const uint32_t *indices, uint32_t vertex_count,
 uint32_t triangle_count, uint32_t first_face) {
    Geometry geometry = {positions, indices, vertex_count, triangle_count, first_face};
    Status status = shape_update_mesh(shape, &geometry);
    block_set_shape(shape);
    return status;
}

EXPORT(bool, shape_suits)(const Shape *shape) {
    Mat3 linear = block_matrix().linear;
    return shape_suits(shape, &linear);
}

EXPORT(void, shape_release)(Shape *shape) {
    shape_release(shape);
}

/* Returns its id or RESULT_NO_MEMORY. */
EXPORT(int32_t, collider_create)(uint32_t body, Shape *shape) {
    Affine matrix = block_matrix();
    Collider *collider = collider_create(&api_world->scene, api_body(body), shape, &matrix);
    return collider ? (int32_t)collider->id : RESULT_NO_MEMORY;
}

EXPORT(void, collider_destroy)(uint32_t id) {
    collider_destroy(&api_world->scene, api_collider(id));
}

/* Whether an id is in use, if only by a destroyed collider whose contacts have yet to end. */
EXPORT(bool, collider_exists)(uint32_t id) {
    return id < api_world->scene.colliders.things.count && api_collider(id);
}

/* The id of a body's first collider, or of the one after `previous`, or RESULT_MISS. */
EXPORT(int32_t, collider_next)(uint32_t body, uint32_t previous) {
    const Collider *next =
        previous == NONE ? api_body(body)->first_collider : api_collider(previous)->next;
    return next ? (int32_t)next->id : RESULT_MISS;
}

EXPORT(void, collider_place)(uint32_t id, Shape *shape) {
    Affine matrix = block_matrix();
    collider_place(&api_world->scene, api_collider(id), shape, &matrix);
}

/* Gives it a shape that suits AT_MATRIX, but leaves it where it is, so that it still sweeps. */
EXPORT(void, collider_restretch)(uint32_t id, Shape *shape) {
    Collider *collider = api_collider(id);
    const Affine *offset = &collider->placed.shape->offset;
    Affine back = {mat3_inverse(&offset->linear), VEC3_ZERO};
    back.origin = vec3_negate(mat3_apply(&back.linear, offset->origin));
    Affine old = affine_multiply(&collider->placed.frame, &back);
    Mat3 wanted = block_matrix().linear, stretch = stretch_of(&wanted);
    Mat3 rotation = mat3_rotation_of(&old.linear);
    old.linear = mat3_multiply(&rotation, &stretch);
    collider_place(&api_world->scene, collider, shape, &old);
}

static bool is_carried(const Collider *collider, const Affine *matrix) {
    Affine frame = shape_frame(collider->placed.shape, matrix);
    Affine local = affine_relative_to(&frame, &collider->body->target);
    const Affine *known = &collider->local;
    double slack = 2 * api_rounding(frame.origin) + SAME_LINEAR * vec3_largest(known->origin);
    if (vec3_largest(vec3_sub(local.origin, known->origin)) > slack) return false;
    for (int axis = 0; axis < 3; axis++) {
        Vec3 column = known->linear.columns[axis];
        double change = vec3_largest(vec3_sub(local.linear.columns[axis], column));
        if (change > SAME_LINEAR * vec3_largest(column)) return false;
    }
    return true;
}

/* Aims it, unless it only goes along with its body. False if its shape does not suit the matrix. */
EXPORT(bool, collider_aim)(uint32_t id) {
    Collider *collider = api_collider(id);
    Affine matrix = block_matrix();
    if (!shape_suits(collider->placed.shape, &matrix.linear)) return false;
    if (!is_carried(collider, &matrix)) collider_aim(&api_world->scene, collider, &matrix);
    return true;
}
