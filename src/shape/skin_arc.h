/* A bone goes from one pose to the next by a screw motion: it turns evenly about a fixed line while
 * it slides along that. A limb that swings about any joint above it thus keeps to its true arc.
 * What is left, a change of scale or shear, is blended in straight. */
#pragma once
#include "math/bounds.h"

/* From the geometry's space to the shape's, at the start and at the end of the step. */
typedef struct {
    Affine from, to;
} Arc;

Affine arc_at(const Arc *arc, double time);

/* How far at most the ends of the paths of the points of `box` are apart. */
double arc_chord(const Arc *arc, const Bounds *box);

/* How far at most those paths stray from the straight way between their ends. */
double arc_bulge(const Arc *arc, const Bounds *box);
