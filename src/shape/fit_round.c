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

/* Widens `ball` until it encloses the points too, and keeps those that it holds on its surface. */
static void enclose_few(Ball *ball, const Vec3 *points, uint32_t count) {
    const Ball base = *ball;
    for (uint32_t i = 0; i < count && base.count < 4; i++) {
        if (!is_outside(ball, points[i])) continue;
        *ball = base;
        hold(ball, points[i]);
        enclose_few(ball, points, i);
    }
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
        Ball last = ball;
        ball = (Ball){0};
        hold(&ball, pivot);
        enclose_few(&ball, last.held, last.count);
    }
    return least;
}

void fit_sphere(const Vec3 *points, uint32_t count, FittedCapsule *sphere) {
    sphere->half_axis = VEC3_ZERO;
    sphere->radius = enclose(points, count, VEC3_ZERO, &sphere->center);
}

static double volume_of(double half_length, double radius) {
    return PI * radius * radius * (2 * half_length + radius * 4 / 3);
}

/* Takes the thinnest capsule along the unit `axis`, if that wins by more than rounding. */
static void try_axis(const Vec3 *points, uint32_t count, Vec3 axis, FittedCapsule *best) {
    Vec3 center;
    double radius = enclose(points, count, axis, &center), low = INFINITY, high = -INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        Vec3 arm = vec3_sub(points[i], center);
        double along = vec3_dot(arm, axis);
        double slack = sqrt(greater(0, radius * radius - vec3_square(vec3_flatten(arm, axis))));
        low = lesser(low, along + slack);
        high = greater(high, along - slack);
    }
    double half_length = greater(0, high - low) / 2;
    if (volume_of(half_length, radius) <
        volume_of(vec3_length(best->half_axis), best->radius) * (1 - 1e-6))
        *best = (FittedCapsule){vec3_add_scaled(center, axis, (low + high) / 2),
                                vec3_scale(axis, half_length), radius};
}

/* A true capsule runs between its two furthest points; other things run along their box. */
void fit_capsule(const Hull *hull, FittedCapsule *capsule) {
    const Vec3 *points = hull->vertices;
    uint32_t count = hull->vertex_count;
    fit_sphere(points, count, capsule);
    Vec3 pole = furthest_from(points, count, VEC3_ZERO, capsule->center);
    Vec3 diameter = vec3_sub(furthest_from(points, count, VEC3_ZERO, pole), pole);
    try_axis(points, count, vec3_unit_or(diameter, vec3_make(0, 1, 0)), capsule);
    FittedBox box;
    fit_box(hull, &box);
    for (int i = 0; i < 3; i++) try_axis(points, count, box.axes.columns[i], capsule);
}

void shape_set_capsule(Shape *shape, const FittedCapsule *capsule) {
    double half_length = vec3_length(capsule->half_axis);
    shape->bounds = bounds_around(VEC3_ZERO, vec3_make(0, half_length, 0));
    shape->radius = capsule->radius;
    shape->offset.origin = capsule->center;
    Vec3 axis = vec3_unit(capsule->half_axis), side = vec3_perpendicular(axis);
    if (!vec3_is_zero(axis)) shape->offset.linear = mat3_make(side, axis, vec3_cross(side, axis));
}
