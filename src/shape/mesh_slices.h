/* Builds a mesh a little at a time, for a thread that must not be held up. */
#pragma once
#include "shape/shape.h"

typedef struct MeshSlicer MeshSlicer;

/* The geometry's arrays must outlive the slicer. */
Status mesh_slicer_create(const Geometry *geometry, MeshSlicer **result);

/* Works for about a third of a millisecond. The last call sets `shape` to a SHAPE_MESH with
 * SCALING_AFFINE. After that, or after a failure, the slicer can only be freed. */
Status mesh_slicer_advance(MeshSlicer *slicer, Shape **shape);

void mesh_slicer_free(MeshSlicer *slicer);
