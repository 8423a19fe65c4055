/* Floats only cull: a leaf that they let through is tested again in doubles. */
#include "tree/box.h"
#include "tree/broad.h"

/* Of a coordinate: eight roundings of a float. */
#define PADDING 0x1p-21f
/* Anchors lie on a grid this wide, so that most walks meet only one. */
#define ANCHOR_SPACING 8192

static Lanes lanes_from_anchor(Vec3 point, Lanes anchor) {
    return lanes_from_vec3(vec3_sub(point, lanes_to_vec3(anchor)));
}

/* Opens the largest joint, until there are four children or only leaves. */
static uint32_t choose_children(const BroadNode *nodes, uint32_t children[4]) {
    uint32_t count = 1;
    for (; count < 4; count++) {
        uint32_t *largest = NULL;
        for (uint32_t *child = children; child < children + count; child++) {
            if (nodes[*child].height > 0 && (!largest || broad_area(&nodes[*child].bounds) >
                                                             broad_area(&nodes[*largest].bounds)))
                largest = child;
        }
        if (!largest) break;
        children[count] = nodes[*largest].children[1];
        *largest = nodes[*largest].children[0];
    }
    return count;
}

static __attribute__((noinline, cold)) void make_fan(const BroadNode *nodes, uint32_t joint,
                                                     BroadFan *fan) {
    Vec3 cell = vec3_scale(bounds_center(&nodes[joint].bounds), 1.0 / ANCHOR_SPACING);
    fan->anchor =
        lanes_from_vec3(vec3_make(rint(cell.x), rint(cell.y), rint(cell.z))) * ANCHOR_SPACING;
    fan->children[0] = joint;
    fan->groups = fan->kinds = (LaneMask){0};
    TreeBox boxes[4] = {TREE_BOX_EMPTY, TREE_BOX_EMPTY, TREE_BOX_EMPTY, TREE_BOX_EMPTY};
    for (uint32_t i = 0, count = choose_children(nodes, fan->children); i < count; i++) {
        const BroadNode *child = &nodes[fan->children[i]];
        Lanes low = lanes_from_anchor(child->bounds.min, fan->anchor);
        Lanes high = lanes_from_anchor(child->bounds.max, fan->anchor);
        boxes[i] = (TreeBox){low - lanes_abs(low) * PADDING, high + lanes_abs(high) * PADDING};
        fan->groups[i] = (int32_t)child->tags.groups;
        fan->kinds[i] = (int32_t)child->tags.kinds;
        if (child->height == 0) fan->children[i] |= TREE_LEAF;
    }
    tree_boxes_store(boxes, fan->bounds);
}

void broad_walk(BroadWalk *walk, const BroadTree *tree, Vec3 center, Vec3 half_size, Vec3 travel,
                double limit) {
    walk->count = tree->leaf_count > 0;
    walk->tree = tree;
    walk->center = center;
    /* The padding also keeps a ray that runs along a box's face from meeting 0 times infinity. */
    walk->half_size = vec3_add(
        half_size, vec3_splat(1e-7 + 1e-14 * (fabs(center.x) + fabs(center.y) + fabs(center.z))));
    walk->limit = limit;
    walk->tags = BROAD_ANY;
    walk->anchor = lanes_splat(NAN);
    walk->is_still = vec3_is_zero(travel);
    walk->inverse =
        walk->is_still ? VEC3_ZERO : vec3_make(1 / travel.x, 1 / travel.y, 1 / travel.z);
    walk->stack[0] = (Pending){tree->leaf_count == 1 ? tree->root | TREE_LEAF : tree->root, 0};
}

void broad_walk_bounds(BroadWalk *walk, const BroadTree *tree, const Bounds *bounds) {
    broad_walk(walk, tree, bounds_center(bounds), bounds_half_size(bounds), VEC3_ZERO, 1);
}

/* How far a still box's centre is from each child, on the axis where that is most. */
ALWAYS_INLINE LaneMask gaps_miss(const Slabs *slabs, const Lanes3 bounds[2], Lanes *gaps) {
    LaneMask misses = {0};
    *gaps = lanes_splat(0);
#pragma GCC unroll 9
    for (int axis = 0; axis < 3; axis++) {
        Lanes center = slabs->near_origin.raw[axis];
        Lanes gap = lanes_max(bounds[0].raw[axis] - center, center - bounds[1].raw[axis]);
        misses |= gap > slabs->far_origin.raw[axis];
        *gaps = lanes_max(*gaps, gap);
    }
    return misses;
}

/* A still box uses the slabs' two origins for its centre and its half size. */
static inline void see_from(BroadWalk *walk, Lanes anchor) {
    Lanes center = lanes_from_anchor(walk->center, anchor), half = lanes_from_vec3(walk->half_size);
    half += (lanes_abs(center) + half) * PADDING;
    walk->anchor = anchor;
    if (walk->is_still) {
        walk->slabs.near_origin = lanes3_spread(center);
        walk->slabs.far_origin = lanes3_spread(half);
    } else {
        slabs_set(&walk->slabs, center, lanes_from_vec3(walk->inverse), half);
    }
}

/* Opens joints until a leaf is on top of the stack, or the stack is empty. */
static OUT_OF_LINE void descend(BroadWalk *walk, bool opens_one) {
    float limit = walk->is_still ? INFINITY : slabs_limit(walk->limit);
    LaneMask groups = (LaneMask){0} + (int32_t)walk->tags.groups;
    LaneMask kinds = (LaneMask){0} + (int32_t)walk->tags.kinds;
    Pending *end = walk->stack + walk->count;
    while (end > walk->stack) {
        Pending top = end[-1];
        if (top.distance > limit) {
            end--;
            continue;
        }
        if (top.child & TREE_LEAF) break;
        BroadFan *fan = &walk->tree->fans.items[top.child / 2];
        if (fan->children[0] == NONE) make_fan(walk->tree->nodes.items, top.child, fan);
        if (lanes_bits(fan->anchor != walk->anchor)) see_from(walk, fan->anchor);
        Lanes entries;
        LaneMask misses = walk->is_still ? gaps_miss(&walk->slabs, fan->bounds, &entries)
                                         : slabs_miss(&walk->slabs, fan->bounds, limit, &entries);
        misses |= ((fan->groups & groups) == 0) | ((fan->kinds & kinds) == 0);
        end = push_children(end - 1, fan->children, encounter_of(entries, misses));
        if (opens_one) break;
    }
    walk->count = (uint32_t)(end - walk->stack);
}

void broad_descend_together(BroadWalk **walks, uint32_t count) {
    for (BroadWalk **end = walks + count; end > walks;) {
        BroadWalk **kept = walks;
        for (BroadWalk **next = walks; next < end; next++) {
            BroadWalk *walk = *kept = *next;
            uint32_t has_more = walk->count > 0;
            kept += has_more & ~walk->stack[walk->count - has_more].child >> 31;
        }
        end = kept;
        for (BroadWalk **next = walks; next < end; next++) descend(*next, true);
    }
}

static inline bool meets(const BroadWalk *walk, const Bounds *bounds) {
    Twins span = {0,
                  walk->is_still ? 0 : -walk->limit}; /* when it enters, and minus when it leaves */
#pragma GCC unroll 9
    for (int i = 0; i < 3; i++) {
        Twins gaps = (Twins){bounds->min.raw[i] - walk->center.raw[i],
                             walk->center.raw[i] - bounds->max.raw[i]} -
                     walk->half_size.raw[i];
        if (!walk->is_still) {
            gaps *= walk->inverse.raw[i];
            gaps = twins_min(gaps, -__builtin_shufflevector(gaps, gaps, 1, 0));
        }
        span = twins_max(span, gaps);
    }
    return span[0] + span[1] <= 0;
}

void *broad_next(BroadWalk *walk) {
    /* A still box may have shrunk. */
    if (walk->is_still) walk->anchor = lanes_splat(NAN);
    while (walk->count > 0) {
        uint32_t child = walk->stack[walk->count - 1].child;
        if (!(child & TREE_LEAF)) {
            descend(walk, false);
            continue;
        }
        walk->count--;
        const BroadNode *leaf = &walk->tree->nodes.items[child & ~TREE_LEAF];
        if (broad_tags_meet(leaf->tags, walk->tags) && meets(walk, &leaf->bounds))
            return leaf->item;
    }
    return NULL;
}
