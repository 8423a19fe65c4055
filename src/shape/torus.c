/* A torus is a ring of capsules, four to a leaf, in the plane of X and Y. */
#include "core/memory.h"
#include "core/tolerance.h"
#include "shape/mesh_build.h"
#include "tree/build.h"

#define FEWEST_LEAVES 8
/* Enough for a radius of 80 km, where floats have long been coarser than TORUS_ERROR. */
#define MOST_LEAVES 16384

static void fill_packet(Packet *packet, uint32_t leaf, uint32_t capsule_count, double radius) {
    for (uint32_t lane = 0; lane < 4; lane++) {
        packet->faces[lane] = 4 * leaf + lane;
        for (uint32_t corner = 0; corner < 3; corner++) {
            uint32_t joint = (packet->faces[lane] + (corner > 0)) % capsule_count;
            double sine, cosine;
            sine_cosine(2 * PI * joint / capsule_count, &sine, &cosine);
            packet->corners[corner].x[lane] = (float)(radius * cosine);
            packet->corners[corner].y[lane] = (float)(radius * sine);
        }
    }
}

Shape *shape_create_torus(double radius, double tube) {
    /* A chord of 1/n of a circle strays radius * (pi / n)^2 / 2 from it. */
    double capsules = PI * sqrt(radius / (2 * TORUS_ERROR));
    uint32_t leaves = (uint32_t)clamp(capsules / 4 + 1, FEWEST_LEAVES, MOST_LEAVES);
    Shape *shape = shape_create_primitive(SHAPE_TORUS, VEC3_ZERO, tube);
    if (!shape) return NULL;
    Mesh *mesh = &shape->mesh;
    mesh->packets = memory_allocate_zeroed(leaves, sizeof(Packet));
    if (!mesh->packets || !tree_build_grid(&mesh->tree, leaves, 1)) {
        shape_release(shape);
        return NULL;
    }
    for (uint32_t leaf = 0; leaf < leaves; leaf++)
        fill_packet(&mesh->packets[leaf], leaf, 4 * leaves, radius);
    mesh->packets_per_leaf = 1;
    shape->bounds = mesh_refit(mesh);
    return shape;
}
