#include "shape/ray.h"

#include "shape/ray_mesh.h"

/* Ties go to the lowest face, so that the answer does not depend on the tree. */
static inline bool keep_if_nearer(RayHit *hit, const Ray *ray, const Vec3 corners[3],
                                  uint32_t face) {
    double distance = ray_triangle(ray, corners);
    if (!(distance >= 0 && distance <= hit->distance)) return false;
    if (distance == hit->distance && face > hit->face) return false;
    Vec3 normal = vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0]));
    *hit = (RayHit){distance, normal, face};
    return true;
}

static bool cast_at_surface(const Shape *shape, const Mat3 *inverse, Vec3 origin, Vec3 direction,
                            RayHit *hit) {
    RayWalk walk;
    if (!ray_walk_begin(&walk, shape, inverse, origin, direction, hit->distance)) return false;
    Vec3 corners[3];
    for (uint32_t face; (face = ray_walk_next(&walk, corners)) != NONE;)
        if (keep_if_nearer(hit, &walk.ray, corners, face)) ray_walk_shorten(&walk, hit->distance);
    return hit->face != NONE;
}

static RaySpan ray_torus(const Shape *shape, const Ray *ray, double far) {
    RayWalk walk;
    Vec3 corners[3];
    double distance = INFINITY; /* negative once the ray is known to start inside */
    bool is_near = ray_walk_begin(&walk, shape, &ALREADY_MAPPED, ray->origin, ray->direction, far);
    while (is_near && far >= 0 && ray_walk_next(&walk, corners) != NONE) {
        RaySpan span = ray_capsule(ray, corners[0], corners[1], shape->radius);
        if (span.enter > span.exit || span.exit < 0 || span.enter > far) continue;
        ray_walk_shorten(&walk, distance = far = span.enter);
    }
    if (distance == INFINITY) return (RaySpan){INFINITY, -INFINITY};
    /* The normal is that of the true circle, which has no joints. */
    Vec3 point = vec3_add_scaled(ray->origin, ray->direction, distance);
    Vec3 outward = vec3_unit(vec3_make(point.x, point.y, 0));
    return (RaySpan){distance, INFINITY, vec3_add_scaled(point, outward, -shape->bounds.max.x)};
}

static RaySpan ray_solid(const Shape *shape, const Ray *ray, double far) {
    if (shape->kind == SHAPE_TORUS) return ray_torus(shape, ray, far);
    if (shape->kind == SHAPE_HULL) return ray_hull(ray, shape->hull);
    if (shape->kind == SHAPE_BOX) return ray_box(ray, shape->bounds.max);
    return ray_capsule(ray, shape->bounds.min, shape->bounds.max, shape->radius);
}

/* A polyhedron without volume has no inside, and perhaps no inverse: its faces are hit in place. */
static OUT_OF_LINE bool cast_at_faces(const Placed *placed, Vec3 origin, Vec3 direction,
                                      RayHit *hit) {
    Convex convex = placed_convex(placed);
    const Hull *hull = convex.hull;
    Ray ray = {vec3_sub(origin, convex.frame.origin), direction};
    ray_shear(&ray);
    convex.frame.origin = VEC3_ZERO;
    for (const HullFace *face = hull->faces; face < hull->faces + hull->face_count; face++) {
        const uint32_t *indices = hull->corners + face->first_corner;
        for (uint32_t i = 2; i < face->corner_count; i++) {
            Vec3 corners[3];
            for (uint32_t k = 0; k < 3; k++)
                corners[k] = convex_vertex(&convex, indices[k ? i + k - 2 : 0]);
            keep_if_nearer(hit, &ray, corners, 0);
        }
    }
    return hit->face != NONE;
}

/* Flattened along a slant, a frame keeps a volume of rounding, and its inverse is noise. */
static bool is_flat_polyhedron(const Placed *placed, const Mat3 *inverse) {
    const Shape *shape = placed->shape;
    if (shape->kind != SHAPE_HULL && shape->kind != SHAPE_BOX) return false;
    const Mat3 *linear = &placed->frame.linear;
    double upright = vec3_largest(linear->x) * vec3_largest(linear->y) * vec3_largest(linear->z);
    return fabs(mat3_determinant(linear)) <= 1e-10 * upright || mat3_determinant(inverse) == 0 ||
           (shape->hull && shape->hull->face_count < 4);
}

static OUT_OF_LINE bool cast_at_solid(const Shape *shape, const Mat3 *inverse, Vec3 origin,
                                      Vec3 direction, RayHit *hit) {
    Ray ray = {mat3_apply(inverse, origin), mat3_apply(inverse, direction)};
    RaySpan span = ray_solid(shape, &ray, hit->distance);
    if (!(span.enter >= 0 && span.enter <= lesser(span.exit, hit->distance))) return false;
    *hit = (RayHit){span.enter, span.normal};
    return true;
}

bool shape_cast_ray(const Placed *placed, const Mat3 *inverse, Vec3 origin, Vec3 direction,
                    RayHit *hit) {
    const Shape *shape = placed->shape;
    RayHit found = {.distance = hit->distance, .face = NONE};
    if (is_flat_polyhedron(placed, inverse)) {
        if (!cast_at_faces(placed, origin, direction, &found)) return false;
    } else {
        Vec3 offset = vec3_sub(origin, placed->frame.origin);
        if (shape_is_solid(shape) ? !cast_at_solid(shape, inverse, offset, direction, &found)
                                  : !cast_at_surface(shape, inverse, offset, direction, &found))
            return false;
        found.normal = mat3_apply_transposed(inverse, found.normal);
    }
    if (vec3_is_zero(found.normal)) found.normal = direction;
    double side = -copysign(1, vec3_dot(found.normal, direction));
    hit->distance = fabs(found.distance);
    hit->normal = vec3_scale(found.normal, side / vec3_length(found.normal));
    hit->face = shape_is_solid(placed->shape) ? NONE : found.face;
    return true;
}
