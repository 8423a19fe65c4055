/* Spheres and capsules against meshes so dense that a search has more open than it keeps in order.
 * Each answer is checked against every triangle. */
#include <string.h>

#include "check.h"
#include "collide/search.h"

enum {
    CELLS = 48,
    SIDE = CELLS + 1,
    TRIANGLES = 2 * CELLS * CELLS
};

static float positions[3 * SIDE * SIDE];
static uint32_t indices[3 * TRIANGLES];
static bool was_visited[TRIANGLES];
static long visits;

/* A rough bowl 2 m wide, whose triangles are all about as far from its middle. */
static Shape *create_bowl(ShapeKind kind) {
    uint32_t *index = indices;
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        uint32_t column = i % SIDE, row = i / SIDE;
        double x = 2.0 * column / CELLS - 1, z = 2.0 * row / CELLS - 1;
        double y = random_between(0, 0.01) - sqrt(2.25 - x * x - z * z);
        memcpy(&positions[3 * i], (float[]){(float)x, (float)y, (float)z}, 3 * sizeof(float));
        if (column == CELLS || row == CELLS) continue;
        memcpy(index, (uint32_t[]){i, i + SIDE, i + 1, i + SIDE, i + SIDE + 1, i + 1}, 24);
        index += 6;
    }
    Shape *shape;
    Mat3 identity = MAT3_IDENTITY;
    Geometry geometry = {positions, indices, SIDE * SIDE, TRIANGLES, 0};
    CHECK(shape_fit(kind, &geometry, &identity, &shape) == STATUS_OK && shape->kind == kind);
    return shape;
}

static Convex triangle_at(const Affine *matrix, uint32_t face) {
    Convex triangle = {.count = 3, .face = face};
    for (int i = 0; i < 3; i++) {
        const float *vertex = &positions[3 * indices[3 * face + i]];
        triangle.points[i] = affine_apply(matrix, vec3_make(vertex[0], vertex[1], vertex[2]));
    }
    return triangle;
}

/* When the two first come within `margin`; or infinity. */
static double time_of_touch(const Convex *probe, const Convex *triangle, Vec3 travel,
                            double margin) {
    for (double time = 0; time <= 1;) {
        Convex moved;
        Gap gap;
        convex_shift(probe, vec3_scale(travel, time), &moved);
        CHECK(convex_gap(&moved, triangle, INFINITY, &gap));
        if (gap.distance <= margin + 1e-10) return time;
        double closing = -vec3_dot(travel, gap.normal);
        if (closing <= 0) break;
        time += (gap.distance - margin) / closing;
    }
    return INFINITY;
}

static void gather(PairSearch *search, const Convex *probe, const Convex *triangle) {
    CHECK(time_of_touch(probe, triangle, search->travel, search->margin) >= search->earliest);
    was_visited[triangle->face] = true;
}

static void keep_earliest(PairSearch *search, const Convex *probe, const Convex *triangle) {
    visits++;
    search->limit = lesser(search->limit, time_of_touch(probe, triangle, search->travel, 0));
}

static void keep_nearest(PairSearch *search, const Convex *probe, const Convex *triangle) {
    Gap gap;
    if (convex_gap(probe, triangle, search->margin, &gap)) search->margin = gap.distance;
}

static void check_bowl(Shape *bowl, int round) {
    Affine matrix = {round % 2 ? random_rotation() : MAT3_IDENTITY, random_point(3)};
    if (round % 3 == 0) matrix.linear.x = vec3_scale(matrix.linear.x, random_between(-2, -1));
    Shape round_shape = shape_primitive(SHAPE_CAPSULE, vec3_make(0, round % 5 ? 0.3 : 0, 0),
                                        random_between(0.05, 0.8));
    Affine frame = {round % 4 > 1 ? random_rotation() : MAT3_IDENTITY,
                    vec3_add(matrix.origin, random_point(0.1))};
    Vec3 travel = vec3_add_scaled(random_point(0.7), matrix.linear.y, -2);
    PairSearch all = {{&round_shape, frame},
                      {bowl, shape_frame(bowl, &matrix)},
                      travel,
                      .limit = 1,
                      .visit = gather};
    PairSearch earliest = all, nearest = all;
    earliest.visit = keep_earliest;
    nearest.visit = keep_nearest;
    nearest.travel = VEC3_ZERO;
    nearest.margin = INFINITY;
    memset(was_visited, 0, sizeof was_visited);
    search_pairs(&all);
    search_pairs(&earliest);
    search_pairs(&nearest);

    Convex probe = placed_convex(&all.a);
    double first = 1, least = INFINITY;
    for (uint32_t face = 0; face < TRIANGLES; face++) {
        Convex triangle = triangle_at(&matrix, face);
        CHECK(was_visited[face] || time_of_touch(&probe, &triangle, travel, -1e-6) > 1);
        first = lesser(first, time_of_touch(&probe, &triangle, travel, 0));
        Gap gap;
        if (convex_gap(&probe, &triangle, least, &gap)) least = gap.distance;
    }
    CHECK_NEAR(earliest.limit, first, 1e-6);
    CHECK_NEAR(nearest.margin, least, 1e-6);
}

int main(void) {
    enum {
        ROUNDS = 30
    };
    for (int i = 0; i < 2; i++) {
        Shape *bowl = create_bowl(i ? SHAPE_TERRAIN : SHAPE_MESH);
        for (int round = 0; round < ROUNDS; round++) check_bowl(bowl, round);
        shape_release(bowl);
    }
    /* Of the thousands that it passes through, it tests only those that it reaches first. */
    CHECK(visits < 2 * ROUNDS * 10);
    return 0;
}
