/* A bone goes from one pose to the next by a screw motion: it turns evenly about a fixed line while
 * it slides along that. A limb that swings about any joint above it thus keeps to its true arc.
 * What is left, a change of scale or shear, is blended in straight. */
#pragma once
#include "math/bounds.h"
#include "math/twins.h"

/* From the geometry's space to the shape's, at the start and at the end of the step. */
typedef struct {
    Affine from, to;
    Mat3 from_rotation, to_rotation; /* of those two */
} Arc;

/* Gives it a new end. With `moves_on`, the end that it had becomes its start. */
void arc_aim(Arc *arc, const Affine *to, bool moves_on);

BULKY Affine arc_at(const Arc *arc, double time);

/* How far at most two matrices put a point of `box` apart. */
double arc_chord(const Affine *from, const Affine *to, const Bounds *box);

/* What the paths of the points of many boxes cover. Lane 0 is for the whole step, and lane 1 for
 * its end. */
typedef struct {
    Twins low[3], high[3];
} ArcCover;

/* Adds the paths of `box`, and gives how far at most they stray from straight lines. */
double arc_cover(const Arc *arc, const Bounds *box, ArcCover *cover);
