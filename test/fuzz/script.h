/* Plays a fuzzer's sequence of calls in a closed room. Whatever they are, and whichever allocation
 * fails, all stays finite, nothing leaves the room, a failed call changes nothing, and every
 * contact that starts also ends. */
#pragma once
#include "calls.h"
#include "scene/query.h"
#include "world/outline.h"

enum {
    ACTOR_COUNT = 8
};
/* Half its side. Bodies are put at most 2 from its middle, so they start clear of its walls. */
#define ROOM 7.0

typedef enum {
    FAILED_NOWHERE,
    FAILED_IN_ADD,
    FAILED_IN_STEP,
    FAILED_ELSEWHERE
} Failure;

static Actor actors[ACTOR_COUNT];
static int open_contacts;

static bool add_room(void) {
    static Soup soup;
    soup_clear(&soup);
    soup_add_box(&soup, vec3_splat(ROOM));
    write_affine(api_block + AT_MATRIX, 4, &AFFINE_IDENTITY);
    api_block[AT_FRICTION] = 0.5;
    api_block[AT_MASS] = api_block[AT_RESTITUTION] = 0;
    int32_t id = api_body_create(BODY_STATIC, FLAG_CONTINUOUS, 1, UINT32_MAX, 0);
    Shape *shape = NULL;
    return id >= 0 &&
           shape_fit(SHAPE_MESH, &soup.geometry, &AFFINE_IDENTITY.linear, &shape) == STATUS_OK &&
           attach(&(Actor){api_body(id)}, shape);
}

/* Sums what rays from the middle see, and how many bodies there are. */
static double fingerprint(void) {
    double sum = api_world->scene.body_count;
    for (int i = 0; i < 8; i++) {
        Hit hit = {0};
        bool is_hit =
            query_ray(&api_world->scene, vec3_splat(0.1), vec3_unit(UNIT_CUBE.vertices[i]),
                      INFINITY, (QueryFilter){UINT32_MAX}, &hit);
        CHECK(is_hit);
        sum += hit.distance;
    }
    return sum;
}

static void check_actor(const Actor *actor) {
    const Body *body = actor->body;
    CHECK(is_finite(body->pose.position) && is_finite(body->pose.rotation.axis));
    CHECK(is_finite(body->velocity) && is_finite(body->angular_velocity));
    if (!actor->is_caged || input.is_wild) return;
    CHECK(vec3_largest(body->first_collider->placed.frame.origin) < ROOM + 0.01);
}

static void check_events(double seconds) {
    double time = 0;
    for (uint32_t i = 0; i < api_world->contacts.events.count; i++) {
        const Event *event = &api_world->contacts.events.items[i];
        CHECK(event->time >= time && event->time <= seconds);
        CHECK(is_finite(event->point) && isfinite(event->speed));
        CHECK(is_unit(event->normal));
        time = event->time;
        bool is_start = event->type == EVENT_CONTACT_START || event->type == EVENT_TRIGGER_ENTER;
        open_contacts += is_start ? 1 : -1;
    }
    CHECK(open_contacts == (int)api_world->contacts.open_count);
}

static bool call_step(double seconds) {
    api_block[AT_SCALAR] = seconds;
    Status status = api_step();
    check_events(seconds);
    return status == STATUS_OK;
}

static bool call_queries(const Actor *actor) {
    static float lines[2][6 * 64];
    Probe probe = {actor->body, NULL, take_pose(4)};
    QueryFilter all = {UINT32_MAX};
    Hit hit = {0};
    if (query_cast(&api_world->scene, &probe, take_vector(8), VEC3_ZERO, all, &hit))
        CHECK(is_finite(hit.point) && is_unit(hit.normal));
    HitList hits = {0};
    bool is_done = query_overlap(&api_world->scene, &probe, all, &hits);
    array_free(&hits);
    outline_world(&(Outline){.positions = lines[0],
                             .colors = lines[1],
                             .capacity = 64,
                             .region = bounds_around(probe.pose.position, vec3_splat(2)),
                             .depth = 3},
                  api_world);
    return is_done;
}

static void call_set_gravity(void) {
    block_set_vector(AT_GRAVITY, take_vector(30));
    block_set_vector(AT_GRAVITY_CENTER, take_vector(4));
    api_set_gravity(take_one_in(3));
}

static Failure play_add(Actor *actor) {
    double before = input.is_wild ? 0 : fingerprint();
    if (call_add(actor)) return memory_take_failure() ? FAILED_ELSEWHERE : FAILED_NOWHERE;
    if (!input.is_wild) CHECK(fingerprint() == before);
    return FAILED_IN_ADD;
}

static Failure play_call(void) {
    uint32_t choice = take_below(32);
    Actor *actor = &actors[take_below(ACTOR_COUNT)];
    if (choice < 12) {
        double seconds = take_one_in(4) ? lesser(fabs(take_number(0.1)), 0.1) : 1.0 / 60;
        return call_step(seconds) ? FAILED_NOWHERE : FAILED_IN_STEP;
    }
    if (!actor->body) return play_add(actor);
    if (choice == 12) call_set_gravity();
    bool is_done = choice < 27   ? call_drive(actor)
                   : choice < 29 ? call_teleport(actor)
                   : choice < 31 ? call_remove(actor)
                                 : call_queries(actor);
    return is_done && !memory_take_failure() ? FAILED_NOWHERE : FAILED_ELSEWHERE;
}

/* Plays the open input, and tells where an allocation failed. */
static Failure play_script(uint32_t call_count) {
    api_world->gravity = vec3_make(0, -9.81, 0);
    memory_take_failure();
    bool has_room = add_room();
    Failure failure = !memory_take_failure() ? FAILED_NOWHERE : FAILED_IN_ADD;
    for (uint32_t call = 0; call < call_count && has_room; call++) {
        memory_take_failure();
        Failure result = play_call();
        if (result != FAILED_NOWHERE) failure = result;
        for (int i = 0; i < ACTOR_COUNT; i++) {
            if (actors[i].body) check_actor(&actors[i]);
        }
    }
    memory_fail_after(-1);
    for (int i = 0; i < ACTOR_COUNT; i++) {
        if (actors[i].body) call_remove(&actors[i]);
    }
    CHECK(call_step(0) && open_contacts == 0);
    world_free(api_world);
    CHECK(memory_in_use() == 0);
    return failure;
}
