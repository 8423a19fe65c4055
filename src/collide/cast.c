#include "collide/cast.h"

#include "core/tolerance.h"
#include "shape/ray.h"
#include "shape/skin.h"

/* Turning is cut into slices of these angles. Trees are searched with a margin that grows with it.
 */
#define CONVEX_SLICE 1.0
#define TREE_SLICE 0.1
#define TWO_TREES_SLICE 0.02
#define MAX_SLICES 2048

/* A part of the cast, with a time of its own from 0 to 1, and relative to `origin`. */
typedef struct {
    PairSearch search;
    Cast *cast;
    Motion motions[2];
    Vec3 origin;
    double from, span;
    bool is_sheet; /* a is flat */
    bool has_hit;
} Slice;

/* Of two impacts at one time, the deeper or else the more head-on is the real surface. */
static bool is_better(const Cast *cast, double time, double depth, double closing) {
    const Impact *best = &cast->impact;
    if (!cast->has_hit || time != best->time) return time <= best->time;
    double best_depth = -best->touch.gap.distance;
    if (cast->rule != MEET_BLOCKING && greater(depth, best_depth) > FLUSH)
        return depth > best_depth;
    return closing > impact_closing(best);
}

static void offer_meeting(Slice *slice, const MovingPiece *a, const MovingPiece *b,
                          const Meeting *meeting) {
    Cast *cast = slice->cast;
    const Gap *gap = &meeting->gap;
    double time = slice->from + meeting->time * slice->span;
    double per_time = slice->span > 0 ? 1 / slice->span : 0;
    Vec3 first = vec3_scale(piece_velocity(a, gap->point, meeting->time), per_time);
    Vec3 second = vec3_scale(piece_velocity(b, gap->point, meeting->time), per_time);
    if (!is_better(cast, time, -gap->distance, vec3_dot(vec3_sub(second, first), gap->normal)))
        return;
    Impact *impact = &cast->impact;
    impact->time = time;
    impact->is_forfeit = false;
    impact->touch.gap = (Gap){gap->distance, gap->normal, vec3_add(gap->point, slice->origin)};
    impact->touch.faces[0] = a->piece->face;
    impact->touch.faces[1] = b->piece->face;
    impact->velocities[0] = first;
    impact->velocities[1] = second;
    cast->has_hit = slice->has_hit = true;
    slice->search.limit = meeting->time;
    /* Only a deeper overlap can be better than this one. */
    if (cast->rule != MEET_BLOCKING && meeting->time == 0 && gap->distance < -FLUSH)
        slice->search.margin = gap->distance;
}

static void advance_pieces(PairSearch *search, const Convex *first, const Convex *second) {
    Slice *slice = (Slice *)search;
    Cast *cast = slice->cast;
    Convex thinner;
    if (cast->slack > 0) {
        thinner = *first;
        thinner.radius -= cast->slack;
        first = &thinner;
    }
    MovingPiece a = {first, &slice->motions[0], slice->is_sheet}, b = {second, &slice->motions[1]};
    Meeting meeting;
    bool meets = pieces_meet(&a, &b, cast->rule, search->earliest, search->limit, &meeting);
    search_spend(search, 2 * meeting.rounds);
    /* Most pairs are neither sunk nor beside what is. */
    if (cast->rule == MEET_BLOCKING && (cast->sunk.count > 0 || meeting.first.distance < 0) &&
        motion_is_still(b.motion) && !second->drift)
        meets = sunk_judge(&cast->sunk, slice->origin, placed_center(&search->a), &a, &b, meets,
                           &meeting);
    if (meets) offer_meeting(slice, &a, &b, &meeting);
}

static void cut_mover(const Mover *mover, const Slice *slice, Placed *placed, Motion *motion) {
    *motion = mover->motion;
    motion->pivot = vec3_sub(motion->pivot, slice->origin);
    placed_relative_to(&mover->placed, slice->origin, placed);
    if (slice->from != 0) placed->frame = motion_carry(motion, &placed->frame, slice->from);
    *motion = motion_part(motion, slice->from, slice->span);
    skin_pose(placed->shape, slice->from, slice->from + slice->span);
}

/* The chord of the smaller shape's path as the other sees it, and how far its pieces stray from it.
 */
static Vec3 chord_of(const Placed *small, const Motion *own, const Motion *other, double *stray) {
    Vec3 center = placed_center(small), end = motion_carry_point(own, center, 1);
    Motion undo = {vec3_add(other->pivot, other->travel), vec3_negate(other->travel),
                   vec3_negate(other->spin)};
    double angle = vec3_length(own->spin), other_angle = vec3_length(other->spin);
    double swing = vec3_length(vec3_cross(own->spin, vec3_sub(center, own->pivot)));
    double speed = vec3_distance(own->travel, other->travel) + swing;
    double arm = vec3_length(vec3_cross(other->spin, vec3_sub(center, other->pivot)));
    double bend = angle * swing + other_angle * (arm + speed * (2 + other_angle));
    double turn = vec3_distance(own->spin, other->spin) + angle * other_angle;
    *stray = bend / 8 + lesser(turn, 2) * placed_reach(small);
    return vec3_sub(motion_carry_point(&undo, end, 1), center);
}

/* A solid has hit by the time its centre does. On a long way, that spares most of the search. */
static double time_of_center(const PairSearch *search) {
    const Shape *shape = search->a.shape;
    /* What is round is searched strictly in order of time, and has no need of that. */
    if (shape_is_round(shape) || !shape_is_convex(shape) || shape_is_convex(search->b.shape) ||
        search->b.shape->skin)
        return INFINITY;
    double size = placed_reach(&search->a) + shape->radius;
    if (vec3_square(search->travel) < 100 * 100 * size * size) return INFINITY;
    Mat3 inverse = mat3_inverse(&search->b.frame.linear);
    RayHit hit = {.distance = search->limit};
    return shape_cast_ray(&search->b, &inverse, placed_center(&search->a), search->travel, &hit)
               ? hit.distance
               : INFINITY;
}

/* The slices before this one were clear, so its start is the last time that is known to be safe. */
static void forfeit(Slice *slice) {
    Impact *impact = &slice->cast->impact;
    Gap *gap = &impact->touch.gap;
    if (!touch_nearest(&slice->search.a, &slice->search.b, INFINITY, SKIN, &impact->touch)) return;
    gap->point = vec3_add(gap->point, slice->origin);
    impact->time = slice->from;
    impact->velocities[0] = impact->velocities[1] = VEC3_ZERO;
    impact->is_forfeit = slice->cast->has_hit = slice->has_hit = true;
}

static void cast_slice(Slice *slice, const Mover *a, const Mover *b, bool is_a_smaller) {
    PairSearch *search = &slice->search;
    cut_mover(a, slice, &search->a, &slice->motions[0]);
    cut_mover(b, slice, &search->b, &slice->motions[1]);
    const Motion *motions = slice->motions;
    double stray = 0, bound = INFINITY;
    double limit =
        slice->span > 0 ? lesser((slice->cast->impact.time - slice->from) / slice->span, 1) : 1;
    search->limit = limit;
    if (vec3_is_zero(motions[0].spin) && vec3_is_zero(motions[1].spin)) {
        search->travel = vec3_sub(motions[0].travel, motions[1].travel);
        bound = time_of_center(search);
    } else if (is_a_smaller) {
        search->travel = chord_of(&search->a, &motions[0], &motions[1], &stray);
    } else {
        search->travel = vec3_negate(chord_of(&search->b, &motions[1], &motions[0], &stray));
    }
    search->margin = 2 * SKIN + stray;
    search->limit = lesser(limit, bound);
    search_pairs(search);
    /* The centre does cross a surface unhindered on the way out of an overlap. */
    if (!slice->has_hit && bound < limit) {
        search->limit = limit;
        search_pairs(search);
    }
    if (search->is_done) forfeit(slice);
}

static uint32_t count_slices(const Shape *first, const Shape *second, double angle, double span) {
    int trees = !shape_is_convex(first) + !shape_is_convex(second);
    double slices = angle / (trees == 0 ? CONVEX_SLICE : trees == 1 ? TREE_SLICE : TWO_TREES_SLICE);
    slices = greater(slices, greater(skin_slices(first), skin_slices(second)));
    return (uint32_t)clamp(ceil(slices * span), 1, MAX_SLICES);
}

/* A ball that turns about its centre stays as it is. */
static const Mover *without_idle_spin(const Mover *mover, Mover *copy) {
    if (mover->placed.shape->kind != SHAPE_SPHERE || vec3_is_zero(mover->motion.spin) ||
        vec3_distance(mover->placed.frame.origin, mover->motion.pivot) > ROUNDING)
        return mover;
    *copy = *mover;
    copy->motion.spin = VEC3_ZERO;
    return copy;
}

bool cast_pair(Cast *cast, const Mover *a, const Mover *b) {
    const Shape *first = a->placed.shape, *second = b->placed.shape;
    if (bounds_is_empty(&first->bounds) || bounds_is_empty(&second->bounds)) return false;
    Mover copies[2];
    a = without_idle_spin(a, &copies[0]);
    b = without_idle_spin(b, &copies[1]);
    bool is_straight = vec3_is_zero(a->motion.spin) && vec3_is_zero(b->motion.spin);
    /* Without turning, this picks only the origin, for which a round shape is always fit. */
    bool is_a_smaller = (is_straight && shape_is_round(first)) ||
                        placed_reach(&a->placed) <= placed_reach(&b->placed);
    const Mover *small = is_a_smaller ? a : b;
    Vec3 center = placed_center(&small->placed);
    double angle = is_straight ? 0 : vec3_length(a->motion.spin) + vec3_length(b->motion.spin);
    bool is_whole = is_straight && !first->skin && !second->skin;
    uint32_t count = is_whole ? 1 : count_slices(first, second, angle, cast->to - cast->from);
    Slice slice;
    slice.search.visit = advance_pieces;
    slice.search.is_done = slice.has_hit = false;
    slice.search.work = 0;
    slice.search.most_work = angle * (cast->to - cast->from) > 2 * PI ? MOST_CAST_WORK : 0;
    slice.cast = cast;
    slice.span = (cast->to - cast->from) / count;
    slice.is_sheet = placed_is_flat(&a->placed);
    for (uint32_t i = 0; i < count && !slice.has_hit; i++) {
        slice.from = cast->from + i * slice.span;
        if (slice.from > cast->impact.time) break;
        slice.origin = vec3_add_scaled(center, small->motion.travel, slice.from);
        cast_slice(&slice, a, b, is_a_smaller);
    }
    cast->work += slice.search.work;
    return slice.has_hit;
}
