/* Spheres and capsules, from the least ball around points (Welzl, with Gärtner's pivoting). */
#include "shape/fit.h"

/* The least ball that has the points `held` on its surface. */
typedef struct {
    Vec3 center;
    double square; /* of the radius */
    Vec3 held[4];
    Vec3 axes[3]; /* orthonormal; they span the held points */
    uint32_t count;
} Ball;

static bool is_outside(const Ball *ball, Vec3 point) {
    return !ball->count || vec3_square(vec3_sub(point, ball->center)) > ball->square * (1 + 1e-10);
}

/* Leaves the ball alone if the point lies in the span of those that it holds. */
static void hold(Ball *ball, Vec3 point) {
    if (ball->count) {
        Vec3 arm = vec3_sub(point, ball->held[0]);
        for (uint32_t i = 0; i + 1 < ball->count; i++) arm = vec3_flatten(arm, ball->axes[i]);
        double square = vec3_square(arm);
        if (square <= 1e-20 * ball->square) return;
        double excess = vec3_square(vec3_sub(point, ball->center)) - ball->square;
        ball->center = vec3_add_scaled(ball->center, arm, excess / (2 * square));
        ball->square = vec3_square(vec3_sub(point, ball->center));
        ball->axes[ball->count - 1] = vec3_unit(arm);
    } else {
        ball->center = point;
    }
    ball->held[ball->count++] = point;
}

static Ball enclose_few(const Ball *base, const Vec3 *points, uint32_t count) {
    Ball ball = *base;
    for (uint32_t i = 0; i < count && base->count < 4; i++) {
        if (!is_outside(&ball, points[i])) continue;
        Ball wider = *base;
        hold(&wider, points[i]);
        ball = enclose_few(&wider, points, i);
    }
    return ball;
}

/* As seen along `axis`, which may be zero. */
static Vec3 furthest_from(const Vec3 *points, uint32_t count, Vec3 axis, Vec3 from) {
    Vec3 best = from;
    double furthest = 0;
    for (uint32_t i = 0; i < count; i++) {
        Vec3 point = vec3_flatten(points[i], axis);
        double square = vec3_square(vec3_sub(point, from));
        if (square <= furthest) continue;
        best = point;
        furthest = square;
    }
    return best;
}

/* Gives the radius. With an `axis`, it is of the circle around the points as seen along that. */
static double enclose(const Vec3 *points, uint32_t count, Vec3 axis, Vec3 *center) {
    Ball ball = {0};
    hold(&ball, vec3_flatten(points[0], axis));
    double least = INFINITY;
    *center = ball.center;
    for (int round = 0; round < 60; round++) {
        Vec3 pivot = furthest_from(points, count, axis, ball.center);
        double radius = vec3_distance(pivot, ball.center);
        if (radius < least) *center = ball.center;
        least = lesser(least, radius);
        if (!is_outside(&ball, pivot)) break;
        Ball base = {0};
        hold(&base, pivot);
        Ball last = ball;
        ball = enclose_few(&base, last.held, last.count);
    }
    return least;
}

Shape fit_sphere(const Vec3 *points, uint32_t count) {
    Shape sphere = shape_primitive(SHAPE_SPHERE, VEC3_ZERO, 0);
    sphere.radius = enclose(points, count, VEC3_ZERO, &sphere.offset.origin);
    return sphere;
}

Shape fit_capsule_along(const Vec3 *points, uint32_t count, Vec3 axis) {
    Vec3 center;
    double radius = enclose(points, count, axis, &center), low = INFINITY, high = -INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        Vec3 arm = vec3_sub(points[i], center);
        double along = vec3_dot(arm, axis);
        double slack = sqrt(greater(0, radius * radius - vec3_square(vec3_flatten(arm, axis))));
        low = lesser(low, along + slack);
        high = greater(high, along - slack);
    }
    Vec3 half_size = vec3_make(0, greater(0, high - low) / 2, 0), side = vec3_perpendicular(axis);
    Shape capsule = shape_primitive(SHAPE_CAPSULE, half_size, radius);
    capsule.offset = (Affine){mat3_make(side, axis, vec3_cross(side, axis)),
                              vec3_add_scaled(center, axis, (low + high) / 2)};
    return capsule;
}

/* A true capsule runs between its two furthest points; other things run along their box. */
Shape fit_capsule(const Hull *hull) {
    const Vec3 *points = hull->vertices;
    uint32_t count = hull->vertex_count;
    Shape best = fit_sphere(points, count), box = fit_box(hull);
    best.kind = SHAPE_CAPSULE;
    Vec3 pole = furthest_from(points, count, VEC3_ZERO, best.offset.origin);
    Vec3 diameter = vec3_sub(furthest_from(points, count, VEC3_ZERO, pole), pole);
    for (int i = 0; i < 4; i++) {
        Vec3 axis =
            i ? box.offset.linear.columns[i - 1] : vec3_unit_or(diameter, vec3_make(0, 1, 0));
        Shape capsule = fit_capsule_along(points, count, axis);
        if (round_volume(&capsule) < round_volume(&best) * (1 - 1e-6)) best = capsule;
    }
    return best;
}
