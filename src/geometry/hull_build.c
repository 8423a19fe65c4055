/* Snaps the points to a grid finer than floats, wraps them exactly, and merges what is coplanar. */
#include <string.h>

#include "geometry/hull.h"
#include "geometry/hull_parts.h"
#include "math/bounds.h"

/* What floats leave of flatness, as a part of the largest coordinate; and the most that is put down
 * to them, as a part of the hull's size. */
#define FLOAT_NOISE 4e-7
#define MOST_NOISE 2e-5

/* Up to here, trying every vertex beats climbing. */
#define FEW_VERTICES 20

typedef ARRAY(uint32_t) IndexList;

typedef struct {
    Vec3 *points; /* on the grid: the real one is origin + point * step */
    uint32_t count;
    Vec3 origin;
    double step, tolerance;
    uint32_t *marks; /* one for each point */
    FacetList facets;
    ARRAY(HullFace) faces;
    IndexList corners, triangles, group, ids;
} Builder;

static void snap(Builder *builder, const Vec3 *points) {
    Bounds bounds = BOUNDS_EMPTY;
    for (uint32_t i = 0; i < builder->count; i++) bounds = bounds_include(&bounds, points[i]);
    double size = vec3_largest(vec3_sub(bounds.max, bounds.min));
    double largest = greater(vec3_largest(bounds.min), vec3_largest(bounds.max));
    /* A power of two, so that floats of about the hull's size lie on the grid as they are. */
    double step = 0x1p-200;
    while (step * (HULL_GRID - 2) < size) step *= 2;
    builder->step = step;
    builder->tolerance = greater(lesser(FLOAT_NOISE * largest, MOST_NOISE * size) / step, 4);
    for (int axis = 0; axis < 3; axis++) {
        double least = rint(bounds.min.raw[axis] / step);
        builder->origin.raw[axis] = least * step;
        for (uint32_t i = 0; i < builder->count; i++)
            builder->points[i].raw[axis] = rint(points[i].raw[axis] / step) - least;
    }
}

/* Each corner is the furthest from what the earlier ones span. Gives how many stand apart. */
static uint32_t find_simplex(const Builder *builder, uint32_t *corners, Vec3 *axes) {
    uint32_t from = 0;
    for (uint32_t corner = 0; corner < 4; corner++) {
        Vec3 furthest = VEC3_ZERO;
        corners[corner] = from;
        for (uint32_t i = 0; i < builder->count; i++) {
            Vec3 arm = vec3_sub(builder->points[i], builder->points[from]);
            for (uint32_t axis = 0; axis + 1 < corner; axis++) arm = vec3_flatten(arm, axes[axis]);
            if (vec3_square(arm) <= vec3_square(furthest)) continue;
            furthest = arm;
            corners[corner] = i;
        }
        from = corners[0];
        if (!corner) continue;
        if (vec3_length(furthest) <= 2 * builder->tolerance) return corner;
        axes[corner - 1] = vec3_unit(furthest);
    }
    return 4;
}

/* The polygon around `ids`. One that is only a line keeps its ends as corners of no face. */
static bool add_face(Builder *builder, Vec3 normal) {
    IndexList *ids = &builder->ids, *corners = &builder->corners;
    if (!array_reserve(corners, corners->count + ids->count + 1)) return false;
    HullFace face = {vec3_unit(normal), 0, corners->count, ids->count};
    if (builder->group.count == 1) {
        memcpy(corners->items + corners->count, ids->items, 3 * sizeof *ids->items);
    } else {
        face.corner_count = hull_outline(builder->points, ids->items, ids->count, face.normal,
                                         builder->tolerance, corners->items + corners->count);
    }
    corners->count += face.corner_count;
    return face.corner_count < 3 || array_push(&builder->faces, face);
}

static bool add_flat_faces(Builder *builder, Vec3 normal) {
    IndexList *corners = &builder->corners;
    builder->group.count = 0;
    if (!array_reserve(&builder->ids, builder->count)) return false;
    for (uint32_t i = 0; i < builder->count; i++) builder->ids.items[i] = i;
    builder->ids.count = builder->count;
    if (!add_face(builder, normal)) return false;
    uint32_t count = corners->count;
    if (count < 3) return true;
    if (!array_reserve(corners, 2 * count) || !array_reserve(&builder->triangles, 6 * count))
        return false;
    for (uint32_t i = count; i-- > 0;) corners->items[corners->count++] = corners->items[i];
    /* A strip, where a fan would give one vertex all the others for neighbours. */
    for (uint32_t low = 0, high = count - 1; high - low > 1;) {
        uint32_t a = corners->items[high], b = corners->items[low];
        uint32_t c = corners->items[(high - low) % 2 ? ++low : --high];
        uint32_t both_sides[] = {a, b, c, c, b, a};
        memcpy(builder->triangles.items + builder->triangles.count, both_sides, sizeof both_sides);
        builder->triangles.count += 6;
    }
    return array_push(&builder->faces, (HullFace){vec3_negate(normal), 0, count, count});
}

/* Floods out from a facet over all that lie in its plane, and makes a face of them. */
static bool merge_from(Builder *builder, uint32_t seed) {
    Facet *facets = builder->facets.items;
    Vec3 normal = VEC3_ZERO, anchor = builder->points[facets[seed].corners[0]];
    builder->group.count = builder->ids.count = 0;
    builder->group.items[builder->group.count++] = facets[seed].mark = seed;
    for (uint32_t i = 0; i < builder->group.count; i++) {
        const Facet *facet = &facets[builder->group.items[i]];
        normal = vec3_add(normal, facet->normal);
        double limit = builder->tolerance * vec3_length(normal);
        for (int edge = 0; edge < 3; edge++) {
            uint32_t corner = facet->corners[edge];
            builder->triangles.items[builder->triangles.count++] = corner;
            if (builder->marks[corner] != seed) builder->ids.items[builder->ids.count++] = corner;
            builder->marks[corner] = seed;
            Facet *other = &facets[facet->neighbors[edge]];
            bool joins = other->mark == NONE && vec3_dot(other->normal, normal) > 0;
            for (int k = 0; k < 3 && joins; k++) {
                Vec3 arm = vec3_sub(builder->points[other->corners[k]], anchor);
                joins = fabs(vec3_dot(arm, normal)) <= limit;
            }
            if (!joins) continue;
            other->mark = seed;
            builder->group.items[builder->group.count++] = facet->neighbors[edge];
        }
    }
    return add_face(builder, normal);
}

/* Large facets go first, as their planes are the surest. */
static bool merge_facets(Builder *builder) {
    FacetList *facets = &builder->facets;
    if (!array_reserve(&builder->group, facets->count) ||
        !array_reserve(&builder->ids, builder->count) ||
        !array_reserve(&builder->triangles, 3 * facets->count))
        return false;
    memset(builder->marks, 0xff, builder->count * sizeof *builder->marks);
    for (uint32_t i = 0; i < facets->count; i++)
        facets->items[i].mark = facets->items[i].corners[0] == NONE ? 0 : NONE;
    for (double least = INFINITY; least > 0;) {
        double largest = 0;
        for (uint32_t i = 0; i < facets->count; i++) {
            if (facets->items[i].mark != NONE) continue;
            double square = vec3_square(facets->items[i].normal);
            if (square < least) {
                largest = greater(largest, square);
            } else if (!merge_from(builder, i)) {
                return false;
            }
        }
        least = largest / 4;
    }
    return true;
}

static bool find_faces(Builder *builder) {
    builder->facets.count = builder->faces.count = 0;
    builder->corners.count = builder->triangles.count = 0;
    uint32_t simplex[4];
    Vec3 axes[3];
    uint32_t span = find_simplex(builder, simplex, axes);
    if (span < 3)
        return array_push(&builder->corners, simplex[0]) &&
               array_push(&builder->corners, simplex[span - 1]);
    Vec3 normal = vec3_cross(axes[0], axes[1]);
    if (span == 3) return add_flat_faces(builder, normal);
    bool is_above = vec3_dot(normal, axes[2]) > 0;
    uint32_t tetrahedron[] = {simplex[is_above], simplex[!is_above], simplex[2], simplex[3]};
    return hull_wrap(builder->points, builder->count, tetrahedron, &builder->facets) &&
           merge_facets(builder);
}

/* Keeps only the points that the lists name, and numbers them anew. */
static void compact(Builder *builder, bool keeps_triangles) {
    IndexList *lists[] = {&builder->corners, &builder->triangles};
    memset(builder->marks, 0, builder->count * sizeof *builder->marks);
    for (int list = 0; list <= keeps_triangles; list++)
        for (uint32_t i = 0; i < lists[list]->count; i++) builder->marks[lists[list]->items[i]] = 1;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < builder->count; i++) {
        if (!builder->marks[i]) continue;
        builder->marks[i] = kept;
        builder->points[kept++] = builder->points[i];
    }
    builder->count = kept;
    for (int list = 0; list <= keeps_triangles; list++)
        for (uint32_t i = 0; i < lists[list]->count; i++)
            lists[list]->items[i] = builder->marks[lists[list]->items[i]];
}

/* Rounding makes vertices of points inside faces and edges. Without them it is wrapped again. */
static bool find_corners(Builder *builder) {
    if (!find_faces(builder)) return false;
    compact(builder, true);
    uint32_t wrapped = builder->count;
    compact(builder, false);
    if (builder->count == wrapped) return true;
    if (!find_faces(builder)) return false;
    compact(builder, true);
    return true;
}

static void link_neighbors(const Hull *hull, uint32_t *first, uint32_t *neighbors) {
    const uint32_t *triangles = hull->triangles;
    for (uint32_t i = 0; i < 3 * hull->triangle_count; i++) first[triangles[i]]++;
    for (uint32_t i = 0; i < hull->vertex_count; i++) first[i + 1] += first[i];
    for (uint32_t i = 0; i < 3 * hull->triangle_count; i++)
        neighbors[--first[triangles[i]]] = triangles[i % 3 == 2 ? i - 2 : i + 1];
}

static void plant_seeds(const Hull *hull, uint32_t *seeds) {
    uint32_t side = hull->seed_side, seed = 0;
    for (uint32_t cell = 0; cell < 6 * side * side; cell++) {
        uint32_t face = cell / (side * side), axis = face / 2, row = cell / side % side;
        Vec3 direction;
        direction.raw[axis] = face % 2 ? 1 : -1;
        direction.raw[(axis + 1) % 3] = (2.0 * row + 1) / side - 1;
        direction.raw[(axis + 2) % 3] = (2.0 * (cell % side) + 1) / side - 1;
        /* A vertex amid the face that looks the other way has no way up, but a tilt gives it one.
         */
        seed = hull_climb(hull, vec3_add(direction, vec3_make(0.013, 0.007, 0.003)), seed);
        seeds[cell] = seed = hull_climb(hull, direction, seed);
    }
}

static void *take(char **cursor, const void *source, size_t size) {
    void *start = *cursor;
    if (source) memcpy(start, source, size);
    *cursor += size;
    return start;
}

static Hull *pack(Builder *builder) {
    uint32_t count = builder->count, side = 0;
    if (count > FEW_VERTICES) side = (uint32_t)clamp(sqrt(count / 4.0), 2, 48);
    for (uint32_t i = 0; i < count; i++)
        builder->points[i] = vec3_add_scaled(builder->origin, builder->points[i], builder->step);
    for (uint32_t i = 0; i < builder->faces.count; i++) {
        HullFace *face = &builder->faces.items[i];
        face->offset = -INFINITY;
        for (uint32_t k = 0; k < face->corner_count; k++) {
            Vec3 corner = builder->points[builder->corners.items[face->first_corner + k]];
            face->offset = greater(face->offset, vec3_dot(face->normal, corner));
        }
    }
    size_t word = sizeof(uint32_t), head = (sizeof(Hull) + 7) / 8 * 8;
    size_t vertices = count * sizeof(Vec3), faces = builder->faces.count * sizeof(HullFace);
    size_t corners = builder->corners.count * word, triangles = builder->triangles.count * word;
    size_t climbing = side ? (count + 1 + 6 * side * side) * word + triangles : 0;
    char *cursor =
        memory_allocate_zeroed(1, head + vertices + faces + corners + triangles + climbing);
    if (!cursor) return NULL;
    Hull *hull = take(&cursor, NULL, head);
    hull->vertices = take(&cursor, builder->points, vertices);
    hull->faces = take(&cursor, builder->faces.items, faces);
    hull->corners = take(&cursor, builder->corners.items, corners);
    hull->triangles = take(&cursor, builder->triangles.items, triangles);
    hull->vertex_count = count;
    hull->face_count = builder->faces.count;
    hull->triangle_count = builder->triangles.count / 3;
    hull->seed_side = side;
    if (!side) return hull;
    uint32_t *first = take(&cursor, NULL, (count + 1) * word);
    uint32_t *neighbors = take(&cursor, NULL, triangles), *seeds = take(&cursor, NULL, 0);
    hull->first_neighbor = first;
    hull->neighbors = neighbors;
    hull->seeds = seeds;
    link_neighbors(hull, first, neighbors);
    plant_seeds(hull, seeds);
    return hull;
}

Hull *hull_build(const Vec3 *points, uint32_t count) {
    Builder builder = {memory_allocate(count, sizeof(Vec3) + sizeof(uint32_t)), count};
    if (!builder.points) return NULL;
    builder.marks = (uint32_t *)(builder.points + count);
    snap(&builder, points);
    bool is_found = find_corners(&builder);
    array_free(&builder.facets);
    array_free(&builder.group);
    array_free(&builder.ids);
    Hull *hull = is_found ? pack(&builder) : NULL;
    array_free(&builder.faces);
    array_free(&builder.corners);
    array_free(&builder.triangles);
    memory_free(builder.points);
    return hull;
}
