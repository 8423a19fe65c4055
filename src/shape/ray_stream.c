#include "shape/ray_stream.h"

#include "shape/ray_steps.h"

/* The ends of the queues. A queue that is being read may be written too, behind the reader. */
typedef struct {
    StreamRay **at_node, **at_leaf, **finished;
} Tails;

STEP void enqueue(Tails *tails, StreamRay *ray, uint32_t child, uint32_t count) {
    uint32_t is_leaf = child >> 31, is_finished = child == NONE;
    *tails->at_node = *tails->at_leaf = *tails->finished = ray;
    tails->at_node += count & ~is_leaf;
    tails->at_leaf += count & (is_leaf - is_finished);
    tails->finished += count & is_finished;
}

STEP Tails tails_of(RayStream *stream) {
    return (Tails){stream->at_node.rays + stream->at_node.count,
                   stream->at_leaf.rays + stream->at_leaf.count,
                   stream->finished.rays + stream->finished.count};
}

STEP void set_tails(RayStream *stream, Tails tails) {
    stream->at_node.count = (uint32_t)(tails.at_node - stream->at_node.rays);
    stream->at_leaf.count = (uint32_t)(tails.at_leaf - stream->at_leaf.rays);
    stream->finished.count = (uint32_t)(tails.finished - stream->finished.rays);
}

static __attribute__((noinline)) void step_nodes(RayStream *stream) {
    /* A loop this short keeps many cache misses in flight. */
    for (uint32_t i = 0, count = stream->fetches_early ? stream->at_node.count : 0; i < count;
         i++) {
        const RayWalk *walk = &stream->at_node.rays[i]->walk;
        fetch(&walk->nodes[walk->top->child], sizeof(TreeNode));
    }
    Tails tails = tails_of(stream);
    StreamRay **end = tails.at_node;
    tails.at_node = stream->at_node.rays;
    for (StreamRay **next = tails.at_node; next < end; next++) {
        StreamRay *ray = *next;
        Pending *top = ray->walk.top;
        const TreeNode *node = &ray->walk.nodes[top->child];

        ray->walk.top = top =
            push_children(top, node->children, ray_walk_meet(&ray->walk, node)) - 1;
        enqueue(&tails, ray, top->child, 1);
    }
    set_tails(stream, tails);
}

/* Puts the rays that may hit a triangle in `close`, and gives the end of those. */
static __attribute__((noinline)) StreamRay **step_leaves(RayStream *stream, StreamRay **close) {
    for (uint32_t i = 0, count = stream->fetches_early ? stream->at_leaf.count : 0; i < count;
         i++) {
        RayWalk *walk = &stream->at_leaf.rays[i]->walk;
        fetch(&walk->mesh->packets[walk->top->child & ~TREE_LEAF], sizeof(Packet));
    }
    Tails tails = tails_of(stream);
    StreamRay **end = tails.at_leaf;
    tails.at_leaf = stream->at_leaf.rays;
    for (StreamRay **next = tails.at_leaf; next < end; next++) {
        StreamRay *ray = *next;
        RayWalk *walk = &ray->walk;
        walk->packet = &walk->mesh->packets[walk->top--->child & ~TREE_LEAF];
        walk->lanes = ray_walk_sift(walk, walk->packet);
        *close = ray;
        close += walk->lanes != 0;
        enqueue(&tails, ray, walk->top->child, walk->lanes == 0);
    }
    set_tails(stream, tails);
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
        ray->has_hit = true;
    } while (walk->lanes);
    ray_walk_shorten(walk, ray->distance);
    Pending *kept = walk->stack;
    for (const Pending *pending = kept + 1; pending <= walk->top; pending++) {
        kept[1] = *pending;
        kept += pending->distance <= walk->limit[0];
    }
    walk->top = kept;
}

bool ray_stream_advance(RayStream *stream) {
    if (!stream->at_node.count && !stream->at_leaf.count) return false;
    step_nodes(stream);
    step_nodes(stream);
    StreamRay *close[RAY_STREAM_WIDTH + 1], **end = step_leaves(stream, close);
    Tails tails = tails_of(stream);
    for (StreamRay **next = close; next < end; next++) {
        decide(*next);
        enqueue(&tails, *next, (*next)->walk.top->child, 1);
    }
    set_tails(stream, tails);
    return true;
}
