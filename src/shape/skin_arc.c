#include "shape/skin_arc.h"

static Mat3 turn_of(const Arc *arc) {
    Mat3 from = mat3_rotation_of(&arc->from.linear), to = mat3_rotation_of(&arc->to.linear);
    Mat3 back = mat3_transpose(&from);
    return mat3_multiply(&to, &back);
}

Affine arc_at(const Arc *arc, double time) {
    if (time <= 0) return arc->from;
    if (time >= 1) return arc->to;
    Mat3 turn = turn_of(arc), linear;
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

static double largest_difference(const Affine *a, const Affine *b, const Bounds *box) {
    Affine difference = {.origin = vec3_sub(a->origin, b->origin)};
    for (int i = 0; i < 3; i++)
        difference.linear.columns[i] = vec3_sub(a->linear.columns[i], b->linear.columns[i]);
    Bounds moves = bounds_transform(box, &difference);
    return vec3_length(vec3_max(vec3_abs(moves.min), vec3_abs(moves.max)));
}

double arc_chord(const Arc *arc, const Bounds *box) {
    return largest_difference(&arc->from, &arc->to, box);
}

double arc_bulge(const Arc *arc, const Bounds *box) {
    Mat3 turn = turn_of(arc);
    double cosine = clamp((turn.x.x + turn.y.y + turn.z.z - 1) / 2, -1, 1);
    double half_sine = sqrt((1 - cosine) / 2), half_cosine = sqrt((1 + cosine) / 2);
    Affine turned = {mat3_multiply(&turn, &arc->from.linear), arc->to.origin};
    double stretch = largest_difference(&turned, &arc->to, box);
    /* An arc rises by half its chord times the tangent of a quarter of its angle. A stretch turns
     * with it, which bends the path by under the stretch times the sine of half the angle. */
    return ((arc_chord(arc, box) + stretch) / (2 + 2 * half_cosine) + stretch) * half_sine;
}
