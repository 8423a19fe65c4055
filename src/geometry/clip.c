/* Polygon clipping by Sutherland and Hodgman (1974). */
#include "geometry/clip.h"

#include <stddef.h>

#include "core/tolerance.h"

/* Gaps cannot be measured to a face that is seen more edge-on than this cosine. */
#define LEAST_FACING 0.3
/* The cosine from which two segments lie along each other. */
#define PARALLEL 0.998

/* A face, a segment or a point. */
typedef struct {
    Vec3 corners[MAX_SPOTS];
    uint32_t count;
    Vec3 normal; /* zero unless it is a face */
} Outline;

/* Of the faces at the furthest vertex, that which best looks along `direction`; or NULL. */
static const HullFace *facing_face(const Convex *convex, Vec3 direction, uint32_t top,
                                   Vec3 *normal) {
    const Hull *hull = convex->hull;
    const Mat3 *m = &convex->frame.linear;
    Mat3 cofactors =
        mat3_make(vec3_cross(m->y, m->z), vec3_cross(m->z, m->x), vec3_cross(m->x, m->y));
    double sign = vec3_dot(m->x, cofactors.x) < 0 ? -1 : 1, most = 0;
    Vec3 vertex = hull->vertices[top];
    double rounding = 1e-5 * vec3_largest(vertex);
    const HullFace *best = NULL;
    *normal = VEC3_ZERO;
    for (const HullFace *face = hull->faces; face < hull->faces + hull->face_count; face++) {
        if (vec3_dot(face->normal, vertex) < face->offset - rounding) continue;
        Vec3 turned = vec3_scale(vec3_unit(mat3_apply(&cofactors, face->normal)), sign);
        double along = vec3_dot(turned, direction);
        if (along <= most) continue;
        most = along;
        best = face;
        *normal = turned;
    }
    return best;
}

Vec3 convex_face_normal(const Convex *convex, Vec3 direction) {
    Vec3 normal = VEC3_ZERO;
    if (convex->hull) {
        facing_face(convex, direction, convex_support(convex, direction), &normal);
    } else if (convex->count == 3) {
        normal = triangle_normal(convex->points);
    }
    return vec3_dot(normal, direction) < 0 ? vec3_negate(normal) : normal;
}

static void find_outline(const Convex *convex, Vec3 direction, Outline *outline) {
    const HullFace *face = NULL;
    uint32_t top = convex_support(convex, direction);
    if (convex->hull) {
        face = facing_face(convex, direction, top, &outline->normal);
    } else {
        outline->normal = convex_face_normal(convex, direction);
    }
    if (!face) {
        outline->count = convex->count <= 3 ? convex->count : 0;
        for (uint32_t i = 0; i < outline->count; i++)
            outline->corners[i] = convex_vertex(convex, i);
        return;
    }
    const uint32_t *corners = convex->hull->corners + face->first_corner;
    uint32_t total = face->corner_count, first = total - 1;
    while (first > 0 && corners[first] != top) first--;
    outline->count = total < MAX_OUTLINE ? total : MAX_OUTLINE;
    for (uint32_t i = 0; i < outline->count; i++) {
        uint32_t corner = total > MAX_OUTLINE ? (first + i * total / MAX_OUTLINE) % total : i;
        outline->corners[i] = convex_vertex(convex, corners[corner]);
    }
}

/* Keeps what lies on the `inward` side of `anchor`. Flush edges are kept whole. */
static void cut(const Outline *from, Vec3 anchor, Vec3 inward, Outline *to) {
    double level = vec3_dot(anchor, inward) - FLUSH * vec3_largest(inward);
    uint32_t count = 0;
    Vec3 last = from->corners[from->count - 1];
    double last_height = vec3_dot(last, inward) - level;
    for (uint32_t i = 0; i < from->count && count + 2 <= MAX_SPOTS; i++) {
        Vec3 next = from->corners[i];
        double height = vec3_dot(next, inward) - level;
        if ((height < 0) != (last_height < 0) && (i > 0 || from->count > 2))
            to->corners[count++] = vec3_lerp(last, next, last_height / (last_height - height));
        if (height >= 0) to->corners[count++] = next;
        last = next;
        last_height = height;
    }
    to->count = count;
}

/* Cuts `guest` down to what lies over `host`. The result is in `guest` or in `spare`. */
static const Outline *cut_to(const Outline *host, Vec3 normal, Outline *guest, Outline *spare) {
    const Vec3 *corners = host->corners;
    Vec3 area = VEC3_ZERO;
    for (uint32_t i = 2; i < host->count; i++) {
        area = vec3_add(area, vec3_cross(vec3_sub(corners[i - 1], corners[0]),
                                         vec3_sub(corners[i], corners[0])));
    }
    if (vec3_dot(area, normal) < 0) normal = vec3_negate(normal);
    for (uint32_t i = 0, last = host->count - 1; i < host->count && guest->count > 0; last = i++) {
        Vec3 edge = vec3_sub(corners[i], corners[last]);
        cut(guest, corners[last], host->count == 2 ? edge : vec3_cross(normal, edge), spare);
        Outline *result = spare;
        spare = guest;
        guest = result;
    }
    return guest;
}

static Vec3 line_of(const Outline *outline) {
    return vec3_unit(vec3_sub(outline->corners[1], outline->corners[0]));
}

uint32_t convex_clip(const Convex *a, const Convex *b, Vec3 normal, double margin,
                     Spot spots[MAX_SPOTS]) {
    if (a->count == 1 || b->count == 1) return 0;
    Outline of_a, of_b, spare;
    find_outline(a, vec3_negate(normal), &of_a);
    find_outline(b, normal, &of_b);
    if (of_a.count == 2 && of_b.count == 2) {
        Vec3 line = line_of(&of_b);
        if (fabs(vec3_dot(line, line_of(&of_a))) < PARALLEL) return 0;
        of_b.normal = vec3_flatten(normal, line);
    }
    bool is_b_host = vec3_dot(of_b.normal, normal) + 1e-6 >= -vec3_dot(of_a.normal, normal);
    const Outline *host = is_b_host ? &of_b : &of_a;
    double facing = vec3_dot(host->normal, normal);
    if (fabs(facing) < LEAST_FACING) return 0;
    const Outline *guest = cut_to(host, normal, is_b_host ? &of_a : &of_b, &spare);
    uint32_t count = 0;
    for (uint32_t i = 0; i < guest->count; i++) {
        Vec3 corner = guest->corners[i];
        double apart = vec3_dot(vec3_sub(corner, host->corners[0]), host->normal) / fabs(facing);
        double gap = apart - a->radius - b->radius;
        if (gap > margin) continue;
        double lift = is_b_host ? b->radius - apart : b->radius;
        spots[count++] = (Spot){vec3_add_scaled(corner, normal, lift), gap};
    }
    return count;
}
