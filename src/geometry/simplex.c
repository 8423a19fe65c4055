/* Nearest points are built from the directions of edges and faces, not from the weights: at a gap
 * of microns beside a 10 km triangle, a weighted sum would leave the normal visibly askew. */
#include "geometry/simplex.h"

static Nearest nearest_on_edge(const Support *corners, int i, int j) {
    Vec3 from = corners[i].point, edge = vec3_sub(corners[j].point, from);
    double along = -vec3_dot(from, edge), square = vec3_square(edge);
    Nearest nearest = {0};
    if (along <= 0 || along >= square) {
        int end = along <= 0 ? i : j;
        nearest.point = corners[end].point;
        nearest.weights[end] = 1;
        return nearest;
    }
    double inverse = 1 / square;
    Vec3 rough = vec3_add_scaled(from, edge, along * inverse);
    nearest.point = vec3_add_scaled(rough, edge, -vec3_dot(rough, edge) * inverse);
    nearest.weights[j] = along * inverse;
    nearest.weights[i] = 1 - along * inverse;
    return nearest;
}

static void keep_nearer(Nearest *best, Nearest other) {
    if (vec3_square(other.point) < vec3_square(best->point)) *best = other;
}

static Nearest nearest_on_face(const Support *corners, int i, int j, int k) {
    Vec3 a = corners[i].point, ab = vec3_sub(corners[j].point, a),
         ac = vec3_sub(corners[k].point, a);
    Vec3 normal = vec3_cross(ab, ac), across = vec3_cross(normal, a);
    double square = vec3_square(normal);
    double v = -vec3_dot(across, ac), w = vec3_dot(across, ab), u = square - v - w;
    bool is_line = square <= 1e-26 * vec3_square(ab) * vec3_square(ac);
    Nearest nearest = {vec3_splat(INFINITY)};
    if (!is_line && u >= 0 && v >= 0 && w >= 0) {
        double inverse = 1 / square;
        nearest.point = vec3_scale(normal, vec3_dot(normal, a) * inverse);
        nearest.weights[i] = u * inverse;
        nearest.weights[j] = v * inverse;
        nearest.weights[k] = w * inverse;
        return nearest;
    }
    if (is_line || !(u >= 0)) keep_nearer(&nearest, nearest_on_edge(corners, j, k));
    if (is_line || !(v >= 0)) keep_nearer(&nearest, nearest_on_edge(corners, i, k));
    if (is_line || !(w >= 0)) keep_nearer(&nearest, nearest_on_edge(corners, i, j));
    return nearest;
}

static Nearest nearest_in_volume(const Support *corners) {
    Nearest nearest = {vec3_splat(INFINITY)}, inside = {0};
    bool is_inside = true;
    for (int apex = 0; apex < 4; apex++) {
        int i = (apex + 1) & 3, j = (apex + 2) & 3, k = (apex + 3) & 3;
        Vec3 a = corners[i].point, up = vec3_sub(corners[apex].point, a);
        Vec3 normal = vec3_cross(vec3_sub(corners[j].point, a), vec3_sub(corners[k].point, a));
        double height = vec3_dot(normal, up), origin_height = -vec3_dot(normal, a);
        bool is_flat = height * height <= 1e-26 * vec3_square(normal) * vec3_square(up);
        if (!is_flat && height * origin_height >= 0) {
            inside.weights[apex] = origin_height / height;
        } else {
            is_inside = false;
            keep_nearer(&nearest, nearest_on_face(corners, i, j, k));
        }
    }
    return is_inside ? inside : nearest;
}

Nearest simplex_nearest(const Simplex *simplex) {
    if (simplex->count <= 2) return nearest_on_edge(simplex->corners, 0, (int)simplex->count - 1);
    if (simplex->count == 3) return nearest_on_face(simplex->corners, 0, 1, 2);
    return nearest_in_volume(simplex->corners);
}
