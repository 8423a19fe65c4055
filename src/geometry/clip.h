/* Where two convex pieces bear on each other: their facing sides, clipped one by the other. */
#pragma once
#include "geometry/convex.h"

/* A face with more corners is thinned out to this many. */
#define MAX_OUTLINE 16
#define MAX_SPOTS (2 * MAX_OUTLINE)

typedef struct {
    Vec3 point; /* on b */
    double gap; /* from there to a, along the normal */
} Spot;

/* The unit normal of the face that best looks along `direction`, or zero if there are no faces. */
Vec3 convex_face_normal(const Convex *convex, Vec3 direction);

/* Lists the corners of the region where the two face each other along `normal`, from b to a, with a
 * gap of at most `margin`. There are none where only a point or two crossing lines are nearest. */
uint32_t convex_clip(const Convex *a, const Convex *b, Vec3 normal, double margin,
                     Spot spots[MAX_SPOTS]);
