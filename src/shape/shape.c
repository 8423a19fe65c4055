#include "shape/shape.h"

#include "core/memory.h"
#include "core/tolerance.h"
#include "shape/mesh_build.h"
#include "shape/skin.h"
#include "shape/stretch.h"

/* A matrix that squeezes one direction this much more than another has no useful inverse. */
#define FLATTEST 1e-6

/* Stretches this alike are the same: instance matrices and animation tracks are floats. */
#define STRETCH_ROUNDING 4e-6

/* Quantised rotations scale a bone a little in every frame, which must not refit its capsule. */
#define ROUGH_STRETCH 5e-3

Shape shape_primitive(ShapeKind kind, Vec3 half_size, double radius) {
    return (Shape){.kind = kind,
                   .scaling = SCALING_NONE,
                   .references = 1,
                   .stretch = MAT3_IDENTITY,
                   .offset = AFFINE_IDENTITY,
                   .bounds = bounds_around(VEC3_ZERO, half_size),
                   .radius = radius};
}

Shape *shape_create_primitive(ShapeKind kind, Vec3 half_size, double radius) {
    Shape *shape = memory_allocate(1, sizeof *shape);
    if (shape) *shape = shape_primitive(kind, half_size, radius);
    return shape;
}

void shape_retain(Shape *shape) {
    shape->references++;
}

void shape_release(Shape *shape) {
    if (!shape || --shape->references) return;
    memory_free(shape->hull);
    skin_free(shape);
    mesh_free(&shape->mesh);
    memory_free(shape);
}

static double square_norm(const Mat3 *m) {
    return vec3_square(m->x) + vec3_square(m->y) + vec3_square(m->z);
}

static bool is_flattening(const Mat3 *m) {
    Mat3 cofactors =
        mat3_make(vec3_cross(m->y, m->z), vec3_cross(m->z, m->x), vec3_cross(m->x, m->y));
    double determinant = vec3_dot(m->x, cofactors.x);
    double least = FLATTEST * FLATTEST * square_norm(&cofactors) * square_norm(m);
    /* The cofactors of a matrix that leaves only a line are mere rounding. */
    bool leaves_line = square_norm(&cofactors) <= 1e-20 * square_norm(m) * square_norm(m);
    return leaves_line || determinant * determinant <= greater(least, 1e-120);
}

Mat3 stretch_of(const Mat3 *linear) {
    Mat3 rotation = mat3_rotation_of(linear), back = mat3_transpose(&rotation);
    return mat3_multiply(&back, linear);
}

bool stretch_is_baked(ShapeKind kind, const Mat3 *linear) {
    if (kind == SHAPE_MESH || kind == SHAPE_TERRAIN) return is_flattening(linear);
    /* A scale of zero is how instances are hidden, and must not leave a point to bump into. */
    if (kind == SHAPE_BOX || kind == SHAPE_HULL) return square_norm(linear) == 0;
    return true;
}

bool shape_suits(const Shape *shape, const Mat3 *linear) {
    if (shape->scaling == SCALING_NONE) return true;
    if (shape->scaling == SCALING_AFFINE) return !stretch_is_baked(shape->kind, linear);
    Mat3 stretch = stretch_of(linear);
    double difference = mat3_difference(&stretch, &shape->stretch);
    double slack = shape->scaling == SCALING_ROUGH ? ROUGH_STRETCH : STRETCH_ROUNDING;
    return difference * difference <= slack * slack * square_norm(linear);
}

Affine shape_frame(const Shape *shape, const Affine *matrix) {
    Affine carried = *matrix;
    if (shape->scaling != SCALING_AFFINE) carried.linear = mat3_rotation_of(&matrix->linear);
    return affine_multiply(&carried, &shape->offset);
}

static BULKY Mat3 placed_half_axes(const Placed *placed) {
    Vec3 half = bounds_half_size(&placed->shape->bounds);
    const Mat3 *linear = &placed->frame.linear;
    return mat3_make(vec3_scale(linear->x, half.x), vec3_scale(linear->y, half.y),
                     vec3_scale(linear->z, half.z));
}

Vec3 placed_center(const Placed *placed) {
    return affine_apply(&placed->frame, bounds_center(&placed->shape->bounds));
}

double placed_reach(const Placed *placed) {
    Mat3 axes = placed_half_axes(placed);
    double shear = fabs(vec3_dot(axes.x, axes.y)) + fabs(vec3_dot(axes.y, axes.z)) +
                   fabs(vec3_dot(axes.z, axes.x));
    return sqrt(vec3_square(axes.x) + vec3_square(axes.y) + vec3_square(axes.z) + 2 * shear);
}

FAST Bounds placed_bounds(const Placed *placed) {
    const Shape *shape = placed->shape;
    if (bounds_is_empty(&shape->bounds)) return BOUNDS_EMPTY;
    Bounds bounds = bounds_transform(&shape->bounds, &placed->frame);
    return bounds_inflate(&bounds, shape->radius);
}

static bool is_planar(const Mesh *mesh) {
    const Packet *packets = mesh->packets;
    Vec3 first[3];
    for (int i = 0; i < 3; i++) first[i] = lanes3_get(&packets->corners[i], 0);
    Vec3 normal = triangle_normal(first);
    for (uint32_t i = 0; i < 12 * mesh->tree.leaf_count; i++) {
        Vec3 offset = vec3_sub(lanes3_get(&packets[i / 12].corners[i % 3], i / 3 % 4), first[0]);
        if (fabs(vec3_dot(offset, normal)) > 1e-4 * vec3_largest(offset)) return false;
    }
    return true;
}

bool placed_is_flat(const Placed *placed) {
    Shape *shape = placed->shape;
    if (shape->kind == SHAPE_MESH && !shape->skin) {
        if (shape->surveyed != shape->revision + 1) shape->is_planar = is_planar(&shape->mesh);
        shape->surveyed = shape->revision + 1;
        return shape->is_planar;
    }
    if (shape->kind != SHAPE_BOX && shape->kind != SHAPE_HULL) return false;
    if (shape->hull && shape->hull->face_count <= 2) return true;
    /* Its frame may have flattened it. Its volume over its area is near enough its thickness. */
    Mat3 axes = placed_half_axes(placed);
    double area = vec3_length(vec3_cross(axes.x, axes.y)) +
                  vec3_length(vec3_cross(axes.y, axes.z)) + vec3_length(vec3_cross(axes.z, axes.x));
    return fabs(mat3_determinant(&axes)) <= 2 * FLUSH * area;
}

void placed_convex_into(const Placed *placed, Convex *convex) {
    const Shape *shape = placed->shape;
    const Affine *frame = &placed->frame;
    Vec3 half = shape->bounds.max;
    convex->radius = shape->radius;
    convex->drift = NULL;
    convex->face = NONE;
    if (shape_is_round(shape)) {
        convex->points[0] = vec3_add_scaled(frame->origin, frame->linear.y, -half.y);
        convex->points[1] = convex->points[2] =
            vec3_add_scaled(frame->origin, frame->linear.y, half.y);
        convex->hull = NULL;
        convex->count = shape->kind == SHAPE_CAPSULE && half.y > 0 ? 2 : 1;
        return;
    }
    bool is_box = shape->kind == SHAPE_BOX;
    convex->hull = is_box ? &UNIT_CUBE : shape->hull;
    convex->count = convex->hull->vertex_count;
    convex->frame.origin = frame->origin;
    for (int i = 0; i < 3; i++)
        convex->frame.linear.columns[i] =
            vec3_scale(frame->linear.columns[i], is_box ? half.raw[i] : 1);
}
