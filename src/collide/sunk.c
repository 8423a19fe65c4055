#include "collide/sunk.h"

#include "core/tolerance.h"

static void note_sunk(Sunk *sunk, Vec3 origin, const Gap *gap) {
    uint32_t at = 0;
    while (at < sunk->count && vec3_dot(sunk->surfaces[at].normal, gap->normal) < 0.9999) at++;
    Gap placed = {gap->distance, gap->normal, vec3_add(gap->point, origin)};
    gaps_keep_deepest(sunk->surfaces, &sunk->count, MAX_SUNK, at, &placed);
}

/* Whether the piece is more of a surface that the body is sunk in and is not going deeper into. */
static bool is_part_of_sunk(const Sunk *sunk, Vec3 origin, const MovingPiece *a,
                            const MovingPiece *b, const Meeting *meeting) {
    for (uint32_t i = 0; i < sunk->count; i++) {
        const Gap *surface = &sunk->surfaces[i];
        Vec3 top =
            vec3_add(convex_vertex(b->piece, convex_support(b->piece, surface->normal)), origin);
        if (fabs(vec3_dot(vec3_sub(top, surface->point), surface->normal) + b->piece->radius) >
            2 * FLUSH)
            continue;
        /* Only what a mesh has through a surface meets that from behind on the way out. */
        if (vec3_dot(meeting->gap.normal, surface->normal) < -0.1 &&
            !(convex_is_triangle(a->piece) && surface->distance < -2 * FLUSH))
            continue;
        double apart = convex_separation(a->piece, b->piece, surface->normal);
        if (pieces_stay_apart(a, b, surface->normal, lesser(apart, -FLUSH) - 2 * ROUNDING, 0))
            return true;
    }
    return false;
}

/* Deep in a floor of small triangles, the shortest way out of each one is sideways, and none would
 * hold the body up. So the one under its middle is judged by its face. */
static bool is_over_face(Vec3 center, const Convex *a, const Convex *b, Gap *gap) {
    if (!convex_is_triangle(b)) return false;
    Vec3 middle = center;
    if (convex_is_triangle(a))
        middle = vec3_scale(vec3_add(vec3_add(a->points[0], a->points[1]), a->points[2]), 1.0 / 3);
    const Vec3 *corners = b->points;
    Vec3 normal = triangle_normal(corners);
    for (int i = 0; i < 3; i++) {
        Vec3 outward = vec3_unit(vec3_cross(vec3_sub(corners[(i + 1) % 3], corners[i]), normal));
        if (vec3_dot(outward, vec3_sub(middle, corners[i])) > ROUNDING) return false;
    }
    normal = triangle_normal_toward(corners, center);
    *gap = (Gap){convex_separation(a, b, normal), normal,
                 vec3_add_scaled(middle, normal, -vec3_dot(normal, vec3_sub(middle, corners[0])))};
    return true;
}

bool sunk_judge(Sunk *sunk, Vec3 origin, Vec3 center, const MovingPiece *a, const MovingPiece *b,
                bool meets, Meeting *meeting) {
    meets = meets && !is_part_of_sunk(sunk, origin, a, b, meeting);
    if (meeting->first.distance < -FLUSH / 2) note_sunk(sunk, origin, &meeting->first);
    Gap face;
    if (meeting->first.distance >= -2 * FLUSH || !is_over_face(center, a->piece, b->piece, &face))
        return meets;
    note_sunk(sunk, origin, &face);
    meeting->time = 0;
    meeting->gap = face;
    return !pieces_stay_apart(a, b, face.normal, face.distance - 2 * ROUNDING, 0);
}
