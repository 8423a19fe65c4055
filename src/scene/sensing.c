#include "scene/sensing.h"

#include "core/tolerance.h"

static bool are_reported(const Body *a, const Body *b) {
    const BodyDefinition *first = &a->definition, *second = &b->definition;
    if (!bodies_match(a, b) || (first->is_trigger && second->is_trigger)) return false;
    if (first->is_trigger || second->is_trigger)
        return (first->is_trigger ? second : first)->type != BODY_STATIC;
    if (first->type > BODY_KINEMATIC || second->type > BODY_KINEMATIC) return true;
    return (first->type == BODY_KINEMATIC && first->reports_all) ||
           (second->type == BODY_KINEMATIC && second->reports_all);
}

/* At least the kinds of body whose meetings with this one are reported. */
static uint32_t kinds_reported(const Scene *scene, const Body *body) {
    const BodyDefinition *definition = &body->definition;
    if (definition->is_trigger) return KINDS_SOLID & ~KIND_OF(BODY_STATIC);
    if (body->reports_itself) return KIND_TRIGGER;
    if (definition->type > BODY_KINEMATIC || definition->reports_all)
        return KINDS_SOLID | KIND_TRIGGER;
    return KINDS_SWEPT | KIND_OF(BODY_DYNAMIC) | KIND_TRIGGER |
           (scene->reporter_count > 0 ? KIND_OF(BODY_KINEMATIC) : 0);
}

/* Of the meetings that block nothing, those that this body's own path is to reveal. */
static bool senses_on_its_way(const Body *body, const Body *other) {
    if (!are_reported(body, other)) return false;
    if (other->definition.is_trigger) return true;
    /* A solid body that moves has looked for the trigger itself, along each leg of its path. */
    if (body->definition.is_trigger) return !other->is_moving;
    return body->definition.type == BODY_KINEMATIC && other->definition.type <= BODY_KINEMATIC;
}

static void sense_path(Contacts *contacts, const Scene *scene, const Body *body, double from,
                       double to) {
    if (!body->definition.is_continuous) return;
    bool is_blind = !body->definition.is_trigger && body->definition.type > BODY_KINEMATIC;
    uint32_t kinds = is_blind ? KIND_TRIGGER : kinds_reported(scene, body);
    for (Collider *own = body->first_collider; own; own = own->next) {
        if (!own->is_moving || bounds_is_empty(&own->placed.shape->bounds)) continue;
        Mover mover = collider_mover(own);
        Bounds bounds = motion_turning_bounds(&mover.motion, &mover.placed);
        Vec3 center = vec3_add_scaled(bounds_center(&bounds), mover.motion.travel, from);
        SceneWalk walk;
        scene_walk(&walk, scene, center, bounds_half_size(&bounds), mover.motion.travel, to - from);
        walk.tags = (BroadTags){body->definition.mask, kinds};
        for (Collider *other; (other = scene_next(&walk));) {
            if (!senses_on_its_way(body, other->body) || contacts_are_open(contacts, own, other))
                continue;
            Mover obstacle = collider_mover(other);
            Cast cast;
            cast_begin(&cast, MEET_TOUCHING, from, to);
            if (cast_pair(&cast, &mover, &obstacle))
                contacts_impact(contacts, own, other, &cast.impact);
        }
    }
}

void sense_triggers(Contacts *contacts, const Scene *scene, const Body *body, double from,
                    double to) {
    if (scene->trigger_count > 0) sense_path(contacts, scene, body, from, to);
}

ALWAYS_INLINE bool has_changed(const Body *body) {
    return (body->is_moving || body->is_placed || body->reports_itself) && !body->keeps_contacts;
}

static void observe_pair(Contacts *contacts, Collider *own, Collider *other) {
    const Body *a = own->body, *b = other->body;
    bool is_sensed = a->definition.is_trigger || b->definition.is_trigger;
    /* A character has made its own report before the vehicles drove. */
    bool drove_up = a->definition.type == BODY_VEHICLE && b->definition.type == BODY_CHARACTER;
    if (!drove_up && !is_sensed && (a->reports_itself || b->reports_itself)) return;
    if (!drove_up && has_changed(b) && b->stirred_index < a->stirred_index) return;
    double touch_gap = is_sensed ? 2 * SKIN : TOUCH_GAP;
    double margin = contacts_are_open(contacts, own, other) ? RELEASE_GAP : touch_gap;
    if (is_sensed ||
        (a->definition.type <= BODY_KINEMATIC && b->definition.type <= BODY_KINEMATIC)) {
        Touch touch;
        if (touch_nearest(&own->placed, &other->placed, margin, touch_gap, &touch))
            contacts_observe(contacts, own, other, &touch, 1, touch_gap);
        return;
    }
    /* The livelier body goes first: the seams to smooth over are the other's. */
    Collider *first = b->definition.type > a->definition.type ? other : own,
             *second = first == own ? other : own;
    Surfaces surfaces;
    surfaces_between(&first->placed, &second->placed, margin, &surfaces);
    contacts_observe_surfaces(contacts, first, second, &surfaces, touch_gap);
}

static void observe_body(Contacts *contacts, const Scene *scene, const Body *body) {
    BroadTags tags = {body->definition.mask, kinds_reported(scene, body)};
    if (body->is_in_clearing) tags.kinds &= ~KIND_OF(BODY_STATIC);
    if (!broad_has(&scene->fixed, tags) && !broad_has(&scene->movable, tags)) return;
    for (Collider *own = body->first_collider; own; own = own->next) {
        if (bounds_is_empty(&own->placed.shape->bounds)) continue;
        Bounds tight = placed_bounds(&own->placed), bounds = bounds_inflate(&tight, RELEASE_GAP);
        SceneWalk walk;
        scene_walk_bounds(&walk, scene, &bounds);
        walk.tags = tags;
        for (Collider *other; (other = scene_next(&walk));) {
            if (are_reported(body, other->body)) observe_pair(contacts, own, other);
        }
    }
}

void sense_stirred(Contacts *contacts, Scene *scene) {
    const BodyList *stirred = &scene->stirred;
    bool are_paths_sensed = scene->trigger_count + scene->reporter_count > 0;
    for (uint32_t i = 0; are_paths_sensed && i < stirred->count; i++) {
        const Body *body = stirred->items[i];
        const BodyDefinition *definition = &body->definition;
        bool is_unswept = definition->type == BODY_KINEMATIC &&
                          (definition->reports_all || scene->trigger_count > 0);
        if (body->is_moving && (definition->is_trigger || is_unswept))
            sense_path(contacts, scene, body, 0, 1);
    }
    for (uint32_t i = 0; i < stirred->count; i++) {
        if (has_changed(stirred->items[i])) observe_body(contacts, scene, stirred->items[i]);
    }
    for (uint32_t i = 0; i < stirred->count; i++) {
        if (!has_changed(stirred->items[i])) continue;
        for (Collider *own = stirred->items[i]->first_collider; own; own = own->next)
            if (own->first_contact != NONE) contacts_prune(contacts, scene, own);
    }
}
