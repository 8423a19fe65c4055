/* Triangle soups for the tests of trees and rays, and a ray oracle that shares no code with them.
 */
#pragma once
#include "check.h"
#include "core/array.h"
#include "shape/mesh_build.h"
#include "shape/ray.h"

typedef ARRAY(float) Soup;

static inline void soup_add(Soup *soup, Vec3 a, Vec3 b, Vec3 c) {
    Vec3 corners[3] = {a, b, c};
    for (int i = 0; i < 9; i++) CHECK(array_push(soup, (float)corners[i / 3].raw[i % 3]));
}

static inline Geometry soup_geometry(const Soup *soup) {
    return (Geometry){soup->items, NULL, soup->count / 3, soup->count / 9, 0};
}

static inline Vec3 soup_corner(const Soup *soup, uint32_t triangle, uint32_t corner) {
    const float *p = soup->items + 9 * triangle + 3 * corner;
    return vec3_make(p[0], p[1], p[2]);
}

static inline void soup_add_scatter(Soup *soup, int count, Vec3 center, double reach, double size) {
    for (int i = 0; i < count; i++) {
        Vec3 a = vec3_add(center, random_point(reach)), b = vec3_add(a, random_point(size));
        soup_add(soup, a, b, vec3_add(a, random_point(size)));
    }
}

/* Long thin square tubes at every angle. */
static inline void soup_add_beams(Soup *soup, int count) {
    for (int beam = 0; beam < count; beam++) {
        Mat3 axes = random_rotation();
        Vec3 start = random_point(20), length = vec3_scale(axes.z, random_between(10, 40));
        Vec3 ring[4] = {axes.x, axes.y, vec3_negate(axes.x), vec3_negate(axes.y)};
        for (int i = 0; i < 4; i++) {
            Vec3 a = vec3_add_scaled(start, ring[i], 0.2);
            Vec3 b = vec3_add_scaled(start, ring[(i + 1) % 4], 0.2);
            soup_add(soup, a, b, vec3_add(a, length));
            soup_add(soup, b, vec3_add(b, length), vec3_add(a, length));
        }
    }
}

static inline Shape soup_shape(const Soup *soup) {
    Shape shape = {.kind = SHAPE_MESH};
    Geometry geometry = soup_geometry(soup);
    CHECK(mesh_shape_build(&shape, &geometry, NULL) == STATUS_OK);
    return shape;
}

/* By Cramer's rule, on every triangle. */
static inline RayHit soup_cast(const Soup *soup, const Affine *matrix, Vec3 origin,
                               Vec3 direction) {
    RayHit hit = {.distance = INFINITY, .face = NONE};
    for (uint32_t face = 0; face < soup->count / 9; face++) {
        Vec3 a = affine_apply(matrix, soup_corner(soup, face, 0)), offset = vec3_sub(origin, a);
        Vec3 u = vec3_sub(affine_apply(matrix, soup_corner(soup, face, 1)), a);
        Vec3 v = vec3_sub(affine_apply(matrix, soup_corner(soup, face, 2)), a);
        Vec3 normal = vec3_cross(u, v);
        double rate = vec3_dot(normal, direction), t = -vec3_dot(normal, offset) / rate;
        double along_u = vec3_dot(vec3_cross(offset, v), direction) / rate;
        double along_v = vec3_dot(vec3_cross(u, offset), direction) / rate;
        if (along_u >= 0 && along_v >= 0 && along_u + along_v <= 1 && t >= 0 && t < hit.distance)
            hit = (RayHit){t, vec3_unit(vec3_scale(normal, -rate)), face};
    }
    return hit;
}

/* A miss is at infinity. */
static inline RayHit cast_at(Shape *shape, const Affine *matrix, Vec3 origin, Vec3 direction) {
    Placed placed = {shape, affine_multiply(matrix, &shape->offset)};
    Mat3 inverse = mat3_inverse(&placed.frame.linear);
    RayHit hit = {.distance = INFINITY, .face = NONE};
    bool is_hit = shape_cast_ray(&placed, &inverse, origin, direction, &hit);
    CHECK(is_hit == (hit.distance < INFINITY));
    return hit;
}

/* Casts rays from `reach` away at points on or near random triangles. */
static inline void check_against_soup(Shape *shape, const Soup *soup, const Affine *matrix,
                                      double reach, double tolerance) {
    int hits = 0, count = 150;
    for (int i = 0; i < count; i++) {
        uint32_t face = (uint32_t)random_between(0, soup->count / 9.0);
        Vec3 aim =
            vec3_lerp(soup_corner(soup, face, 0), soup_corner(soup, face, 1), random_between(0, 1));
        aim = affine_apply(matrix,
                           vec3_lerp(aim, soup_corner(soup, face, 2), random_between(-0.3, 1)));
        if (!isfinite(vec3_square(aim))) continue;
        /* Off the plane, where a ray along an axis might otherwise lie and have no one answer. */
        Vec3 a = soup_corner(soup, face, 0), b = soup_corner(soup, face, 1),
             c = soup_corner(soup, face, 2);
        double width =
            lesser(vec3_distance(a, b), lesser(vec3_distance(b, c), vec3_distance(c, a)));
        aim = vec3_add(aim, random_point(0.01 * width));
        Vec3 direction = random_point(reach);
        if (i % 8 == 0) direction.raw[i % 3] = 0;
        if (i % 16 == 0) direction.raw[(i + 1) % 3] = -0.0;
        Vec3 origin = vec3_sub(aim, direction);
        RayHit expected = soup_cast(soup, matrix, origin, direction);
        RayHit hit = cast_at(shape, matrix, origin, direction);
        CHECK(hit.face == expected.face);
        if (hit.face == NONE) continue;
        hits++;
        CHECK_NEAR(hit.distance, expected.distance, tolerance);
        CHECK_NEAR(vec3_dot(hit.normal, expected.normal), 1, tolerance);
    }
    CHECK(hits > count / 2);
}

static inline Affine random_affine(void) {
    Mat3 turn = random_rotation(), other = random_rotation();
    Mat3 scale = mat3_diagonal(vec3_make(-2, 0.3, 1));
    scale = mat3_multiply(&scale, &other);
    return (Affine){mat3_multiply(&turn, &scale), random_point(100)};
}
