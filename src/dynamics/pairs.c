/* Keeps a Pair for every dynamic collider and each other collider whose proxy overlaps its own. */
#include "dynamics/phases.h"

Manifold *manifold_create(Dynamics *dynamics) {
    return spare_take(dynamics, &dynamics->spare_manifolds, sizeof(Manifold));
}

void manifolds_destroy(Dynamics *dynamics, Manifold *first) {
    for (Manifold *next; first; first = next) {
        next = first->next;
        spare_give(&dynamics->spare_manifolds, first);
    }
}

Pair *pair_find(const Collider *own, const Collider *other) {
    const Rigid *a = rigid_of(own->body), *b = rigid_of(other->body);
    const Rigid *rigid = b && b->links.count < a->links.count ? b : a;
    for (uint32_t i = 0; i < rigid->links.count; i++) {
        const Link *link = &rigid->links.items[i];
        if (link->first != a && link->first != b) continue;
        Pair *pair = link->pair;
        if (pair->colliders[0] == other && pair->colliders[1] == own && pair->rigids[1])
            return pair;
        if (pair->colliders[0] == own && pair->colliders[1] == other &&
            pair->other_revision == other->revision)
            return pair;
    }
    return NULL;
}

static float haste_of(const Rigid *a, const Rigid *b) {
    if (!b) return OBSTACLE_HASTE;
    /* 0.87 is the reach of a cube 1 m wide. Of a ball, no tower can be built. */
    double size = a->swing > a->core && b->swing > b->core ? greater(a->reach, b->reach) : 1;
    return (float)clamp(sqrt(0.866 / size), 1, GREATEST_HASTE);
}

static Pair *find_or_create(Dynamics *dynamics, Collider *own, Collider *other) {
    Pair *pair = pair_find(own, other);
    if (pair) return pair;
    Rigid *rigids[2] = {rigid_of(own->body), rigid_of(other->body)};
    for (int side = 0; side < 2 && rigids[side]; side++) {
        if (!array_reserve(&rigids[side]->links, rigids[side]->links.count + 1)) return NULL;
    }
    pair = spare_take(dynamics, &dynamics->spare_pairs, sizeof(Pair));
    if (!pair) return NULL;
    *pair = (Pair){.rigids = {rigids[0], rigids[1]},
                   .stamp = dynamics->stamp - 1,
                   .near_stamp = dynamics->near_stamp - 1,
                   .clear_until = -INFINITY,
                   .measured_at = -INFINITY,
                   .friction = (float)mixed_friction(own->body, other->body),
                   .restitution = (float)mixed_restitution(own->body, other->body),
                   .haste = haste_of(rigids[0], rigids[1]),
                   .colliders = {own, other},
                   .contact_hint = NONE,
                   .other_id = other->id,
                   .other_revision = other->revision,
                   .is_solid = bodies_collide(own->body, other->body)};
    for (int side = 0; side < 2 && rigids[side]; side++) {
        pair->links[side] = rigids[side]->links.count++;
        rigids[side]->links.items[pair->links[side]] = (Link){-INFINITY, pair, rigids[0]};
    }
    return pair;
}

void pair_destroy(Dynamics *dynamics, Pair *pair) {
    for (int side = 0; side < 2 && pair->rigids[side]; side++) {
        Rigid *rigid = pair->rigids[side];
        Link last = rigid->links.items[--rigid->links.count];
        rigid->links.items[pair->links[side]] = last;
        last.pair->links[last.first != rigid] = pair->links[side];
    }
    manifolds_destroy(dynamics, pair->manifolds);
    spare_give(&dynamics->spare_pairs, pair);
}

static const Bounds *proxy_of(const Scene *scene, const Collider *collider) {
    bool is_fixed = collider->body->definition.type == BODY_STATIC;
    return broad_bounds(is_fixed ? &scene->fixed : &scene->movable, collider->proxy);
}

FAST bool pair_proxies_overlap(const Scene *scene, const Pair *pair) {
    Collider *const *colliders = pair->colliders;
    return bounds_overlap(broad_bounds(&scene->movable, colliders[0]->proxy),
                          pair->rigids[1] ? broad_bounds(&scene->movable, colliders[1]->proxy)
                                          : proxy_of(scene, colliders[1]));
}

void pairs_cover(Dynamics *dynamics, Rigid *rigid, double distance) {
    if (rigid->odometer + distance <= rigid->covered_until) return;
    double room = INFINITY;
    for (Collider *own = rigid->body->first_collider; own; own = own->next) {
        Bounds tight = placed_bounds(&own->placed), wanted = bounds_inflate(&tight, distance);
        if (bounds_is_empty(&tight)) continue;
        collider_cover(dynamics->scene, own, &wanted);
        const Bounds *proxy = proxy_of(dynamics->scene, own);
        Vec3 spare = vec3_min(vec3_sub(tight.min, proxy->min), vec3_sub(proxy->max, tight.max));
        room = lesser(room, lesser(spare.x, lesser(spare.y, spare.z)));
    }
    rigid->covered_until = rigid->odometer + room;
}

static void drop_stale(Dynamics *dynamics, Rigid *rigid) {
    for (uint32_t i = rigid->links.count; i-- > 0;) {
        Pair *pair = rigid->links.items[i].pair;
        const Collider *other = scene_collider(dynamics->scene, pair->other_id);
        if (!other || other->revision != pair->other_revision) pair_destroy(dynamics, pair);
    }
    rigid->checked_revision = dynamics->scene->revision;
}

void pairs_update(Dynamics *dynamics, Rigid *rigid) {
    const Scene *scene = dynamics->scene;
    if (rigid->checked_revision != scene->revision) drop_stale(dynamics, rigid);
    if (!rigid->body->has_new_proxy) return;
    rigid->body->has_new_proxy = false;
    for (Collider *own = rigid->body->first_collider; own; own = own->next) {
        if (!own->has_new_proxy) continue;
        own->has_new_proxy = false;
        SceneWalk walk;
        scene_walk_bounds(&walk, scene, proxy_of(scene, own));
        walk.tags.groups = own->body->definition.mask;
        for (Collider *other; (other = scene_next(&walk));) {
            if (bodies_match(own->body, other->body) && !find_or_create(dynamics, own, other))
                collider_mark_new_proxy(own);
        }
    }
}

static bool disturbs(const Collider *stirred, const Pair *pair) {
    bool moves =
        stirred->is_moving && (!motion_is_still(&stirred->motion) || stirred->placed.shape->skin);
    if (!pair->is_solid || !(moves || pair->measured_at == -INFINITY)) return false;
    if (pair->manifolds && manifold_gap(pair->manifolds) < BEARING_GAP) return true;
    /* A character disturbs by its shoves, unless it has been put there. */
    if (!stirred->body->is_placed && (!moves || stirred->body->definition.type == BODY_CHARACTER))
        return false;
    const Collider *colliders[2] = {pair->colliders[0], stirred};
    Mover movers[2];
    for (int side = 0; side < 2; side++) movers[side] = collider_mover(colliders[side]);
    Cast cast;
    cast_begin(&cast, MEET_TOUCHING, 0, 1);
    return cast_pair(&cast, &movers[0], &movers[1]);
}

void pairs_meet_stirred(Dynamics *dynamics, const Body *body) {
    const Scene *scene = dynamics->scene;
    for (Collider *stirred = body->first_collider; stirred; stirred = stirred->next) {
        if (!stirred->is_moving && !stirred->has_new_proxy && !body->is_placed) continue;
        stirred->has_new_proxy = false;
        BroadWalk walk;
        broad_walk_bounds(&walk, &scene->movable, proxy_of(scene, stirred));
        walk.tags = (BroadTags){body->definition.mask, KIND_OF(BODY_DYNAMIC) | KIND_TRIGGER};
        for (Collider *own; (own = broad_next(&walk));) {
            Rigid *rigid = rigid_of(own->body);
            if (!rigid || !bodies_match(body, own->body)) continue;
            Pair *pair = find_or_create(dynamics, own, stirred);
            if (!pair) continue;
            if (own->body->is_sleeping && disturbs(stirred, pair)) sleep_disturb(dynamics, rigid);
            if (stirred->is_moving || body->is_placed)
                pair->clear_until = pair->measured_at = -INFINITY;
        }
    }
}
