#include "collide/touch.h"

#include "core/tolerance.h"
#include "geometry/capsule.h"
#include "shape/skin.h"

/* Triangles whose normals are within 25 degrees are parts of one floor. */
#define SAME_FLOOR 0.9

/* Whether both are triangles, and an edge of one clearly goes through the other. That is far
 * quicker to tell than how deep they are. */
static bool pierces(const Convex *a, const Convex *b, Gap *gap) {
    for (uint32_t i = 0; i < 6 && convex_is_triangle(a) && convex_is_triangle(b); i++) {
        const Vec3 *ends = (i < 3 ? a : b)->points, *corners = (i < 3 ? b : a)->points;
        if (segment_triangle_gap(ends[i % 3], ends[(i + 1) % 3], corners, gap) && gap->distance < 0)
            return true;
    }
    return false;
}

static void measure(PairSearch *search, const Convex *a, const Convex *b) {
    TouchSearch *touches = (TouchSearch *)search;
    Gap gap;
    if ((touches->needs_no_depth && pierces(a, b, &gap)) || convex_gap(a, b, search->margin, &gap))
        touches->found(touches, a, b, &gap);
}

void touch_each(TouchSearch *search, const Placed *a, const Placed *b, double margin) {
    if (bounds_is_empty(&a->shape->bounds) || bounds_is_empty(&b->shape->bounds)) return;
    skin_pose(a->shape, 1, 1);
    skin_pose(b->shape, 1, 1);
    bool is_a_smaller = shape_is_round(a->shape) || placed_reach(a) <= placed_reach(b);
    search->origin = placed_center(is_a_smaller ? a : b);
    PairSearch *pairs = &search->search;
    placed_relative_to(a, search->origin, &pairs->a);
    placed_relative_to(b, search->origin, &pairs->b);
    pairs->travel = VEC3_ZERO;
    pairs->margin = margin;
    pairs->limit = 1;
    pairs->work = pairs->most_work = 0;
    pairs->is_done = false;
    pairs->visit = measure;
    search_pairs(pairs);
}

typedef struct {
    TouchSearch touches;
    Touch *nearest;
    double enough;
    bool is_found;
    Gap by_face; /* the way out through the face of b's triangle, if that pierces a */
} NearestSearch;

static void keep_nearest(TouchSearch *touches, const Convex *a, const Convex *b, const Gap *gap) {
    NearestSearch *search = (NearestSearch *)touches;
    if (search->is_found && gap->distance >= search->nearest->gap.distance) return;
    search->is_found = true;
    *search->nearest = (Touch){{gap->distance, gap->normal, vec3_add(gap->point, touches->origin)},
                               {a->face, b->face}};
    touches->search.margin = gap->distance;
    touches->search.is_done = gap->distance < search->enough;
    search->by_face.normal = VEC3_ZERO;
    if (touches->search.is_done || gap->distance > -a->radius - TOUCH_GAP || !convex_is_triangle(b))
        return;
    Vec3 normal = triangle_normal_toward(b->points, placed_center(&touches->search.a));
    search->by_face = (Gap){convex_separation(a, b, normal), normal, search->nearest->gap.point};
}

static bool find_nearest(NearestSearch *search, const Placed *a, const Placed *b, double margin,
                         double enough, Touch *touch) {
    search->touches.found = keep_nearest;
    search->touches.needs_no_depth = enough > margin;
    search->nearest = touch;
    search->enough = enough;
    search->is_found = false;
    touch_each(&search->touches, a, b, margin);
    return search->is_found;
}

bool touch_nearest(const Placed *a, const Placed *b, double margin, double enough, Touch *touch) {
    NearestSearch search;
    return find_nearest(&search, a, b, margin, enough, touch);
}

bool touch_way_out(const Placed *a, const Placed *b, Touch *touch) {
    NearestSearch search, next;
    if (!find_nearest(&search, a, b, ROUNDING, -INFINITY, touch)) return false;
    const Gap *gap = &touch->gap, *by_face = &search.by_face;
    if (!shape_is_convex(a->shape) || vec3_is_zero(by_face->normal) ||
        by_face->distance > gap->distance - FLUSH)
        return true;
    Placed aside;
    placed_relative_to(a, vec3_scale(gap->normal, gap->distance), &aside);
    Touch there;
    if (find_nearest(&next, &aside, b, gap->distance / 2, -INFINITY, &there) &&
        vec3_dot(next.by_face.normal, by_face->normal) > SAME_FLOOR)
        touch->gap = *by_face;
    return true;
}
