#include "scene/query.h"

#include "core/tolerance.h"
#include "scene/sweep.h"

uint32_t query_new_stamp(Scene *scene) {
    if (++scene->query_stamp != 0) return scene->query_stamp;
    for (uint32_t id = 0; id < scene->colliders.things.count; id++) {
        Collider *collider = scene_collider(scene, id);
        if (collider && collider->body)
            collider->excluded_stamp = collider->body->excluded_stamp = 0;
    }
    return ++scene->query_stamp;
}

/* Goes through the shapes of a probe, as they lie at its pose. */
typedef struct {
    const Pose *pose;
    const Collider *next;
    Shape *shape;
} ProbeParts;

static BULKY ProbeParts parts_of(const Probe *probe) {
    return (ProbeParts){&probe->pose, probe->body ? probe->body->first_collider : NULL,
                        probe->body ? NULL : probe->shape};
}

static bool next_part(ProbeParts *parts, Placed *placed) {
    const Collider *part = parts->next;
    while (part && bounds_is_empty(&part->placed.shape->bounds)) part = part->next;
    if (!part && !parts->shape) return false;
    placed->shape = part ? part->placed.shape : parts->shape;
    placed->frame.linear = mat3_from_quat(parts->pose->rotation);
    placed->frame.origin = parts->pose->position;
    if (part) placed->frame = affine_multiply(&placed->frame, &part->local);
    parts->next = part ? part->next : NULL;
    parts->shape = NULL;
    return true;
}

static BULKY Hit hit_from(Collider *collider, const Touch *touch) {
    return (Hit){collider, touch->faces[1], .depth = greater(-touch->gap.distance, 0),
                 touch->gap.point, touch->gap.normal};
}

typedef struct {
    Sweep sweep;
    QueryFilter filter;
    const Body *body;
} QuerySweep;

static bool accepts_for_query(const Sweep *sweep, const Collider *other) {
    const QuerySweep *query = (const QuerySweep *)sweep;
    return other->body != query->body && query_passes(query->filter, other);
}

bool query_cast(const Scene *scene, const Probe *probe, Vec3 travel, Vec3 spin, QueryFilter filter,
                Hit *hit) {
    QuerySweep query;
    sweep_begin(&query.sweep, accepts_for_query, false);
    query.filter = filter;
    query.body = probe->body;
    Cast *cast = &query.sweep.cast;
    cast_begin(cast, MEET_BLOCKING_OR_OVERLAP, 0, 1);
    ProbeParts parts = parts_of(probe);
    Mover mover;
    mover.motion = (Motion){probe->pose.position, travel, spin};
    while (next_part(&parts, &mover.placed)) sweep_mover(scene, &query.sweep, &mover);
    if (!cast->has_hit) return false;
    *hit = hit_from(query.sweep.struck[1], &cast->impact.touch);
    if (hit->depth <= FLUSH) hit->depth = 0;
    hit->fraction = cast->impact.time;
    hit->distance = hit->fraction * vec3_length(travel);
    return true;
}

static bool keep_deepest(HitList *hits, uint32_t earlier_count, Hit hit) {
    for (uint32_t i = 0; i < earlier_count; i++) {
        if (hits->items[i].collider != hit.collider) continue;
        if (hit.depth > hits->items[i].depth) hits->items[i] = hit;
        return true;
    }
    return array_push(hits, hit);
}

bool query_overlap(const Scene *scene, const Probe *probe, QueryFilter filter, HitList *hits) {
    hits->count = 0;
    ProbeParts parts = parts_of(probe);
    for (Placed placed; next_part(&parts, &placed);) {
        uint32_t earlier_count = hits->count;
        Bounds bounds = placed_bounds(&placed);
        SceneWalk walk;
        scene_walk_bounds(&walk, scene, &bounds);
        for (Collider *other; (other = scene_next(&walk));) {
            Touch touch;
            if (other->body == probe->body || !query_passes(filter, other)) continue;
            if (touch_way_out(&placed, &other->placed, &touch) &&
                !keep_deepest(hits, earlier_count, hit_from(other, &touch)))
                return false;
        }
    }
    return true;
}

bool query_closest(const Scene *scene, Vec3 point, double far, QueryFilter filter, Hit *hit) {
    Shape dot = shape_primitive(SHAPE_SPHERE, VEC3_ZERO, 0);
    Placed placed = {&dot, {MAT3_IDENTITY, point}};
    SceneWalk walk;
    /* Finite, or the walk could not tell near from far; beyond any coordinate all the same. */
    scene_walk(&walk, scene, point, vec3_splat(lesser(far, 1e13)), VEC3_ZERO, 1);
    bool is_found = false;
    for (Collider *other; (other = scene_next(&walk));) {
        Touch touch;
        if (!query_passes(filter, other) ||
            !touch_nearest(&placed, &other->placed, far, -INFINITY, &touch) ||
            fabs(touch.gap.distance) > far)
            continue;
        far = fabs(touch.gap.distance);
        is_found = true;
        *hit = (Hit){other, touch.faces[1], far, .point = touch.gap.point,
                     vec3_scale(touch.gap.normal, touch.gap.distance < 0 ? -1 : 1)};
        walk.half_size = walk.walk.half_size = vec3_splat(far + SKIN);
    }
    return is_found;
}

/* The nearest pair of pieces of two bodies within `margin`, or any that is below `enough`. */
static bool touch_bodies(const Scene *scene, const Body *a, const Body *b, double margin,
                         double enough, Touch *nearest) {
    bool is_found = false;
    const BroadTree *tree = b->definition.type == BODY_STATIC ? &scene->fixed : &scene->movable;
    for (const Collider *own = a->first_collider; own; own = own->next) {
        if (bounds_is_empty(&own->placed.shape->bounds)) continue;
        Vec3 half_size = VEC3_ZERO;
        BroadWalk walk;
        bool is_single = b->first_collider && !b->first_collider->next;
        if (!is_single) {
            Bounds bounds = placed_bounds(&own->placed);
            half_size = bounds_half_size(&bounds);
            broad_walk(&walk, tree, bounds_center(&bounds),
                       vec3_add(half_size, vec3_splat(lesser(margin, 1e13))), VEC3_ZERO, 1);
        }
        for (const Collider *other = is_single ? b->first_collider : broad_next(&walk); other;
             other = is_single ? NULL : broad_next(&walk)) {
            Touch touch;
            if (other->body != b ||
                !touch_nearest(&own->placed, &other->placed, margin, enough, &touch))
                continue;
            if (!is_found || touch.gap.distance < nearest->gap.distance) *nearest = touch;
            if (touch.gap.distance < enough) return true;
            is_found = true;
            margin = greater(touch.gap.distance, 0);
            walk.half_size = vec3_add(half_size, vec3_splat(margin + SKIN));
        }
    }
    return is_found;
}

bool query_intersects(const Scene *scene, const Body *a, const Body *b, double tolerance) {
    double enough = tolerance > 0 ? -tolerance : 2 * ROUNDING;
    Touch touch;
    return touch_bodies(scene, a, b, ROUNDING, enough, &touch) && touch.gap.distance < enough;
}

double query_distance(const Scene *scene, const Body *a, const Body *b, Vec3 *point_a,
                      Vec3 *point_b) {
    Touch touch;
    if (!touch_bodies(scene, a, b, INFINITY, ROUNDING, &touch)) return INFINITY;
    double distance = touch.gap.distance < ROUNDING ? 0 : touch.gap.distance;
    *point_b = touch.gap.point;
    *point_a = vec3_add_scaled(touch.gap.point, touch.gap.normal, distance);
    return distance;
}
