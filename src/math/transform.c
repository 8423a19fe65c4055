#include "math/transform.h"

FAST Mat3 mat3_multiply(const Mat3 *a, const Mat3 *b) {
    return mat3_make(mat3_apply(a, b->x), mat3_apply(a, b->y), mat3_apply(a, b->z));
}

Mat3 mat3_transpose(const Mat3 *m) {
    return mat3_make(vec3_make(m->x.x, m->y.x, m->z.x), vec3_make(m->x.y, m->y.y, m->z.y),
                     vec3_make(m->x.z, m->y.z, m->z.z));
}

FAST Mat3 mat3_inverse(const Mat3 *m) {
    double determinant = mat3_determinant(m);
    double scale = fabs(determinant) > 1e-280 ? 1 / determinant : 0;
    Mat3 rows = mat3_make(vec3_scale(vec3_cross(m->y, m->z), scale),
                          vec3_scale(vec3_cross(m->z, m->x), scale),
                          vec3_scale(vec3_cross(m->x, m->y), scale));
    return mat3_transpose(&rows);
}

Mat3 mat3_from_quat(Quat q) {
    double x = q.axis.x, y = q.axis.y, z = q.axis.z, w = q.w;
    return mat3_make(vec3_make(1 - 2 * (y * y + z * z), 2 * (x * y + w * z), 2 * (x * z - w * y)),
                     vec3_make(2 * (x * y - w * z), 1 - 2 * (x * x + z * z), 2 * (y * z + w * x)),
                     vec3_make(2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y)));
}

FAST Mat3 mat3_rotation_of(const Mat3 *m) {
    Vec3 x = vec3_unit(m->x);
    if (vec3_is_zero(x))
        x = vec3_unit_or(vec3_cross(m->y, m->z), vec3_perpendicular(vec3_add(m->y, m->z)));
    Vec3 y = vec3_flatten(m->y, x);
    if (vec3_square(y) <= 1e-24 * vec3_square(m->y)) y = vec3_cross(m->z, x);
    y = vec3_unit_or(vec3_flatten(vec3_unit(y), x), vec3_perpendicular(x));
    return mat3_make(x, y, vec3_cross(x, y));
}

void mat3_add_outer(Mat3 *sum, Vec3 a, Vec3 b) {
    for (int i = 0; i < 3; i++) sum->columns[i] = vec3_add_scaled(sum->columns[i], a, b.raw[i]);
}

double mat3_difference(const Mat3 *a, const Mat3 *b) {
    double largest = 0;
    for (int i = 0; i < 3; i++)
        largest = greater(largest, vec3_largest(vec3_sub(a->columns[i], b->columns[i])));
    return largest;
}

static void turn_pair(double *p, double *q, double cosine, double sine) {
    double first = *p;
    *p = cosine * first - sine * *q;
    *q = sine * first + cosine * *q;
}

/* Jacobi's method: each turn zeroes one entry off the diagonal. */
Mat3 mat3_eigenvectors(const Mat3 *symmetric, Vec3 *eigenvalues) {
    Mat3 a = *symmetric, vectors = MAT3_IDENTITY;
    for (int turn = 0, idle = 0; turn < 30 && idle < 3; turn++) {
        int p = turn % 3, q = (turn + 1) % 3;
        double off = a.columns[p].raw[q], pp = a.columns[p].raw[p], qq = a.columns[q].raw[q];
        idle++;
        if (fabs(off) <= 1e-14 * (fabs(pp) + fabs(qq))) continue;
        idle = 0;
        double ratio = (qq - pp) / (2 * off);
        double tangent = copysign(1, ratio) / (fabs(ratio) + sqrt(ratio * ratio + 1));
        double cosine = 1 / sqrt(tangent * tangent + 1), sine = tangent * cosine;
        for (int i = 0; i < 3; i++) {
            turn_pair(&a.columns[p].raw[i], &a.columns[q].raw[i], cosine, sine);
            turn_pair(&vectors.columns[p].raw[i], &vectors.columns[q].raw[i], cosine, sine);
        }
        for (int i = 0; i < 3; i++)
            turn_pair(&a.columns[i].raw[p], &a.columns[i].raw[q], cosine, sine);
    }
    *eigenvalues = vec3_make(a.x.x, a.y.y, a.z.z);
    return vectors;
}

FAST Affine affine_multiply(const Affine *a, const Affine *b) {
    return (Affine){mat3_multiply(&a->linear, &b->linear), affine_apply(a, b->origin)};
}

Affine affine_from_pose(const Pose *pose) {
    return (Affine){mat3_from_quat(pose->rotation), pose->position};
}

Affine affine_relative_to(const Affine *m, const Pose *pose) {
    Mat3 back = mat3_from_quat(quat_conjugate(pose->rotation));
    return (Affine){mat3_multiply(&back, &m->linear),
                    mat3_apply(&back, vec3_sub(m->origin, pose->position))};
}

Quat quat_multiply(Quat a, Quat b) {
    Vec3 axis =
        vec3_add_scaled(vec3_add_scaled(vec3_cross(a.axis, b.axis), b.axis, a.w), a.axis, b.w);
    return (Quat){axis, a.w * b.w - vec3_dot(a.axis, b.axis)};
}

Quat quat_normalize(Quat q) {
    double length = sqrt(vec3_square(q.axis) + q.w * q.w);
    return length > 0 ? (Quat){vec3_scale(q.axis, 1 / length), q.w / length} : QUAT_IDENTITY;
}

FAST Vec3 quat_rotate(Quat q, Vec3 v) {
    Vec3 twice = vec3_scale(vec3_cross(q.axis, v), 2);
    return vec3_add(vec3_add_scaled(v, twice, q.w), vec3_cross(q.axis, twice));
}

Quat quat_from_mat3(const Mat3 *rotation) {
    const Vec3 *c = rotation->columns;
    double trace = c[0].x + c[1].y + c[2].z;
    if (trace > 0)
        return quat_normalize(
            (Quat){vec3_make(c[1].z - c[2].y, c[2].x - c[0].z, c[0].y - c[1].x), 1 + trace});
    int i = c[1].y > c[0].x ? 1 : 0;
    if (c[2].z > c[i].raw[i]) i = 2;
    int j = (i + 1) % 3, k = (i + 2) % 3;
    Quat q = {.w = c[j].raw[k] - c[k].raw[j]};
    q.axis.raw[i] = 1 + 2 * c[i].raw[i] - trace;
    q.axis.raw[j] = c[i].raw[j] + c[j].raw[i];
    q.axis.raw[k] = c[i].raw[k] + c[k].raw[i];
    return quat_normalize(q);
}

Quat quat_from_spin(Vec3 spin) {
    double angle = vec3_length(spin), sine, cosine;
    if (angle == 0) return QUAT_IDENTITY;
    sine_cosine(angle / 2, &sine, &cosine);
    return (Quat){vec3_scale(spin, sine / angle), cosine};
}

/* atan2 for the first quadrant, without the C library's tables. It halves the angle until a
 * short series is exact. */
static double angle_of(double sine, double cosine) {
    double tangent = sine / (cosine + sqrt(sine * sine + cosine * cosine)), parts = 2, series = 0;
    while (tangent > 0.05) {
        tangent /= 1 + sqrt(1 + tangent * tangent);
        parts *= 2;
    }
    for (int odd = 11; odd > 0; odd -= 2) series = 1.0 / odd - tangent * tangent * series;
    return parts * tangent * series;
}

Vec3 quat_spin_between(Quat from, Quat to) {
    Quat turn = quat_multiply(to, quat_conjugate(from));
    double sine = vec3_length(turn.axis);
    /* Less than this is the rounding of a rotation that has not changed. */
    if (sine < 1e-14) return VEC3_ZERO;
    return vec3_scale(turn.axis, copysign(2 * angle_of(sine, fabs(turn.w)) / sine, turn.w));
}

Quat quat_from_arc(Vec3 from, Vec3 to) {
    double w = 1 + vec3_dot(from, to);
    return w < 1e-12 ? (Quat){vec3_perpendicular(from), 0}
                     : quat_normalize((Quat){vec3_cross(from, to), w});
}

/* The C library's pair carries kilobytes of tables to reduce angles that no step can have. */
void sine_cosine(double angle, double *sine, double *cosine) {
    double quarters = rint(angle * (2 / PI));
    double x = clamp(angle - quarters * (PI / 2), -1, 1), square = x * x, s = 1, c = 1;
    static const double STEPS[][2] = {
        {1. / 272, 1. / 240}, {1. / 210, 1. / 182}, {1. / 156, 1. / 132}, {1. / 110, 1. / 90},
        {1. / 72, 1. / 56},   {1. / 42, 1. / 30},   {1. / 20, 1. / 12},   {1. / 6, 1. / 2}};
    for (int term = square < 1e-3 ? 4 : 0; term < 8; term++) {
        s = 1 - s * square * STEPS[term][0];
        c = 1 - c * square * STEPS[term][1];
    }
    s *= x;
    double quadrant = quarters - 4 * floor(quarters / 4);
    bool is_odd = quadrant == 1 || quadrant == 3;
    *sine = (quadrant >= 2 ? -1 : 1) * (is_odd ? c : s);
    *cosine = (quadrant == 1 || quadrant == 2 ? -1 : 1) * (is_odd ? s : c);
}
