/* The surface's moments give the centre and the axis; the vertices, turned about that axis into one
 * plane, give the circle of the tube. */
#include "shape/bulk.h"
#include "shape/fit.h"

typedef struct {
    Affine frame;
    double radius, tube;
} Ring;

/* By area, since a count of vertices would be biased by those that a seam repeats. */
static BULKY Affine principal_frame(const Cloud *cloud) {
    Moments moments = {0};
    for (uint32_t triangle = 0; triangle < cloud->triangle_count; triangle++) {
        Vec3 corners[3];
        for (int i = 0; i < 3; i++)
            corners[i] =
                vec3_sub(cloud->points[cloud->corners[3 * triangle + i]], cloud->points[0]);
        moments_add_sheet(&moments, corners);
    }
    Bulk bulk;
    moments_bulk(&moments, 1, &bulk);
    Vec3 spreads;
    return (Affine){mat3_eigenvectors(&bulk.inertia, &spreads),
                    vec3_add(bulk.center, cloud->points[0])};
}

static Vec3 in_frame(const Affine *frame, Vec3 point) {
    return mat3_apply_transposed(&frame->linear, vec3_sub(point, frame->origin));
}

/* The distance from the axis in x, and the height along it in y. */
static Vec3 in_section(const Affine *frame, Vec3 point) {
    Vec3 local = in_frame(frame, point);
    return vec3_make(sqrt(local.x * local.x + local.y * local.y), local.z, 0);
}

/* Whether no triangle crosses the axis, and some lie in every direction from it. */
static bool surrounds_hole(const Cloud *cloud, const Affine *frame) {
    enum {
        SPOKES = 16
    };
    Vec3 spokes[SPOKES] = {0};
    for (int i = 0; i < SPOKES; i++)
        sine_cosine((i + 0.37) * 2 * PI / SPOKES, &spokes[i].y, &spokes[i].x);
    uint32_t crossed = 0, all = (1u << SPOKES) - 1;
    for (uint32_t triangle = 0; triangle < cloud->triangle_count; triangle++) {
        Vec3 corners[3];
        for (int i = 0; i < 3; i++)
            corners[i] = in_frame(frame, cloud->points[cloud->corners[3 * triangle + i]]);
        double least = INFINITY, most = -INFINITY;
        for (int i = 0; i < 3; i++) {
            Vec3 a = corners[i], b = corners[(i + 1) % 3];
            double turn = vec3_cross(a, b).z;
            least = lesser(least, turn);
            most = greater(most, turn);
            for (int k = 0; k < SPOKES && crossed != all; k++) {
                if (vec3_cross(a, spokes[k]).z * turn > 0 && vec3_cross(spokes[k], b).z * turn > 0)
                    crossed |= 1u << k;
            }
        }
        double rounding = 1e-5 * (most - least), whole = fabs(least + most);
        bool is_edge_on = whole <= 1e-5 * (vec3_square(corners[0]) + vec3_square(corners[1]));
        if (!is_edge_on && (least >= -rounding || most <= rounding)) return false;
    }
    return crossed == all;
}

/* Takes the ring about the frame's Z if its tube is the thinnest yet. The fit is by least squares
 * in the squared distance (Kåsa), which is exact for any three points of a circle. */
static void try_ring(const Cloud *cloud, const Affine *frame, Ring *best) {
    Bounds bounds = BOUNDS_EMPTY;
    for (uint32_t i = 0; i < cloud->point_count; i++)
        bounds = bounds_include(&bounds, in_section(frame, cloud->points[i]));
    Vec3 middle = bounds_center(&bounds), half = bounds_half_size(&bounds), sums = VEC3_ZERO;
    /* Keeps the centre in the middle along any direction in which the points do not spread. */
    double damping = 1e-6 * vec3_square(half) * cloud->point_count;
    Mat3 normal = mat3_diagonal(vec3_make(damping, damping, 0));
    for (uint32_t i = 0; i < cloud->point_count; i++) {
        Vec3 row = vec3_sub(in_section(frame, cloud->points[i]), middle);
        double square = vec3_square(row);
        row.z = 1;
        mat3_add_outer(&normal, row, row);
        sums = vec3_add_scaled(sums, row, square / 2);
    }
    Mat3 inverse = mat3_inverse(&normal);
    Vec3 shift = vec3_min(vec3_max(mat3_apply(&inverse, sums), vec3_negate(half)), half);
    Vec3 center = vec3_add(middle, shift);
    double tube = 0;
    for (uint32_t i = 0; i < cloud->point_count; i++)
        tube = greater(tube, vec3_distance(in_section(frame, cloud->points[i]), center));
    if (tube < best->tube)
        *best = (Ring){{frame->linear, vec3_add_scaled(frame->origin, frame->linear.z, center.y)},
                       center.x,
                       tube};
}

Status fit_torus(const Cloud *cloud, Shape **shape) {
    Affine frame = principal_frame(cloud);
    Ring best = {.tube = INFINITY};
    for (int i = 0; i < 3; i++) {
        frame.linear = mat3_make(frame.linear.y, frame.linear.z, frame.linear.x);
        if (surrounds_hole(cloud, &frame)) try_ring(cloud, &frame, &best);
    }
    if (best.tube == INFINITY) return STATUS_NOT_A_TORUS;
    *shape = shape_create_torus(best.radius, best.tube);
    if (!*shape) return STATUS_OUT_OF_MEMORY;
    (*shape)->offset = best.frame;
    return STATUS_OK;
}
