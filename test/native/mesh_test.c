#include "mesh_scenes.h"
#include "tree/box.h"

static uint32_t depth_of(const Tree *tree, uint32_t child) {
    if (child & TREE_LEAF) return 0;
    uint32_t deepest = 0;
    for (int i = 0; i < 4; i++) {
        uint32_t depth = depth_of(tree, tree->nodes[child].children[i]);
        if (depth > deepest) deepest = depth;
    }
    return deepest + 1;
}

/* Takes over the soup. */
static Shape check_soup(Soup *soup, double reach, double tolerance) {
    size_t before = memory_in_use();
    Shape shape = soup_shape(soup);
    CHECK(memory_in_use() - before <= 72 * soup->count / 9 + 512);
    CHECK(depth_of(&shape.mesh.tree, 0) <= TREE_MAX_DEPTH);
    Affine sheared = random_affine();
    check_against_soup(&shape, soup, &AFFINE_IDENTITY, reach, tolerance);
    check_against_soup(&shape, soup, &sheared, reach, tolerance);
    Shape summary = shape;
    mesh_free(&shape.mesh);
    array_free(soup);
    return summary;
}

static void test_soups_of_every_size(void) {
    Soup soup = {0};
    for (int count = 1; count < 4000; count += 1 + count / 2) {
        soup_add_scatter(&soup, count, VEC3_ZERO, 10, 1);
        CHECK(check_soup(&soup, count % 2 ? 20 : 1e7, 1e-9).triangle_count == (uint32_t)count);
    }
}

/* Cutting between the clumps costs least, but would leave their last leaves nearly empty. */
static void test_lonely_clumps_share_leaves(int size) {
    Soup soup = {0};
    for (int clump = 0; clump < 300; clump++) {
        Vec3 a = random_point(1000), b = vec3_add(a, random_point(1)),
             c = vec3_add(a, random_point(1));
        for (int i = 0; i < size; i++) soup_add(&soup, a, b, c);
    }
    size_t before = memory_in_use();
    Shape shape = soup_shape(&soup);
    CHECK(memory_in_use() - before <= 72 * soup.count / 9);
    mesh_free(&shape.mesh);
    array_free(&soup);
}

static void test_beams_get_obbs(void) {
    Soup soup = {0};
    soup_add_beams(&soup, 300);
    CHECK(check_soup(&soup, 50, 1e-9).mesh.tree.frame_count > 100);
}

/* How many of the tree's boxes hold a leaf, over all the ways down to it. */
static uint32_t count_listings(const Tree *tree, uint32_t child) {
    if (child & TREE_LEAF) return child != NONE;
    uint32_t count = 0;
    for (int i = 0; i < 4; i++) count += count_listings(tree, tree->nodes[child].children[i]);
    return count;
}

static void test_split_slivers_are_hit_all_along_their_edges(void) {
    Soup soup = {0};
    soup_add_beams(&soup, 300);
    Shape shape = soup_shape(&soup);
    CHECK(count_listings(&shape.mesh.tree, 0) > shape.mesh.tree.leaf_count * 5 / 4);
    for (uint32_t i = 0; i < 12 * shape.triangle_count; i++) {
        Vec3 a = soup_corner(&soup, i / 12, i % 3), b = soup_corner(&soup, i / 12, (i + 1) % 3);
        Vec3 aim = vec3_lerp(a, b, random_between(0, 1)), direction = random_point(0.01);
        aim = vec3_lerp(aim, soup_corner(&soup, i / 12, (i + 2) % 3), 1e-7);
        CHECK(cast_at(&shape, &AFFINE_IDENTITY, vec3_sub(aim, direction), direction).distance <
              1.001);
    }
    Geometry geometry = soup_geometry(&soup);
    CHECK(shape_update_mesh(&shape, &geometry) == STATUS_OK);
    check_against_soup(&shape, &soup, &AFFINE_IDENTITY, 50, 1e-9);
    mesh_free(&shape.mesh);
    array_free(&soup);
}

static void test_a_stray_triangle_does_not_spoil_the_tree(void) {
    Soup soup = {0};
    soup_add_scatter(&soup, 5000, VEC3_ZERO, 10, 0.2);
    double areas[2];
    for (int round = 0; round < 2; round++) {
        Shape shape = soup_shape(&soup);
        areas[round] = 0;
        for (uint32_t i = 0; i < 4 * shape.mesh.tree.node_count; i++) {
            float area = tree_child_areas(shape.mesh.tree.nodes[i / 4].bounds)[i % 4];
            areas[round] += area < 1e4 ? area : 0;
        }
        mesh_free(&shape.mesh);
        soup_add_scatter(&soup, 1, vec3_splat(1e4), 0, 0.2);
    }
    CHECK(areas[1] < 1.2 * areas[0]);
    array_free(&soup);
}

static void test_detail_finer_than_a_sketch_gets_as_good_a_tree(void) {
    Soup soup = {0};
    soup_add_scatter(&soup, 5000, VEC3_ZERO, 1e-3, 2e-5);
    double areas[2] = {0};
    for (int round = 0; round < 2; round++) {
        Shape shape = soup_shape(&soup);
        for (uint32_t i = 0; i < 4 * shape.mesh.tree.node_count; i++) {
            float area = tree_child_areas(shape.mesh.tree.nodes[i / 4].bounds)[i % 4];
            areas[round] += area < 1e-4 ? area : 0;
        }
        mesh_free(&shape.mesh);
        soup_add_scatter(&soup, 2000, VEC3_ZERO, 1e3, 20);
    }
    CHECK(areas[1] > 0.8 * areas[0] && areas[1] < 1.2 * areas[0]);
    array_free(&soup);
}

static void test_tiny_triangles_beside_a_huge_one(void) {
    Soup soup = {0};
    soup_add(&soup, vec3_make(-5e3, -1, -5e3), vec3_make(5e3, -1, -5e3), vec3_make(0, -1, 5e3));
    soup_add_scatter(&soup, 500, VEC3_ZERO, 0.01, 1e-4);
    CHECK(check_soup(&soup, 5, 1e-9).skipped_count == 0);
}

static void test_far_geometry_is_anchored(void) {
    Soup soup = {0};
    soup_add_scatter(&soup, 500, vec3_make(4e6, -3e6, 20), 100, 20);
    Shape shape = check_soup(&soup, 300, 1e-6);
    CHECK(vec3_largest(shape.bounds.max) < 150);
}

static void test_copies_and_growing_gaps_stay_shallow(void) {
    Soup soup = {0};
    Vec3 x = vec3_make(1, 0, 0), y = vec3_make(0, 1, 0), z = vec3_make(0, 0, 1);
    for (int i = 0; i < 200000; i++) soup_add(&soup, x, y, z);
    Shape shape = soup_shape(&soup);
    CHECK(depth_of(&shape.mesh.tree, 0) <= 12);
    CHECK(cast_at(&shape, &AFFINE_IDENTITY, VEC3_ZERO, vec3_splat(1)).face == 0);
    mesh_free(&shape.mesh);
    soup.count = 0;
    for (int i = 0; i < 20000; i++) {
        double size = ldexp(1, i / 125 - 115);
        soup_add(&soup, vec3_scale(x, size), vec3_scale(y, size), vec3_scale(z, size));
    }
    shape = soup_shape(&soup);
    CHECK(depth_of(&shape.mesh.tree, 0) <= TREE_MAX_DEPTH);
    CHECK_NEAR(cast_at(&shape, &AFFINE_IDENTITY, VEC3_ZERO, vec3_splat(1)).distance * 0x1p115,
               1. / 3, 1e-9);
    mesh_free(&shape.mesh);
    array_free(&soup);
}

static void test_unusable_triangles_are_counted(void) {
    Soup soup = {0};
    Vec3 one = vec3_splat(1);
    soup_add(&soup, one, one, one);
    soup_add(&soup, VEC3_ZERO, one, vec3_splat(2));
    soup_add(&soup, VEC3_ZERO, one, vec3_make(0, NAN, 0));
    soup_add(&soup, VEC3_ZERO, one, vec3_make(INFINITY, 0, 0));
    Shape empty = soup_shape(&soup);
    CHECK(empty.skipped_count == 4 && bounds_is_empty(&empty.bounds));
    CHECK(cast_at(&empty, &AFFINE_IDENTITY, VEC3_ZERO, one).face == NONE);
    soup_add_scatter(&soup, 1000, VEC3_ZERO, 10, 1);
    Shape shape = soup_shape(&soup);
    CHECK(shape.skipped_count == 4 && shape.triangle_count == 1000);
    mesh_free(&shape.mesh);
    Geometry geometry = {soup.items, (uint32_t[]){0, 1, 3}, 3, 1, 0};
    CHECK(mesh_shape_build(&(Shape){0}, &geometry, NULL) == STATUS_INDEX_OUT_OF_RANGE);
    array_free(&soup);
}

static void update(Shape *shape, const Soup *soup) {
    Geometry geometry = soup_geometry(soup);
    uint32_t revision = shape->revision;
    CHECK(shape_update_mesh(shape, &geometry) == STATUS_OK && shape->revision != revision);
    check_against_soup(shape, soup, &AFFINE_IDENTITY, 20, 1e-9);
}

static void test_updates_refit_until_the_tree_decays(void) {
    Soup soup = {0};
    soup_add_scatter(&soup, 600, VEC3_ZERO, 10, 1);
    Shape shape = soup_shape(&soup);
    const Packet *packets = shape.mesh.packets;
    for (uint32_t i = 0; i < soup.count; i++) soup.items[i] += (float)random_between(500, 500.1);
    update(&shape, &soup);
    CHECK(shape.mesh.packets == packets);
    soup.count = 0;
    soup_add_scatter(&soup, 600, VEC3_ZERO, 10, 1);
    update(&shape, &soup);
    CHECK(shape.mesh.packets != packets);
    for (int round = 0; round < 3; round++) {
        soup.items[0] = round == 0 ? NAN : 1;
        soup.items[9] = round == 1 ? NAN : 1;
        update(&shape, &soup);
        CHECK(shape.skipped_count == (round < 2) &&
              shape.triangle_count == 600 - shape.skipped_count);
    }
    mesh_free(&shape.mesh);
    array_free(&soup);
}

static void test_running_out_of_memory_leaves_nothing(void) {
    Soup soup = {0};
    soup_add_beams(&soup, 40);
    Geometry geometry = soup_geometry(&soup);
    size_t before = memory_in_use();
    for (long successes = 0;; successes++) {
        Shape shape = {0};
        memory_fail_after(successes);
        Status status = mesh_shape_build(&shape, &geometry, NULL);
        memory_fail_after(-1);
        CHECK(status == (memory_take_failure() ? STATUS_OUT_OF_MEMORY : STATUS_OK));
        if (status == STATUS_OK) mesh_free(&shape.mesh);
        CHECK(memory_in_use() == before);
        if (status == STATUS_OK) break;
    }
    array_free(&soup);
}

int main(void) {
    test_soups_of_every_size();
    for (int size = 2; size < 10; size++) test_lonely_clumps_share_leaves(size);
    test_beams_get_obbs();
    test_split_slivers_are_hit_all_along_their_edges();
    test_a_stray_triangle_does_not_spoil_the_tree();
    test_detail_finer_than_a_sketch_gets_as_good_a_tree();
    test_tiny_triangles_beside_a_huge_one();
    test_far_geometry_is_anchored();
    test_copies_and_growing_gaps_stay_shallow();
    test_unusable_triangles_are_counted();
    test_updates_refit_until_the_tree_decays();
    test_running_out_of_memory_leaves_nothing();
    CHECK(memory_in_use() == 0);
}
