#include "mesh_scenes.h"

typedef enum {
    FLAT,
    HILLS,
    RIDGES
} Relief;

typedef struct {
    int columns, rows;
    Relief relief;
    bool mixes_diagonals, is_shuffled;
    Affine place;
} Grid;

static Vec3 grid_point(const Grid *grid, int column, int row) {
    double height = grid->relief == FLAT ? 0 : 2 * sin(column * 0.7);
    if (grid->relief == HILLS) height *= cos(row * 0.9);
    return affine_apply(&grid->place, vec3_make(column * 0.7 - 9, row * 1.3 - 4, height));
}

static Soup grid_soup(const Grid *grid) {
    Soup soup = {0};
    for (int cell = 0; cell < grid->columns * grid->rows; cell++) {
        int x = cell % grid->columns, y = cell / grid->columns;
        Vec3 ring[4] = {grid_point(grid, x, y), grid_point(grid, x + 1, y),
                        grid_point(grid, x + 1, y + 1), grid_point(grid, x, y + 1)};
        int first = grid->mixes_diagonals ? (int)random_between(0, 4) : 0;
        for (int i = first; i < first + 4; i += 2)
            soup_add(&soup, ring[i % 4], ring[(i + 1) % 4], ring[(i + 2) % 4]);
    }
    for (uint32_t face = 0; grid->is_shuffled && face < soup.count / 9; face++) {
        uint32_t other = (uint32_t)random_between(0, face + 1);
        for (int i = 0; i < 9; i++) {
            float kept = soup.items[9 * face + i];
            soup.items[9 * face + i] = soup.items[9 * other + i];
            soup.items[9 * other + i] = kept;
        }
    }
    return soup;
}

static Status build(const Soup *soup, Shape *shape) {
    Geometry geometry = soup_geometry(soup);
    *shape = (Shape){.kind = SHAPE_TERRAIN};
    return terrain_shape_build(shape, &geometry, NULL);
}

static void test_grids_keep_their_triangles(void) {
    for (int i = 0; i < 72; i++) {
        Grid grid = {1 + i * 7 % 23, 1 + i * 5 % 19, i % 3, i & 1, i & 2, AFFINE_IDENTITY};
        if (i & 4) grid.place = (Affine){random_rotation(), random_point(5)};
        Soup soup = grid_soup(&grid);
        Shape shape;
        CHECK(build(&soup, &shape) == STATUS_OK && shape.triangle_count == soup.count / 9);
        Affine matrix = i & 8 ? random_affine() : AFFINE_IDENTITY;
        check_against_soup(&shape, &soup, &matrix, 30, 1e-3);
        mesh_free(&shape.mesh);
        array_free(&soup);
    }
}

static void test_a_cell_takes_at_most_six_bytes(void) {
    static const int SIZES[] = {50, 64, 65, 100, 129, 200, 333};
    for (int i = 0; i < 7; i++) {
        Grid grid = {SIZES[i], SIZES[i], HILLS, SIZES[i] >= 100, false, {random_rotation()}};
        Soup soup = grid_soup(&grid);
        size_t before = memory_in_use();
        Shape shape;
        CHECK(build(&soup, &shape) == STATUS_OK);
        CHECK(memory_in_use() - before <= (size_t)6 * SIZES[i] * SIZES[i]);
        mesh_free(&shape.mesh);
        array_free(&soup);
    }
}

static void test_other_geometry_is_refused(void) {
    Grid grid = {9, 9, HILLS, false, false, AFFINE_IDENTITY};
    for (int fault = 0; fault < 5; fault++) {
        Soup soup = grid_soup(&grid);
        if (fault == 0) soup.items[900] += 0.01f;
        if (fault == 1) soup.items[902] += 0.01f;
        if (fault == 2) soup.items[902] = NAN;
        if (fault == 3) soup.count -= 18;
        if (fault == 4)
            for (int i = 0; i < 9; i++) soup.items[900 + i] = soup.items[909 + i];
        Shape shape;
        CHECK(build(&soup, &shape) == STATUS_NOT_A_GRID);
        array_free(&soup);
    }
}

static void test_running_out_of_memory_leaves_nothing(void) {
    Soup soup = grid_soup(&(Grid){40, 40, HILLS, false, false, AFFINE_IDENTITY});
    size_t before = memory_in_use();
    Shape shape;
    for (long successes = 0;; successes++) {
        memory_fail_after(successes);
        Status status = build(&soup, &shape);
        memory_fail_after(-1);
        if (status == STATUS_OK) break;
        CHECK(status == STATUS_OUT_OF_MEMORY && memory_in_use() == before);
    }
    mesh_free(&shape.mesh);
    array_free(&soup);
}

int main(void) {
    test_grids_keep_their_triangles();
    test_a_cell_takes_at_most_six_bytes();
    test_other_geometry_is_refused();
    test_running_out_of_memory_leaves_nothing();
    CHECK(memory_in_use() == 0);
}
