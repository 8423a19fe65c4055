#include "collide/touch.h"

#include "shape/skin.h"

static void measure(PairSearch *search, const Convex *a, const Convex *b) {
    TouchSearch *touches = (TouchSearch *)search;
    Gap gap;
    if (convex_gap(a, b, search->margin, &gap)) touches->found(touches, a, b, &gap);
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
    pairs->is_done = false;
    pairs->visit = measure;
    search_pairs(pairs);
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
    NearestSearch search;
    search.touches.found = keep_nearest;
    search.nearest = touch;
    search.enough = enough;
    search.is_found = false;
    touch_each(&search.touches, a, b, margin);
    return search.is_found;
}
