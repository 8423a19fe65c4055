/* Seidel's incremental method: a plane that rules out the best move so far holds the next best. */
#include "geometry/planes.h"

#include "core/tolerance.h"

/* The square of the sine below which directions count as parallel. */
#define PARALLEL 1e-12

static double shortfall(const Plane *plane, Vec3 move) {
    return plane->least - vec3_dot(plane->normal, move);
}

static bool project_on_line(const Plane *planes, uint32_t count, Vec3 direction, Vec3 *move) {
    double low = -INFINITY, high = INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        double rate = vec3_dot(planes[i].normal, direction),
               lack = shortfall(&planes[i], *move) - ROUNDING / 4;
        if (rate * rate < PARALLEL) {
            if (lack > FLUSH / 4) return false;
        } else if (rate > 0) {
            low = greater(low, lack / rate);
        } else {
            high = lesser(high, lack / rate);
        }
    }
    *move = vec3_add_scaled(*move, direction, clamp(0, low, high));
    return low <= high;
}

static bool project_on_plane(const Plane *planes, uint32_t index, Vec3 wanted, Vec3 *move) {
    Vec3 normal = planes[index].normal;
    Vec3 foot = vec3_add_scaled(wanted, normal, shortfall(&planes[index], wanted));
    *move = foot;
    for (uint32_t i = 0; i < index; i++) {
        double lack = shortfall(&planes[i], *move);
        if (lack <= ROUNDING / 2) continue;
        Vec3 inward = vec3_flatten(planes[i].normal, normal);
        double square = vec3_square(inward);
        if (square < PARALLEL) {
            if (lack > FLUSH / 4) return false;
            continue;
        }
        *move = vec3_add_scaled(foot, inward, shortfall(&planes[i], foot) / square);
        if (!project_on_line(planes, i, vec3_unit(vec3_cross(normal, inward)), move)) return false;
    }
    return true;
}

bool planes_project(const Plane *planes, uint32_t count, Vec3 wanted, Vec3 *move) {
    *move = wanted;
    for (uint32_t i = 0; i < count; i++) {
        if (shortfall(&planes[i], *move) > ROUNDING / 2 &&
            !project_on_plane(planes, i, wanted, move))
            return false;
    }
    return true;
}
