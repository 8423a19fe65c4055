#include "collide/advance.h"

#include "core/tolerance.h"

#define MAX_ROUNDS 160
/* A cast aims for SKIN, and has arrived once it is within this. */
#define ARRIVED (1.5 * SKIN)
/* What is thinner than this along an axis could graze all the way through. */
#define THIN (4 * FLUSH)

/* A moving piece at some time, with its motion from then on. */
typedef struct {
    Convex piece;
    Motion motion;
    Vec3 drift[3];
} Snapshot;

static void take_snapshot(const MovingPiece *moving, double time, Snapshot *snapshot) {
    Convex *piece = &snapshot->piece;
    const Motion *motion = moving->motion;
    snapshot->motion = (Motion){vec3_add_scaled(motion->pivot, motion->travel, time),
                                motion->travel, motion->spin};
    bool is_rigid_and_straight = vec3_is_zero(motion->spin) && !moving->piece->drift;
    convex_shift(moving->piece, vec3_scale(motion->travel, is_rigid_and_straight ? time : 0),
                 piece);
    if (is_rigid_and_straight || time == 0) return;
    if (piece->hull) {
        piece->frame = motion_carry(motion, &piece->frame, time);
    } else {
        Affine carry = motion_carry(motion, &AFFINE_IDENTITY, time);
        for (uint32_t i = 0; i < piece->count; i++) {
            Vec3 drift = piece->drift ? piece->drift[i] : VEC3_ZERO;
            piece->points[i] = affine_apply(&carry, vec3_add_scaled(piece->points[i], drift, time));
            snapshot->drift[i] = mat3_apply(&carry.linear, drift);
        }
        if (piece->drift) piece->drift = snapshot->drift;
    }
}

/* The first time at which room + rate * t - bend * t * t / 2 falls to zero. */
static double time_to_close(double room, double rate, double bend) {
    room = greater(room, 0);
    double root = sqrt(rate * rate + 2 * bend * room);
    if (rate < 0) return 2 * room / (root - rate);
    return bend > 0 ? (rate + root) / bend : INFINITY;
}

static double time_to_close_straight(double room, double rate) {
    return rate < 0 ? greater(room, 0) / -rate : INFINITY;
}

/* For how long every vertex of `guest` stays `level` above a plane that `host` carries along. The
 * bound is of second order, so pieces that slide or turn on each other take long strides. */
static double time_above(const Snapshot *guest, const Snapshot *host, Vec3 normal, double level,
                         double span) {
    const Convex *piece = &guest->piece, *base = &host->piece;
    Vec3 spin = guest->motion.spin, host_spin = host->motion.spin;
    Vec3 travel = vec3_sub(guest->motion.travel, host->motion.travel),
         sway = vec3_cross(host_spin, normal);
    double angle = vec3_length(spin), host_angle = vec3_length(host_spin),
           swaying = vec3_length(sway);
    double tilting = lesser(angle, vec3_length(vec3_cross(spin, normal)) + angle * swaying * span);
    double speed = vec3_length(travel), time = INFINITY;
    /* Any corner of a deforming host may become its highest. */
    for (uint32_t j = 0; j < (base->drift ? base->count : 1); j++) {
        Vec3 top = convex_vertex(base, base->drift ? j : convex_support(base, normal));
        double floor = vec3_dot(normal, top) + base->radius + piece->radius + level;
        double rise = base->drift ? vec3_dot(normal, base->drift[j]) : 0;
        for (uint32_t i = 0; i < piece->count; i++) {
            Vec3 point = convex_vertex(piece, i),
                 drift = piece->drift ? piece->drift[i] : VEC3_ZERO;
            Vec3 swing = vec3_cross(spin, vec3_sub(point, guest->motion.pivot)),
                 arm = vec3_sub(point, host->motion.pivot);
            double drifting = vec3_length(drift),
                   swinging = vec3_length(swing) + angle * drifting * span;
            double fastest = speed + swinging + drifting;
            double rate = vec3_dot(normal, vec3_add(vec3_add(travel, swing), drift)) +
                          vec3_dot(sway, arm) - rise;
            double bend = tilting * (swinging + 2 * drifting) +
                          swaying * (vec3_length(vec3_cross(host_spin, arm)) +
                                     fastest * (2 + host_angle * span));
            time = lesser(time, time_to_close(vec3_dot(normal, point) - floor, rate, bend));
        }
    }
    return time;
}

static bool is_straight(const MovingPiece *a, const MovingPiece *b) {
    return vec3_is_zero(a->motion->spin) && vec3_is_zero(b->motion->spin) && !a->piece->drift &&
           !b->piece->drift;
}

static double time_while_turning(const Snapshot *a, const Snapshot *b, Vec3 normal, double level,
                                 double span) {
    double time = time_above(a, b, normal, level, span);
    if (time >= span) return time;
    /* The plane does best in the frame of whichever piece has the face. */
    return greater(time, time_above(b, a, vec3_negate(normal), level, span));
}

bool pieces_stay_apart(const MovingPiece *a, const MovingPiece *b, Vec3 axis, double level,
                       double time) {
    Snapshot first, second;
    take_snapshot(a, time, &first);
    take_snapshot(b, time, &second);
    return convex_separation(&first.piece, &second.piece, axis) >= level &&
           time_while_turning(&first, &second, axis, level, 1 - time) >= 1 - time;
}

static double width_along(const Convex *piece, Vec3 axis) {
    return -convex_separation(piece, piece, axis);
}

static bool is_speck(const Convex *piece, Vec3 axis) {
    if (piece->hull) return width_along(piece, axis) < THIN;
    return piece->count < 3 && piece->radius < THIN;
}

/* Whether a sheet lies level with the rim of the other piece, as a rug does with the next tile. */
static bool is_level_with(const Convex *sheet, const Convex *other) {
    Vec3 first = convex_vertex(sheet, 0), side = VEC3_ZERO, normal = VEC3_ZERO;
    for (uint32_t i = 1; i < sheet->count; i++) {
        Vec3 next = vec3_sub(convex_vertex(sheet, i), first), cross = vec3_cross(side, next);
        if (vec3_square(cross) > vec3_square(normal)) normal = cross;
        if (vec3_square(next) > vec3_square(side)) side = next;
    }
    normal = vec3_unit(normal);
    return greater(convex_separation(sheet, other, normal),
                   convex_separation(sheet, other, vec3_negate(normal))) > -SKIN / 4;
}

/* How near a touching pair may come. A thin one must keep a gap, as that alone tells its side. */
static double lowest_gap(const Convex *a, const Convex *b, const Gap *gap, bool is_sheet) {
    bool is_thin = gap->distance > 2 * ROUNDING &&
                   ((is_sheet && !is_level_with(a, b)) || is_speck(a, gap->normal) ||
                    is_speck(b, gap->normal) ||
                    (a->radius + b->radius < THIN &&
                     width_along(a, gap->normal) + width_along(b, gap->normal) < THIN));
    return lesser(gap->distance - ROUNDING, is_thin ? SKIN / 2 : -FLUSH);
}

/* The state of a pair from when it has come within ARRIVED. */
typedef struct {
    bool has_begun;
    double level; /* going below this is a hit */
    double room;  /* from the first gap down to the level */
    double rest;  /* the pair may be left at any gap above this */
    Vec3 first_normal;
    double since;
} Graze;

/* A sheet may pass a surface's rim only on the outside, all the way from when it touched. Any depth
 * at all would put the whole of it through that surface. */
static bool is_slipping_by(const MovingPiece *a, const MovingPiece *b, const Convex *sheet,
                           Vec3 normal, const Graze *graze) {
    return vec3_dot(normal, graze->first_normal) < 0.9 && width_along(sheet, normal) < THIN &&
           !pieces_stay_apart(a, b, normal, -SKIN / 4, graze->since);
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

/* A pair at some time. */
typedef struct {
    Snapshot first, second;
    const Convex
        *other;  /* the second's piece. Without turning, that stays where it was at time 0. */
    Vec3 travel; /* of the first relative to the second */
    bool is_straight;
    Gap gap;
} Encounter;

static void encounter_at(Encounter *now, const MovingPiece *a, const MovingPiece *b, double time) {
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
    Encounter now;
    now.is_straight = is_straight(a, b);
    now.other = now.is_straight ? b->piece : &now.second.piece;
    now.travel = vec3_sub(a->motion->travel, b->motion->travel);
    const Convex *own = &now.first.piece;
    const Gap *gap = &now.gap;
    double radii = a->piece->radius + b->piece->radius, time = from;
    Graze graze;
    graze.has_begun = false;
    for (int round = 0; round < MAX_ROUNDS; round++) {
        encounter_at(&now, a, b, time);
        if (round == 0) meeting->first = *gap;
        if (gap->distance > ARRIVED) {
            graze.has_begun = false;
            graze.level = SKIN;
        } else if (!graze.has_begun) {
            double level = lowest_gap(own, now.other, gap, a->is_sheet);
            double rest = lesser(gap->distance, SKIN / 2) - ROUNDING;
            graze = (Graze){true, level, gap->distance - level, rest, gap->normal, time};
        }
        if (!graze.has_begun || gap->distance >= graze.rest) {
            if (time > limit) return false;
            meeting->time = time;
            meeting->gap = *gap;
        }
        if (graze.has_begun && rule == MEET_TOUCHING) return true;
        if (round == 0 && rule == MEET_BLOCKING_OR_OVERLAP && gap->distance < -1.5 * FLUSH)
            return true;

        if (a->is_sheet && graze.has_begun && is_slipping_by(a, b, own, gap->normal, &graze)) {
            meeting->gap.normal = graze.first_normal;
            return true;
        }

        double room = gap->distance - graze.level, span = 1 - time;
        double stride =
            now.is_straight
                ? time_to_close_straight(room, vec3_dot(now.travel, gap->normal))
                : time_while_turning(&now.first, &now.second, gap->normal, graze.level, span);
        /* A sheet must not be left with its edge in a surface, where it could not tell its way. */
        if (stride > span)
            return a->is_sheet && graze.has_begun && gap->distance > 2 * ROUNDING &&
                   !pieces_stay_apart(a, b, gap->normal, graze.rest, time);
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

Vec3 piece_velocity(const MovingPiece *moving, Vec3 point, double time) {
    Vec3 velocity = motion_velocity(moving->motion, point, time);
    if (!moving->piece->drift) return velocity;
    Snapshot now;
    take_snapshot(moving, time, &now);
    const Vec3 *corners = now.piece.points;
    Vec3 drift = VEC3_ZERO;
    double total = 0;
    for (int i = 0; i < 3; i++) {
        double weight = 1e-30 + vec3_length(vec3_cross(vec3_sub(corners[(i + 1) % 3], point),
                                                       vec3_sub(corners[(i + 2) % 3], point)));
        drift = vec3_add_scaled(drift, now.piece.drift[i], weight);
        total += weight;
    }
    return vec3_add_scaled(velocity, drift, 1 / total);
}
