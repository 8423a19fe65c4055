/* The closed form for the commonest pair: the axis of a sphere or a capsule, and a triangle. */
#pragma once
#include "geometry/convex.h"

/* False if they all but touch, or the triangle is all but a line: that takes the general method. */
bool segment_triangle_gap(Vec3 from, Vec3 to, const Vec3 corners[3], Gap *gap);
