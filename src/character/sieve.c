#include "character/sieve.h"

/* What floats may lose, for each metre of the distances that go into a test. */
#define FLOAT_ERROR 1e-6f

static inline void set_lane(Lanes3 *lanes, uint32_t lane, Vec3 value) {
    lanes->x[lane] = (float)value.x;
    lanes->y[lane] = (float)value.y;
    lanes->z[lane] = (float)value.z;
}

Vec3 fence_set(Fence *fence, uint32_t lane, const Convex *piece) {
    const Vec3 *points = piece->points;
    bool is_triangle = convex_is_triangle(piece);
    Vec3 normal = is_triangle ? triangle_normal(points) : VEC3_ZERO;
    Vec3 center =
        vec3_scale(vec3_add(vec3_add(points[0], points[1]), points[2]), is_triangle ? 1.0 / 3 : 0);
    Lanes square = {0};
    for (int i = 0; i < 3; i++) {
        Vec3 outward =
            vec3_unit(vec3_cross(vec3_sub(points[i == 2 ? 0 : i + 1], points[i]), normal));
        set_lane(&fence->normals[i], lane, outward);
        fence->offsets[i][lane] = (float)vec3_dot(outward, points[i]);
        square = lanes_max(square, lanes_splat((float)vec3_square(vec3_sub(points[i], center))));
    }
    set_lane(&fence->normals[3], lane, normal);
    fence->offsets[3][lane] = (float)vec3_dot(normal, points[0]);
    set_lane(&fence->centers, lane, center);
    fence->radii[lane] = is_triangle ? 1.01f * sqrtf(square[0]) : INFINITY;
    return normal;
}

static inline Lanes time_along(Lanes3 direction, Lanes apart, Lanes3 axis, Lanes3 travel,
                               Lanes reach) {
    Lanes zero = lanes_splat(0),
          room = apart + lanes_min(lanes3_dot(direction, axis), zero) - reach;
    Lanes closing = lanes_max(-lanes3_dot(direction, travel), lanes_splat(1e-30f));
    return room / closing;
}

void fence_sift(const Fence *fences, uint32_t count, const Capsule *capsule, Vec3 travel,
                double margin, Lanes *times) {
    Lanes3 bottom = lanes3_splat(capsule->bottom), axis = lanes3_splat(capsule->axis),
           move = lanes3_splat(travel);
    double size = vec3_length(capsule->bottom) + vec3_length(capsule->axis) + vec3_length(travel) +
                  capsule->radius;
    Lanes reach = lanes_splat((float)(capsule->radius + margin + 4 * FLOAT_ERROR * size)),
          zero = lanes_splat(0);
    Vec3 line = vec3_unit_or(capsule->axis, vec3_unit(travel));
    Lanes3 along = lanes3_splat(line);
    Lanes girth = reach + (float)vec3_length(vec3_flatten(travel, line));
    for (uint32_t at = 0; at < count; at++) {
        const Fence *fence = &fences[at];
        Lanes3 offset = lanes3_sub(fence->centers, bottom),
               across = lanes3_sub(offset, lanes3_scale(along, lanes3_dot(offset, along)));
        Lanes near = fence->radii + girth;
        times[at] = lanes_splat(INFINITY);
        if (!lanes_bits(lanes3_dot(across, across) <= near * near)) continue;
        Lanes aside = zero;
        Lanes3 outward = {{zero, zero, zero}};
#pragma GCC unroll 3
        for (int i = 0; i < 3; i++) {
            Lanes beyond = lanes3_dot(fence->normals[i], bottom) - fence->offsets[i];
            LaneMask is_further = beyond > aside;
            aside = lanes_max(aside, beyond);
            outward = (Lanes3){{lanes_select(is_further, fence->normals[i].x, outward.x),
                                lanes_select(is_further, fence->normals[i].y, outward.y),
                                lanes_select(is_further, fence->normals[i].z, outward.z)}};
        }
        /* The triangle lies behind the plane through that edge that faces the capsule's foot. */
        Lanes above = lanes3_dot(fence->normals[3], bottom) - fence->offsets[3];
        Lanes apart = lanes_sqrt(above * above + aside * aside),
              inverse = 1 / lanes_max(apart, lanes_splat(1e-15f));
        Lanes3 toward = lanes3_add(lanes3_scale(fence->normals[3], above * inverse),
                                   lanes3_scale(outward, aside * inverse));
        Lanes3 facing = lanes3_scale(fence->normals[3],
                                     lanes_select(above < 0, lanes_splat(-1), lanes_splat(1)));
        Lanes time = lanes_max(time_along(toward, apart, axis, move, reach),
                               time_along(facing, lanes_abs(above), axis, move, reach));
        times[at] = lanes_max(time, zero);
    }
}
