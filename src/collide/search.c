#include "collide/descent.h"

static bool is_empty(const Shape *shape) {
    return !shape_is_convex(shape) && shape->mesh.tree.node_count == 0;
}

/* The sieve is best with real triangles as its target, and follows the drift of that alone. */
static int fitness_as_target(const Shape *shape) {
    if (shape_is_convex(shape)) return 0;
    if (shape->kind == SHAPE_TORUS) return 1;
    return shape->mesh.drifts ? 3 : 2;
}

static void side_begin(Side *side, const Placed *placed, const Placed *other, Vec3 travel) {
    side->inverse = mat3_inverse(&placed->frame.linear);
    side->other.linear = mat3_multiply(&side->inverse, &other->frame.linear);
    side->other.origin =
        mat3_apply(&side->inverse, vec3_sub(other->frame.origin, placed->frame.origin));
    side->travel = mat3_apply(&side->inverse, travel);
    side->metres = lanes3_from_mat3(&side->inverse);
    ObbSpace *space = &side->space;
    space->travel = lanes_from_vec3(side->travel);
    space->pace = 1 / space->travel;
    obb_space_measure(space, &side->metres);
    float unevenness =
        lanes_total(space->stretch - lanes_cycle(space->stretch)) / space->stretch[0];
    side->is_uniform = unevenness + (1 - space->squareness) < FLOAT_SLACK;
}

/* Keeps the times at which the two bounds overlap, so that floats never see a long approach. */
static bool clip_to_bounds(Descent *descent) {
    const Side *target = &descent->target;
    const Bounds *bounds = &target->placed->shape->bounds;
    Bounds probe = bounds_transform(&descent->probe.placed->shape->bounds, &target->other);
    ROLLED for (int i = 0; i < 3; i++) {
        double low = bounds->min.raw[i] - probe.max.raw[i];
        double high = bounds->max.raw[i] - probe.min.raw[i], travel = target->travel.raw[i];
        double reach = (double)descent->reach * target->space.stretch[i] +
                       1e-14 * (fabs(low) + fabs(high)) + FLOAT_SLACK * (high - low);
        low -= reach;
        high += reach;
        if (travel == 0) {
            if (low > 0 || high < 0) return false;
            continue;
        }
        descent->start = greater(descent->start, (travel > 0 ? low : high) / travel);
        descent->end = lesser(descent->end, (travel > 0 ? high : low) / travel);
    }
    return descent->start <= descent->end;
}

static void side_advance(Side *side, double time) {
    side->other.origin = vec3_add_scaled(side->other.origin, side->travel, time);
}

/* The sieve measures in metres. It keeps the target's axes where it can, to spare a turn. */
static void choose_sieve_space(Descent *descent, Vec3 travel) {
    const Side *target = &descent->target;
    Mat3 linear = target->placed->frame.linear;
    descent->probe_linear = descent->probe.placed->frame.linear;
    if (target->is_uniform) {
        float scale = 1 / target->space.stretch[0];
        linear = mat3_diagonal(vec3_splat(scale));
        travel = vec3_scale(target->travel, scale);
        ROLLED for (int i = 0; i < 3; i++) {
            descent->probe_linear.columns[i] = vec3_scale(target->other.linear.columns[i], scale);
        }
    }
    packet_map_begin(&descent->map, &linear);
    descent->sieve.travel = lanes3_splat(travel);
    descent->sieve.hull = NULL;
}

static void search_tree(PairSearch *search, bool is_swapped) {
    const Placed *probe = is_swapped ? &search->b : &search->a;
    const Placed *target = is_swapped ? &search->a : &search->b;
    Vec3 travel = is_swapped ? vec3_negate(search->travel) : search->travel;
    Descent descent;
    descent.search = search;
    descent.is_swapped = is_swapped;
    descent.probe.placed = probe;
    descent.probe.mesh = &probe->shape->mesh;
    descent.target.placed = target;
    descent.target.mesh = &target->shape->mesh;
    descent.start = 0;
    descent.end = search->limit;
    descent.sieve.is_moving = !vec3_is_zero(travel);
    descent.sieve.has_drift = target->shape->mesh.drifts;
    side_begin(&descent.target, target, probe, travel);
    descent_refresh(&descent);
    if (!descent.sieve.has_drift && !clip_to_bounds(&descent)) return;

    descent_refresh(&descent);
    side_advance(&descent.target, descent.start);
    choose_sieve_space(&descent, travel);
    if (shape_is_convex(probe->shape)) {
        descend_with_convex(&descent);
        return;
    }
    side_begin(&descent.probe, probe, target, vec3_negate(travel));
    side_advance(&descent.probe, descent.start);
    descend_with_tree(&descent);
}

void search_pairs(PairSearch *search) {
    const Shape *a = search->a.shape, *b = search->b.shape;
    search->earliest = 0;
    if (search->is_done || is_empty(a) || is_empty(b)) return;
    if (shape_is_convex(a) && shape_is_convex(b)) {
        Convex first = placed_convex(&search->a), second = placed_convex(&search->b);
        search->visit(search, &first, &second);
    } else if (shape_is_round(a) || shape_is_round(b)) {
        search_with_round(search, shape_is_round(b));
    } else {
        search_tree(search, fitness_as_target(a) > fitness_as_target(b));
    }
}
