/* What a character feels among its nearby pieces, against brute force over every triangle. One
 * capsule wanders on, so the sieve's planes and the gathered pieces are those of earlier places. */
#include "character/feel.h"

#include "check.h"

enum {
    TRIANGLES = 160,
    TIMES = 8
};

static Convex triangles[TRIANGLES];
static long touches, hits, misses;

/* Small triangles, slivers that get oriented nodes, and one giant, under any affine matrix. */
static void add_soup(Scene *scene, Vec3 place, bool is_square) {
    static float positions[9 * TRIANGLES];
    Affine matrix = {MAT3_IDENTITY, place};
    if (!is_square) {
        Mat3 turn = random_rotation(), stretch = mat3_diagonal(vec3_make(0.6, -1.5, 1));
        matrix.linear = mat3_multiply(&stretch, &turn);
    }
    Vec3 along = random_point(4);
    for (int i = 0; i < TRIANGLES; i++) {
        Vec3 center = random_point(4), arm = i % 3 ? random_point(0.5) : along;
        Vec3 across = random_point(i % 3 ? 0.5 : 0.01);
        if (i == 0) arm = random_point(5e3), across = random_point(5e3);
        /* Level faces and level moves make products of exactly zero. */
        if (is_square) arm.y = across.y = 0;
        Vec3 corners[3] = {vec3_add(center, arm), vec3_add(vec3_sub(center, arm), across),
                           vec3_sub(vec3_sub(center, arm), across)};
        triangles[i] = (Convex){.count = 3};
        for (int k = 0; k < 3; k++) {
            float *corner = &positions[9 * i + 3 * k];
            for (int axis = 0; axis < 3; axis++) corner[axis] = (float)corners[k].raw[axis];
            triangles[i].points[k] =
                mat3_apply(&matrix.linear, vec3_make(corner[0], corner[1], corner[2]));
        }
    }
    Shape *shape;
    CHECK(shape_fit(SHAPE_MESH, &(Geometry){positions, NULL, 3 * TRIANGLES, TRIANGLES},
                    &matrix.linear, &shape) == STATUS_OK);
    Body *body =
        body_create(scene, &(BodyDefinition){BODY_STATIC, 1, 1}, &(Pose){place, QUAT_IDENTITY});
    CHECK(collider_create(scene, body, shape, &matrix));
    shape_release(shape);
}

/* Or anything over `margin`, if it is over that. */
static double least_gap(const Capsule *capsule, Vec3 bottom, double margin) {
    /* Three points, so that it takes the general method and not the closed form. */
    Convex convex = {.points = {bottom, vec3_add(bottom, capsule->axis), bottom},
                     .radius = capsule->radius,
                     .count = 3};
    double least = INFINITY;
    for (int i = 0; i < TRIANGLES; i++) {
        Gap gap;
        if (convex_gap(&convex, &triangles[i], margin, &gap)) least = lesser(least, gap.distance);
    }
    return least;
}

static void check_around(Nearby *nearby, const Capsule *capsule, Vec3 bottom, Feelers *feelers) {
    feel_around(nearby, capsule, feelers);
    double least = least_gap(capsule, bottom, RELEASE_GAP);
    CHECK((feelers->count > 0) == (least <= RELEASE_GAP));
    if (feelers->count > 0) CHECK_NEAR(feelers->items[0].gap.distance, least, FLUSH + 1e-6);
    touches += feelers->count > 0;
}

static void check_way(const Capsule *capsule, Vec3 bottom, Vec3 travel, bool is_stopped) {
    double lowest = lesser(least_gap(capsule, bottom, 0.01), REST_GAP) - REST_PLAY - FLUSH, gap = 0;
    for (int i = 1; i <= TIMES; i++) {
        gap = least_gap(capsule, vec3_add_scaled(bottom, travel, (double)i / TIMES), 0.01);
        CHECK(gap >= lowest);
    }
    CHECK(!is_stopped || gap <= REST_GAP + REST_PLAY);
    *(is_stopped ? &hits : &misses) += 1;
}

static void wander(const Scene *scene, Vec3 place, Capsule capsule) {
    Body walker = {.definition = {BODY_CHARACTER, 1, 1}};
    Nearby nearby = {0};
    Vec3 bottom = random_point(3);
    while (least_gap(&capsule, bottom, 0.01) < 0.01) bottom = random_point(3);
    for (int move = 0; move < 150; move++) {
        Capsule region = {vec3_add(bottom, place), capsule.axis, capsule.radius + 0.6};
        CHECK(nearby_gather(&nearby, scene, &walker, &region));
        capsule.bottom = vec3_add(vec3_sub(place, nearby.origin), bottom);
        Feelers feelers;
        check_around(&nearby, &capsule, bottom, &feelers);
        Vec3 travel = random_point(0.3);
        if (move % 3 == 0) travel.y = 0;
        if (move % 7 == 0) travel.x = travel.z = 0;
        const Piece *likely = feelers.count > 0 && move % 2 ? feelers.items[0].piece : NULL;
        Feeler hit;
        double fraction =
            feel_ahead(&nearby, &capsule, travel, move % 5 ? &feelers : NULL, likely, &hit);
        CHECK((fraction < 1) == (hit.piece != NULL));
        check_way(&capsule, bottom, vec3_scale(travel, fraction), hit.piece != NULL);
        bottom = vec3_add_scaled(bottom, travel, fraction);
    }
    nearby_free(&nearby);
}

/* A ball drops past a level edge, which it clears by `gap`, from just over the edge. The edge
 * is given as the likely piece, so it is tested whatever the sieve would say. */
static double drop_past_edge(double gap) {
    static const float positions[] = {0, 0, -1, 0, 0, 1, -1, 0, 0};
    Affine matrix = AFFINE_IDENTITY;
    Scene scene = {0};
    Shape *shape;
    CHECK(shape_fit(SHAPE_MESH, &(Geometry){positions, NULL, 3, 1}, &matrix.linear, &shape) ==
          STATUS_OK);
    Body *body = body_create(&scene, &(BodyDefinition){BODY_STATIC, 1, 1},
                             &(Pose){VEC3_ZERO, QUAT_IDENTITY});
    CHECK(collider_create(&scene, body, shape, &matrix));
    shape_release(shape);
    Nearby nearby = {0};
    CHECK(nearby_gather(&nearby, &scene, &(Body){.definition = {BODY_CHARACTER, 1, 1}},
                        &(Capsule){.radius = 2}));
    Capsule ball = {vec3_make(0.3 + gap, 0.002, 0), VEC3_ZERO, 0.3};
    Feeler hit;
    double fraction =
        feel_ahead(&nearby, &ball, vec3_make(0, -0.5, 0), NULL, nearby_piece(&nearby, 0), &hit);
    nearby_free(&nearby);
    scene_free(&scene);
    return fraction;
}

int main(void) {
    CHECK(drop_past_edge(REST_GAP) == 1);
    CHECK(drop_past_edge(REST_GAP - 2 * REST_PLAY) == 0);
    for (int round = 0; round < 24; round++) {
        Scene scene = {0};
        Vec3 place = round % 4 < 2 ? VEC3_ZERO : random_point(6e6);
        bool is_square = round % 2;
        add_soup(&scene, place, is_square);
        Vec3 axis = is_square ? vec3_make(0, 1.2, 0) : random_point(0.8);
        wander(&scene, place,
               (Capsule){VEC3_ZERO, round % 3 ? axis : VEC3_ZERO, random_between(0.01, 0.4)});
        scene_free(&scene);
    }
    CHECK(touches > 200 && hits > 200 && misses > 200);
}
