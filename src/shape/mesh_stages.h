/* The stages that follow a mesh's tree of AABBs, which is not empty. What runs out of memory
 * returns false, and leaves the mesh fit only to be freed. */
#pragma once
#include "shape/mesh_source.h"

/* Reads the triangles of each leaf. */
bool mesh_make_packets(Mesh *mesh, const MeshSource *source, const TreeLeaf *leaves);

/* Does both of the following. For each leaf and one more, `areas_before` has the area of the
 * triangles in those before it. */
bool mesh_tighten(Mesh *mesh);

/* Turns AABBs into OBBs where that pays. */
bool mesh_orient(Mesh *mesh, const double *areas_before);

/* Where long slivers have large AABBs, lists each under several small ones instead, as far as the
 * mesh stays within `most_bytes`. */
bool mesh_split_slivers(Mesh *mesh, const double *areas_before, double most_bytes);

/* Zero in unused lanes. */
Lanes packet_areas(const Packet *packet);

/* About how many of its boxes a ray meets. */
float mesh_shape_cost(const Shape *shape);

/* Sets the rest of a shape from its mesh, whose root has AABBs if it has any triangles. */
void mesh_shape_place(Shape *shape, const MeshSource *source);
