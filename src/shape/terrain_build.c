/* Checks a geometry against a guessed lattice, and keeps its heights, diagonals and face order. */
#include <string.h>

#include "core/memory.h"
#include "shape/mesh_build.h"
#include "shape/terrain.h"
#include "shape/terrain_lattice.h"
#include "tree/build.h"

static size_t height_count(const uint32_t counts[2]) {
    return (size_t)(counts[0] + 1) * (counts[1] + 1);
}

/* With the bits of `cell_count` cells, and without the table of faces that may follow them. */
static size_t compact_size(const uint32_t counts[2], uint32_t cell_count) {
    return sizeof(Terrain) + 4 * (height_count(counts) + (cell_count + 15) / 16);
}

/* With every height NaN and every face NONE. */
static Terrain *create_blank(const Lattice *lattice) {
    const uint32_t *counts = lattice->counts;
    size_t compact = compact_size(counts, counts[0] * counts[1]),
           size = compact + (size_t)8 * counts[0] * counts[1];
    Terrain *terrain = memory_allocate(size, 1);
    if (!terrain) return NULL;
    *terrain = (Terrain){
        .start = {lattice->start[0], lattice->start[1]},
        .spacing = {lattice->spacing[0], lattice->spacing[1]},
        .columns = counts[0],
        .rows = counts[1],
        .leaf_columns = (counts[0] + TERRAIN_LEAF_COLUMNS - 1) / TERRAIN_LEAF_COLUMNS,
        .cell_mask = UINT32_MAX,
        .faces = (uint32_t *)((char *)terrain + compact),
        .cells = (uint8_t *)(terrain->heights + height_count(counts)),
    };
    memset(terrain->heights, 0xff, size - offsetof(Terrain, heights));
    memset(terrain->cells, 0, (counts[0] * counts[1] + 3) / 4);
    return terrain;
}

/* Finds the column and row of a vertex, and stores its height. False if it is off the lattice. */
static bool place_vertex(Terrain *terrain, const Lattice *lattice, Lanes vertex,
                         uint32_t place[2]) {
    Vec3 point = mat3_apply(&lattice->inverse, lanes_to_vec3(vertex));
    for (int axis = 0; axis < 2; axis++) {
        double along = point.raw[2 * axis] - lattice->start[axis];
        double line = rint(along / lattice->spacing[axis]);
        if (!(line >= 0 && line <= lattice->counts[axis])) return false;
        if (fabs(along - line * lattice->spacing[axis]) > lattice->tolerance) return false;
        place[axis] = (uint32_t)line;
    }
    float *height = &terrain->heights[place[1] * (terrain->columns + 1) + place[0]];
    if (isnan(*height)) *height = (float)point.y;
    return fabs(*height - point.y) <= lattice->tolerance + fabs(point.y) * 0x1p-22;
}

/* False unless the triangle is a half of a cell that is still free. */
static bool place_triangle(Terrain *terrain, const Lattice *lattice, const Lanes corners[3],
                           uint32_t face) {
    uint32_t places[3][2], column = NONE, row = NONE, missing = 15;
    for (int i = 0; i < 3; i++) {
        if (!place_vertex(terrain, lattice, corners[i], places[i])) return false;
        if (places[i][0] < column) column = places[i][0];
        if (places[i][1] < row) row = places[i][1];
    }
    for (int i = 0; i < 3; i++) {
        uint32_t x = places[i][0] - column, z = places[i][1] - row;
        if (x > 1 || z > 1) return false;
        missing &= ~(1u << (x + 2 * z));
    }
    if (missing & (missing - 1)) return false;
    uint32_t cell = row * terrain->columns + column, half = missing < 4;
    uint32_t bits = missing & 6 ? CELL_RISING : 0, *faces = &terrain->faces[2 * cell];
    if (faces[half] != NONE) return false;
    faces[half] = face;
    if (faces[!half] != NONE) {
        if (terrain_cell(terrain, cell) != bits) return false;
        if (faces[1] < faces[0]) bits |= CELL_SWAPPED;
    }
    terrain->cells[cell / 4] |= bits << (cell % 4 * 2);
    return true;
}

/* There are twice as many triangles as cells, so if each finds a place then none is left empty. */
static bool place_triangles(Terrain *terrain, const Lattice *lattice, const MeshSource *source) {
    const Geometry *geometry = source->geometry;
    for (uint32_t triangle = 0; triangle < geometry->triangle_count; triangle++) {
        Lanes corners[3];
        mesh_source_read(source, triangle, corners);
        if (!place_triangle(terrain, lattice, corners, geometry->first_face + triangle))
            return false;
    }
    return true;
}

static uint32_t lower_face(const Terrain *terrain, uint32_t cell) {
    return terrain->faces[2 * cell + (terrain_cell(terrain, cell) >> 1)];
}

/* Whether the faces come cell by cell, in rows or in columns, so that no table is needed. */
static bool find_face_steps(Terrain *terrain) {
    uint32_t columns = terrain->columns, first = terrain->first_face = lower_face(terrain, 0);
    uint32_t *steps = terrain->face_steps;
    if (columns > 1) steps[0] = lower_face(terrain, 1) - first;
    if (terrain->rows > 1) steps[1] = lower_face(terrain, columns) - first;
    for (uint32_t row = 0, cell = 0; row < terrain->rows; row++) {
        for (uint32_t column = 0; column < columns; column++, cell++) {
            uint32_t face = first + column * steps[0] + row * steps[1];
            uint32_t sum = terrain->faces[2 * cell] + terrain->faces[2 * cell + 1];
            if (lower_face(terrain, cell) != face || sum != 2 * face + 1) return false;
        }
    }
    return true;
}

static bool has_one_kind_of_cell(const Terrain *terrain) {
    for (uint32_t cell = 1; cell < terrain->columns * terrain->rows; cell++)
        if (terrain_cell(terrain, cell) != terrain_cell(terrain, 0)) return false;
    return true;
}

static Status finish(Shape *shape, Terrain *terrain, const Lattice *lattice) {
    Mesh *mesh = &shape->mesh;
    mesh->terrain = terrain;
    if (find_face_steps(terrain)) {
        if (has_one_kind_of_cell(terrain)) terrain->cell_mask = 0;
        uint32_t cell_count = terrain->cell_mask ? terrain->columns * terrain->rows : 1;
        terrain = memory_resize(terrain, compact_size(lattice->counts, cell_count), 1);
        if (!terrain) return STATUS_OUT_OF_MEMORY;
        mesh->terrain = terrain;
        terrain->faces = NULL;
        terrain->cells = (uint8_t *)(terrain->heights + height_count(lattice->counts));
    }
    uint32_t leaf_rows = (terrain->rows + TERRAIN_LEAF_ROWS - 1) / TERRAIN_LEAF_ROWS;
    if (!tree_build_grid(&mesh->tree, terrain->leaf_columns, leaf_rows))
        return STATUS_OUT_OF_MEMORY;
    mesh->packets_per_leaf = TERRAIN_LEAF_COLUMNS * TERRAIN_LEAF_ROWS / 2;
    shape->bounds = tree_box_widen(tree_refit(&mesh->tree, terrain_leaf_box, terrain));
    shape->offset.linear = lattice->axes;
    shape->triangle_count = 2 * terrain->columns * terrain->rows;
    return STATUS_OK;
}

Status terrain_shape_build(Shape *shape, const Geometry *geometry, const Mat3 *stretch) {
    MeshSource source;
    Status status = mesh_source_open(&source, geometry, stretch);
    if (status != STATUS_OK) return status;
    Vec3 ups[TERRAIN_UP_GUESSES];
    uint32_t count = geometry->triangle_count;
    if (!count || count % 2 || !terrain_guess_up(&source, ups)) return STATUS_NOT_A_GRID;
    for (int guess = 0; guess < TERRAIN_UP_GUESSES; guess++) {
        Lattice lattice;
        if (!terrain_guess_lattice(&source, ups[guess], &lattice)) continue;
        Terrain *terrain = create_blank(&lattice);
        if (!terrain) return STATUS_OUT_OF_MEMORY;
        if (place_triangles(terrain, &lattice, &source)) {
            shape->offset = mesh_source_offset(&source);
            status = finish(shape, terrain, &lattice);
            if (status != STATUS_OK) mesh_free(&shape->mesh);
            return status;
        }
        memory_free(terrain);
    }
    return STATUS_NOT_A_GRID;
}
