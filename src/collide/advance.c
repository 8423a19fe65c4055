#include "collide/advance.h"

#include "collide/graze.h"
#include "core/tolerance.h"

#define MAX_ROUNDS 160
/* A cast aims for SKIN, and has arrived once it is within this. */
#define ARRIVED (1.5 * SKIN)

static double time_to_close_straight(double room, double rate) {
    return rate < 0 ? greater(room, 0) / -rate : INFINITY;
}

static bool is_straight(const MovingPiece *a, const MovingPiece *b) {
    return vec3_is_zero(a->motion->spin) && vec3_is_zero(b->motion->spin) && !a->piece->drift &&
           !b->piece->drift;
}

/* Two triangles may meet by the diagonal of a flat face, which must not bend the normal. */
static Vec3 straighten(const Convex *a, const Convex *b, const Gap *gap) {
    if (!convex_is_triangle(a) || !convex_is_triangle(b)) return gap->normal;
    Vec3 best = gap->normal;
    double most = 0.5;
    for (int i = 0; i < 2; i++) {
        Vec3 normal = triangle_normal((i ? a : b)->points);
        double along = vec3_dot(normal, gap->normal);
        normal = vec3_scale(normal, copysign(1, along));
        if (fabs(along) <= most || convex_separation(a, b, normal) < gap->distance - 2 * FLUSH)
            continue;
        most = fabs(along);
        best = normal;
    }
    return best;
}

/* A pair at some time. Of one that goes straight, only the first's piece is moved. */
typedef struct {
    Snapshot first, second;
    const Convex *other; /* the second's piece, which stays as at time 0 unless they turn */
    Vec3 travel;         /* of the first relative to the second */
    bool is_straight;
    Gap gap;
} Course;

static void course_at(Course *now, const MovingPiece *a, const MovingPiece *b, double time) {
    if (now->is_straight) {
        convex_shift(a->piece, vec3_scale(now->travel, time), &now->first.piece);
    } else {
        take_snapshot(a, time, &now->first);
        take_snapshot(b, time, &now->second);
    }
    convex_gap(&now->first.piece, now->other, INFINITY, &now->gap);
    if (now->is_straight) now->gap.point = vec3_add_scaled(now->gap.point, b->motion->travel, time);
}

bool pieces_meet(const MovingPiece *a, const MovingPiece *b, MeetRule rule, double from,
                 double limit, Meeting *meeting) {
    Course now;
    now.is_straight = is_straight(a, b);
    now.other = now.is_straight ? b->piece : &now.second.piece;
    now.travel = vec3_sub(a->motion->travel, b->motion->travel);
    const Convex *own = &now.first.piece;
    const Gap *gap = &now.gap;
    double radii = a->piece->radius + b->piece->radius, time = from;
    Graze graze;
    graze.has_begun = false;
    for (int round = 0; round < MAX_ROUNDS; round++) {
        course_at(&now, a, b, time);
        meeting->rounds = round + 1;
        if (round == 0) meeting->first = *gap;
        if (gap->distance > ARRIVED) {
            graze.has_begun = false;
            graze.level = SKIN;
        } else if (!graze.has_begun) {
            graze_begin(&graze, own, now.other, gap, a->is_sheet, time);
        }
        if (!graze.has_begun || gap->distance >= graze.rest) {
            if (time > limit) return false;
            meeting->time = time;
            meeting->gap = *gap;
        }
        if (graze.has_begun && rule == MEET_TOUCHING) return true;
        if (round == 0 && rule == MEET_BLOCKING_OR_OVERLAP && gap->distance < -1.5 * FLUSH)
            return true;

        double room = gap->distance - graze.level, span = 1 - time;
        double stride =
            now.is_straight
                ? time_to_close_straight(room, vec3_dot(now.travel, gap->normal))
                : time_while_turning(&now.first, &now.second, gap->normal, graze.level, span);
        if (a->is_sheet && graze.has_begun &&
            graze_stops_sheet(&graze, a, b, own, gap, time, stride > span, &meeting->gap.normal))
            return true;
        if (stride > span) return false;
        if (graze.has_begun) {
            /* At a seam, the way out of the deeper pose is the truer normal. */
            if (radii == 0) meeting->gap.normal = gap->normal;
            /* A rounded piece curves away too slowly to escape within so short a stride. */
            bool is_certain =
                now.is_straight && stride * stride * vec3_square(now.travel) < 0.2 * radii * room;
            if (is_certain || room <= 0.1 * graze.room) {
                /* Of faces that turn, the point that closes is not always the nearest one. */
                if (!now.is_straight) {
                    Vec3 velocity = piece_velocity(b, gap->point, time);
                    meeting->gap.point =
                        vec3_add_scaled(gap->point, velocity, meeting->time - time);
                }
                if (radii == 0) meeting->gap.normal = straighten(own, now.other, gap);
                return true;
            }
        } else if (time + stride > limit) {
            return false;
        }
        time += stride;
    }
    return true;
}
