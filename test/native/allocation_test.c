/* Fails each allocation in turn: in whole sequences of world calls, and in each kind of build. */
#include "../fuzz/script.h"

static Soup soup;

static void open_tame(uint8_t seed) {
    static uint8_t data[2];
    data[1] = seed;
    input_open(data, sizeof data);
}

/* play_script checks that the world stays whole and that nothing leaks. */
static void test_world_calls(void) {
    uint32_t failures[FAILED_ELSEWHERE + 1] = {0};
    /* Scripts that are quick to play, since each is played once for every allocation in it. */
    static const uint8_t seeds[] = {1, 3, 4, 6, 9, 12, 13, 16};
    for (size_t i = 0; i < sizeof seeds; i++) {
        Failure failure = FAILED_IN_ADD;
        for (long successes = 0; failure != FAILED_NOWHERE; successes++) {
            open_tame(seeds[i]);
            memory_fail_after(successes);
            failure = play_script(32);
            failures[failure]++;
        }
    }
    printf("%u allocations failed in adds, %u in steps and %u elsewhere\n", failures[FAILED_IN_ADD],
           failures[FAILED_IN_STEP], failures[FAILED_ELSEWHERE]);
    CHECK(failures[FAILED_IN_ADD] > 100 && failures[FAILED_IN_STEP] > 20);
}

static void make_grid(bool is_ring) {
    soup_clear(&soup);
    soup_add_grid(&soup, 25, 25, vec3_make(2, 0.5, 2), is_ring);
}

static void test_fits(void) {
    for (ShapeKind kind = SHAPE_SPHERE; kind <= SHAPE_TERRAIN; kind++) {
        make_grid(kind != SHAPE_TERRAIN);
        long successes = 0;
        for (bool has_failed = true; has_failed; successes++) {
            Shape *shape = NULL;
            memory_fail_after(successes);
            Status status = shape_fit(kind, &soup.geometry, &AFFINE_IDENTITY.linear, &shape);
            has_failed = memory_take_failure();
            CHECK(shape ? shape->kind == kind : has_failed && status == STATUS_OUT_OF_MEMORY);
            shape_release(shape);
            CHECK(memory_in_use() == 0);
        }
        CHECK(successes > 2);
    }
}

static void test_slices(void) {
    make_grid(true);
    long successes = 0;
    for (bool has_failed = true; has_failed; successes++) {
        Shape *shape = NULL;
        memory_fail_after(successes);
        Status status = soup_build_in_slices(&soup, &shape);
        has_failed = memory_take_failure();
        CHECK(shape ? shape->triangle_count == soup.geometry.triangle_count
                    : has_failed && status == STATUS_OUT_OF_MEMORY);
        shape_release(shape);
        CHECK(memory_in_use() == 0);
    }
    CHECK(successes > 2);
}

static void test_update(void) {
    make_grid(true);
    Shape *shape = NULL;
    memory_fail_after(-1);
    CHECK(shape_fit(SHAPE_MESH, &soup.geometry, &AFFINE_IDENTITY.linear, &shape) == STATUS_OK);
    Shape before = *shape;
    size_t bytes = memory_in_use();
    /* Scattering the vertices spoils the tree, so that it must be built anew. */
    for (uint32_t i = 0; i < 3 * soup.geometry.vertex_count; i++)
        soup.positions[i] = (float)random_between(-9, 9);
    for (long successes = 0;; successes++) {
        memory_fail_after(successes);
        if (shape_update_mesh(shape, &soup.geometry) == STATUS_OK) break;
        CHECK(memory_in_use() == bytes && shape->revision == before.revision);
        CHECK(shape->bounds.max.x == before.bounds.max.x);
    }
    CHECK(shape->bounds.max.x > 8);
    shape_release(shape);
}

/* In one long step, from a bare floor in among triangles that it has no room for yet. */
static bool run_into_clutter(long successes) {
    World world = {.gravity = vec3_make(0, -9.81, 0)};
    Affine matrix = AFFINE_IDENTITY;
    Shape *shape = NULL;
    CHECK(shape_fit(SHAPE_MESH, &soup.geometry, &matrix.linear, &shape) == STATUS_OK);
    Pose pose = {VEC3_ZERO, QUAT_IDENTITY};
    Body *floor = world_create_body(&world, &(BodyDefinition){BODY_STATIC, 1, 1}, &pose);
    CHECK(collider_create(&world.scene, floor, shape, &matrix));
    shape_release(shape);
    pose.position.x = -4;
    Body *body = world_create_body(&world, &(BodyDefinition){BODY_CHARACTER, 1, 1}, &pose);
    CHECK(controlled_add_character(&world, body, &(CharacterDefinition){0.3, 1.8, 0.3, 0.8, 70}));
    CHECK(world_step(&world, 0.1) == STATUS_OK);
    ((Character *)body->controller)->desired_velocity.x = 40;
    memory_fail_after(successes);
    bool has_failed = world_step(&world, 0.1) == STATUS_OUT_OF_MEMORY;
    memory_fail_after(-1);
    CHECK(body->pose.position.x > -4 && body->pose.position.y >= 0);
    world_free(&world);
    return has_failed;
}

static void test_character_in_mid_step(void) {
    soup_clear(&soup);
    soup_add_grid(&soup, 25, 25, vec3_make(2, 0, 2), false);
    soup_add_vertex(&soup, vec3_make(-20, 0, 0));
    soup_add_triangle(&soup, 0, 24 * 25, 25 * 25);
    long successes = 0;
    while (run_into_clutter(successes)) successes++;
    CHECK(successes > 0);
}

int main(void) {
    test_character_in_mid_step();
    test_world_calls();
    test_fits();
    test_slices();
    test_update();
    CHECK(memory_in_use() == 0);
    return 0;
}
