#include "shape/skin_arc.h"

void arc_aim(Arc *arc, const Affine *to, bool moves_on) {
    if (moves_on) {
        arc->from = arc->to;
        for (int i = 0; i < 3; i++) arc->from_rotation.columns[i] = arc->to_rotation.columns[i];
    }
    arc->to = *to;
    arc->to_rotation = mat3_rotation_of(&to->linear);
}

Affine arc_at(const Arc *arc, double time) {
    if (time <= 0) return arc->from;
    if (time >= 1) return arc->to;
    Mat3 back = mat3_transpose(&arc->from_rotation), linear;
    Mat3 turn = mat3_multiply(&arc->to_rotation, &back);
    for (int i = 0; i < 3; i++) {
        Vec3 unturned = mat3_apply_transposed(&turn, arc->to.linear.columns[i]);
        linear.columns[i] = vec3_lerp(arc->from.linear.columns[i], unturned, time);
    }
    Quat whole = quat_from_mat3(&turn);
    Vec3 spin = quat_spin_between(QUAT_IDENTITY, whole), axis = vec3_unit(spin);
    Quat part = quat_from_spin(vec3_scale(spin, time));
    Mat3 rotation = mat3_from_quat(part);
    /* Across the axis, the chord so far is the whole chord, shortened and turned back. */
    Vec3 travel = vec3_sub(arc->to.origin, arc->from.origin), across = vec3_flatten(travel, axis);
    double share = vec3_is_zero(spin) ? time : vec3_length(part.axis) / vec3_length(whole.axis);
    Vec3 chord = quat_rotate(quat_from_spin(vec3_scale(spin, (time - 1) / 2)), across);
    Vec3 slid = vec3_add_scaled(arc->from.origin, vec3_sub(travel, across), time);
    return (Affine){mat3_multiply(&rotation, &linear), vec3_add_scaled(slid, chord, share)};
}

/* Row `i` of the start in lane 0, and of the end in lane 1. */
static inline void rows_of(const Affine *from, const Affine *to, int i, Twins row[4]) {
    for (int j = 0; j < 3; j++)
        row[j] = (Twins){from->linear.columns[j].raw[i], to->linear.columns[j].raw[i]};
    row[3] = (Twins){from->origin.raw[i], to->origin.raw[i]};
}

static inline Twins row_apply(const Twins row[3], Vec3 point) {
    return row[0] * point.x + row[1] * point.y + row[2] * point.z;
}

static inline Twins row_spread(const Twins row[3], Vec3 half_size) {
    return twins_abs(row[0]) * half_size.x + twins_abs(row[1]) * half_size.y +
           twins_abs(row[2]) * half_size.z;
}

double arc_chord(const Affine *from, const Affine *to, const Bounds *box) {
    Affine difference = {.origin = vec3_sub(from->origin, to->origin)};
    for (int i = 0; i < 3; i++)
        difference.linear.columns[i] = vec3_sub(from->linear.columns[i], to->linear.columns[i]);
    Bounds moves = bounds_transform(box, &difference);
    return vec3_length(vec3_max(vec3_abs(moves.min), vec3_abs(moves.max)));
}

FAST double arc_cover(const Arc *arc, const Bounds *box, ArcCover *cover) {
    Vec3 center = bounds_center(box), half_size = bounds_half_size(box);
    Twins lows[3], highs[3], squares = twins_splat(0);
    double trace = 0;
    for (int i = 0; i < 3; i++) {
        Twins row[4], changes[3];
        rows_of(&arc->from, &arc->to, i, row);
        Twins middle = row_apply(row, center) + row[3], spread = row_spread(row, half_size);
        lows[i] = middle - spread;
        highs[i] = middle + spread;
        /* Lane 0 is how the matrix changes, and lane 1 how its stretch does. */
        Vec3 before = arc->from_rotation.columns[i], after = arc->to_rotation.columns[i];
        for (int j = 0; j < 3; j++) {
            double stretch = j < i ? 0
                                   : vec3_dot(after, arc->to.linear.columns[j]) -
                                         vec3_dot(before, arc->from.linear.columns[j]);
            changes[j] = (Twins){row[j][1] - row[j][0], stretch};
        }
        Twins shift = row_apply(changes, center) + (Twins){row[3][1] - row[3][0], 0};
        shift = twins_abs(shift) + row_spread(changes, half_size);
        squares += shift * shift;
        trace += vec3_dot(before, after);
    }
    double chord = sqrt(squares[0]), stretch = sqrt(squares[1]),
           cosine = clamp((trace - 1) / 2, -1, 1);
    double half_sine = sqrt((1 - cosine) / 2), half_cosine = sqrt((1 + cosine) / 2);
    /* An arc rises by half its chord times the tangent of a quarter of its angle. A stretch turns
     * with it, which bends the path by under the stretch times the sine of half the angle. */
    double bulge = ((chord + stretch) / (2 + 2 * half_cosine) + stretch) * half_sine;
    for (int i = 0; i < 3; i++) {
        Twins low = twins_min(lows[i], twins_splat(lows[i][1])),
              high = twins_max(highs[i], twins_splat(highs[i][1]));
        cover->low[i] = twins_min(cover->low[i], low - (Twins){bulge, 0});
        cover->high[i] = twins_max(cover->high[i], high + (Twins){bulge, 0});
    }
    return bulge;
}
