#include "character/piece.h"

#include <stddef.h>

#include "collide/packets.h"
#include "shape/skin.h"

/* Nearer than this, a difference of two points is too rough a normal. */
#define LEAST_DISTANCE 1e-4

static void prepare_face(Piece *piece) {
    const Vec3 *corners = piece->convex.points;
    Vec3 first = vec3_sub(corners[1], corners[0]), last = vec3_sub(corners[2], corners[0]);
    Vec3 normal = vec3_cross(first, last);
    piece->has_face = vec3_square(normal) > 1e-20 * vec3_square(first) * vec3_square(last);
    piece->normal = vec3_unit(normal);
    ROLLED for (int i = 0; i < 3; i++) {
        Vec3 along = vec3_sub(corners[i == 2 ? 0 : i + 1], corners[i]);
        piece->edges[i] = (Edge){along, vec3_cross(along, normal), 1 / vec3_square(along)};
    }
}

void piece_make(Piece *piece, const PieceSource *source, uint32_t lane, Vec3 origin) {
    Placed placed;
    placed_relative_to(&source->collider->placed, origin, &placed);
    piece->collider = source->collider;
    piece->has_face = false;
    if (shape_is_convex(placed.shape)) {
        placed_convex_into(&placed, &piece->convex);
        return;
    }
    skin_pose(placed.shape, 1, 1);
    Packet scratch;
    Vec3 drift[3];
    placed_piece(&placed, mesh_packet(&placed.shape->mesh, source->leaf, source->packet, &scratch),
                 source->leaf, lane, &piece->convex, drift);
    piece->convex.drift = NULL;
    if (convex_is_triangle(&piece->convex)) prepare_face(piece);
}

/* The gap to a point. Most of what a character meets is nearest to its foot, and this is the
 * quicker by far. False if the point is all but on the triangle. */
static inline bool gap_to_point(const Piece *piece, Vec3 point, Gap *gap) {
    const Vec3 *corners = piece->convex.points;
    double least = INFINITY;
    Vec3 way = VEC3_ZERO;
    ROLLED for (int i = 0; i < 3; i++) {
        const Edge *edge = &piece->edges[i];
        Vec3 offset = vec3_sub(point, corners[i]);
        if (vec3_dot(offset, edge->outward) <= 0) continue;
        double along = clamp(vec3_dot(offset, edge->along) * edge->inverse_square, 0, 1);
        offset = vec3_add_scaled(offset, edge->along, -along);
        if (vec3_square(offset) >= least) continue;
        least = vec3_square(offset);
        way = offset;
    }
    if (least == INFINITY) {
        double height = vec3_dot(piece->normal, vec3_sub(point, corners[0]));
        gap->distance = fabs(height);
        gap->normal = height < 0 ? vec3_negate(piece->normal) : piece->normal;
        way = vec3_scale(piece->normal, height);
    } else {
        gap->distance = sqrt(least);
        gap->normal = vec3_scale(way, 1 / gap->distance);
    }
    gap->point = vec3_sub(point, way);
    return gap->distance > LEAST_DISTANCE;
}

OUT_OF_LINE static double gap_to_axis(const Piece *piece, const Capsule *capsule, Vec3 bottom,
                                      Gap *gap) {
    Convex convex;
    convex.points[0] = bottom;
    convex.points[1] = convex.points[2] = vec3_add(bottom, capsule->axis);
    convex.radius = capsule->radius;
    convex.hull = NULL;
    convex.drift = NULL;
    convex.count = 2;
    convex_gap(&convex, &piece->convex, INFINITY, gap);
    return piece_reach(piece, gap->normal);
}

double piece_gap(const Piece *piece, const Capsule *capsule, Vec3 bottom, Gap *gap) {
    /* The foot is the nearest if the rest of the axis leads no nearer, but for rounding. */
    if (!piece->has_face || !gap_to_point(piece, bottom, gap) ||
        vec3_dot(gap->normal, capsule->axis) < -1e-13)
        return gap_to_axis(piece, capsule, bottom, gap);
    gap->distance -= capsule->radius;
    return vec3_dot(gap->normal, gap->point);
}

double piece_reach(const Piece *piece, Vec3 direction) {
    const Convex *convex = &piece->convex;
    if (!piece->has_face)
        return vec3_dot(convex_vertex(convex, convex_support(convex, direction)), direction) +
               convex->radius;
    return greater(
        greater(vec3_dot(convex->points[0], direction), vec3_dot(convex->points[1], direction)),
        vec3_dot(convex->points[2], direction));
}
