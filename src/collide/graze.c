#include "collide/graze.h"

#include "core/tolerance.h"

/* What is thinner than this along an axis could graze all the way through. */
#define THIN (4 * FLUSH)

static double width_along(const Convex *piece, Vec3 axis) {
    return -convex_separation(piece, piece, axis);
}

static bool is_speck(const Convex *piece, Vec3 axis) {
    if (piece->hull) return width_along(piece, axis) < THIN;
    return piece->count < 3 && piece->radius < THIN;
}

/* Whether a sheet lies level with the rim of the other piece, as a rug does with the next tile. */
static bool is_level_with(const Convex *sheet, const Convex *other) {
    Vec3 first = convex_vertex(sheet, 0), side = VEC3_ZERO, normal = VEC3_ZERO;
    for (uint32_t i = 1; i < sheet->count; i++) {
        Vec3 next = vec3_sub(convex_vertex(sheet, i), first), cross = vec3_cross(side, next);
        if (vec3_square(cross) > vec3_square(normal)) normal = cross;
        if (vec3_square(next) > vec3_square(side)) side = next;
    }
    normal = vec3_unit(normal);
    return greater(convex_separation(sheet, other, normal),
                   convex_separation(sheet, other, vec3_negate(normal))) > -SKIN / 4;
}

/* How near a touching pair may come. A thin one must keep a gap, as that alone tells its side. */
static double lowest_gap(const Convex *a, const Convex *b, const Gap *gap, bool is_sheet) {
    bool is_thin = gap->distance > 2 * ROUNDING &&
                   ((is_sheet && !is_level_with(a, b)) || is_speck(a, gap->normal) ||
                    is_speck(b, gap->normal) ||
                    (a->radius + b->radius < THIN &&
                     width_along(a, gap->normal) + width_along(b, gap->normal) < THIN));
    return lesser(gap->distance - ROUNDING, is_thin ? SKIN / 2 : -FLUSH);
}

void graze_begin(Graze *graze, const Convex *own, const Convex *other, const Gap *gap,
                 bool is_sheet, double time) {
    graze->has_begun = true;
    graze->level = lowest_gap(own, other, gap, is_sheet);
    graze->room = gap->distance - graze->level;
    graze->rest = lesser(gap->distance, SKIN / 2) - ROUNDING;
    graze->first_normal = gap->normal;
    graze->since = time;
}

bool graze_stops_sheet(const Graze *graze, const MovingPiece *a, const MovingPiece *b,
                       const Convex *own, const Gap *gap, double time, bool is_last, Vec3 *normal) {
    /* It may pass a surface's rim only on the outside, all the way from when it touched. Any depth
     * at all would put the whole of it through that surface. */
    if (vec3_dot(gap->normal, graze->first_normal) < 0.9 && width_along(own, gap->normal) < THIN &&
        !pieces_stay_apart(a, b, gap->normal, -SKIN / 4, graze->since)) {
        *normal = graze->first_normal;
        return true;
    }
    /* It must not be left with its edge in a surface, where it could not tell its way. */
    return is_last && gap->distance > 2 * ROUNDING &&
           !pieces_stay_apart(a, b, gap->normal, graze->rest, time);
}
