#include "shape/ray.h"

#include "shape/ray_mesh.h"

/* Ties go to the lowest face, so that the answer does not depend on the tree. */
static double keep_nearest_triangle(void *context, const Ray *ray, const Vec3 corners[3],
                                    uint32_t face, double far) {
    RayHit *hit = context;
    double distance = ray_triangle(ray, corners);
    if (!(distance >= 0 && distance <= far) || (distance == far && face > hit->face)) return far;
    Vec3 normal = vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0]));
    *hit = (RayHit){distance, normal, face};
    return distance;
}

typedef struct {
    double tube, distance; /* negative once the ray is known to start inside */
} TorusSearch;

static double keep_nearest_capsule(void *context, const Ray *ray, const Vec3 corners[3],
                                   uint32_t face, double far) {
    (void)face;
    TorusSearch *search = context;
    RaySpan span = ray_capsule(ray, corners[0], corners[1], search->tube);
    if (span.enter > span.exit || span.exit < 0 || span.enter > far) return far;
    return search->distance = span.enter;
}

static RaySpan ray_torus(const Shape *shape, const Ray *ray, double far) {
    TorusSearch search = {shape->radius, INFINITY};
    ray_visit_mesh(shape, ray, far, keep_nearest_capsule, &search);
    if (search.distance == INFINITY) return (RaySpan){INFINITY, -INFINITY};
    /* The normal is that of the true circle, which has no joints. */
    Vec3 point = vec3_add_scaled(ray->origin, ray->direction, search.distance);
    Vec3 outward = vec3_unit(vec3_make(point.x, point.y, 0));
    return (RaySpan){search.distance, INFINITY,
                     vec3_add_scaled(point, outward, -shape->bounds.max.x)};
}

static RaySpan ray_solid(const Shape *shape, const Ray *ray, double far) {
    if (shape->kind == SHAPE_TORUS) return ray_torus(shape, ray, far);
    if (shape->kind == SHAPE_HULL) return ray_hull(ray, shape->hull);
    if (shape->kind == SHAPE_BOX) return ray_box(ray, shape->bounds.max);
    return ray_capsule(ray, shape->bounds.min, shape->bounds.max, shape->radius);
}

/* A polyhedron without volume has no inside, and perhaps no inverse: its faces are hit in place. */
static bool cast_at_faces(const Placed *placed, Vec3 origin, Vec3 direction, RayHit *hit) {
    Convex convex = placed_convex(placed);
    const Hull *hull = convex.hull;
    Ray ray = ray_make(vec3_sub(origin, convex.frame.origin), direction);
    convex.frame.origin = VEC3_ZERO;
    for (const HullFace *face = hull->faces; face < hull->faces + hull->face_count; face++) {
        const uint32_t *indices = hull->corners + face->first_corner;
        for (uint32_t i = 2; i < face->corner_count; i++) {
            Vec3 corners[3];
            for (uint32_t k = 0; k < 3; k++)
                corners[k] = convex_vertex(&convex, indices[k ? i + k - 2 : 0]);
            keep_nearest_triangle(hit, &ray, corners, 0, hit->distance);
        }
    }
    return hit->face != NONE;
}

static bool is_flat_polyhedron(const Shape *shape, const Mat3 *inverse) {
    if (shape->kind != SHAPE_HULL && shape->kind != SHAPE_BOX) return false;
    return mat3_determinant(inverse) == 0 || (shape->hull && shape->hull->face_count < 4);
}

static bool cast_in_own_space(const Shape *shape, const Ray *ray, RayHit *hit) {
    if (!shape_is_solid(shape)) {
        ray_visit_mesh(shape, ray, hit->distance, keep_nearest_triangle, hit);
        return hit->face != NONE;
    }
    RaySpan span = ray_solid(shape, ray, hit->distance);
    if (!(span.enter >= 0 && span.enter <= lesser(span.exit, hit->distance))) return false;
    *hit = (RayHit){span.enter, span.normal};
    return true;
}

bool shape_cast_ray(const Placed *placed, const Mat3 *inverse, Vec3 origin, Vec3 direction,
                    RayHit *hit) {
    RayHit found = {.distance = hit->distance, .face = NONE};
    Mat3 own_inverse;
    if (shape_is_convex(placed->shape)) {
        own_inverse = mat3_inverse(&placed->frame.linear);
        inverse = &own_inverse;
    }
    if (is_flat_polyhedron(placed->shape, inverse)) {
        if (!cast_at_faces(placed, origin, direction, &found)) return false;
    } else {
        Ray ray = ray_make(mat3_apply(inverse, vec3_sub(origin, placed->frame.origin)),
                           mat3_apply(inverse, direction));
        if (!cast_in_own_space(placed->shape, &ray, &found)) return false;
        found.normal = mat3_apply_transposed(inverse, found.normal);
    }
    if (vec3_is_zero(found.normal)) found.normal = direction;
    double side = -copysign(1, vec3_dot(found.normal, direction));
    hit->distance = fabs(found.distance);
    hit->normal = vec3_scale(found.normal, side / vec3_length(found.normal));
    hit->face = shape_is_solid(placed->shape) ? NONE : found.face;
    return true;
}
