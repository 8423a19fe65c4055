/* cglm, for vectors and matrices in floats. Its normalize zeroes short vectors, its ray test misses
 * small triangles and its decomposition ignores shear, so those three are not used. */
#pragma once
#include <cglm/struct.h>

#include "math/vector.h"

static inline Vec3 vec3_widen(vec3s v) {
    return vec3_make(v.x, v.y, v.z);
}
