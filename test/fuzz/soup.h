/* Geometries from a fuzzer's bytes: loose triangles, grids, rings, boxes and heaps of copies. */
#pragma once
#include "input.h"
#include "shape/mesh_slices.h"

enum {
    MOST_VERTICES = 1024,
    MOST_TRIANGLES = 2048
};

typedef struct {
    float positions[3 * MOST_VERTICES];
    uint32_t indices[3 * MOST_TRIANGLES];
    Geometry geometry;
} Soup;

static inline Vec3 soup_vertex(const Soup *soup, uint32_t index) {
    const float *position = soup->positions + 3 * index;
    return vec3_make(position[0], position[1], position[2]);
}

static inline Vec3 soup_corner(const Soup *soup, uint32_t triangle, uint32_t corner) {
    uint32_t at = 3 * triangle + corner;
    return soup_vertex(soup, soup->geometry.indices ? soup->indices[at] : at);
}

static inline void soup_add_vertex(Soup *soup, Vec3 point) {
    float *position = soup->positions + 3 * soup->geometry.vertex_count++;
    for (int i = 0; i < 3; i++) position[i] = (float)point.raw[i];
}

static inline void soup_add_triangle(Soup *soup, uint32_t a, uint32_t b, uint32_t c) {
    memcpy(soup->indices + 3 * soup->geometry.triangle_count++, (uint32_t[]){a, b, c}, 12);
}

static inline void take_loose(Soup *soup, uint32_t side) {
    uint32_t count = 1 + take_below(4 * side), triangles = take_below(8 * side);
    for (uint32_t i = 0; i < count; i++) soup_add_vertex(soup, take_vector(1));
    for (uint32_t i = 0; i < triangles; i++) {
        uint32_t a = take_below(count), b = take_below(count);
        soup_add_triangle(soup, a, b, take_below(count));
    }
    if (!take_one_in(4)) return;
    soup->geometry.indices = NULL;
    soup->geometry.triangle_count = count / 3;
}

/* A grid of heights, or the same grid wrapped into a ring. */
static inline void soup_add_grid(Soup *soup, uint32_t columns, uint32_t rows, Vec3 size,
                                 bool is_ring) {
    double width = size.x, height = size.y, depth = size.z;
    for (uint32_t i = 0; i < rows * columns; i++) {
        uint32_t row = i / columns, column = i % columns;
        double u = (double)column / (columns - 1), v = (double)row / (rows - 1);
        double out = width + height * cos(2 * PI * v);
        soup_add_vertex(soup, is_ring ? vec3_make(out * cos(2 * PI * u), out * sin(2 * PI * u),
                                                  height * sin(2 * PI * v))
                                      : vec3_make((u - 0.5) * width, height * take_number(1),
                                                  (v - 0.5) * depth));
        if (!row || !column) continue;
        soup_add_triangle(soup, i - columns - 1, i - 1, i - columns);
        soup_add_triangle(soup, i - 1, i, i - columns);
    }
}

static inline void take_grid(Soup *soup, uint32_t side, bool is_ring) {
    uint32_t columns = 2 + take_below(side), rows = 2 + take_below(side);
    double width = take_size(2), depth = take_size(2);
    soup_add_grid(soup, columns, rows, vec3_make(width, take_number(0.5), depth), is_ring);
}

static inline void soup_add_box(Soup *soup, Vec3 half) {
    uint32_t first = soup->geometry.vertex_count;
    for (uint32_t i = 0; i < 8; i++) {
        Vec3 sign = UNIT_CUBE.vertices[i];
        soup_add_vertex(soup, vec3_make(sign.x * half.x, sign.y * half.y, sign.z * half.z));
    }
    for (uint32_t face = 0; face < 6; face++) {
        const uint32_t *corners = UNIT_CUBE.corners + UNIT_CUBE.faces[face].first_corner;
        for (int i = 1; i < 3; i++)
            soup_add_triangle(soup, first + corners[0], first + corners[i], first + corners[i + 1]);
    }
}

/* One triangle over and over, moved and grown by the same amount each time. */
static inline void take_copies(Soup *soup, uint32_t side) {
    Vec3 corners[3], shift = take_vector(0.01);
    for (int i = 0; i < 3; i++) corners[i] = take_vector(1);
    double growth = input.is_wild ? 1 + take_below(4) * 0.25 : 1;
    uint32_t count = take_below(8 * side);
    for (uint32_t i = 0; i < count; i++) {
        for (int corner = 0; corner < 3; corner++) {
            soup_add_vertex(soup, corners[corner]);
            corners[corner] = vec3_add_scaled(shift, corners[corner], growth);
        }
        soup_add_triangle(soup, 3 * i, 3 * i + 1, 3 * i + 2);
    }
}

/* Overwrites a few coordinates. In a wild input they may be any float at all. */
static inline void soup_disturb(Soup *soup) {
    static const float faults[] = {NAN, INFINITY, -INFINITY, 3e38f, -3e38f, 9e14f, -9e14f, 1e-45f};
    for (uint32_t left = take_below(4); left && soup->geometry.vertex_count; left--) {
        float *coordinate = soup->positions + take_byte() * 13 % (3 * soup->geometry.vertex_count);
        *coordinate = input.is_wild ? faults[take_below(8)] : (float)take_number(1);
    }
}

static inline void soup_clear(Soup *soup) {
    soup->geometry = (Geometry){soup->positions, soup->indices};
}

/* `side`, at most 30, sets how large it may be. */
static inline void take_soup(Soup *soup, uint32_t side) {
    soup_clear(soup);
    uint32_t kind = take_below(5);
    if (kind == 0) soup_add_box(soup, vec3_abs(take_vector(1)));
    if (kind == 1) take_loose(soup, side);
    if (kind == 2 || kind == 3) take_grid(soup, side, kind == 3);
    if (kind == 4) take_copies(soup, side);
    if (take_one_in(4)) soup_disturb(soup);
}

static inline Status soup_build_in_slices(const Soup *soup, Shape **shape) {
    MeshSlicer *slicer = NULL;
    Status status = mesh_slicer_create(&soup->geometry, &slicer);
    if (status != STATUS_OK) return status;
    while (status == STATUS_OK && !*shape) status = mesh_slicer_advance(slicer, shape);
    mesh_slicer_free(slicer);
    return status;
}
