/* Tells the world what a character meets. */
#include "character/walker.h"

#define TOUCHES (REST_GAP + TOUCH_GAP)
/* A walker pushes with this many newtons for each kilogram that it weighs. */
#define STRENGTH 7

static BULKY Touch touch_of(const Walker *walker, const Feeler *feeler) {
    Touch touch = {feeler->gap, {NONE, feeler->piece->convex.face}};
    touch.gap.point = vec3_add(touch.gap.point, walker->character->nearby.origin);
    return touch;
}

void walker_report_hit(const Walker *walker, const Feeler *hit, double fraction) {
    Contacts *contacts = walker->surroundings->contacts;
    if (!contacts || walker->is_trial) return;
    Touch touch = touch_of(walker, hit);
    Collider *other = hit->piece->collider;
    Vec3 own = vec3_add(walker->velocity, walker->character->ground_velocity);
    double speed =
        vec3_dot(vec3_sub(body_velocity_at(other->body, touch.gap.point), own), touch.gap.normal);
    contacts_strike(contacts, walker->character->body->first_collider, other, &touch,
                    walker->time + fraction * walker->time_span, speed);
}

static void observe(const Walker *walker, uint32_t first) {
    const Feelers *feelers = &walker->character->felt;
    Collider *other = feelers->items[first].piece->collider;
    Touch touches[MAX_SURFACES];
    uint32_t count = 0;
    for (uint32_t i = first; i < feelers->count && count < MAX_SURFACES; i++) {
        const Feeler *feeler = &feelers->items[i];
        if (feeler->piece->collider != other || (feeler->is_covered && count > 0)) continue;
        uint32_t k = 0;
        while (k < count && vec3_dot(touches[k].gap.normal, feeler->gap.normal) <= SAME_SURFACE)
            k++;
        if (k == count) touches[count++] = touch_of(walker, feeler);
    }
    contacts_observe(walker->surroundings->contacts, walker->character->body->first_collider, other,
                     touches, count, TOUCHES);
}

static void shove(const Walker *walker, const Feeler *feeler) {
    const Character *character = walker->character;
    Shove shove = {feeler->piece->collider->body, touch_of(walker, feeler).gap.point};
    if (character->is_grounded && feeler->piece->collider->id == character->rider.ground) {
        shove.direction = vec3_negate(walker->up);
        shove.speed = INFINITY;
        shove.force =
            character->definition.mass * vec3_length(walker->surroundings->gravity.acceleration);
    } else {
        shove.direction = vec3_negate(vec3_unit(vec3_flatten(feeler->gap.normal, walker->up)));
        shove.speed = vec3_dot(character->desired_velocity, shove.direction);
        shove.force = character->definition.mass * STRENGTH;
    }
    if (shove.speed > 0) (void)array_push(walker->surroundings->shoves, shove);
}

void walker_report_rest(Walker *walker) {
    const Feelers *feelers = walker_feel(walker);
    for (uint32_t i = 0; i < feelers->count; i++) {
        const Feeler *feeler = &feelers->items[i];
        uint32_t k = 0;
        while (k < i && feelers->items[k].piece->collider != feeler->piece->collider) k++;
        if (k < i) continue;
        observe(walker, i);
        if (feeler->piece->collider->body->definition.type == BODY_DYNAMIC &&
            feeler->gap.distance <= TOUCHES)
            shove(walker, feeler);
    }
}
