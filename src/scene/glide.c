#include "scene/glide.h"

#include "core/tolerance.h"
#include "scene/moving.h"
#include "scene/sensing.h"
#include "scene/sweep.h"

/* A surface that swings keeps catching up with what it pushes, so that is pushed this much faster
 * for each radian. */
#define SWING_LEAD 0.04

bool glide_enlist(Glide *glide, Scene *scene, Body *body) {
    if (body->slot != NONE) return true;
    /* An impact books at most two appointments for the one that it uses up. */
    if (!array_reserve(&glide->agenda, glide->agenda.count + glide->gliders.count + 3))
        return false;
    Glider *glider = array_append(&glide->gliders);
    if (!glider) return false;
    body->slot = glide->gliders.count - 1;
    if (!body->is_moving) body_hold_still(scene, body);
    *glider = (Glider){body, body->motion.travel};
    return true;
}

void glide_enlist_near(Glide *glide, Scene *scene, const Body *kinematic) {
    uint32_t first = glide->gliders.count;
    for (const Collider *own = kinematic->first_collider; own; own = own->next) {
        if (!own->is_moving) continue;
        BroadWalk walk;
        const Bounds *way = broad_bounds(&scene->movable, own->proxy);
        broad_walk_bounds(&walk, &scene->movable, way);
        walk.tags = (BroadTags){kinematic->definition.mask, KINDS_SWEPT};
        for (Collider *other; (other = broad_next(&walk));) {
            Body *body = other->body;
            if (body->slot != NONE || !body_is_swept(body) || !bodies_collide(body, kinematic))
                continue;
            /* A proxy may reach far ahead of where its body has stopped. */
            Bounds tight = placed_bounds(&other->placed),
                   near = bounds_inflate(&tight, RELEASE_GAP);
            if (!bounds_overlap(&near, way)) continue;
            /* Setting a motion changes the tree, so that waits for the end of the walk. */
            if (array_push(&glide->gliders, (Glider){body})) body->slot = glide->gliders.count - 1;
        }
    }
    uint32_t last = glide->gliders.count;
    glide->gliders.count = first;
    for (uint32_t i = first; i < last; i++) {
        Body *body = glide->gliders.items[i].body;
        body->slot = NONE;
        glide_enlist(glide, scene, body);
    }
}

static void book(Glide *glide, Appointment appointment) {
    Appointment *heap = glide->agenda.items;
    uint32_t at = glide->agenda.count++;
    for (; at > 0 && appointment.time < heap[(at - 1) / 2].time; at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = appointment;
}

static BULKY Appointment take_earliest(Glide *glide) {
    Appointment *heap = glide->agenda.items, earliest = heap[0], last = heap[--glide->agenda.count];
    uint32_t at = 0;
    for (uint32_t child; (child = 2 * at + 1) < glide->agenda.count; at = child) {
        child += child + 1 < glide->agenda.count && heap[child + 1].time < heap[child].time;
        if (heap[child].time >= last.time) break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return earliest;
}

typedef struct {
    Sweep sweep;
    const Glider *glider;
} GlideSweep;

static bool is_swept_through(const Body *body) {
    return body->is_moving && body->definition.is_continuous &&
           (body->definition.type == BODY_KINEMATIC || !motion_is_still(&body->motion));
}

static bool blocks(const Sweep *sweep, const Collider *other) {
    const Glider *glider = ((const GlideSweep *)sweep)->glider;
    const Body *body = glider->body, *obstacle = other->body;
    if (obstacle->definition.type == BODY_DYNAMIC || !bodies_collide(body, obstacle)) return false;
    if (obstacle->definition.type == BODY_STATIC && body->is_in_clearing) return false;
    if (obstacle->definition.type == BODY_KINEMATIC) {
        if (glider->crusher_count > MAX_CRUSHERS) return false;
        for (uint32_t i = 0; i < glider->crusher_count; i++) {
            if (glider->crushers[i] == obstacle) return false;
        }
    }
    if (is_swept_through(body) || is_swept_through(obstacle)) return true;
    if (motion_is_still(&body->motion) && !other->is_moving) return false;
    /* What is not continuous is stopped only by what it would end up in. */
    Mover a = collider_mover(sweep->own), b = collider_mover(other);
    Placed own_end = mover_at(&a, 1), other_end = mover_at(&b, 1);
    Touch touch;
    return touch_nearest(&own_end, &other_end, 0, 0, &touch);
}

static void look_ahead(Glide *glide, const Scene *scene, uint32_t index, double now) {
    Glider *glider = &glide->gliders.items[index];
    GlideSweep ahead;
    ahead.glider = glider;
    sweep_begin(&ahead.sweep, blocks, true);
    cast_begin(&ahead.sweep.cast, MEET_BLOCKING, now, 1);
    glider->ticket++;
    /* It has given up, but its skin or its parts move on, and would strike without end. */
    if (glider->legs > MAX_LEGS) return;
    if (!sweep_body(scene, &ahead.sweep, glider->body)) return;
    glider->impact = ahead.sweep.cast.impact;
    glider->struck[0] = ahead.sweep.struck[0];
    glider->struck[1] = ahead.sweep.struck[1];
    uint32_t other = glider->struck[1]->body->slot;
    glider->other_legs = other == NONE ? 0 : glide->gliders.items[other].legs;
    book(glide, (Appointment){glider->impact.time, index, glider->ticket});
}

static BULKY Impact mirror(const Impact *impact) {
    Impact mirrored = *impact;
    mirrored.touch.gap.normal = vec3_negate(impact->touch.gap.normal);
    mirrored.velocities[0] = impact->velocities[1];
    mirrored.velocities[1] = impact->velocities[0];
    return mirrored;
}

static bool can_shove(const Glider *glider, const Glider *other) {
    return glider->is_pushed && !glider->is_jammed && !other->is_jammed;
}

/* Neither pushes the other, so they go on at the slower's speed, or stop if they met head-on. Only
 * the push of a kinematic body is handed on. */
static void deflect_both(Glider *a, Glider *b, Scene *scene, const Impact *impact) {
    Vec3 normal = impact->touch.gap.normal;
    double first = vec3_dot(a->body->motion.travel, normal),
           second = vec3_dot(b->body->motion.travel, normal);
    bool a_shoves = can_shove(a, b) && first < 0, b_shoves = can_shove(b, a) && second > 0;
    double shared = a_shoves == b_shoves ? clamp(0, lesser(first, second), greater(first, second))
                    : a_shoves           ? first
                                         : second;
    Impact mirrored = mirror(impact);
    glider_deflect(a, scene, impact, shared, b_shoves && !a_shoves ? b->body : NULL);
    glider_deflect(b, scene, &mirrored, -shared, a_shoves && !b_shoves ? a->body : NULL);
}

static void deflect_one(Glider *glider, Scene *scene, const Impact *impact) {
    const Collider *other = glider->struck[1];
    double least = vec3_dot(impact->velocities[1], impact->touch.gap.normal);
    if (other->is_moving) {
        double swing = other->placed.shape->skin ? 1 : lesser(vec3_length(other->motion.spin), 2);
        /* Sliding along a platform that turns in its own plane needs no lead. */
        if (least > FLUSH || glider->legs > 8)
            least +=
                SWING_LEAD * swing * vec3_length(impact->velocities[1]) * (1 + glider->legs / 16.0);
    }
    glider_deflect(glider, scene, impact, least, other->is_moving ? other->body : NULL);
}

/* Short of memory, stopping everything is the one thing that is always safe. */
static void halt_all(Glide *glide, Scene *scene, double time) {
    for (uint32_t i = 0; i < glide->gliders.count; i++)
        glider_halt(&glide->gliders.items[i], scene, time);
    glide->agenda.count = 0;
}

static void keep_appointment(Glide *glide, Scene *scene, Contacts *contacts, uint32_t index,
                             double now) {
    Body *obstacle = glide->gliders.items[index].struck[1]->body;
    bool is_pair = body_is_swept(obstacle);
    if (!array_reserve(&glide->agenda, glide->agenda.count + 2) ||
        (is_pair && !glide_enlist(glide, scene, obstacle))) {
        halt_all(glide, scene, now);
        return;
    }
    Glider *glider = &glide->gliders.items[index],
           *other = &glide->gliders.items[is_pair ? obstacle->slot : index];
    if (!is_pair || other->legs == glider->other_legs) {
        Impact impact = glider->impact;
        contacts_impact(contacts, glider->struck[0], glider->struck[1], &impact);
        sense_triggers(contacts, scene, glider->body, glider->leg_start, now);
        if (is_pair) {
            sense_triggers(contacts, scene, obstacle, other->leg_start, now);
            deflect_both(glider, other, scene, &impact);
            look_ahead(glide, scene, obstacle->slot, now);
        } else {
            deflect_one(glider, scene, &impact);
        }
    }
    look_ahead(glide, scene, index, now);
}

void glide_run(Glide *glide, Scene *scene, Contacts *contacts) {
    for (uint32_t i = 0; i < glide->gliders.count; i++) look_ahead(glide, scene, i, 0);
    while (glide->agenda.count > 0) {
        Appointment next = take_earliest(glide);
        if (next.ticket == glide->gliders.items[next.glider].ticket)
            keep_appointment(glide, scene, contacts, next.glider, next.time);
    }
    for (uint32_t i = 0; i < glide->gliders.count; i++) {
        const Glider *glider = &glide->gliders.items[i];
        Body *body = glider->body;
        sense_triggers(contacts, scene, body, glider->leg_start, 1);
        body->is_on_target = glider->legs == 0 && body->definition.type == BODY_SWEPT;
        Pose end =
            body->is_on_target ? body->target : motion_carry_pose(&body->motion, &body->start, 1);
        /* Dynamic bodies feel the whole step as one straight push. */
        if (glider->legs > 0) {
            Motion whole = motion_between(&body->pose, &end);
            body_set_motion(scene, body, &body->pose, 0, &whole);
        }
        body_arrive(scene, body, &end);
        body->slot = NONE;
    }
}
