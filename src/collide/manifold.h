/* The points at which one body bears on others, summed up as a few flat patches for each. */
#pragma once
#include "collide/touch.h"
#include "core/array.h"
#include "geometry/bearing.h"
#include "geometry/clip.h"

#define MAX_PATCHES 8
#define PATCH_SPOTS 4
/* Spots are gathered before any is dropped, or the order of the pieces could cost a corner. */
#define GATHERED_SPOTS 32

typedef struct {
    Vec3 normal; /* from b to a */
    Vec3 drift;  /* of b's surface, where that is a moving skin */
    uint32_t faces[2];
    double gap;                 /* the least */
    uint32_t count;             /* at most PATCH_SPOTS once it is finished */
    Spot spots[GATHERED_SPOTS]; /* the nearest first; relative to Survey.origin */
} Patch;

/* Two pieces within the margin. */
typedef struct {
    Convex a, b;
    Bearing bearing;
    Vec3 drift;
    Vec3 face;       /* the normal of b's nearest face */
    bool is_face;    /* the normal is that of a face of b */
    bool is_covered; /* the normal was taken from a neighbouring face */
} Nearness;

/* Starts as all zeros, and keeps its room from one use to the next. */
typedef struct {
    ARRAY(Nearness) found;
    Vec3 origin; /* the middle of the body */
    Vec3 up; /* set only for a body that has just been put there, and may be flush with a sheet */
    double slop; /* differences in depth that count for nothing */
} Survey;

/* The part of Survey.found that is of one pair of shapes. */
typedef struct {
    uint32_t first, end;
    double margin;
    double clearance; /* they are at least this far apart */
} Finding;

/* `size` is about that of the body. */
static inline void survey_begin(Survey *survey, Vec3 origin, double size) {
    survey->found.count = 0;
    survey->origin = origin;
    survey->up = VEC3_ZERO;
    survey->slop = lesser(5e-4, 0.005 * size);
}

/* Adds the pieces within `margin`. `a` is a part of the body. A skin must have been posed. */
Finding survey_add(Survey *survey, const Placed *a, const Placed *b, double margin);

/* Gives the normal of a face to the edges and corners that lie flush with it or under it, of
 * whichever shape, so that the body does not catch on a seam. */
void survey_smooth(Survey *survey);

uint32_t survey_patches(const Survey *survey, const Finding *finding, Patch patches[MAX_PATCHES]);
