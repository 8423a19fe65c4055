/* A gap is right if its normal separates the pieces by its distance, and no other axis does better.
 */
#include "check.h"
#include "geometry/convex.h"

static Vec3 pick_point(bool is_on_grid) {
    Vec3 point = random_point(1);
    return is_on_grid
               ? vec3_make(rint(point.x * 2) / 2, rint(point.y * 2) / 2, rint(point.z * 2) / 2)
               : point;
}

/* Points on a grid make pieces that are flush, parallel or degenerate. */
static Convex random_piece(bool is_on_grid) {
    Convex piece = {.count = (uint32_t)random_between(1, 5)};
    if (piece.count == 4) {
        Mat3 linear = is_on_grid ? mat3_diagonal(vec3_splat(0.5))
                                 : mat3_make(random_point(1), random_point(1), random_point(1));
        return (Convex){.frame = {linear, pick_point(is_on_grid)}, .hull = &UNIT_CUBE, .count = 8};
    }
    for (uint32_t i = 0; i < piece.count; i++) piece.points[i] = pick_point(is_on_grid);
    piece.radius = piece.count < 3 ? random_between(0, 0.5) : 0;
    return piece;
}

static double separation(const Convex *a, const Convex *b, Vec3 axis) {
    double low = INFINITY, high = -INFINITY;
    for (uint32_t i = 0; i < a->count; i++) low = lesser(low, vec3_dot(convex_vertex(a, i), axis));
    for (uint32_t i = 0; i < b->count; i++)
        high = greater(high, vec3_dot(convex_vertex(b, i), axis));
    return low - high - a->radius - b->radius;
}

static void check_holds_point(const Convex *piece, Vec3 point) {
    Convex probe = {.points = {point}, .count = 1};
    for (int i = 0; i < 20; i++)
        CHECK(separation(&probe, piece, vec3_unit(random_point(1))) < 1e-6);
}

int main(void) {
    for (int round = 0; round < 30000; round++) {
        Convex a = random_piece(round % 2), b = random_piece(round % 2);
        Gap gap;
        CHECK(convex_gap(&a, &b, INFINITY, &gap));
        CHECK_NEAR(vec3_length(gap.normal), 1, 1e-9);
        CHECK_NEAR(separation(&a, &b, gap.normal), gap.distance, 1e-7);
        for (int i = 0; i < 20; i++) {
            Vec3 axis = vec3_unit(vec3_add(gap.normal, random_point(i % 2 ? 0.01 : 5)));
            CHECK(separation(&a, &b, axis) <= gap.distance + 1e-7);
        }
        check_holds_point(&b, gap.point);
        check_holds_point(&a, vec3_add_scaled(gap.point, gap.normal, gap.distance));
        Gap again;
        CHECK(!convex_gap(&a, &b, gap.distance - 1e-6, &again));
    }
}
