#include "shape/fit.h"

#include "core/memory.h"
#include "shape/mesh_build.h"
#include "shape/mesh_source.h"
#include "shape/stretch.h"

/* By the same measure as for a mesh. */
static bool is_usable(const Vec3 *corners) {
    Vec3 u = vec3_sub(corners[1], corners[0]), v = vec3_sub(corners[2], corners[0]);
    double reach = vec3_largest(corners[0]) + vec3_largest(u) + vec3_largest(v);
    return reach < LARGEST_COORDINATE &&
           vec3_square(vec3_cross(u, v)) > 1e-28 * vec3_square(u) * vec3_square(v);
}

/* `numbers` starts as zeros, and gets one more than each vertex's place in the cloud. */
static Status gather(const Geometry *geometry, const Mat3 *stretch, uint32_t *numbers,
                     Cloud *cloud) {
    for (uint32_t triangle = 0; triangle < geometry->triangle_count; triangle++) {
        uint32_t vertices[3];
        Vec3 corners[3];
        for (uint32_t i = 0; i < 3; i++) {
            vertices[i] = geometry_vertex(geometry, 3 * triangle + i);
            if (vertices[i] >= geometry->vertex_count) return STATUS_INDEX_OUT_OF_RANGE;
            const float *position = geometry->positions + 3 * (size_t)vertices[i];
            corners[i] = mat3_apply(stretch, vec3_make(position[0], position[1], position[2]));
        }
        if (!is_usable(corners)) continue;
        for (uint32_t i = 0; i < 3; i++) {
            if (!numbers[vertices[i]]) {
                cloud->points[cloud->point_count++] = corners[i];
                numbers[vertices[i]] = cloud->point_count;
            }
            cloud->corners[3 * cloud->triangle_count + i] = numbers[vertices[i]] - 1;
        }
        cloud->triangle_count++;
    }
    return STATUS_OK;
}

static bool fills_bounds(const Hull *hull, const Bounds *bounds) {
    for (uint32_t i = 0; hull->vertex_count == 8 && i < 3 * 8; i++) {
        double value = hull->vertices[i / 3].raw[i % 3];
        if (value != bounds->min.raw[i % 3] && value != bounds->max.raw[i % 3]) return false;
    }
    return hull->vertex_count == 8 && hull->face_count == 6;
}

static void set_box(Shape *shape, const FittedBox *box) {
    shape->kind = SHAPE_BOX;
    shape->bounds = bounds_around(VEC3_ZERO, bounds_half_size(&box->bounds));
    shape->offset.linear = box->axes;
    shape->offset.origin = mat3_apply(&box->axes, bounds_center(&box->bounds));
}

/* `shape` starts as one of nothing. */
static Status fit_convex(ShapeKind kind, const Cloud *cloud, Shape *shape) {
    FittedCapsule capsule;
    shape->kind = kind;
    if (kind == SHAPE_SPHERE) {
        fit_sphere(cloud->points, cloud->point_count, &capsule);
        shape_set_capsule(shape, &capsule);
        return STATUS_OK;
    }
    Hull *hull = hull_build(cloud->points, cloud->point_count);
    if (!hull) return STATUS_OUT_OF_MEMORY;
    for (uint32_t i = 0; i < hull->vertex_count; i++)
        shape->bounds = bounds_include(&shape->bounds, hull->vertices[i]);
    if (kind == SHAPE_CAPSULE) {
        fit_capsule(hull, &capsule);
        shape_set_capsule(shape, &capsule);
    } else if (kind == SHAPE_BOX || fills_bounds(hull, &shape->bounds)) {
        /* The commonest hull of all is a box, and boxes have faster tests. */
        FittedBox box = {shape->offset.linear, shape->bounds};
        if (kind == SHAPE_BOX) fit_box(hull, &box);
        set_box(shape, &box);
    } else {
        shape->hull = hull;
        return STATUS_OK;
    }
    memory_free(hull);
    return STATUS_OK;
}

static Status fit_cloud(ShapeKind kind, const Cloud *cloud, Shape **shape) {
    if (kind == SHAPE_TORUS && cloud->triangle_count) return fit_torus(cloud, shape);
    if (kind == SHAPE_TERRAIN && cloud->triangle_count) return STATUS_NOT_A_GRID;
    *shape = shape_create_primitive(SHAPE_MESH, vec3_splat(-INFINITY), 0);
    if (!*shape) return STATUS_OUT_OF_MEMORY;
    return cloud->triangle_count ? fit_convex(kind, cloud, *shape) : STATUS_OK;
}

static Status fit_vertices(ShapeKind kind, const Geometry *geometry, const Mat3 *stretch,
                           Shape **shape) {
    uint32_t corner_count = 3 * geometry->triangle_count, vertex_count = geometry->vertex_count;
    uint32_t most_points = vertex_count < corner_count ? vertex_count : corner_count;
    uint32_t *numbers = memory_allocate_zeroed(vertex_count, sizeof *numbers);
    Cloud cloud = {memory_allocate(most_points, sizeof(Vec3)),
                   memory_allocate(corner_count, sizeof(uint32_t))};
    Status status = STATUS_OUT_OF_MEMORY;
    if (numbers && cloud.points && cloud.corners)
        status = gather(geometry, stretch, numbers, &cloud);
    memory_free(numbers);
    if (status == STATUS_OK) status = fit_cloud(kind, &cloud, shape);
    memory_free(cloud.points);
    memory_free(cloud.corners);
    if (status != STATUS_OK) return status;
    (*shape)->triangle_count = cloud.triangle_count;
    (*shape)->skipped_count = geometry->triangle_count - cloud.triangle_count;
    return STATUS_OK;
}

static Status fit_surface(ShapeKind kind, const Geometry *geometry, const Mat3 *stretch,
                          Shape **result) {
    Shape *shape = *result = memory_allocate_zeroed(1, sizeof *shape);
    if (!shape) return STATUS_OUT_OF_MEMORY;
    shape->kind = kind;
    shape->references = 1;
    return kind == SHAPE_MESH ? mesh_shape_build(shape, geometry, stretch)
                              : terrain_shape_build(shape, geometry, stretch);
}

Status shape_fit(ShapeKind kind, const Geometry *geometry, const Mat3 *linear, Shape **shape) {
    if (geometry->triangle_count > MESH_MAX_TRIANGLES) return STATUS_TOO_MANY_TRIANGLES;
    bool is_baked = stretch_is_baked(kind, linear);
    Mat3 stretch = is_baked ? stretch_of(linear) : MAT3_IDENTITY;
    Shape *fitted = NULL;
    Status status = kind < SHAPE_MESH
                        ? fit_vertices(kind, geometry, &stretch, &fitted)
                        : fit_surface(kind, geometry, is_baked ? &stretch : NULL, &fitted);
    if (status == STATUS_NOT_A_GRID) {
        /* A grid that is flattened from the side is one no more, and an empty one never was. */
        shape_release(fitted);
        fitted = NULL;
        status = is_baked ? fit_surface(SHAPE_MESH, geometry, &stretch, &fitted)
                          : fit_vertices(kind, geometry, &stretch, &fitted);
    }
    if (status != STATUS_OK) {
        shape_release(fitted);
        return status;
    }
    fitted->scaling = is_baked ? SCALING_BAKED : SCALING_AFFINE;
    /* A box or a hull of nothing is a mesh, but suits a flattening matrix all the same. */
    if (!is_baked && stretch_is_baked(fitted->kind, linear)) fitted->scaling = SCALING_NONE;
    fitted->stretch = stretch;
    *shape = fitted;
    return STATUS_OK;
}
