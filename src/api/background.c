/* Shapes that are built without holding up the main thread: by another instance, or in slices. */
#include <string.h>

#include "api/api.h"
#include "shape/mesh_slices.h"
#include "shape/stretch.h"
#include "shape/terrain.h"

/* The address of each pointer to a block that the shape owns. It has no skin. */
static void list_owned(Shape *shape, void *fields[SHAPE_BLOCK_COUNT - 1]) {
    Mesh *mesh = &shape->mesh;
    void *all[SHAPE_BLOCK_COUNT - 1] = {&shape->hull, &mesh->terrain, &mesh->packets,
                                        &mesh->tree.nodes, &mesh->tree.frames};
    memcpy(fields, all, sizeof all);
}

static void *load_pointer(const void *field) {
    void *pointer;
    memcpy(&pointer, field, sizeof pointer);
    return pointer;
}

/* Follows a block that has moved by `shift`, unless the pointer is NULL. */
static void shift_pointer(void *field, uintptr_t shift) {
    uintptr_t address = (uintptr_t)load_pointer(field);
    if (address) address += shift;
    memcpy(field, &address, sizeof address);
}

/* Sets AT_BATCH to the address and the size of each of a shape's blocks, the shape itself first. */
EXPORT(void, shape_list_blocks)(Shape *shape) {
    void *fields[SHAPE_BLOCK_COUNT - 1];
    list_owned(shape, fields);
    for (int i = 0; i < SHAPE_BLOCK_COUNT; i++) {
        void *block = i == 0 ? shape : load_pointer(fields[i - 1]);
        api_block[AT_BATCH + 2 * i] = (double)(uintptr_t)block;
        api_block[AT_BATCH + 2 * i + 1] = (double)memory_size(block);
    }
}

/* Mends the pointers of a shape whose blocks were copied here from another instance. AT_BATCH holds
 * their new addresses, in the same order. Sets AT_ADDRESS and the counts of triangles. */
EXPORT(void, shape_adopt)(Shape *shape) {
    void *fields[SHAPE_BLOCK_COUNT - 1];
    uintptr_t shifts[SHAPE_BLOCK_COUNT - 1];
    list_owned(shape, fields);
    for (int i = 0; i < SHAPE_BLOCK_COUNT - 1; i++) {
        shifts[i] = (uintptr_t)api_block[AT_BATCH + 1 + i] - (uintptr_t)load_pointer(fields[i]);
        shift_pointer(fields[i], shifts[i]);
    }
    Hull *hull = shape->hull;
    if (hull) {
        void *inner[] = {&hull->vertices, &hull->faces,          &hull->corners,  &hull->triangles,
                         &hull->seeds,    &hull->first_neighbor, &hull->neighbors};
        for (size_t i = 0; i < sizeof inner / sizeof *inner; i++)
            shift_pointer(inner[i], shifts[0]);
    }
    if (shape->mesh.terrain) {
        shift_pointer(&shape->mesh.terrain->faces, shifts[1]);
        shift_pointer(&shape->mesh.terrain->cells, shifts[1]);
    }
    block_set_shape(shape);
}

/* Whether a shape of this kind can be built in slices for AT_MATRIX. */
EXPORT(bool, can_slice)(ShapeKind kind) {
    Mat3 linear = block_matrix().linear;
    return kind == SHAPE_MESH && !stretch_is_baked(kind, &linear);
}

/* Sets AT_ADDRESS to the slicer. */
EXPORT(Status, slicer_create)
(const float *positions, const uint32_t *indices, uint32_t vertex_count, uint32_t triangle_count,
 uint32_t first_face) {
    Geometry geometry = {positions, indices, vertex_count, triangle_count, first_face};
    MeshSlicer *slicer;
    Status status = mesh_slicer_create(&geometry, &slicer);
    api_block[AT_ADDRESS] = (double)(uintptr_t)slicer;
    return status;
}

/* Sets AT_ADDRESS to the shape once that is finished, and until then to zero. */
EXPORT(Status, slicer_advance)(MeshSlicer *slicer) {
    Shape *shape = NULL;
    Status status = mesh_slicer_advance(slicer, &shape);
    api_block[AT_ADDRESS] = 0;
    if (shape) block_set_shape(shape);
    return status;
}

EXPORT(void, slicer_free)(MeshSlicer *slicer) {
    mesh_slicer_free(slicer);
}
