/* Quickhull (Barber, Dobkin and Huhdanpaa), with exact tests, so that no input can tangle it. */
#include "geometry/hull_parts.h"

typedef struct {
    const Vec3 *points;
    FacetList *facets;
    uint32_t *next;      /* for each point, in its facet's list */
    uint32_t *starts_at; /* for each point of the horizon, the new facet whose base starts there */
    ARRAY(uint32_t) seen, made;
    uint32_t first_vacant;
} Wrap;

static void exact_normal(const Vec3 *points, const uint32_t *corners, int64_t *normal) {
    Vec3 u = vec3_sub(points[corners[1]], points[corners[0]]);
    Vec3 v = vec3_sub(points[corners[2]], points[corners[0]]);
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3, k = (i + 2) % 3;
        normal[i] = (int64_t)u.raw[j] * (int64_t)v.raw[k] - (int64_t)u.raw[k] * (int64_t)v.raw[j];
    }
}

/* Its sign is exact. Doubles are off by under 2^42; a result that small fits 64 bits, so it does
 * not matter that the integer products wrap around. */
static double height_above(const Wrap *wrap, const Facet *facet, uint32_t point) {
    Vec3 arm = vec3_sub(wrap->points[point], wrap->points[facet->corners[0]]);
    double estimate = vec3_dot(facet->normal, arm);
    if (fabs(estimate) > 0x1p44) return estimate;
    int64_t normal[3];
    exact_normal(wrap->points, facet->corners, normal);
    uint64_t sum = 0;
    for (int i = 0; i < 3; i++) sum += (uint64_t)normal[i] * (uint64_t)(int64_t)arm.raw[i];
    return (double)(int64_t)sum;
}

static bool add_facet(Wrap *wrap, uint32_t a, uint32_t b, uint32_t c, uint32_t across) {
    uint32_t index = wrap->first_vacant;
    if (index != NONE) {
        wrap->first_vacant = wrap->facets->items[index].mark;
    } else {
        index = wrap->facets->count;
        if (!array_push(wrap->facets, (Facet){0})) return false;
    }
    Facet *facet = &wrap->facets->items[index];
    *facet = (Facet){.corners = {a, b, c}, .neighbors = {across}, .outside = NONE, .mark = NONE};
    int64_t normal[3];
    exact_normal(wrap->points, facet->corners, normal);
    facet->normal = vec3_make((double)normal[0], (double)normal[1], (double)normal[2]);
    wrap->starts_at[a] = index;
    return array_push(&wrap->made, index);
}

/* Lists the point with a new facet that it is above, if there is one. */
static void assign(Wrap *wrap, uint32_t point) {
    for (uint32_t i = 0; i < wrap->made.count; i++) {
        Facet *facet = &wrap->facets->items[wrap->made.items[i]];
        double height = height_above(wrap, facet, point);
        if (height <= 0) continue;
        uint32_t *link = &facet->outside;
        if (*link != NONE && height_above(wrap, facet, *link) >= height) link = &wrap->next[*link];
        wrap->next[point] = *link;
        *link = point;
        return;
    }
}

/* Finds the facets that `eye` is above, and raises a new one from each edge of their horizon. */
static bool raise_cone(Wrap *wrap, uint32_t first, uint32_t eye) {
    wrap->seen.count = wrap->made.count = 0;
    wrap->facets->items[first].mark = eye;
    if (!array_push(&wrap->seen, first)) return false;
    for (uint32_t i = 0; i < wrap->seen.count; i++) {
        Facet seen = wrap->facets->items[wrap->seen.items[i]];
        for (int edge = 0; edge < 3; edge++) {
            uint32_t across = seen.neighbors[edge];
            Facet *other = &wrap->facets->items[across];
            if (other->mark == eye) continue;
            if (height_above(wrap, other, eye) > 0) {
                other->mark = eye;
                if (!array_push(&wrap->seen, across)) return false;
            } else if (!add_facet(wrap, seen.corners[edge], seen.corners[(edge + 1) % 3], eye,
                                  across)) {
                return false;
            }
        }
    }
    return true;
}

static void stitch_cone(Wrap *wrap) {
    Facet *facets = wrap->facets->items;
    for (uint32_t i = 0; i < wrap->made.count; i++) {
        uint32_t index = wrap->made.items[i], end = facets[index].corners[1];
        Facet *base = &facets[facets[index].neighbors[0]];
        for (int edge = 0; edge < 3; edge++)
            if (base->corners[edge] == end) base->neighbors[edge] = index;
        facets[index].neighbors[1] = wrap->starts_at[end];
        facets[wrap->starts_at[end]].neighbors[2] = index;
    }
}

static void retire_seen(Wrap *wrap) {
    for (uint32_t i = 0; i < wrap->seen.count; i++) {
        Facet *facet = &wrap->facets->items[wrap->seen.items[i]];
        for (uint32_t point = facet->outside, next; point != NONE; point = next) {
            next = wrap->next[point];
            assign(wrap, point);
        }
        facet->corners[0] = facet->outside = NONE;
        facet->mark = wrap->first_vacant;
        wrap->first_vacant = wrap->seen.items[i];
    }
}

static bool grow(Wrap *wrap, uint32_t count, const uint32_t *tetrahedron) {
    for (uint32_t i = 0; i < 3; i++)
        if (!add_facet(wrap, tetrahedron[(i + 1) % 3], tetrahedron[i], tetrahedron[3], 3))
            return false;
    uint32_t first_start = wrap->starts_at[tetrahedron[0]];
    if (!add_facet(wrap, tetrahedron[0], tetrahedron[1], tetrahedron[2], 0)) return false;
    wrap->starts_at[tetrahedron[0]] = first_start;
    wrap->made.count = 3;
    stitch_cone(wrap);
    wrap->made.count = 4;
    for (uint32_t point = 0; point < count; point++) assign(wrap, point);
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (uint32_t i = 0, end = wrap->facets->count; i < end; i++) {
            uint32_t eye = wrap->facets->items[i].outside;
            if (eye == NONE) continue;
            if (!raise_cone(wrap, i, eye)) return false;
            stitch_cone(wrap);
            retire_seen(wrap);
            has_grown = true;
        }
    }
    return true;
}

bool hull_wrap(const Vec3 *points, uint32_t count, const uint32_t *tetrahedron, FacetList *facets) {
    uint32_t *links = memory_allocate(count, 2 * sizeof *links);
    if (!links) return false;
    Wrap wrap = {points, facets, links, links + count, .first_vacant = NONE};
    bool is_built = grow(&wrap, count, tetrahedron);
    array_free(&wrap.seen);
    array_free(&wrap.made);
    memory_free(links);
    return is_built;
}
