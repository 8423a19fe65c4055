#include "mesh_scenes.h"
#include "shape/mesh_slices.h"

static Status build_in_slices(const Soup *soup, Shape **shape, int *slice_count) {
    Geometry geometry = soup_geometry(soup);
    MeshSlicer *slicer;
    Status status = mesh_slicer_create(&geometry, &slicer);
    *shape = NULL;
    for (*slice_count = 0; status == STATUS_OK && !*shape; ++*slice_count)
        status = mesh_slicer_advance(slicer, shape);
    mesh_slicer_free(slicer);
    return status;
}

static void check_soup(Soup *soup, uint32_t skipped_count, double reach) {
    Shape *shape;
    int slice_count;
    CHECK(build_in_slices(soup, &shape, &slice_count) == STATUS_OK);
    CHECK(slice_count > (int)(soup->count / 9 / 1000));
    CHECK(shape->skipped_count == skipped_count);
    CHECK(shape->triangle_count == soup->count / 9 - skipped_count);
    Affine matrix = random_affine();
    check_against_soup(shape, soup, &matrix, reach, 1e-6);
    shape_release(shape);
    array_free(soup);
}

static void test_rays_agree_with_brute_force(void) {
    Soup soup = {0};
    soup_add_scatter(&soup, 20000, VEC3_ZERO, 20, 1);
    soup_add(&soup, VEC3_ZERO, VEC3_ZERO, VEC3_ZERO);
    check_soup(&soup, 1, 50);
    soup_add_beams(&soup, 400);
    check_soup(&soup, 0, 50);
    for (int i = 0; i < 12; i++)
        soup_add_scatter(&soup, 300, vec3_splat(1 << i), 0.5 * (1 << i), 0.1 * (1 << i));
    check_soup(&soup, 0, 50);
}

static void test_coincident_triangles_are_parted_by_count(void) {
    Soup soup = {0};
    for (int i = 0; i < 5000; i++)
        soup_add(&soup, vec3_make(9, 0, 0), vec3_make(0, 9, 0), vec3_make(0, 0, 9));
    soup_add_scatter(&soup, 100, VEC3_ZERO, 20, 1);
    check_soup(&soup, 0, 50);
}

static void test_nothing_usable_gives_an_empty_shape(void) {
    Soup soup = {0};
    for (int i = 0; i < 1000; i++) soup_add(&soup, VEC3_ZERO, vec3_splat(1), vec3_splat(NAN));
    Shape *shape;
    int slice_count;
    CHECK(build_in_slices(&soup, &shape, &slice_count) == STATUS_OK);
    CHECK(shape && shape->skipped_count == 1000 && bounds_is_empty(&shape->bounds));
    shape_release(shape);
    array_free(&soup);
}

static void test_each_allocation_may_fail(void) {
    Soup soup = {0};
    soup_add_beams(&soup, 110);
    size_t before = memory_in_use();
    Shape *shape = NULL;
    long successes = 0;
    for (int slice_count; !shape; successes++) {
        memory_fail_after(successes);
        Status status = build_in_slices(&soup, &shape, &slice_count);
        CHECK(status == (shape ? STATUS_OK : STATUS_OUT_OF_MEMORY));
        shape_release(shape);
        CHECK(memory_in_use() == before);
    }
    memory_fail_after(-1);
    CHECK(successes > 15);
    array_free(&soup);
}

int main(void) {
    test_rays_agree_with_brute_force();
    test_coincident_triangles_are_parted_by_count();
    test_nothing_usable_gives_an_empty_shape();
    test_each_allocation_may_fail();
    CHECK(memory_in_use() == 0);
    return 0;
}
