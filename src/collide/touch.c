#include "collide/touch.h"

#include "shape/skin.h"

Vec3 placed_center(const Placed *placed) {
    return affine_apply(&placed->frame, bounds_center(&placed->shape->bounds));
}

double placed_reach(const Placed *placed) {
    Vec3 half = bounds_half_size(&placed->shape->bounds);
    const Mat3 *linear = &placed->frame.linear;
    Mat3 axes = mat3_make(vec3_scale(linear->x, half.x), vec3_scale(linear->y, half.y),
                          vec3_scale(linear->z, half.z));
    double shear = fabs(vec3_dot(axes.x, axes.y)) + fabs(vec3_dot(axes.y, axes.z)) +
                   fabs(vec3_dot(axes.z, axes.x));
    return sqrt(vec3_square(axes.x) + vec3_square(axes.y) + vec3_square(axes.z) + 2 * shear);
}

static void measure(PairSearch *search, const Convex *a, const Convex *b) {
    TouchSearch *touches = (TouchSearch *)search;
    Gap gap;
    if (convex_gap(a, b, search->margin, &gap)) touches->found(touches, a, b, &gap);
}

void touch_each(TouchSearch *search, const Placed *a, const Placed *b, double margin) {
    if (bounds_is_empty(&a->shape->bounds) || bounds_is_empty(&b->shape->bounds)) return;
    skin_pose(a->shape, 1, 1);
    skin_pose(b->shape, 1, 1);
    search->origin = placed_center(placed_reach(a) <= placed_reach(b) ? a : b);
    search->search = (PairSearch){.a = *a, .b = *b, .margin = margin, .limit = 1, .visit = measure};
    search->search.a.frame.origin = vec3_sub(a->frame.origin, search->origin);
    search->search.b.frame.origin = vec3_sub(b->frame.origin, search->origin);
    search_pairs(&search->search);
}

typedef struct {
    TouchSearch touches;
    Touch *nearest;
    double enough;
    bool is_found;
} NearestSearch;

static void keep_nearest(TouchSearch *touches, const Convex *a, const Convex *b, const Gap *gap) {
    NearestSearch *search = (NearestSearch *)touches;
    if (search->is_found && gap->distance >= search->nearest->gap.distance) return;
    search->is_found = true;
    *search->nearest = (Touch){{gap->distance, gap->normal, vec3_add(gap->point, touches->origin)},
                               {a->face, b->face}};
    touches->search.margin = gap->distance;
    touches->search.is_done = gap->distance < search->enough;
}

bool touch_nearest(const Placed *a, const Placed *b, double margin, double enough, Touch *touch) {
    NearestSearch search = {.touches.found = keep_nearest, .nearest = touch, .enough = enough};
    touch_each(&search.touches, a, b, margin);
    return search.is_found;
}
