/* Tightening a freshly built tree, which is not empty. What runs out of memory returns NULL or
 * false, and leaves the mesh fit only to be freed. */
#pragma once
#include <stdbool.h>

#include "shape/mesh.h"

/* For each leaf and one more, the area of the triangles in those before it. For memory_free. */
double *mesh_areas_before(const Mesh *mesh);

/* Turns AABBs into OBBs where that pays. */
bool mesh_orient(Mesh *mesh, const double *areas_before);

/* Where long slivers have large AABBs, lists each under several small ones instead, as far as the
 * mesh stays within `most_bytes`. */
bool mesh_split_slivers(Mesh *mesh, const double *areas_before, double most_bytes);
