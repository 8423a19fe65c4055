/* Many rays against meshes at once. The rays take turns, one node or leaf at a time, and wait in a
 * queue for each kind of step. No step then has a branch that depends on the ray, and the processor
 * fetches the nodes of several rays together. */
#pragma once
#include "shape/ray_mesh.h"

#define RAY_STREAM_WIDTH 48

typedef struct {
    RayWalk walk;
    double distance; /* the ray's length, until it hits. Then that of its nearest hit. */
    double *result;  /* gets the distance of each hit */
} StreamRay;

typedef struct {
    StreamRay **end;
    StreamRay *rays[RAY_STREAM_WIDTH + 1]; /* a ray is written before it is known to belong */
} RayQueue;

typedef struct {
    RayQueue at_node, at_leaf;
    RayQueue finished; /* for the caller to empty */
    bool fetches_early;
} RayStream;

static inline void ray_stream_begin(RayStream *stream) {
    stream->at_node.end = stream->at_node.rays;
    stream->at_leaf.end = stream->at_leaf.rays;
    stream->finished.end = stream->finished.rays;
    stream->fetches_early = false;
}

/* Takes a ray whose walk has just begun, on a SHAPE_MESH. */
static inline void ray_stream_add(RayStream *stream, StreamRay *ray) {
    *stream->at_node.end++ = ray;
    stream->fetches_early |= mesh_outgrows_cache(ray->walk.mesh);
}

/* Moves every ray on. False if there were none. */
bool ray_stream_advance(RayStream *stream);
