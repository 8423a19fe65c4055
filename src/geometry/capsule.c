#include "geometry/capsule.h"

/* From the nearest point of an edge to the nearest point of the segment. */
static Vec3 offset_from_edge(Vec3 start, Vec3 axis, Vec3 corner, Vec3 edge, Vec3 *on_edge) {
    Vec3 apart = vec3_sub(start, corner);
    double aa = vec3_square(axis), ae = vec3_dot(axis, edge), ee = vec3_square(edge);
    double along_axis = vec3_dot(axis, apart), along_edge = vec3_dot(edge, apart);
    double skew = aa * ee - ae * ae;
    double s = skew > 1e-14 * aa * ee ? clamp((ae * along_edge - ee * along_axis) / skew, 0, 1) : 0;
    double t = clamp((ae * s + along_edge) / ee, 0, 1);
    if (aa > 0) s = clamp((ae * t - along_axis) / aa, 0, 1);
    *on_edge = vec3_add_scaled(corner, edge, t);
    return vec3_sub(vec3_add_scaled(start, axis, s), *on_edge);
}

/* A segment that pierces a triangle gets out either by the face, which is the `gap` so far, or
 * sideways past an edge. */
static void try_ways_past_edges(Vec3 from, Vec3 axis, const Vec3 corners[3], const Vec3 edges[3],
                                double winding, Gap *gap) {
    for (int i = 0; i < 3; i++) {
        Vec3 across = vec3_cross(edges[i], axis);
        double inverse = copysign(1 / vec3_length(across), winding);
        double distance = vec3_dot(across, vec3_sub(from, corners[i])) * inverse;
        if (!(distance > gap->distance)) continue;
        gap->distance = distance;
        gap->normal = vec3_scale(across, inverse);
        offset_from_edge(from, axis, corners[i], edges[i], &gap->point);
    }
}

bool segment_triangle_gap(Vec3 from, Vec3 to, const Vec3 corners[3], Gap *gap) {
    Vec3 edges[3] = {vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[1]),
                     vec3_sub(corners[0], corners[2])};
    Vec3 normal = vec3_cross(edges[0], edges[1]), axis = vec3_sub(to, from);
    double square = vec3_square(normal);
    if (square <= 1e-20 * vec3_square(edges[0]) * vec3_square(edges[1])) return false;
    double first = vec3_dot(normal, vec3_sub(from, corners[0])),
           second = first + vec3_dot(normal, axis);
    bool crosses = first * second < 0, is_first_nearer = fabs(first) <= fabs(second);
    Vec3 lowest = crosses           ? vec3_add_scaled(from, axis, first / (first - second))
                  : is_first_nearer ? from
                                    : to;

    /* The gap is convex, so it is least on an edge that the segment's lowest point lies beyond. */
    double least = INFINITY;
    for (int i = 0; i < 3; i++) {
        if (vec3_dot(vec3_cross(edges[i], vec3_sub(lowest, corners[i])), normal) >= 0) continue;
        Vec3 on_edge, offset = offset_from_edge(from, axis, corners[i], edges[i], &on_edge);
        if (vec3_square(offset) >= least) continue;
        least = vec3_square(offset);
        gap->normal = offset;
        gap->point = on_edge;
    }
    if (least == INFINITY) {
        double height = is_first_nearer ? first : second, side = is_first_nearer ? second : first;
        double inverse = copysign(1 / sqrt(square), side);
        gap->distance = height * inverse;
        gap->normal = vec3_scale(normal, inverse);
        gap->point = vec3_add_scaled(is_first_nearer ? from : to, gap->normal, -gap->distance);
        if (crosses) try_ways_past_edges(from, axis, corners, edges, second - first, gap);
        return gap->distance > 1e-8 || (crosses && gap->distance < -1e-4);
    }
    gap->distance = sqrt(least);
    /* Nearer than this, a difference of two points is too rough a normal. */
    if (gap->distance < 1e-4) return false;
    gap->normal = vec3_scale(gap->normal, 1 / gap->distance);
    /* Checking the answer costs less than the cases that it rules out. */
    double level = vec3_dot(gap->normal, gap->point) + 1e-9;
    return vec3_dot(gap->normal, corners[0]) <= level &&
           vec3_dot(gap->normal, corners[1]) <= level && vec3_dot(gap->normal, corners[2]) <= level;
}
