#include "collide/stride.h"

void take_snapshot(const MovingPiece *moving, double time, Snapshot *snapshot) {
    Convex *piece = &snapshot->piece;
    const Motion *motion = moving->motion;
    snapshot->motion = motion_from(motion, time);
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

double time_while_turning(const Snapshot *a, const Snapshot *b, Vec3 normal, double level,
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
