/* An object's matrix is a rotation times a stretch. */
#pragma once
#include "shape/shape.h"

BULKY Mat3 stretch_of(const Mat3 *linear);

/* Whether a shape of this kind must have the stretch baked in, as its frame cannot carry it. */
bool stretch_is_baked(ShapeKind kind, const Mat3 *linear);
