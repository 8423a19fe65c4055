/* Geometries with the vertices of three.js's own, for the tests of fitting and of bulk. */
#pragma once
#include "check.h"
#include "shape/shape.h"

enum {
    MOST_VERTICES = 20000
};
static float positions[3 * MOST_VERTICES];
static uint32_t indices[6 * MOST_VERTICES];
static Vec3 profile[200];

static inline Vec3 position_of(uint32_t vertex) {
    const float *at = positions + 3 * vertex;
    return vec3_make(at[0], at[1], at[2]);
}

static inline void add_vertex(Geometry *geometry, const Affine *matrix, Vec3 point) {
    CHECK(geometry->vertex_count < MOST_VERTICES);
    point = affine_apply(matrix, point);
    for (int i = 0; i < 3; i++) positions[3 * geometry->vertex_count + i] = (float)point.raw[i];
    geometry->vertex_count++;
}

static inline void add_quad(Geometry *geometry, uint32_t first, uint32_t across) {
    const uint32_t steps[] = {0, across, 1, 1, across, across + 1};
    for (int i = 0; i < 6; i++) indices[3 * geometry->triangle_count + i] = first + steps[i];
    geometry->triangle_count += 2;
}

/* Turns `profile` about Y, with a seam of repeated vertices. */
static inline Geometry lathe(const Affine *matrix, uint32_t count, uint32_t segments, double arc) {
    Geometry geometry = {positions, indices};
    for (uint32_t i = 0; i <= segments; i++) {
        double angle = arc * i / segments;
        for (uint32_t k = 0; k < count; k++) {
            if (i < segments && k + 1 < count) add_quad(&geometry, geometry.vertex_count, count);
            add_vertex(
                &geometry, matrix,
                vec3_make(profile[k].x * sin(angle), profile[k].y, profile[k].x * cos(angle)));
        }
    }
    return geometry;
}

static inline Geometry capsule(const Affine *matrix, double radius, double height, uint32_t caps,
                               uint32_t segments) {
    uint32_t count = 0;
    for (int end = 0; end < 2; end++) {
        for (uint32_t i = 0; i <= caps; i++) {
            double angle = PI / 2 * (end + (double)i / caps);
            profile[count++] =
                vec3_make(radius * sin(angle), (end - 0.5) * height - radius * cos(angle), 0);
        }
    }
    return lathe(matrix, count, segments, 2 * PI);
}

static inline Geometry torus(const Affine *matrix, double radius, double tube, uint32_t sides,
                             uint32_t segments) {
    for (uint32_t i = 0; i <= sides; i++)
        profile[i] =
            vec3_make(radius + tube * cos(2 * PI * i / sides), tube * sin(2 * PI * i / sides), 0);
    return lathe(matrix, sides + 1, segments, 2 * PI);
}

static inline Geometry box(const Affine *matrix, Vec3 half) {
    Geometry geometry = {positions, indices};
    for (int face = 0; face < 6; face++) {
        add_quad(&geometry, geometry.vertex_count, 2);
        for (int i = 0; i < 4; i++) {
            int axis = face / 2, sign = face % 2 ? 1 : -1;
            Vec3 point = half;
            point.raw[axis] *= sign;
            point.raw[(axis + 1) % 3] *= i & 2 ? sign : -sign;
            point.raw[(axis + 2) % 3] *= i & 1 ? 1 : -1;
            add_vertex(&geometry, matrix, point);
        }
    }
    return geometry;
}

static inline Affine random_placement(void) {
    Mat3 rotation = random_rotation();
    return (Affine){rotation, random_point(3)};
}

static inline Placed fitted(ShapeKind kind, const Geometry *geometry, const Affine *matrix) {
    Shape *shape = NULL;
    CHECK(shape_fit(kind, geometry, &matrix->linear, &shape) == STATUS_OK);
    CHECK(shape_suits(shape, &matrix->linear));
    return (Placed){shape, shape_frame(shape, matrix)};
}
