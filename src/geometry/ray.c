#include "geometry/ray.h"

#define WHOLE_LINE ((RaySpan){-INFINITY, INFINITY})
#define NO_SPAN ((RaySpan){INFINITY, -INFINITY})

double ray_triangle(const Ray *ray, const Vec3 corners[3]) {
    const double *origin = ray->origin.raw;
    double x[3], y[3], z[3], size = 0, depth = 0;
#pragma GCC unroll 9
    for (int i = 0; i < 3; i++) {
        const double *corner = corners[i].raw;
        z[i] = corner[ray->along] - origin[ray->along];
        x[i] = corner[ray->across[0]] - origin[ray->across[0]] - ray->slopes[0] * z[i];
        y[i] = corner[ray->across[1]] - origin[ray->across[1]] - ray->slopes[1] * z[i];
        size += fabs(x[i]) + fabs(y[i]);
        depth += fabs(z[i]);
    }
    double u = x[1] * y[2] - y[1] * x[2], v = x[2] * y[0] - y[2] * x[0];
    double w = x[0] * y[1] - y[0] * x[1];
    double area = u + v + w, doubt = size * (size + depth) * 0x1p-50;
    /* Seen edge on, it is no wider than what its neighbours take in. */
    if (!(fabs(area) > doubt)) return NAN;
    double side = copysign(1, area);
    u *= side;
    v *= side;
    w *= side;
    if ((u < -doubt) | (v < -doubt) | (w < -doubt)) return NAN;
    /* Twice the weights, with any that are just below zero raised to it. */
    v += fabs(v);
    w += fabs(w);
    area = u + fabs(u) + v + w;
    return (z[0] + (v * (z[1] - z[0]) + w * (z[2] - z[0])) / area) * ray->scale;
}

/* Keeps the part of the span behind a plane. The origin is `height` above it and sinks at `rate`.
 */
static void clip(RaySpan *span, Vec3 normal, double height, double rate) {
    if (rate == 0) {
        if (height > 0) *span = NO_SPAN;
        return;
    }
    double distance = height / rate;
    if (rate < 0) {
        span->exit = lesser(span->exit, distance);
    } else if (distance > span->enter) {
        span->enter = distance;
        span->normal = normal;
    }
}

/* Works from the point of closest approach, which keeps its digits however far the origin is. */
static RaySpan ball_span(Vec3 offset, Vec3 direction, double radius) {
    double square = vec3_square(direction);
    if (square == 0) return vec3_square(offset) <= radius * radius ? WHOLE_LINE : NO_SPAN;
    double middle = -vec3_dot(offset, direction) / square;
    Vec3 closest = vec3_add_scaled(offset, direction, middle);
    double room = radius * radius - vec3_square(closest);
    if (room < 0) return NO_SPAN;
    double half = sqrt(room / square);
    return (RaySpan){middle - half, middle + half, vec3_add_scaled(closest, direction, -half)};
}

static void merge(RaySpan *span, const RaySpan *other) {
    if (other->enter > other->exit) return;
    double exit = greater(span->exit, other->exit);
    if (other->enter < span->enter) *span = *other;
    span->exit = exit;
}

RaySpan ray_capsule(const Ray *ray, Vec3 start, Vec3 end, double radius) {
    Vec3 offset = vec3_sub(ray->origin, start), axis = vec3_unit(vec3_sub(end, start));
    RaySpan span = ball_span(offset, ray->direction, radius);
    if (vec3_is_zero(axis)) return span;
    RaySpan side =
        ball_span(vec3_flatten(offset, axis), vec3_flatten(ray->direction, axis), radius);
    if (side.enter > side.exit) return span;
    Vec3 end_offset = vec3_sub(ray->origin, end);
    double rate = vec3_dot(ray->direction, axis);
    clip(&side, vec3_negate(axis), -vec3_dot(offset, axis), rate);
    clip(&side, axis, vec3_dot(end_offset, axis), -rate);
    RaySpan cap = ball_span(end_offset, ray->direction, radius);
    merge(&span, &cap);
    merge(&span, &side);
    return span;
}

RaySpan ray_box(const Ray *ray, Vec3 half_size) {
    RaySpan span = WHOLE_LINE;
    for (int face = 0; face < 6; face++) {
        int axis = face / 2;
        Vec3 normal = VEC3_ZERO;
        double side = normal.raw[axis] = face & 1 ? 1 : -1;
        clip(&span, normal, side * ray->origin.raw[axis] - half_size.raw[axis],
             -side * ray->direction.raw[axis]);
    }
    return span;
}

RaySpan ray_hull(const Ray *ray, const Hull *hull) {
    RaySpan span = WHOLE_LINE;
    for (uint32_t i = 0; i < hull->face_count && span.enter <= span.exit; i++) {
        const HullFace *face = &hull->faces[i];
        clip(&span, face->normal, vec3_dot(face->normal, ray->origin) - face->offset,
             -vec3_dot(face->normal, ray->direction));
    }
    return span;
}
