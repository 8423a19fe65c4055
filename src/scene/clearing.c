#include "scene/clearing.h"

#include "collide/search.h"
#include "core/tolerance.h"
#include "shape/skin.h"

/* It looks ahead by this many of the body's present steps. */
#define STEPS_AHEAD 32
/* How far the body may stray from the line: a share of its step, and at most so many metres. */
#define PLAY_SHARE 0.25
#define MOST_PLAY 0.05

/* One round of conservative advancement, which errs on the early side. */
static void stop_short(PairSearch *search, const Convex *own, const Convex *other) {
    Gap gap;
    convex_gap(own, other, INFINITY, &gap);
    double room = convex_separation(own, other, gap.normal) - search->margin,
           closing = -vec3_dot(gap.normal, search->travel);
    if (room > greater(closing, 0)) return;
    search->limit = lesser(search->limit, greater(search->earliest, room > 0 ? room / closing : 0));
    search->is_done = search->limit * STEPS_AHEAD < 1;
}

static void search_ahead(const Scene *scene, const Collider *own, PairSearch *search) {
    const Body *body = own->body;
    Bounds bounds = placed_bounds(&own->placed);
    if (bounds_is_empty(&bounds)) return;
    Vec3 origin = own->placed.frame.origin;
    placed_relative_to(&own->placed, origin, &search->a);
    BroadWalk walk;
    broad_walk(&walk, &scene->fixed, bounds_center(&bounds),
               vec3_add(bounds_half_size(&bounds), vec3_splat(search->margin)), search->travel,
               search->limit);
    for (const Collider *other; !search->is_done && (other = broad_next(&walk));) {
        if (!bodies_collide(body, other->body) || bounds_is_empty(&other->placed.shape->bounds))
            continue;
        placed_relative_to(&other->placed, origin, &search->b);
        skin_pose(other->placed.shape, 1, 1);
        search_pairs(search);
    }
}

/* False, keeping the old clearing, unless the new one holds at least this step. */
static OUT_OF_LINE bool find(const Scene *scene, Body *body, Vec3 travel) {
    double play = lesser(PLAY_SHARE * vec3_length(travel), MOST_PLAY);
    PairSearch search = {.travel = vec3_scale(travel, STEPS_AHEAD),
                         .margin = RELEASE_GAP + TOUCH_GAP + play,
                         .limit = 1,
                         .visit = stop_short};
    for (const Collider *own = body->first_collider; own; own = own->next) {
        /* A body that gains a skin loses its clearing, and so comes here. */
        if (own->placed.shape->skin) return false;
        search_ahead(scene, own, &search);
        if (search.is_done) return false;
    }
    Clearing *clearing = &body->clearing;
    clearing->from = body->pose.position;
    clearing->direction = vec3_unit(travel);
    clearing->length = vec3_length(search.travel) * search.limit;
    clearing->play = play;
    /* It may have turned or grown within its proxies. */
    clearing->has_leeway = false;
    clearing->fixed_revision = scene->fixed_revision;
    return true;
}

ALWAYS_INLINE bool holds(const Clearing *clearing, Vec3 position) {
    Vec3 offset = vec3_sub(position, clearing->from), way = clearing->direction;
    double along = clamp(vec3_dot(offset, way), 0, clearing->length);
    return vec3_square(vec3_add_scaled(offset, way, -along)) < clearing->play * clearing->play;
}

FAST bool clearing_holds_way(const Scene *scene, Body *body) {
    Clearing *clearing = &body->clearing;
    Vec3 travel = vec3_sub(body->target.position, body->pose.position);
    if (vec3_is_zero(travel) || !quat_equals(body->target.rotation, body->pose.rotation))
        return false;
    for (const Collider *own = body->first_collider; own; own = own->next) {
        if (own->is_reshaped) return false;
    }
    if (clearing->fixed_revision == scene->fixed_revision && holds(clearing, body->pose.position) &&
        holds(clearing, body->target.position)) {
        clearing->wait = clearing->patience = 0;
        return true;
    }
    if (clearing->wait > 0) {
        clearing->wait--;
        return false;
    }
    clearing->wait = clearing->patience;
    clearing->patience = (2 * clearing->patience + 1) & LONGEST_WAIT;
    return find(scene, body, travel);
}
