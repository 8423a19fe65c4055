/* Distance between convex pieces, by Gilbert, Johnson and Keerthi (1988), in doubles. */
#include "geometry/capsule.h"
#include "geometry/simplex.h"

#define MAX_ROUNDS 64
/* Nearer than this, the direction between two points is mostly rounding. */
#define MET 1e-8

static void drop_unused(Simplex *simplex, Nearest *nearest) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < simplex->count; i++) {
        if (nearest->weights[i] <= 0) continue;
        nearest->weights[kept] = nearest->weights[i];
        simplex->corners[kept++] = simplex->corners[i];
    }
    simplex->count = kept;
}

static bool core_gap(const Convex *a, const Convex *b, double margin, Gap *gap) {
    Vec3 toward = vec3_sub(b->hull ? b->frame.origin : b->points[0],
                           a->hull ? a->frame.origin : a->points[0]);
    Simplex simplex;
    simplex.corners[0] = support_along(a, b, toward);
    simplex.count = 1;
    Nearest nearest = {simplex.corners[0].point, {1}};
    double square = vec3_square(nearest.point);
    for (int round = 0; round < MAX_ROUNDS && square > MET * MET; round++) {
        Support next = support_along(a, b, vec3_negate(nearest.point));
        double along = vec3_dot(next.point, nearest.point);
        if (along > 0 && along * along > margin * margin * square) return false;
        if (square - along <= 1e-11 * square) break;
        simplex.corners[simplex.count++] = next;
        Nearest nearer = simplex_nearest(&simplex);
        /* A step that gains less than the rounding may still straighten the normal. */
        bool is_progress = vec3_square(nearer.point) < square * (round < 16 ? 1 + 1e-14 : 1);
        if (!is_progress || nearer.weights[simplex.count - 1] <= 0) {
            simplex.count--;
            break;
        }
        nearest = nearer;
        square = vec3_square(nearest.point);
        drop_unused(&simplex, &nearest);
    }
    if (square <= MET * MET) {
        *gap = simplex_expand(a, b, &simplex);
        return true;
    }
    double distance = sqrt(square);
    *gap = (Gap){distance, vec3_scale(nearest.point, 1 / distance),
                 simplex_point_on_b(&simplex, &nearest)};
    return true;
}

bool convex_gap(const Convex *a, const Convex *b, double margin, Gap *gap) {
    double radii = a->radius + b->radius, reach = greater(margin + radii, 0);
    bool is_found = !a->hull && a->count <= 2 && convex_is_triangle(b) &&
                    segment_triangle_gap(a->points[0], a->points[a->count - 1], b->points, gap);
    if (!is_found && !core_gap(a, b, reach, gap)) return false;
    gap->distance -= radii;
    gap->point = vec3_add_scaled(gap->point, gap->normal, b->radius);
    return gap->distance <= margin;
}

double convex_separation(const Convex *a, const Convex *b, Vec3 axis) {
    return vec3_dot(support_along(a, b, vec3_negate(axis)).point, axis) - a->radius - b->radius;
}
