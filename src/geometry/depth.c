/* Depth of overlap by the expanding polytope algorithm (van den Bergen, 2001). */
#include "geometry/simplex.h"

#define MAX_CORNERS 96
#define MAX_FACETS (2 * MAX_CORNERS)

typedef struct {
    Vec3 normal;
    double offset;
    uint8_t corners[3];
} Facet;

typedef struct {
    Support corners[MAX_CORNERS];
    Facet facets[MAX_FACETS];
    uint32_t corner_count, facet_count;
    double noise;
} Polytope;

/* Adds corners until the simplex has a volume. False if a - b has none along `across`. */
static bool inflate(const Convex *a, const Convex *b, Simplex *simplex, double noise,
                    Vec3 *across) {
    while (simplex->count < 4) {
        const Support *corners = simplex->corners;
        Vec3 edge = vec3_sub(corners[simplex->count - 1].point, corners[0].point);
        *across = simplex->count == 1 ? vec3_make(0, 1, 0) : vec3_perpendicular(edge);
        if (simplex->count == 3)
            *across = vec3_unit_or(vec3_cross(vec3_sub(corners[1].point, corners[0].point), edge),
                                   *across);
        Support ahead = support_along(a, b, *across),
                behind = support_along(a, b, vec3_negate(*across));
        double level = vec3_dot(corners[0].point, *across);
        double over = vec3_dot(ahead.point, *across) - level,
               under = level - vec3_dot(behind.point, *across);
        if (greater(over, under) <= noise) return false;
        simplex->corners[simplex->count++] = over > under ? ahead : behind;
    }
    return true;
}

static void add_facet(Polytope *polytope, uint8_t i, uint8_t j, uint8_t k) {
    Vec3 a = polytope->corners[i].point;
    Vec3 normal = vec3_unit(vec3_cross(vec3_sub(polytope->corners[j].point, a),
                                       vec3_sub(polytope->corners[k].point, a)));
    double offset = vec3_is_zero(normal) ? INFINITY : vec3_dot(normal, a);
    polytope->facets[polytope->facet_count++] = (Facet){normal, offset, {i, j, k}};
}

/* Replaces the facets that see the new corner with a cone to it. False when there is no room. */
static bool add_corner(Polytope *polytope, Support corner) {
    uint8_t rim[3 * MAX_FACETS][2];
    uint32_t rim_count = 0, kept = 0;
    for (uint32_t f = 0; f < polytope->facet_count; f++) {
        Facet facet = polytope->facets[f];
        if (vec3_dot(facet.normal, corner.point) - facet.offset <= polytope->noise) {
            polytope->facets[kept++] = facet;
            continue;
        }
        for (int e = 0; e < 3; e++) {
            uint8_t from = facet.corners[e], to = facet.corners[(e + 1) % 3];
            uint32_t twin = 0;
            while (twin < rim_count && (rim[twin][0] != to || rim[twin][1] != from)) twin++;
            bool is_shared = twin < rim_count;
            rim_count += is_shared ? -1 : 1;
            rim[twin][0] = is_shared ? rim[rim_count][0] : from;
            rim[twin][1] = is_shared ? rim[rim_count][1] : to;
        }
    }
    polytope->facet_count = kept;
    if (rim_count < 3 || kept + rim_count > MAX_FACETS || polytope->corner_count == MAX_CORNERS)
        return false;
    uint8_t apex = (uint8_t)polytope->corner_count++;
    polytope->corners[apex] = corner;
    for (uint32_t e = 0; e < rim_count; e++) add_facet(polytope, rim[e][0], rim[e][1], apex);
    return true;
}

static const Facet *nearest_facet(const Polytope *polytope) {
    const Facet *nearest = polytope->facets;
    for (uint32_t f = 1; f < polytope->facet_count; f++) {
        if (polytope->facets[f].offset < nearest->offset) nearest = &polytope->facets[f];
    }
    return nearest;
}

/* A flat face is cut into several facets, and only one of them lies over the origin. */
static Vec3 witness_on_b(const Polytope *polytope, const Facet *face) {
    double least = INFINITY;
    Vec3 point = polytope->corners[0].on_b;
    for (uint32_t f = 0; f < polytope->facet_count; f++) {
        const Facet *facet = &polytope->facets[f];
        if (vec3_dot(facet->normal, face->normal) < 1 - 1e-9) continue;
        Simplex triangle = {.count = 3};
        for (int i = 0; i < 3; i++) triangle.corners[i] = polytope->corners[facet->corners[i]];
        Nearest nearest = simplex_nearest(&triangle);
        double aside = vec3_square(vec3_flatten(nearest.point, facet->normal));
        if (aside >= least) continue;
        least = aside;
        point = simplex_point_on_b(&triangle, &nearest);
    }
    return point;
}

static void start_polytope(Polytope *polytope, const Simplex *simplex) {
    const Support *c = simplex->corners;
    Vec3 normal = vec3_cross(vec3_sub(c[1].point, c[0].point), vec3_sub(c[2].point, c[0].point));
    bool is_inside_out = vec3_dot(normal, vec3_sub(c[3].point, c[0].point)) > 0;
    for (int i = 0; i < 4; i++) polytope->corners[i] = c[i < 2 && is_inside_out ? 1 - i : i];
    polytope->corner_count = 4;
    polytope->facet_count = 0;
    add_facet(polytope, 0, 1, 2);
    for (uint8_t i = 0; i < 3; i++) add_facet(polytope, (uint8_t)((i + 1) % 3), i, 3);
}

Gap simplex_expand(const Convex *a, const Convex *b, Simplex *simplex) {
    Polytope polytope;
    Nearest touching = simplex_nearest(simplex);
    Gap gap = {0, vec3_make(0, 1, 0), simplex_point_on_b(simplex, &touching)};
    double size = 1;
    for (uint32_t i = 0; i < simplex->count; i++)
        size = greater(size, vec3_largest(simplex->corners[i].point));
    polytope.noise = 1e-13 * size;
    if (!inflate(a, b, simplex, 100 * polytope.noise, &gap.normal)) return gap;

    start_polytope(&polytope, simplex);
    gap.distance = -INFINITY;
    for (;;) {
        Facet facet = *nearest_facet(&polytope);
        if (facet.offset == INFINITY) break;
        Support corner = support_along(a, b, facet.normal);
        double depth = vec3_dot(corner.point, facet.normal);
        bool is_last = depth - facet.offset <= 1000 * polytope.noise;
        /* Every axis tried is a true way out, so running out of room costs accuracy, not safety. */
        if (is_last || -depth > gap.distance) {
            gap.distance = -depth;
            gap.normal = vec3_negate(facet.normal);
        }
        if (is_last || polytope.corner_count == MAX_CORNERS)
            gap.point = witness_on_b(&polytope, &facet);
        if (is_last || !add_corner(&polytope, corner)) break;
    }
    if (gap.distance == -INFINITY) gap.distance = 0;
    return gap;
}
