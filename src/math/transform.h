/* Rotations and affine maps, in doubles. */
#pragma once
#include "math/vector.h"

typedef union {
    struct {
        Vec3 x, y, z;
    };
    Vec3 columns[3];
} Mat3;

typedef struct {
    Vec3 axis; /* scaled by the sine of half the angle */
    double w;
} Quat;

/* May scale, shear, mirror or flatten. */
typedef struct {
    Mat3 linear;
    Vec3 origin;
} Affine;

typedef struct {
    Vec3 position;
    Quat rotation;
} Pose;

static inline Mat3 mat3_make(Vec3 x, Vec3 y, Vec3 z) {
    return (Mat3){{x, y, z}};
}
static inline Mat3 mat3_diagonal(Vec3 d) {
    return mat3_make(vec3_make(d.x, 0, 0), vec3_make(0, d.y, 0), vec3_make(0, 0, d.z));
}
#define MAT3_IDENTITY mat3_diagonal(vec3_splat(1))
#define AFFINE_IDENTITY ((Affine){MAT3_IDENTITY, VEC3_ZERO})
#define QUAT_IDENTITY ((Quat){VEC3_ZERO, 1})

SHARED Vec3 mat3_apply(const Mat3 *m, Vec3 v) {
    return vec3_add_scaled(vec3_add_scaled(vec3_scale(m->x, v.x), m->y, v.y), m->z, v.z);
}

SHARED Vec3 mat3_apply_transposed(const Mat3 *m, Vec3 v) {
    return vec3_make(vec3_dot(m->x, v), vec3_dot(m->y, v), vec3_dot(m->z, v));
}

SHARED double mat3_determinant(const Mat3 *m) {
    return vec3_dot(m->x, vec3_cross(m->y, m->z));
}
SHARED Vec3 affine_apply(const Affine *m, Vec3 point) {
    return vec3_add(mat3_apply(&m->linear, point), m->origin);
}

/* Copies it into a space that begins at `origin`. */
static inline void affine_relative_to_point(const Affine *m, Vec3 origin, Affine *near) {
    ASSIGN(near->linear, m->linear);
    near->origin = vec3_sub(m->origin, origin);
}

BULKY Mat3 mat3_multiply(const Mat3 *a, const Mat3 *b);
BULKY Mat3 mat3_transpose(const Mat3 *m);
/* All zeros for a singular matrix. */
BULKY Mat3 mat3_inverse(const Mat3 *m);
BULKY Mat3 mat3_from_quat(Quat q);
/* The rotation R of m = R * S, with S upper triangular. Defined for singular and mirrored m too. */
BULKY Mat3 mat3_rotation_of(const Mat3 *m);
/* Adds a times b transposed. */
void mat3_add_outer(Mat3 *sum, Vec3 a, Vec3 b);
/* The largest difference between two matching entries. */
double mat3_difference(const Mat3 *a, const Mat3 *b);
/* The eigenvectors of a symmetric matrix, as the columns of a rotation. */
BULKY Mat3 mat3_eigenvectors(const Mat3 *symmetric, Vec3 *eigenvalues);

BULKY Affine affine_multiply(const Affine *a, const Affine *b);
BULKY Affine affine_from_pose(const Pose *pose);
/* `m` as seen from `pose`. */
BULKY Affine affine_relative_to(const Affine *m, const Pose *pose);

static inline Quat quat_conjugate(Quat q) {
    return (Quat){vec3_negate(q.axis), q.w};
}
static inline bool quat_equals(Quat a, Quat b) {
    return a.w == b.w && a.axis.x == b.axis.x && a.axis.y == b.axis.y && a.axis.z == b.axis.z;
}
Quat quat_multiply(Quat a, Quat b);
Quat quat_normalize(Quat q);
Vec3 quat_rotate(Quat q, Vec3 v);
Quat quat_from_mat3(const Mat3 *rotation);
/* A spin is a rotation vector: its length is the angle, which may be many turns. */
Quat quat_from_spin(Vec3 spin);
/* The shortest spin that turns `from` into `to`. */
Vec3 quat_spin_between(Quat from, Quat to);
/* The shortest rotation from one unit vector to another. */
Quat quat_from_arc(Vec3 from, Vec3 to);

/* Use this in place of sin and cos. */
void sine_cosine(double angle, double *sine, double *cosine);
