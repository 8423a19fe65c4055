#include "collide/surfaces.h"

#include "core/tolerance.h"

void surfaces_add(Surfaces *surfaces, const Convex *a, const Convex *b, const Gap *gap,
                  Vec3 origin) {
    const Convex *pieces[2] = {a, b};
    double rank = gap->distance;
    for (int i = 0; i < 2; i++) {
        if (convex_is_triangle(pieces[i]) &&
            fabs(vec3_dot(triangle_normal(pieces[i]->points), gap->normal)) > 0.99995)
            rank -= 2 * FLUSH;
    }
    uint32_t at = 0, furthest = 0;
    for (; at < surfaces->count; at++) {
        if (vec3_dot(surfaces->items[at].touch.gap.normal, gap->normal) > SAME_SURFACE) break;
        if (surfaces->items[at].rank > surfaces->items[furthest].rank) furthest = at;
    }
    if (at == MAX_SURFACES) at = furthest;
    if (at < surfaces->count && surfaces->items[at].rank <= rank) return;
    if (at == surfaces->count) surfaces->count++;
    Surface *surface = &surfaces->items[at];
    surface->touch =
        (Touch){{gap->distance, gap->normal, vec3_add(gap->point, origin)}, {a->face, b->face}};
    surface->rank = rank;
    for (int i = 0; i < 2; i++) {
        surface->has_triangle[i] = convex_is_triangle(pieces[i]);
        for (int k = 0; k < 3 && surface->has_triangle[i]; k++)
            surface->triangles[i][k] = vec3_sub(pieces[i]->points[k], gap->point);
    }
}

/* Whether the plane of `cover` also lies between the pieces of `other`. */
static bool covers(const Surface *cover, const Surface *other) {
    const Gap *gap = &cover->touch.gap;
    if (vec3_dot(gap->normal, other->touch.gap.normal) > SAME_SURFACE) return true;
    if (!other->has_triangle[0] && !other->has_triangle[1]) return false;
    double lift = vec3_dot(vec3_sub(other->touch.gap.point, gap->point), gap->normal);
    for (int k = 0; k < 3; k++) {
        if (other->has_triangle[0] && lift + vec3_dot(other->triangles[0][k], gap->normal) <
                                          lesser(gap->distance, 0) - TOUCH_GAP)
            return false;
        if (other->has_triangle[1] && lift + vec3_dot(other->triangles[1][k], gap->normal) >
                                          greater(gap->distance, 0) + TOUCH_GAP)
            return false;
    }
    return true;
}

void surfaces_finish(Surfaces *surfaces) {
    Surface *items = surfaces->items;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < surfaces->count && surfaces->count > 1; i++) {
        uint32_t nearest = i;
        for (uint32_t k = i + 1; k < surfaces->count; k++) {
            if (items[k].rank < items[nearest].rank) nearest = k;
        }
        Surface next = items[nearest];
        items[nearest] = items[i];
        uint32_t k = 0;
        while (k < kept && !covers(&items[k], &next)) k++;
        if (k == kept) items[kept++] = next;
    }
    if (surfaces->count > 1) surfaces->count = kept;
}

typedef struct {
    TouchSearch touches;
    Surfaces *surfaces;
} SurfaceSearch;

static void add_found(TouchSearch *touches, const Convex *a, const Convex *b, const Gap *gap) {
    surfaces_add(((SurfaceSearch *)touches)->surfaces, a, b, gap, touches->origin);
}

void surfaces_between(const Placed *a, const Placed *b, double margin, Surfaces *surfaces) {
    SurfaceSearch search;
    search.touches.found = add_found;
    search.touches.needs_no_depth = false;
    search.surfaces = surfaces;
    surfaces->count = 0;
    touch_each(&search.touches, a, b, margin);
    surfaces_finish(surfaces);
}
