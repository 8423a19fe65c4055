#include "shape/ray_stream.h"

#include "shape/ray_steps.h"

/* Moves each ray of a queue to that of its next step. This has a loop of its own, because the
 * processor holds loads back while it does not know where an earlier store goes. */
static OUT_OF_LINE void deal(RayStream *stream, RayQueue *queue) {
    StreamRay **end = queue->end;
    queue->end = queue->rays;
    StreamRay **at_node = stream->at_node.end, **at_leaf = stream->at_leaf.end,
              **finished = stream->finished.end;
    for (StreamRay **next = queue->rays; next < end; next++) {
        StreamRay *ray = *next;
        uint32_t child = ray->walk.top->child, is_leaf = child >> 31, is_finished = child == NONE;
        *at_node = *at_leaf = *finished = ray;
        at_node += 1 - is_leaf;
        at_leaf += is_leaf - is_finished;
        finished += is_finished;
    }
    stream->at_node.end = at_node;
    stream->at_leaf.end = at_leaf;
    stream->finished.end = finished;
}

static OUT_OF_LINE void step_nodes(RayStream *stream) {
    StreamRay **first = stream->at_node.rays, **end = stream->at_node.end;
    /* A loop this short keeps many cache misses in flight. */
    for (StreamRay **next = stream->fetches_early ? first : end; next < end; next++) {
        const RayWalk *walk = &(*next)->walk;
        fetch_bytes(&walk->nodes[walk->top->child], sizeof(TreeNode));
    }
    for (StreamRay **next = first; next < end; next++) {
        RayWalk *walk = &(*next)->walk;
        walk->top = ray_walk_open(walk, &walk->nodes[walk->top->child], walk->top);
    }
    deal(stream, &stream->at_node);
}

/* Puts the rays that may hit a triangle in `close`, and gives the end of those. */
static OUT_OF_LINE StreamRay **step_leaves(RayStream *stream, StreamRay **close) {
    StreamRay **first = stream->at_leaf.rays, **end = stream->at_leaf.end;
    for (StreamRay **next = first; next < end; next++) {
        RayWalk *walk = &(*next)->walk;
        walk->packet = &walk->mesh->packets[walk->top--->child & ~TREE_LEAF];
        fetch_bytes(walk->packet, sizeof(Packet));
    }
    for (StreamRay **next = first; next < end; next++) {
        RayWalk *walk = &(*next)->walk;
        walk->lanes = ray_walk_sift(walk, walk->packet);
    }
    for (StreamRay **next = first; next < end; next++) {
        *close = *next;
        close += (*next)->walk.lanes != 0;
    }
    return close;
}

/* Decides in doubles, and drops the children that lie behind a hit. */
static inline void decide(StreamRay *ray) {
    RayWalk *walk = &ray->walk;
    do {
        Vec3 corners[3];
        ray_walk_take(walk, corners);
        double distance = ray_triangle(&walk->ray, corners);
        if (!(distance >= 0 && distance <= ray->distance)) continue;
        ray->distance = distance;
        *ray->result = fabs(distance);
    } while (walk->lanes);
    ray_walk_shorten(walk, ray->distance);
    float limit = walk->limit;
    Pending *kept = walk->stack;
    for (const Pending *pending = kept + 1, *top = walk->top; pending <= top; pending++) {
        kept[1] = *pending;
        kept += pending->distance <= limit;
    }
    walk->top = kept;
}

bool ray_stream_advance(RayStream *stream) {
    if (stream->at_node.end == stream->at_node.rays && stream->at_leaf.end == stream->at_leaf.rays)
        return false;
    step_nodes(stream);
    step_nodes(stream);
    StreamRay *close[RAY_STREAM_WIDTH + 1], **end = step_leaves(stream, close);
    for (StreamRay **next = close; next < end; next++) decide(*next);
    deal(stream, &stream->at_leaf);
    return true;
}
