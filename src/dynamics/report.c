/* Feeds the contact events from the manifolds, which saves searching the scene a second time. */
#include "dynamics/phases.h"

#define PAIRS_AT_ONCE 16

/* A gap that has overflowed says nothing. */
static bool is_touching(const Manifold *manifold) {
    float gap = manifold_gap(manifold);
    return gap <= RELEASE_GAP && gap > -INFINITY;
}

static BULKY Touch touch_of(const Pair *pair, const Manifold *manifold) {
    float gap = manifold_gap(manifold);
    Lanes sum = lanes_splat(0);
    float count = 0;
    for (uint32_t i = 0; i < manifold->count; i++) {
        if (manifold->gaps[i] > gap + (float)TOUCH_GAP) continue;
        sum += manifold->arms[i];
        count++;
    }
    Vec3 point = vec3_add(pair->rigids[0]->center, lanes_to_vec3(sum / count));
    return (Touch){{gap, vec3_unit(lanes_to_vec3(manifold->normal)), point},
                   {manifold->faces[0], manifold->faces[1]}};
}

void report_strike(Dynamics *dynamics, const Bond *bond) {
    const Pair *pair = bond->pair;
    Touch touch = touch_of(pair, bond->manifold);
    if (!is_touching(bond->manifold)) return;
    pair->rigids[0]->reported_at = -INFINITY;
    double delay = bond->approach > 0 ? greater(bond->gap, 0) / bond->approach : 0;
    double time = lesser(dynamics->from + delay, dynamics->to) / dynamics->seconds;
    contacts_strike(dynamics->contacts, pair->colliders[0], pair->colliders[1], &touch, time,
                    bond->approach);
}

static bool is_new_surface(const Touch *touches, uint32_t count, Vec3 normal) {
    for (uint32_t i = 0; i < count; i++) {
        if (vec3_dot(touches[i].gap.normal, normal) > SAME_SURFACE) return false;
    }
    return true;
}

static void report_pair(Contacts *contacts, Pair *pair) {
    Touch touches[MAX_PATCHES];
    uint32_t count = 0;
    for (const Manifold *manifold = pair->manifolds; manifold; manifold = manifold->next) {
        if (!is_touching(manifold)) continue;
        touches[count] = touch_of(pair, manifold);
        count += is_new_surface(touches, count, touches[count].gap.normal);
    }
    pair->has_touched |= count > 0 && touches[0].gap.distance <= BEARING_GAP;
    Collider *a = pair->colliders[0], *b = pair->colliders[1];
    if (count != 1 || !contacts_follow(contacts, a, b, touches, pair->contact_hint))
        pair->contact_hint = contacts_observe(contacts, a, b, touches, count, TOUCH_GAP);
}

static void fetch_for_report(const Contacts *contacts, const Pair *pair) {
    fetch_bytes(pair->manifolds, sizeof(Manifold));
    if (pair->contact_hint != NONE)
        fetch_bytes(&contacts->pool.items[pair->contact_hint], sizeof(Contact));
    for (int side = 0; side < 2; side++) {
        const Collider *collider = pair->colliders[side];
        fetch_bytes(collider->body, offsetof(Body, target));
        fetch_bytes(&collider->placed.shape->skin, 1);
    }
}

void report_contacts(Dynamics *dynamics) {
    for (uint32_t at = 0; at < dynamics->near.count;) {
        Pair *due[PAIRS_AT_ONCE];
        uint32_t count = 0;
        while (at < dynamics->near.count && count < PAIRS_AT_ONCE) {
            Pair *pair = due[count] = dynamics->near.items[at++];
            count += !(pair->rigids[0]->is_quiet & pair->rigids[pair->rigids[1] != NULL]->is_quiet);
        }
        for (uint32_t i = 0; i < count; i++) fetch_for_report(dynamics->contacts, due[i]);
        for (uint32_t i = 0; i < count; i++) report_pair(dynamics->contacts, due[i]);
    }
}
