/* The lives of bodies and colliders. */
#include "scene/scene.h"

#include "core/tolerance.h"

/* The proxy of a swept body reaches ahead by up to this many of its steps. */
#define STEPS_COVERED 32

/* Allocates a thing with an id. The room to give that id back is taken now, so that cannot fail. */
static void *create_named(IdTable *table, size_t size, uint32_t *id) {
    uint32_t wanted = table->things.count + (table->vacant.count == 0);
    if (!array_reserve(&table->things, wanted) || !array_reserve(&table->vacant, wanted))
        return NULL;
    void *thing = memory_allocate_zeroed(1, size);
    if (!thing) return NULL;
    *id = table->vacant.count > 0 ? table->vacant.items[--table->vacant.count]
                                  : table->things.count++;
    table->things.items[*id] = thing;
    return thing;
}

static void free_named(IdTable *table, uint32_t id) {
    memory_free(table->things.items[id]);
    table->things.items[id] = NULL;
    table->vacant.items[table->vacant.count++] = id;
}

static void free_table(IdTable *table) {
    for (uint32_t id = 0; id < table->things.count; id++) memory_free(table->things.items[id]);
    array_free(&table->things);
    array_free(&table->vacant);
}

void scene_free(Scene *scene) {
    for (uint32_t id = 0; id < scene->colliders.things.count; id++) {
        Collider *collider = scene_collider(scene, id);
        if (collider && collider->body) shape_release(collider->placed.shape);
    }
    free_table(&scene->bodies);
    free_table(&scene->colliders);
    broad_free(&scene->fixed);
    broad_free(&scene->movable);
    array_free(&scene->stirred);
    array_free(&scene->vacancies);
    array_free(&scene->vacated);
    *scene = (Scene){0};
}

void body_stir(Scene *scene, Body *body) {
    if (body->stirred_index != NONE) return;
    body->stirred_index = scene->stirred.count++;
    scene->stirred.items[body->stirred_index] = body;
}

Body *body_create(Scene *scene, const BodyDefinition *definition, const Pose *pose) {
    uint32_t id;
    if (!array_reserve(&scene->stirred, scene->body_count + 1)) return NULL;
    Body *body = create_named(&scene->bodies, sizeof(Body), &id);
    if (!body) return NULL;
    *body = (Body){id,
                   .definition = *definition,
                   .pose = *pose,
                   .target = *pose,
                   .is_placed = true,
                   .stirred_index = NONE,
                   .slot = NONE};
    /* Bodies that set out together are not to search ahead in the same steps. */
    body->clearing.wait = id % (LONGEST_WAIT + 1);
    scene->body_count++;
    scene->trigger_count += definition->is_trigger;
    scene->reporter_count += definition->reports_all;
    body_stir(scene, body);
    return body;
}

void body_destroy(Scene *scene, Body *body) {
    for (Collider *collider = body->first_collider, *next; collider; collider = next) {
        next = collider->next;
        collider_destroy(scene, collider);
    }
    if (body->stirred_index != NONE) {
        Body *last = scene->stirred.items[--scene->stirred.count];
        scene->stirred.items[body->stirred_index] = last;
        last->stirred_index = body->stirred_index;
    }
    scene->body_count--;
    scene->trigger_count -= body->definition.is_trigger;
    scene->reporter_count -= body->definition.reports_all;
    free_named(&scene->bodies, body->id);
}

static BroadTree *tree_of(Scene *scene, const Body *body) {
    return body->definition.type == BODY_STATIC ? &scene->fixed : &scene->movable;
}

static void note_change(Scene *scene, Collider *collider) {
    collider_mark_new_proxy(collider);
    collider->body->is_placed = true;
    collider->body->clearing.play = 0;
    collider->revision = ++scene->revision;
    scene->fixed_revision += collider->body->definition.type == BODY_STATIC;
    body_stir(scene, collider->body);
}

static void note_vacated(Scene *scene, const Collider *collider) {
    /* What it held up had a contact with it, which the step ends. */
    if (collider->first_contact == NONE) return;
    Bounds bounds = *broad_bounds(tree_of(scene, collider->body), collider->proxy);
    if (array_push(&scene->vacated, bounds) || scene->vacated.count == 0) return;
    scene->vacated.items[0] = bounds_union(scene->vacated.items, &bounds);
}

/* A shape of nothing keeps a proxy too, so that giving it pieces later cannot fail. */
static BULKY Bounds proxy_bounds(const Collider *collider) {
    if (bounds_is_empty(&collider->placed.shape->bounds))
        return bounds_around(collider->placed.frame.origin, VEC3_ZERO);
    return placed_bounds(&collider->placed);
}

/* The way that a swept body is likely to go in its next steps, up to `longest` along any axis. */
static Vec3 lead_of(const Collider *collider, double longest) {
    const Body *body = collider->body;
    if (!body->is_moving || longest == 0) return VEC3_ZERO;
    /* A long proxy makes pairs for nothing, unless the body slips along where none can meet it. */
    if (collider->is_moving) longest /= 2;
    Vec3 travel = body->motion.travel;
    return vec3_scale(travel, lesser(STEPS_COVERED, longest / vec3_largest(travel)));
}

FAST void collider_cover(Scene *scene, Collider *collider, const Bounds *bounds) {
    BroadTree *tree = tree_of(scene, collider->body);
    const Bounds *old = broad_bounds(tree, collider->proxy);
    /* Slack spares a moving body most of the reinsertions. */
    double size = vec3_largest(bounds_half_size(bounds));
    double slack = tree == &scene->fixed ? 0 : RELEASE_GAP + lesser(0.25 * size, 0.5);
    double longest = body_is_swept(collider->body) ? 4 * lesser(size, 1) : 0;
    Bounds loosest = bounds_inflate(bounds, 4 * slack + longest);
    if (bounds_contain(old, bounds) && bounds_contain(&loosest, old)) return;
    Bounds loose = bounds_inflate(bounds, slack);
    loose = bounds_sweep(&loose, lead_of(collider, longest));
    broad_move(tree, collider->proxy, &loose);
    collider_mark_new_proxy(collider);
}

static void cover_in_place(Scene *scene, Collider *collider) {
    Bounds bounds = proxy_bounds(collider);
    collider_cover(scene, collider, &bounds);
}

static void set_matrix(Collider *collider, const Affine *matrix) {
    Affine frame = collider->placed.frame = shape_frame(collider->placed.shape, matrix);
    collider->inverse = mat3_inverse(&frame.linear);
    collider->local = affine_relative_to(&frame, &collider->body->pose);
    collider->is_reshaped = false;
}

Collider *collider_create(Scene *scene, Body *body, Shape *shape, const Affine *matrix) {
    uint32_t id;
    Collider *collider = create_named(&scene->colliders, sizeof(Collider), &id);
    if (!collider) return NULL;
    *collider = (Collider){body, id, .placed.shape = shape, .first_contact = NONE,
                           .next = body->first_collider};
    set_matrix(collider, matrix);
    Bounds bounds = proxy_bounds(collider);
    /* A body in no group must still show to the walks that ask for any. */
    BroadTags tags = {body->definition.group ? body->definition.group : 1, body_kind(body)};
    collider->proxy = broad_insert(tree_of(scene, body), &bounds, tags, collider);
    if (collider->proxy == NONE) {
        free_named(&scene->colliders, id);
        return NULL;
    }
    if (collider->next) collider->next->previous = collider;
    body->first_collider = collider;
    shape_retain(shape);
    note_change(scene, collider);
    return collider;
}

void collider_destroy(Scene *scene, Collider *collider) {
    note_change(scene, collider);
    note_vacated(scene, collider);
    broad_remove(tree_of(scene, collider->body), collider->proxy);
    *(collider->previous ? &collider->previous->next : &collider->body->first_collider) =
        collider->next;
    if (collider->next) collider->next->previous = collider->previous;
    shape_release(collider->placed.shape);
    if (collider->first_contact == NONE) {
        free_named(&scene->colliders, collider->id);
        return;
    }
    collider->body = NULL;
    collider->placed.shape = NULL;
    collider->next = scene->retired;
    scene->retired = collider;
}

void scene_bury(Scene *scene) {
    while (scene->retired) {
        Collider *collider = scene->retired;
        scene->retired = collider->next;
        free_named(&scene->colliders, collider->id);
    }
}

void collider_place(Scene *scene, Collider *collider, Shape *shape, const Affine *matrix) {
    note_change(scene, collider);
    note_vacated(scene, collider);
    shape_retain(shape);
    shape_release(collider->placed.shape);
    collider->placed.shape = shape;
    set_matrix(collider, matrix);
    cover_in_place(scene, collider);
}

void collider_aim(Scene *scene, Collider *collider, const Affine *matrix) {
    Affine frame = shape_frame(collider->placed.shape, matrix);
    Affine local = affine_relative_to(&frame, &collider->body->target);
    const Mat3 *linear = &local.linear;
    double scale = vec3_largest(linear->x) + vec3_largest(linear->y) + vec3_largest(linear->z);
    double rounding = ROUNDING + 1e-15 * vec3_largest(frame.origin);
    collider->is_reshaped |= mat3_difference(linear, &collider->local.linear) > 1e-12 * scale ||
                             vec3_distance(local.origin, collider->local.origin) > rounding;
    collider->local = local;
    body_stir(scene, collider->body);
}

void body_aim(Scene *scene, Body *body, const Pose *pose) {
    body->target = *pose;
    body_stir(scene, body);
}

FAST bool collider_frame_at(const Collider *collider, const Pose *pose, Affine *frame) {
    const Pose *now = &collider->body->pose;
    bool turns = collider->is_reshaped || !quat_equals(pose->rotation, now->rotation);
    bool stays = !turns && vec3_is_zero(vec3_sub(pose->position, now->position));
    frame->origin = stays ? collider->placed.frame.origin : collider_origin_at(collider, pose);
    if (turns) {
        Mat3 rotation = mat3_from_quat(pose->rotation);
        frame->linear = mat3_multiply(&rotation, &collider->local.linear);
    } else {
        ASSIGN(frame->linear, collider->placed.frame.linear);
    }
    return turns;
}

void body_arrive(Scene *scene, Body *body, const Pose *pose) {
    for (Collider *collider = body->first_collider; collider; collider = collider->next) {
        if (collider_frame_at(collider, pose, &collider->placed.frame)) {
            collider->inverse = mat3_inverse(&collider->placed.frame.linear);
            body->clearing.play = 0;
        }
        collider->is_reshaped = false;
        /* The proxy of a moving one covers its whole way, and others are still to see that. */
        if (!collider->is_moving) cover_in_place(scene, collider);
    }
    ASSIGN(body->pose, *pose);
    ASSIGN(body->target, *pose);
    body_stir(scene, body);
}

void body_place(Scene *scene, Body *body, const Pose *pose) {
    for (Collider *collider = body->first_collider; collider; collider = collider->next) {
        note_change(scene, collider);
        note_vacated(scene, collider);
        collider->is_reshaped = true;
    }
    body_arrive(scene, body, pose);
}
