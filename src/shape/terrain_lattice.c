#include "shape/terrain_lattice.h"

/* Seen along up, all triangles have one area, so their area vectors differ only across it. */
bool terrain_guess_up(const MeshSource *source, Vec3 guesses[TERRAIN_UP_GUESSES]) {
    uint32_t count = source->geometry->triangle_count;
    Vec3 mean = VEC3_ZERO;
    Mat3 spread = {0};
    for (uint32_t triangle = 0; triangle < count; triangle++) {
        Lanes corners[3];
        if (!mesh_source_read(source, triangle, corners)) return false;
        Vec3 start = lanes_to_vec3(corners[0]);
        Vec3 area = vec3_cross(vec3_sub(lanes_to_vec3(corners[1]), start),
                               vec3_sub(lanes_to_vec3(corners[2]), start));
        Vec3 change = vec3_sub(area, mean);
        mean = vec3_add_scaled(mean, change, 1.0 / (triangle + 1));
        mat3_add_outer(&spread, change, vec3_sub(area, mean));
    }
    Vec3 variances;
    Mat3 axes = mat3_eigenvectors(&spread, &variances);
    int least = 0, most = 0;
    for (int i = 1; i < 3; i++) {
        if (variances.raw[i] < variances.raw[least]) least = i;
        if (variances.raw[i] > variances.raw[most]) most = i;
    }
    guesses[0] = vec3_make(0, 1, 0);
    guesses[1] = vec3_make(0, 0, 1);
    guesses[2] = vec3_make(1, 0, 0);
    guesses[3] = vec3_unit(mean);                                   /* a plane */
    guesses[4] = axes.columns[least];                               /* hills */
    guesses[5] = vec3_unit(vec3_flatten(mean, axes.columns[most])); /* parallel ridges */
    return true;
}

/* The two sides of the first triangle's cell, which meet at its squarest corner, and `up`. */
static BULKY Mat3 first_cell(const MeshSource *source, Vec3 up) {
    Lanes corners[3];
    mesh_source_read(source, 0, corners);
    Mat3 cell = {0};
    double least_cosine = INFINITY;
    for (int i = 0; i < 3; i++) {
        Vec3 corner = lanes_to_vec3(corners[i]);
        Vec3 u = vec3_flatten(vec3_sub(lanes_to_vec3(corners[(i + 1) % 3]), corner), up);
        Vec3 v = vec3_flatten(vec3_sub(lanes_to_vec3(corners[(i + 2) % 3]), corner), up);
        double cosine = fabs(vec3_dot(vec3_unit(u), vec3_unit(v)));
        if (cosine >= least_cosine) continue;
        least_cosine = cosine;
        cell = mat3_make(v, up, u);
    }
    return least_cosine < 0.9 ? cell : (Mat3){0};
}

/* The grid's first corner, the ends of its first row and column, and its last corner. */
static void find_corners(const MeshSource *source, const Mat3 *to_cells, Vec3 found[4]) {
    double furthest[4] = {-INFINITY, -INFINITY, -INFINITY, -INFINITY};
    for (uint32_t triangle = 0; triangle < source->geometry->triangle_count; triangle++) {
        Lanes corners[3];
        mesh_source_read(source, triangle, corners);
        for (int corner = 0; corner < 3; corner++) {
            Vec3 point = lanes_to_vec3(corners[corner]), place = mat3_apply(to_cells, point);
            for (int i = 0; i < 4; i++) {
                double along = (i & 1 ? place.x : -place.x) + (i & 2 ? place.z : -place.z);
                if (along <= furthest[i]) continue;
                furthest[i] = along;
                found[i] = point;
            }
        }
    }
}

/* One cell measures a long side only roughly, so the count is the nearest that divides the cells.
 */
static bool count_cells(uint32_t cells, double columns, double rows, uint32_t counts[2]) {
    if (!(fabs(columns * rows - cells) < 0.1 * cells)) return false;
    int fewer = rows < columns;
    double rough = rint(fewer ? rows : columns);
    for (int attempt = 0; attempt < 9; attempt++) {
        double count = rough + (attempt & 1 ? attempt + 1 : -attempt) * 0.5;
        if (count < 1 || cells % (uint32_t)count) continue;
        counts[fewer] = (uint32_t)count;
        counts[!fewer] = cells / counts[fewer];
        return true;
    }
    return false;
}

bool terrain_guess_lattice(const MeshSource *source, Vec3 up, Lattice *lattice) {
    Mat3 cell = first_cell(source, up), to_cells = mat3_inverse(&cell);
    if (mat3_determinant(&to_cells) == 0) return false;
    Vec3 corners[4] = {0};
    find_corners(source, &to_cells, corners);
    Vec3 u = vec3_flatten(vec3_sub(corners[1], corners[0]), up);
    Vec3 v = vec3_flatten(vec3_sub(corners[2], corners[0]), up);
    if (!count_cells(source->geometry->triangle_count / 2, mat3_apply(&to_cells, u).x,
                     mat3_apply(&to_cells, v).z, lattice->counts))
        return false;
    lattice->spacing[0] = vec3_length(u) / lattice->counts[0];
    lattice->spacing[1] = vec3_length(v) / lattice->counts[1];

    /* Vertices were rounded to floats, perhaps several times, or to a few digits in a file. */
    double reach = 0, spacing = lesser(lattice->spacing[0], lattice->spacing[1]);
    for (int i = 0; i < 4; i++) reach = greater(reach, vec3_length(corners[i]));
    reach += vec3_length(mesh_source_offset(source).origin);
    lattice->tolerance = clamp(reach * 0x1p-20, spacing * 1e-4, spacing * 0.01);

    /* Queries are cheaper under a frame that does not shear. */
    Vec3 along = vec3_unit(u);
    if (fabs(vec3_dot(v, along)) < lattice->tolerance / 2) v = vec3_flatten(v, along);
    lattice->axes = mat3_make(along, up, vec3_unit(v));
    if (mat3_determinant(&lattice->axes) < 0) lattice->axes.y = vec3_negate(up);
    lattice->inverse = mat3_inverse(&lattice->axes);
    Vec3 start = mat3_apply(&lattice->inverse, corners[0]);
    lattice->start[0] = start.x;
    lattice->start[1] = start.z;
    return mat3_determinant(&lattice->axes) > 0.1;
}
