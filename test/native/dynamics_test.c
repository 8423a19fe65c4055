/* Dynamic bodies under the sanitizers: while the scene is edited, and when memory runs out. */
#include "check.h"
#include "collide/manifold.h"
#include "world/world.h"

#define BODY_COUNT 24
#define ROOM 2.0

static Placed box_at(Shape *shape, Vec3 origin) {
    return (Placed){shape, {MAT3_IDENTITY, origin}};
}

static void test_overhanging_box_has_four_corners(void) {
    Shape cube = shape_primitive(SHAPE_BOX, vec3_splat(0.5), 0);
    Placed a = box_at(&cube, vec3_make(0.25, 0.99, 0.5)), b = box_at(&cube, VEC3_ZERO);
    Survey survey = {0};
    survey_begin(&survey, VEC3_ZERO, 1);
    Finding finding = survey_add(&survey, &a, &b, 0.02);
    Patch patches[MAX_PATCHES];
    CHECK(survey_patches(&survey, &finding, patches) == 1 && patches->count == 4);
    CHECK_NEAR(patches->normal.y, 1, 1e-12);
    for (const Spot *spot = patches->spots; spot < patches->spots + 4; spot++) {
        CHECK_NEAR(spot->gap, -0.01, 1e-12);
        CHECK_NEAR(fabs(spot->point.x - 0.125), 0.375, 1e-4);
        CHECK_NEAR(spot->point.y, 0.5, 1e-12);
        CHECK_NEAR(fabs(spot->point.z - 0.25), 0.25, 1e-4);
    }
    array_free(&survey.found);
}

/* The closed forms against the general method, for boxes and balls that overlap a little. */
static void test_bearings_agree_with_gaps(void) {
    int compared = 0;
    for (int trial = 0; trial < 4000; trial++) {
        Shape shapes[2];
        Convex pieces[2];
        for (int i = 0; i < 2; i++) {
            shapes[i] = trial >> i & 1 ? shape_primitive(SHAPE_SPHERE, VEC3_ZERO, 0.4)
                                       : shape_primitive(SHAPE_BOX, vec3_make(0.2, 0.4, 0.6), 0);
            pieces[i] =
                placed_convex(&(Placed){&shapes[i], {random_rotation(), random_point(0.6)}});
        }
        Gap gap;
        Bearing bearing;
        convex_gap(pieces, pieces + 1, INFINITY, &gap);
        CHECK(convex_bearing(pieces, pieces + 1, INFINITY, 0, &bearing));
        CHECK(bearing.gap.distance <= gap.distance + 1e-7);
        if (gap.distance > 0) continue;
        CHECK_NEAR(bearing.gap.distance, gap.distance, 1e-6);
        CHECK_NEAR(convex_separation(pieces, pieces + 1, bearing.gap.normal), gap.distance, 1e-6);
        compared++;
    }
    CHECK(compared > 1000);
}

/* Takes the reference to the shape. */
static Body *add_body(World *world, BodyType type, Shape *shape, Vec3 position) {
    BodyDefinition definition = {type,
                                 1,
                                 NONE,
                                 .is_continuous = true,
                                 .can_sleep = true,
                                 .friction = 0.5,
                                 .restitution = type == BODY_DYNAMIC && position.x > 0.5 ? 0.6 : 0};
    Pose pose = {position, QUAT_IDENTITY};
    Affine matrix = affine_from_pose(&pose);
    Body *body = world_create_body(world, &definition, &pose);
    CHECK(body && shape && collider_create(&world->scene, body, shape, &matrix));
    shape_release(shape);
    return body;
}

static Body *add_wall(World *world, int index) {
    Vec3 half_size = vec3_splat(2 * ROOM), position = VEC3_ZERO;
    half_size.raw[index / 2] = 0.001;
    position.raw[index / 2] = index % 2 ? ROOM : -ROOM;
    return add_body(world, BODY_STATIC, shape_create_primitive(SHAPE_BOX, half_size, 0), position);
}

static Body *add_thing(World *world, int index) {
    Shape *shape = index % 8 == 7   ? shape_create_torus(0.15, 0.05)
                   : index % 3 == 0 ? shape_create_primitive(SHAPE_SPHERE, VEC3_ZERO, 0.2)
                   : index % 3 == 1
                       ? shape_create_primitive(SHAPE_CAPSULE, vec3_make(0, 0.2, 0), 0.1)
                       : shape_create_primitive(SHAPE_BOX, vec3_make(0.1, 0.2, 0.3), 0);
    return add_body(world, BODY_DYNAMIC, shape, random_point(ROOM - 0.5));
}

static void edit(World *world, Body **things, Body **walls) {
    int index = (int)random_between(0, BODY_COUNT);
    switch ((int)random_between(0, 6)) {
    case 0:
        world_remove_body(world, things[index]);
        things[index] = add_thing(world, index);
        break;
    case 1:
        world_teleport(world, things[index], &(Pose){random_point(ROOM - 0.5), QUAT_IDENTITY});
        break;
    case 2:
        world_remove_body(world, walls[index % 6]);
        walls[index % 6] = add_wall(world, index % 6);
        break;
    default:
        dynamics_set_velocity(&world->dynamics, things[index], random_point(60), random_point(20));
    }
}

static void test_room_holds_all(bool runs_short) {
    size_t before = memory_in_use();
    World world = {.gravity = {{0, -9.81, 0}}};
    Body *things[BODY_COUNT], *walls[6];
    for (int i = 0; i < 6; i++) walls[i] = add_wall(&world, i);
    for (int i = 0; i < BODY_COUNT; i++) things[i] = add_thing(&world, i);
    int failures = 0;
    for (int step = 0; step < 600; step++) {
        if (step % 200 < 100 && step % 2) edit(&world, things, walls);
        memory_fail_after(runs_short ? step % 3 : -1);
        failures += world_step(&world, step % 7 ? random_between(0.001, 0.04) : 0) != STATUS_OK;
        memory_fail_after(-1);
        for (int i = 0; i < BODY_COUNT; i++) CHECK(vec3_largest(things[i]->pose.position) < ROOM);
    }
    CHECK(runs_short ? failures > 10 : failures == 0);
    world_free(&world);
    CHECK(memory_in_use() == before);
}

int main(void) {
    test_overhanging_box_has_four_corners();
    test_bearings_agree_with_gaps();
    test_room_holds_all(false);
    test_room_holds_all(true);
    return 0;
}
