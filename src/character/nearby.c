#include "character/nearby.h"

#include "collide/search.h"
#include "shape/skin.h"

/* Among more pieces than this, looking through them costs more than gathering again. */
#define CROWDED 96

typedef struct {
    PairSearch search;
    Nearby *nearby;
    Collider *collider;
} Gathering;

static void keep_piece(PairSearch *search, const Convex *region, const Convex *convex) {
    (void)region;
    Gathering *gathering = (Gathering *)search;
    Nearby *nearby = gathering->nearby;
    uint32_t index = nearby->pieces.count;
    search->is_done = !array_reserve(&nearby->pieces, index + 1) ||
                      !array_reserve(&nearby->quartets, index / 4 + 1) ||
                      !array_reserve(&nearby->candidates, index + 1);
    if (search->is_done) return;
    Piece *piece = &nearby->pieces.items[nearby->pieces.count++];
    piece->convex = *convex;
    piece->collider = gathering->collider;
    sieve_enter(nearby->quartets.items, index, convex);
    nearby->gather_count++;
}

static bool gather_from(Nearby *nearby, const BroadTree *tree, const Body *body,
                        const Capsule *region) {
    Vec3 half_axis = vec3_scale(region->axis, 0.5), center = vec3_add(region->bottom, half_axis);
    BroadWalk walk;
    broad_walk(&walk, tree, center, vec3_add(vec3_abs(half_axis), vec3_splat(region->radius)),
               VEC3_ZERO, 1);
    walk.tags = (BroadTags){body->definition.mask, KINDS_SOLID};
    for (Collider *collider; (collider = broad_next(&walk));) {
        if (!bodies_collide(body, collider->body) ||
            bounds_is_empty(&collider->placed.shape->bounds))
            continue;
        /* A figure has thousands of triangles and no kerbs, so it gets no room to look past one. */
        double radius =
            region->radius -
            (collider->placed.shape->skin ? body->first_collider->placed.shape->radius : 0);
        Shape shape =
            shape_primitive(SHAPE_CAPSULE, vec3_make(0, vec3_length(half_axis), 0), radius);
        Vec3 y = vec3_unit_or(half_axis, vec3_make(0, 1, 0)), x = vec3_perpendicular(y);
        Placed around = {&shape,
                         {mat3_make(x, y, vec3_cross(x, y)), vec3_sub(center, nearby->origin)}};
        Gathering gathering = {
            {around, collider->placed, .limit = 1, .visit = keep_piece}, nearby, collider};
        gathering.search.b.frame.origin = vec3_sub(collider->placed.frame.origin, nearby->origin);
        skin_pose(collider->placed.shape, 1, 1);
        search_pairs(&gathering.search);
        if (gathering.search.is_done) return false;
    }
    return true;
}

static bool holds(const Capsule *outer, const Capsule *inner) {
    Vec3 bottoms = vec3_sub(inner->bottom, outer->bottom),
         tops = vec3_add(bottoms, vec3_sub(inner->axis, outer->axis));
    double room = outer->radius - inner->radius;
    return room >= 0 && greater(vec3_square(bottoms), vec3_square(tops)) <= room * room;
}

bool nearby_gather(Nearby *nearby, const Scene *scene, const Body *body, const Capsule *region) {
    if (!nearby->is_valid || nearby->fixed_revision != scene->fixed_revision ||
        !holds(&nearby->covered, region)) {
        nearby->slack =
            clamp(nearby->slack * (nearby->fixed_count > CROWDED ? 0.5 : 1.5), 0.1, 0.6);
        /* It is likely to go on the way that it came. */
        Vec3 came = vec3_unit(vec3_sub(region->bottom, nearby->origin));
        nearby->origin = region->bottom;
        nearby->covered =
            (Capsule){vec3_add_scaled(region->bottom, came, 0.8 * nearby->slack * region->radius),
                      region->axis, region->radius * (1 + nearby->slack)};
        nearby->fixed_revision = scene->fixed_revision;
        nearby->pieces.count = 0;
        nearby->gather_count++;
        nearby->is_valid = gather_from(nearby, &scene->fixed, body, &nearby->covered);
        nearby->fixed_count = nearby->pieces.count;
    }
    nearby->gather_count += nearby->pieces.count - nearby->fixed_count;
    nearby->pieces.count = nearby->fixed_count;
    return nearby->is_valid &&
           (scene->movable.leaf_count == 1 || gather_from(nearby, &scene->movable, body, region));
}

void nearby_free(Nearby *nearby) {
    array_free(&nearby->pieces);
    array_free(&nearby->quartets);
    array_free(&nearby->candidates);
}
