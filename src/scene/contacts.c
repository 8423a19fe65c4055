#include "scene/contacts.h"

#include "shape/skin.h"

static Contact *contact_at(const Contacts *contacts, uint32_t link) {
    return &contacts->pool.items[link >> 1];
}

static uint32_t next_link(const Contacts *contacts, uint32_t link) {
    return contact_at(contacts, link)->next[link & 1];
}

/* Lists the open contacts of a pair. The livelier collider has the shorter list: a floor's is long.
 */
static uint32_t find_open(const Contacts *contacts, const Collider *a, const Collider *b,
                          Contact *open[MAX_SURFACES]) {
    bool is_b_livelier = b->body->definition.type > a->body->definition.type;
    uint32_t count = 0, other = is_b_livelier ? a->id : b->id;
    for (uint32_t link = (is_b_livelier ? b : a)->first_contact;
         link != NONE && count < MAX_SURFACES; link = next_link(contacts, link)) {
        Contact *contact = contact_at(contacts, link);
        if (contact->last.colliders[!(link & 1)] == other) open[count++] = contact;
    }
    return count;
}

bool contacts_are_open(const Contacts *contacts, const Collider *a, const Collider *b) {
    Contact *open[MAX_SURFACES];
    return find_open(contacts, a, b, open) > 0;
}

static uint32_t bone_at(const Collider *collider, uint32_t face, Vec3 point) {
    if (!collider->placed.shape->skin) return NONE;
    return skin_bone(
        collider->placed.shape, face,
        mat3_apply(&collider->inverse, vec3_sub(point, collider->placed.frame.origin)));
}

/* Writes a touch from b to a into an event that may list the two the other way round. */
static void describe(Event *event, const Collider *a, const Collider *b, const Touch *touch,
                     double speed) {
    int side = event->colliders[0] != a->id;
    event->faces[side] = touch->faces[0];
    event->faces[!side] = touch->faces[1];
    event->bones[side] = bone_at(a, touch->faces[0], touch->gap.point);
    event->bones[!side] = bone_at(b, touch->faces[1], touch->gap.point);
    event->point = touch->gap.point;
    event->normal = side ? vec3_negate(touch->gap.normal) : touch->gap.normal;
    event->speed = greater(speed, 0);
}

static double alignment(const Contact *contact, const Collider *a, const Touch *touch) {
    double along = vec3_dot(contact->last.normal, touch->gap.normal);
    return contact->last.colliders[0] == a->id ? along : -along;
}

static bool is_sensed(const Collider *a, const Collider *b) {
    return a->body->definition.is_trigger || b->body->definition.is_trigger;
}

/* Bodies that pass into each other have no surfaces to tell apart. */
static bool has_one_contact(const Collider *a, const Collider *b) {
    return is_sensed(a, b) || (a->body->definition.type <= BODY_KINEMATIC &&
                               b->body->definition.type <= BODY_KINEMATIC);
}

static int liveliness(const Body *body) {
    bool moves = body->is_moving && body->definition.type != BODY_STATIC;
    return 16 * moves + 8 * !body->definition.is_trigger + (int)body->definition.type;
}

static Contact *open_contact(Contacts *contacts, Collider *a, Collider *b, const Touch *touch,
                             double time, double speed) {
    bool has_vacancy = contacts->open_count < contacts->pool.count;
    if (!array_reserve(&contacts->events, contacts->events.count + contacts->open_count + 2))
        return NULL;
    if (!has_vacancy && !array_reserve(&contacts->pool, contacts->pool.count + 1)) return NULL;
    uint32_t index = has_vacancy ? contacts->first_vacant : contacts->pool.count++;
    Contact *contact = &contacts->pool.items[index];
    if (has_vacancy) contacts->first_vacant = contact->next[0];
    contacts->open_count++;
    bool is_swapped = liveliness(b->body) > liveliness(a->body);
    Collider *sides[2] = {is_swapped ? b : a, is_swapped ? a : b};
    *contact = (Contact){{is_sensed(a, b) ? EVENT_TRIGGER_ENTER : EVENT_CONTACT_START,
                          {sides[0]->id, sides[1]->id},
                          .time = time * contacts->seconds},
                         .seen_step = contacts->step - 1};
    for (uint32_t side = 0; side < 2; side++) {
        uint32_t first = sides[side]->first_contact;
        contact->previous[side] = NONE;
        contact->next[side] = first;
        if (first != NONE) contact_at(contacts, first)->previous[first & 1] = 2 * index + side;
        sides[side]->first_contact = 2 * index + side;
    }
    describe(&contact->last, a, b, touch, speed);
    contacts->events.items[contacts->events.count++] = contact->last;
    return contact;
}

static void close_contact(Contacts *contacts, Scene *scene, uint32_t link, double seconds) {
    Contact *contact = contact_at(contacts, link);
    for (uint32_t side = 0; side < 2; side++) {
        uint32_t previous = contact->previous[side], next = contact->next[side];
        if (next != NONE) contact_at(contacts, next)->previous[next & 1] = previous;
        *(previous == NONE ? &scene_collider(scene, contact->last.colliders[side])->first_contact
                           : &contact_at(contacts, previous)->next[previous & 1]) = next;
    }
    Event *event = &contacts->events.items[contacts->events.count++];
    *event = contact->last;
    event->type = event->type == EVENT_TRIGGER_ENTER ? EVENT_TRIGGER_EXIT : EVENT_CONTACT_END;
    event->time = seconds;
    contact->last.colliders[0] = NONE;
    contact->next[0] = contacts->first_vacant;
    contacts->first_vacant = link >> 1;
    contacts->open_count--;
}

void contacts_begin_step(Contacts *contacts, Scene *scene, double seconds) {
    contacts->events.count = 0;
    contacts->step++;
    contacts->seconds = seconds;
    for (Collider *collider = scene->retired; collider; collider = collider->next) {
        while (collider->first_contact != NONE)
            close_contact(contacts, scene, collider->first_contact, 0);
    }
}

void contacts_strike(Contacts *contacts, Collider *a, Collider *b, const Touch *touch, double time,
                     double speed) {
    Contact *open[MAX_SURFACES];
    uint32_t count = find_open(contacts, a, b, open);
    for (uint32_t i = 0; i < count; i++) {
        if (has_one_contact(a, b)) return;
        if (alignment(open[i], a, touch) <= SAME_SURFACE) continue;
        describe(&open[i]->last, a, b, touch, speed);
        return;
    }
    if (count < MAX_SURFACES) open_contact(contacts, a, b, touch, time, speed);
}

void contacts_impact(Contacts *contacts, Collider *a, Collider *b, const Impact *impact) {
    double speed = contacts->seconds > 0 ? impact_closing(impact) / contacts->seconds : 0;
    contacts_strike(contacts, a, b, &impact->touch, impact->time, speed);
}

static double closing_speed(const Collider *a, const Collider *b, const Gap *gap) {
    return vec3_dot(
        vec3_sub(body_velocity_at(b->body, gap->point), body_velocity_at(a->body, gap->point)),
        gap->normal);
}

static void follow(Contacts *contacts, Contact *contact, const Collider *a, const Collider *b,
                   const Touch *touch) {
    describe(&contact->last, a, b, touch, closing_speed(a, b, &touch->gap));
    contact->seen_step = contacts->step;
}

uint32_t contacts_observe(Contacts *contacts, Collider *a, Collider *b, const Touch *touches,
                          uint32_t count, double touch_gap) {
    if (count == 0) return NONE;
    if (count > MAX_SURFACES) count = MAX_SURFACES;
    if (has_one_contact(a, b)) count = 1;
    Contact *open[MAX_SURFACES];
    uint32_t open_count = find_open(contacts, a, b, open), followed = 0, matched = 0;
    for (uint32_t t = 0; t < count; t++) {
        uint32_t best = NONE;
        double most = SAME_SURFACE;
        for (uint32_t i = 0; i < open_count; i++) {
            double along = alignment(open[i], a, &touches[t]);
            if (followed >> i & 1 || along <= most) continue;
            most = along;
            best = i;
        }
        if (best == NONE) continue;
        follow(contacts, open[best], a, b, &touches[t]);
        followed |= 1u << best;
        matched |= 1u << t;
    }
    /* The two never parted: the contact has gone round a sharp edge. */
    for (uint32_t i = 0; i < open_count; i++) followed |= open[i]->seen_step == contacts->step;
    if (open_count > 0 && !followed) {
        follow(contacts, open[0], a, b, touches);
        matched = 1;
    }
    uint32_t hint = open_count > 0 ? (uint32_t)(open[0] - contacts->pool.items) : NONE;
    double time = a->body->is_moving || b->body->is_moving ? 1 : 0;
    for (uint32_t t = 0; t < count && open_count < MAX_SURFACES; t++) {
        if (matched >> t & 1 || touches[t].gap.distance > touch_gap) continue;
        Contact *contact =
            open_contact(contacts, a, b, &touches[t], time, closing_speed(a, b, &touches[t].gap));
        if (contact) contact->seen_step = contacts->step;
        open_count++;
    }
    return hint;
}

bool contacts_follow(Contacts *contacts, const Collider *a, const Collider *b, const Touch *touch,
                     uint32_t hint) {
    if (hint == NONE) return false;
    Contact *contact = &contacts->pool.items[hint];
    const uint32_t *ids = contact->last.colliders;
    int side = ids[0] != a->id;
    if (ids[side] != a->id || ids[!side] != b->id || alignment(contact, a, touch) <= SAME_SURFACE)
        return false;
    follow(contacts, contact, a, b, touch);
    return true;
}

void contacts_observe_surfaces(Contacts *contacts, Collider *a, Collider *b,
                               const Surfaces *surfaces, double touch_gap) {
    Touch touches[MAX_SURFACES];
    for (uint32_t i = 0; i < surfaces->count; i++) touches[i] = surfaces->items[i].touch;
    contacts_observe(contacts, a, b, touches, surfaces->count, touch_gap);
}

static BULKY Mover run_backward(const Collider *collider) {
    Mover mover = collider_mover(collider);
    const Motion *motion = &mover.motion;
    return (Mover){collider->placed,
                   {vec3_add(motion->pivot, motion->travel), vec3_negate(motion->travel),
                    vec3_negate(motion->spin)}};
}

/* When a body left a trigger is when they first meet with the step run backward. */
static double time_of_parting(const Contacts *contacts, const Scene *scene, const Event *last) {
    if (last->type != EVENT_TRIGGER_ENTER) return contacts->seconds;
    Mover a = run_backward(scene_collider(scene, last->colliders[0])),
          b = run_backward(scene_collider(scene, last->colliders[1]));
    Cast cast;
    cast_begin(&cast, MEET_TOUCHING, 0, 1);
    if (a.placed.shape->skin || b.placed.shape->skin || !cast_pair(&cast, &a, &b))
        return contacts->seconds;
    return greater((1 - cast.impact.time) * contacts->seconds,
                   lesser(last->time, contacts->seconds));
}

void contacts_prune(Contacts *contacts, Scene *scene, Collider *collider) {
    for (uint32_t link = collider->first_contact, next; link != NONE; link = next) {
        Contact *contact = contact_at(contacts, link);
        next = next_link(contacts, link);
        if (contact->seen_step != contacts->step) {
            close_contact(contacts, scene, link, time_of_parting(contacts, scene, &contact->last));
        } else {
            contact->last.time = 0;
        }
    }
}

static bool is_earlier(const void *a, const void *b) {
    return ((const Event *)a)->time < ((const Event *)b)->time;
}

void contacts_end_step(Contacts *contacts) {
    array_sort(contacts->events.items, contacts->events.count, sizeof(Event), is_earlier);
}
