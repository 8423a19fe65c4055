/* A tight box nearly always lies flat on a face of the hull, along one of that face's edges. So
 * those frames are tried, and the best is then turned for as long as that helps. */
#include "shape/fit.h"

/* On a finely curved hull, only about this many of the short edges are tried. */
#define SAMPLED_EDGES 1000

typedef struct {
    const Hull *hull;
    double padding; /* lets area decide among flat boxes, and length among thin ones */
    double volume;
    FittedBox *best;
} BoxSearch;

/* It must win by more than rounding, so that a box that is square to the object stays so. */
static bool try_axes(BoxSearch *search, const Mat3 *axes) {
    const Hull *hull = search->hull;
    Bounds bounds;
    double volume = 1;
    for (int i = 0; i < 3; i++) {
        Vec3 axis = axes->columns[i];
        bounds.min.raw[i] = vec3_dot(axis, hull->vertices[hull_support(hull, vec3_negate(axis))]);
        bounds.max.raw[i] = vec3_dot(axis, hull->vertices[hull_support(hull, axis)]);
        volume *= bounds.max.raw[i] - bounds.min.raw[i] + search->padding;
    }
    if (volume >= search->volume * (1 - 1e-6)) return false;
    search->volume = volume;
    search->best->axes = *axes;
    search->best->bounds = bounds;
    return true;
}

static void try_edge(BoxSearch *search, Vec3 normal, Vec3 edge) {
    Vec3 along = vec3_unit_or(vec3_flatten(edge, normal), vec3_perpendicular(normal));
    Mat3 axes = mat3_make(along, vec3_cross(normal, along), normal);
    try_axes(search, &axes);
}

static void try_faces(BoxSearch *search, double size) {
    const Hull *hull = search->hull;
    uint32_t stride = 1 + 3 * hull->face_count / SAMPLED_EDGES;
    for (uint32_t i = 0; i < hull->face_count; i++) {
        const HullFace *face = &hull->faces[i];
        const uint32_t *corners = hull->corners + face->first_corner;
        for (uint32_t k = 0, last = face->corner_count - 1; k < face->corner_count; last = k++) {
            Vec3 edge = vec3_sub(hull->vertices[corners[k]], hull->vertices[corners[last]]);
            if ((face->first_corner + k) % stride == 0 || vec3_largest(edge) > size / 10)
                try_edge(search, face->normal, edge);
        }
    }
    if (hull->face_count) return;
    Vec3 line = vec3_sub(hull->vertices[hull->vertex_count - 1], hull->vertices[0]);
    try_edge(search, vec3_perpendicular(line), line);
}

static void polish(BoxSearch *search) {
    double angle = 0.2;
    for (int round = 0; round < 60 && angle > 1e-3; round++) {
        bool has_gained = false;
        for (int i = 0; i < 6; i++) {
            Vec3 spin = vec3_scale(search->best->axes.columns[i / 2], i % 2 ? angle : -angle);
            Mat3 turn = mat3_from_quat(quat_from_spin(spin));
            Mat3 axes = mat3_multiply(&turn, &search->best->axes);
            has_gained |= try_axes(search, &axes);
        }
        if (!has_gained) angle /= 2;
    }
}

void fit_box(const Hull *hull, FittedBox *box) {
    Mat3 square = MAT3_IDENTITY;
    BoxSearch search = {hull, .volume = INFINITY, .best = box};
    try_axes(&search, &square);
    double size = 2 * vec3_largest(bounds_half_size(&box->bounds));
    search.padding = 1e-3 * size;
    search.volume = INFINITY;
    try_axes(&search, &square);
    try_faces(&search, size);
    polish(&search);
}
