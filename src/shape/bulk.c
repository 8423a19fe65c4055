#include "shape/bulk.h"

#include "core/array.h"
#include "shape/skin.h"

/* What a plane, a line or a point is given, so that it has a mass and can be turned. */
#define LEAST_THICKNESS 1e-3

/* A volume under this part of its area times its size is mere rounding. */
#define FLAT 2e-6

/* A surface, with its triangles taken both as sheets and as the bases of cones from the origin. */
typedef struct {
    Moments solid, sheet;
    Vec3 normals; /* their integral, which is zero on a closed surface */
    Mat3 flux;    /* that of position times normal, which is the volume times the identity there */
    double size;
} Surface;

typedef ARRAY(Vec3) PointList;
typedef ARRAY(uint8_t) FlagList;

/* A triangle has three vertices; its cone has four, the last of which is zero. */
static void add_simplex(Moments *moments, const Vec3 *corners, double amount, double vertices) {
    Vec3 sum = vec3_add(vec3_add(corners[0], corners[1]), corners[2]);
    moments->amount += amount;
    moments->first = vec3_add_scaled(moments->first, sum, amount / vertices);
    for (int i = 0; i < 4; i++) {
        Vec3 v = i < 3 ? corners[i] : sum;
        mat3_add_outer(&moments->second, v, vec3_scale(v, amount / (vertices * (vertices + 1))));
    }
}

static Vec3 area_vector(const Vec3 *corners) {
    Vec3 u = vec3_sub(corners[1], corners[0]), v = vec3_sub(corners[2], corners[0]);
    return vec3_scale(vec3_cross(u, v), 0.5);
}

void moments_add_sheet(Moments *moments, const Vec3 *corners) {
    add_simplex(moments, corners, vec3_length(area_vector(corners)), 3);
}

/* Adds `scale` times the inertia of a unit point at `arm`. */
static void add_point_inertia(Mat3 *inertia, Vec3 arm, double scale) {
    mat3_add_outer(inertia, arm, vec3_scale(arm, -scale));
    for (int i = 0; i < 3; i++) inertia->columns[i].raw[i] += scale * vec3_square(arm);
}

void moments_bulk(const Moments *moments, double scale, Bulk *bulk) {
    const Mat3 *second = &moments->second;
    bulk->volume = moments->amount * scale;
    bulk->center = vec3_scale(moments->first, 1 / moments->amount);
    for (int i = 0; i < 3; i++) {
        bulk->inertia.columns[i] = vec3_scale(second->columns[i], -scale);
        bulk->inertia.columns[i].raw[i] += scale * (second->x.x + second->y.y + second->z.z);
    }
    add_point_inertia(&bulk->inertia, bulk->center, -bulk->volume);
}

void bulk_add(Bulk *whole, const Bulk *part) {
    if (whole->volume == 0) {
        *whole = *part;
        return;
    }
    double share = part->volume / (whole->volume + part->volume);
    Vec3 arm = vec3_sub(part->center, whole->center), *columns = whole->inertia.columns;
    for (int i = 0; i < 3; i++) columns[i] = vec3_add(columns[i], part->inertia.columns[i]);
    add_point_inertia(&whole->inertia, arm, whole->volume * share);
    whole->center = vec3_add_scaled(whole->center, arm, share);
    whole->volume += part->volume;
}

/* Of a solid that is round about the unit `axis`. */
static void turned_bulk(double volume, Vec3 axis, double along, double across, Bulk *bulk) {
    *bulk = (Bulk){volume, VEC3_ZERO, mat3_diagonal(vec3_splat(along))};
    add_point_inertia(&bulk->inertia, axis, across - along);
}

static void capsule_bulk(Vec3 half_axis, double radius, Bulk *bulk) {
    if (radius == 0) radius = LEAST_THICKNESS / 2;
    double half = vec3_length(half_axis), square = radius * radius;
    double tube = 2 * PI * square * half, caps = 4 * PI * square * radius / 3;
    double across = tube * (square / 4 + half * half / 3) +
                    caps * (0.4 * square + half * half + 0.75 * half * radius);
    turned_bulk(tube + caps, vec3_unit(half_axis), (tube / 2 + 0.4 * caps) * square, across, bulk);
}

static void torus_bulk(Vec3 axis, double radius, double tube, Bulk *bulk) {
    if (tube == 0) tube = LEAST_THICKNESS / 2;
    double volume = 2 * PI * PI * radius * tube * tube;
    turned_bulk(volume, axis, volume * (radius * radius + 0.75 * tube * tube),
                volume * (radius * radius / 2 + 0.625 * tube * tube), bulk);
}

static void add_triangle(Surface *surface, const Vec3 *corners) {
    Vec3 area = area_vector(corners), sum = vec3_add(vec3_add(corners[0], corners[1]), corners[2]);
    add_simplex(&surface->solid, corners, vec3_dot(area, corners[0]) / 3, 4);
    moments_add_sheet(&surface->sheet, corners);
    surface->normals = vec3_add(surface->normals, area);
    mat3_add_outer(&surface->flux, vec3_scale(sum, 1.0 / 3), area);
    for (int i = 0; i < 3; i++) surface->size = greater(surface->size, vec3_length(corners[i]));
}

/* Of `count` corners, taken from the first point. Without `indices` they are the points in order.
 */
static void integrate(const Vec3 *points, const uint32_t *indices, uint32_t count,
                      const Mat3 *linear, Surface *surface) {
    *surface = (Surface){0};
    Vec3 corners[3];
    for (uint32_t i = 0; i < count; i++) {
        corners[i % 3] = mat3_apply(linear, vec3_sub(points[indices ? indices[i] : i], points[0]));
        if (i % 3 == 2) add_triangle(surface, corners);
    }
}

static bool is_flat(const Surface *surface) {
    return fabs(surface->solid.amount) <= FLAT * surface->sheet.amount * surface->size;
}

/* By its integrals, which unlike a count of edges are not misled by seams and T-junctions. */
static bool is_closed(const Surface *surface) {
    double volume = surface->solid.amount;
    Mat3 closed = mat3_diagonal(vec3_splat(volume));
    double leak =
        mat3_difference(&surface->flux, &closed) + vec3_length(surface->normals) * surface->size;
    return !is_flat(surface) &&
           leak <= 1e-4 * fabs(volume) + FLAT / 4 * surface->sheet.amount * surface->size;
}

static void solid_bulk(const Surface *surface, Bulk *bulk) {
    moments_bulk(&surface->solid, copysign(1, surface->solid.amount), bulk);
}

static Vec3 furthest_vertex(const Hull *hull, const Mat3 *linear, Vec3 from) {
    Vec3 best = from;
    double furthest = 0;
    for (uint32_t i = 0; i < hull->vertex_count; i++) {
        double square = vec3_square(mat3_apply(linear, vec3_sub(hull->vertices[i], from)));
        if (square > furthest) best = hull->vertices[i];
        furthest = greater(furthest, square);
    }
    return best;
}

static void hull_bulk(const Hull *hull, const Mat3 *linear, Bulk *bulk) {
    Surface surface;
    integrate(hull->vertices, hull->triangles, 3 * hull->triangle_count, linear, &surface);
    Vec3 base = hull->vertices[0];
    if (!is_flat(&surface)) {
        solid_bulk(&surface, bulk);
    } else if (surface.sheet.amount > FLAT * surface.size * surface.size) {
        moments_bulk(&surface.sheet, LEAST_THICKNESS / 2, bulk);
    } else {
        base = furthest_vertex(hull, linear, base);
        Vec3 line = vec3_sub(furthest_vertex(hull, linear, base), base);
        Vec3 half_axis = vec3_scale(mat3_apply(linear, line), 0.5);
        capsule_bulk(half_axis, 0, bulk);
        bulk->center = half_axis;
    }
    bulk->center = vec3_add(bulk->center, mat3_apply(linear, base));
}

/* Lists the corners of each triangle once, though a sliver may be in several leaves. */
static bool list_corners(const Mesh *mesh, FlagList *listed, PointList *corners) {
    for (uint32_t leaf = 0; leaf < mesh->tree.leaf_count; leaf++) {
        for (uint32_t index = 0; index < mesh->packets_per_leaf; index++) {
            Packet scratch;
            const Packet *packet = mesh_packet(mesh, leaf, index, &scratch);
            for (unsigned lane = 0; lane < 4; lane++) {
                uint32_t face = packet->faces[lane], byte = face / 8, bit = 1u << face % 8;
                if (face == NONE) continue;
                while (listed->count <= byte)
                    if (!array_push(listed, 0)) return false;
                if (listed->items[byte] & bit) continue;
                listed->items[byte] |= bit;
                for (int i = 0; i < 3; i++)
                    if (!array_push(corners, lanes3_get(&packet->corners[i], lane))) return false;
            }
        }
    }
    return true;
}

static bool surface_bulk(const PointList *corners, const Mat3 *linear, Bulk *bulk) {
    if (!corners->count) return true;
    Surface surface;
    integrate(corners->items, NULL, corners->count, linear, &surface);
    if (is_closed(&surface)) {
        solid_bulk(&surface, bulk);
        bulk->center = vec3_add(bulk->center, mat3_apply(linear, corners->items[0]));
        /* Separate shells that are wound opposite ways can add up to what no body has. */
        Vec3 moments;
        mat3_eigenvectors(&bulk->inertia, &moments);
        if (2 * vec3_largest(moments) < moments.x + moments.y + moments.z) return true;
    }
    Hull *hull = hull_build(corners->items, corners->count);
    if (!hull) return false;
    hull_bulk(hull, linear, bulk);
    memory_free(hull);
    return true;
}

bool placed_bulk(const Placed *placed, Bulk *bulk) {
    Shape *shape = placed->shape;
    const Mat3 *linear = &placed->frame.linear;
    bool is_found = true;
    *bulk = (Bulk){0};
    if (shape_is_round(shape)) {
        capsule_bulk(vec3_scale(linear->y, shape->bounds.max.y), shape->radius, bulk);
    } else if (shape_is_convex(shape)) {
        Convex convex;
        placed_convex_into(placed, &convex);
        hull_bulk(convex.hull, &convex.frame.linear, bulk);
    } else if (shape->kind == SHAPE_TORUS) {
        torus_bulk(linear->z, shape->bounds.max.x, shape->radius, bulk);
    } else {
        FlagList listed = {0};
        PointList corners = {0};
        skin_pose(shape, 1, 1);
        is_found =
            list_corners(&shape->mesh, &listed, &corners) && surface_bulk(&corners, linear, bulk);
        array_free(&listed);
        array_free(&corners);
    }
    bulk->center = vec3_add(bulk->center, placed->frame.origin);
    return is_found;
}
