#include "shape/terrain.h"

static inline uint32_t at_most(uint32_t value, uint32_t limit) {
    return value < limit ? value : limit;
}

/* Always by this one formula, so that neighbouring cells share their corners to the bit. */
static inline float coordinate(const Terrain *terrain, int axis, uint32_t line) {
    return (float)(terrain->start[axis] + terrain->spacing[axis] * (int32_t)line);
}

static inline const float *heights_of_row(const Terrain *terrain, uint32_t row) {
    return terrain->heights + row * (terrain->columns + 1);
}

static uint32_t face_of(const Terrain *terrain, uint32_t column, uint32_t row, uint32_t half) {
    uint32_t cell = row * terrain->columns + column;
    if (terrain->faces) return terrain->faces[2 * cell + half];
    return terrain->first_face + column * terrain->face_steps[0] + row * terrain->face_steps[1] +
           (half ^ terrain_cell(terrain, cell) >> 1);
}

void terrain_packet(const Terrain *terrain, uint32_t leaf, uint32_t index, Packet *packet) {
    uint32_t wanted_column = leaf % terrain->leaf_columns * TERRAIN_LEAF_COLUMNS + index % 4 * 2;
    uint32_t wanted_row = leaf / terrain->leaf_columns * TERRAIN_LEAF_ROWS + index / 4;
    uint32_t row = at_most(wanted_row, terrain->rows - 1);
    uint32_t left = at_most(wanted_column, terrain->columns - 1);
    uint32_t right = at_most(left + 1, terrain->columns - 1);
    bool has_left = row == wanted_row && left == wanted_column,
         has_right = has_left && right > left;
    for (uint32_t half = 0; half < 2; half++) {
        packet->faces[half] = has_left ? face_of(terrain, left, row, half) : NONE;
        packet->faces[2 + half] = has_right ? face_of(terrain, right, row, half) : NONE;
    }

    /* Each triangle has a whole edge along X, and an apex at one end of the opposite edge. */
    const float *near = heights_of_row(terrain, row), *far = heights_of_row(terrain, row + 1);
    float x[4] = {coordinate(terrain, 0, left), coordinate(terrain, 0, left + 1),
                  coordinate(terrain, 0, right), coordinate(terrain, 0, right + 1)};
    float near_z = coordinate(terrain, 1, row), far_z = coordinate(terrain, 1, row + 1);
    Lanes z = {near_z, far_z, near_z, far_z};
    Lanes3 start = {
        {{x[0], x[0], x[2], x[2]}, {near[left], far[left], near[right], far[right]}, z}};
    Lanes3 end = {{{x[1], x[1], x[3], x[3]},
                   {near[left + 1], far[left + 1], near[right + 1], far[right + 1]},
                   z}};
    int32_t left_bits = terrain_cell(terrain, row * terrain->columns + left);
    int32_t right_bits = terrain_cell(terrain, row * terrain->columns + right);
    LaneMask is_at_end = ((LaneMask){left_bits, ~left_bits, right_bits, ~right_bits} & 1) != 0;
    LaneMask is_second = {0, -1, 0, -1}, is_used = {-1, -1, -(right > left), -(right > left)};
    for (int axis = 0; axis < 3; axis++) {
        Lanes from = start.raw[axis], to = end.raw[axis];
        Lanes apex = lanes_select(is_at_end, __builtin_shufflevector(to, to, 1, 0, 3, 2),
                                  __builtin_shufflevector(from, from, 1, 0, 3, 2));
        Lanes corners[3] = {lanes_select(is_second, from, to), lanes_select(is_second, to, from),
                            apex};
        for (int i = 0; i < 3; i++)
            packet->corners[i].raw[axis] =
                lanes_select(is_used, corners[i], lanes_splat(corners[i][0]));
    }
}

void terrain_strip_bounds(const Terrain *terrain, uint32_t leaf, uint32_t strip, Lanes3 bounds[2]) {
    uint32_t column = leaf % terrain->leaf_columns * TERRAIN_LEAF_COLUMNS;
    uint32_t row = leaf / terrain->leaf_columns * TERRAIN_LEAF_ROWS + strip;
    LaneMask is_used =
        (LaneMask){0, 2, 4, 6} < (row < terrain->rows ? (int32_t)(terrain->columns - column) : 0);
    row = at_most(row, terrain->rows - 1);
    uint32_t last = terrain->columns - column;
    TreeBox range = TREE_BOX_EMPTY;
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t a = at_most(i, last), b = at_most(i + 2, last), c = at_most(i + 4, last),
                 d = at_most(i + 6, last);
        for (uint32_t side = 0; side < 2; side++) {
            const float *line = heights_of_row(terrain, row + side) + column;
            range = tree_box_include(range, (Lanes){line[a], line[b], line[c], line[d]});
        }
    }
    float x[5];
    for (uint32_t i = 0; i < 5; i++) x[i] = coordinate(terrain, 0, column + at_most(2 * i, last));
    Lanes3 low = {{{x[0], x[1], x[2], x[3]}, range.min, lanes_splat(coordinate(terrain, 1, row))}};
    Lanes3 high = {
        {{x[1], x[2], x[3], x[4]}, range.max, lanes_splat(coordinate(terrain, 1, row + 1))}};
    for (int axis = 0; axis < 3; axis++) {
        bounds[0].raw[axis] = lanes_select(is_used, low.raw[axis], lanes_splat(INFINITY));
        bounds[1].raw[axis] = lanes_select(is_used, high.raw[axis], lanes_splat(-INFINITY));
    }
}

TreeBox terrain_leaf_box(const void *terrain, uint32_t leaf) {
    TreeBox box = TREE_BOX_EMPTY;
    for (uint32_t strip = 0; strip < TERRAIN_LEAF_ROWS; strip++) {
        Lanes3 bounds[2];
        terrain_strip_bounds(terrain, leaf, strip, bounds);
        box = tree_box_union(box, tree_box_around(bounds));
    }
    return box;
}
