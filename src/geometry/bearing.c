#include "geometry/bearing.h"

#include "geometry/clip.h"

static bool is_ball(const Convex *convex) {
    return !convex->hull && convex->count == 1;
}

static Gap gap_between_balls(const Convex *a, const Convex *b) {
    Vec3 offset = vec3_sub(a->points[0], b->points[0]);
    Vec3 normal = vec3_unit_or(offset, vec3_make(0, 1, 0));
    return (Gap){vec3_dot(offset, normal) - a->radius - b->radius, normal,
                 vec3_add_scaled(b->points[0], normal, b->radius)};
}

/* False for a box that is sheared or flat, or has the ball's centre inside it. */
static bool gap_from_box(const Convex *ball, const Convex *box, Gap *gap) {
    const Vec3 *edges = box->frame.linear.columns;
    Vec3 offset = vec3_sub(ball->points[0], box->frame.origin), nearest = VEC3_ZERO;
    for (int i = 0; i < 3; i++) {
        Vec3 next = edges[i == 2 ? 0 : i + 1];
        double square = vec3_square(edges[i]), shear = vec3_dot(edges[i], next);
        if (shear * shear >= 1e-12 * square * vec3_square(next)) return false;
        double along = clamp(vec3_dot(offset, edges[i]) / square, -1, 1);
        nearest = vec3_add_scaled(nearest, edges[i], along);
    }
    Vec3 away = vec3_sub(offset, nearest);
    double distance = vec3_length(away);
    if (distance < 1e-3 * ball->radius + 1e-5 * vec3_largest(offset) || distance == 0) return false;
    *gap = (Gap){distance - ball->radius, vec3_scale(away, 1 / distance),
                 vec3_add(nearest, box->frame.origin)};
    return true;
}

static bool gap_of_ball(const Convex *a, const Convex *b, Gap *gap) {
    if (is_ball(a) && is_ball(b)) {
        *gap = gap_between_balls(a, b);
        return true;
    }
    if (is_ball(a)) return b->hull == &UNIT_CUBE && gap_from_box(a, b, gap);
    if (!is_ball(b) || a->hull != &UNIT_CUBE || !gap_from_box(b, a, gap)) return false;
    gap->point = vec3_add_scaled(gap->point, gap->normal, gap->distance);
    gap->normal = vec3_negate(gap->normal);
    return true;
}

/* The separating axis test, of a box against a box or a triangle. */
typedef struct {
    const Convex *box, *other;
    double margin;
    Gap best;
} AxisSearch;

static double extent_along(const Convex *box, Vec3 axis) {
    Vec3 spread = vec3_abs(mat3_apply_transposed(&box->frame.linear, axis));
    return spread.x + spread.y + spread.z;
}

/* Tries the axis at right angles to two edges. True once the pieces are known to be too far apart.
 */
static bool try_axis(AxisSearch *search, const Vec3 *first, const Vec3 *second, double handicap) {
    const Convex *other = search->other;
    Vec3 axis = vec3_cross(*first, *second);
    double square = vec3_square(axis), low, high;
    if (square <= 1e-10 * vec3_square(*first) * vec3_square(*second)) return false;
    if (other->hull) {
        double middle = vec3_dot(other->frame.origin, axis), extent = extent_along(other, axis);
        low = middle - extent;
        high = middle + extent;
    } else {
        Vec3 heights = vec3_make(vec3_dot(other->points[0], axis), vec3_dot(other->points[1], axis),
                                 vec3_dot(other->points[2], axis));
        low = lesser(heights.x, lesser(heights.y, heights.z));
        high = greater(heights.x, greater(heights.y, heights.z));
    }
    double center = vec3_dot(search->box->frame.origin, axis), scale = 1 / sqrt(square);
    double above = center - high, below = low - center;
    double distance = (greater(above, below) - extent_along(search->box, axis)) * scale;
    if (distance <= search->best.distance + handicap && distance <= search->margin) return false;
    search->best.distance = distance;
    search->best.normal = vec3_scale(axis, above >= below ? scale : -scale);
    return distance > search->margin;
}

static void search_axes(AxisSearch *search, double slop) {
    const Convex *other = search->other;
    const Vec3 *own = search->box->frame.linear.columns, *edges = other->frame.linear.columns;
    Vec3 sides[3];
    if (!other->hull) {
        for (int i = 0; i < 3; i++)
            sides[i] = vec3_sub(other->points[(i + 1) % 3], other->points[i]);
        edges = sides;
    }
    for (int i = 0; i < (other->hull ? 3 : 1); i++) {
        if (try_axis(search, &edges[i], &edges[(i + 1) % 3], 0)) return;
    }
    for (int i = 0; i < 3; i++) {
        if (try_axis(search, &own[i], &own[(i + 1) % 3], slop)) return;
    }
    for (int i = 0; i < 9; i++) {
        if (try_axis(search, &own[i / 3], &edges[i % 3], slop)) return;
    }
}

static void prefer_face(const Convex *a, const Convex *b, double slop, Bearing *bearing) {
    Vec3 normal = convex_face_normal(b, bearing->gap.normal);
    if (vec3_dot(normal, bearing->gap.normal) < 0.99) return;
    double distance = convex_separation(a, b, normal);
    if (distance < bearing->gap.distance - slop) return;
    bearing->gap.distance = distance;
    bearing->gap.normal = normal;
}

bool convex_bearing(const Convex *a, const Convex *b, double margin, double slop,
                    Bearing *bearing) {
    Gap *gap = &bearing->gap;
    bearing->has_point = true;
    if (gap_of_ball(a, b, gap)) return gap->distance <= margin;
    if (a->hull == &UNIT_CUBE && (b->hull == &UNIT_CUBE || convex_is_triangle(b))) {
        AxisSearch search = {a, b, margin, {-INFINITY}};
        search_axes(&search, slop);
        if (search.best.distance > -INFINITY) {
            *bearing = (Bearing){search.best, false};
            return gap->distance <= margin;
        }
    }
    if (!convex_gap(a, b, margin, gap)) {
        gap->distance = margin;
        return false;
    }
    if (a->count > 1) prefer_face(a, b, slop, bearing);
    return true;
}
