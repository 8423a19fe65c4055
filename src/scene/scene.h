/* All the bodies and colliders of a world. Positions are absolute: the origin is added at the API.
 */
#pragma once
#include "core/array.h"
#include "scene/body.h"
#include "tree/broad.h"

/* Small integers that name things for the binding. */
typedef struct {
    ARRAY(void *) things;
    ARRAY(uint32_t) vacant;
} IdTable;

typedef ARRAY(Body *) BodyList;
typedef ARRAY(Collider *) ColliderList;

typedef struct {
    IdTable bodies, colliders;
    BroadTree fixed;   /* colliders of static bodies */
    BroadTree movable; /* all the others */
    BodyList stirred;  /* made, placed, aimed or moved since the last step; has room for all */
    Collider *retired; /* destroyed; ids are kept until the next step has ended their contacts */
    uint32_t fixed_revision; /* changes whenever a static collider does */
    uint32_t revision;       /* changes whenever any collider is made, put somewhere or destroyed */
    uint32_t query_stamp;
    uint32_t body_count, trigger_count;
    uint32_t reporter_count; /* of the bodies with `reports_all` */
    /* Ground that has not arrived. A character, a vehicle or a dynamic body there is held still. */
    ARRAY(Bounds) vacancies;
    /* Where colliders were taken from since the last step: what slept on them must wake. */
    ARRAY(Bounds) vacated;
} Scene;

static inline Body *scene_body(const Scene *scene, uint32_t id) {
    return scene->bodies.things.items[id];
}
static inline Collider *scene_collider(const Scene *scene, uint32_t id) {
    return scene->colliders.things.items[id];
}

/* A Scene starts as all zeros. */
void scene_free(Scene *scene);

/* NULL when out of memory. Of the calls here, only those that say so can fail. */
Body *body_create(Scene *scene, const BodyDefinition *definition, const Pose *pose);
/* Destroys its colliders too. */
void body_destroy(Scene *scene, Body *body);
/* Puts it there at once, with its colliders. */
void body_place(Scene *scene, Body *body, const Pose *pose);
/* Sets where the next step takes a kinematic body, or tries to take a swept one. Its colliders go
 * along rigidly, unless collider_aim then says otherwise. */
void body_aim(Scene *scene, Body *body, const Pose *pose);

/* `matrix` is the world matrix of its object, with the body at its present pose. It retains the
 * shape, which must suit the matrix. NULL when out of memory. */
Collider *collider_create(Scene *scene, Body *body, Shape *shape, const Affine *matrix);
void collider_destroy(Scene *scene, Collider *collider);
/* Gives it a matrix at once, and a shape, which may be the one that it has, perhaps edited. */
void collider_place(Scene *scene, Collider *collider, Shape *shape, const Affine *matrix);
/* Gives the matrix that it has with the body at its target. Its shape must suit that. */
void collider_aim(Scene *scene, Collider *collider, const Affine *matrix);

/* The rest is for the phases of a step. */

/* Lists the body in Scene.stirred, so that the step looks at its contacts. */
void body_stir(Scene *scene, Body *body);
/* Gives it a motion for the step, along which it is at `pose` at `time`. Its proxies then cover the
 * way from there on. Its pose and its colliders' places stay as they are until body_arrive. */
void body_set_motion(Scene *scene, Body *body, const Pose *pose, double time, const Motion *motion);
/* Gives it a motion that goes nowhere. */
void body_hold_still(Scene *scene, Body *body);
/* Moves it and its colliders to `pose`, keeping the motion for others to see. */
void body_arrive(Scene *scene, Body *body, const Pose *pose);
/* The frame that it has with its body at `pose`. False if that is only its present one shifted. */
bool collider_frame_at(const Collider *collider, const Pose *pose, Affine *frame);
/* Makes the collider's proxy cover `bounds`. */
void collider_cover(Scene *scene, Collider *collider, const Bounds *bounds);

/* Only a vacancy above or below the centre of `bounds` counts, so one beside it holds nothing. */
bool scene_is_vacant_at(const Scene *scene, const Bounds *bounds, Vec3 up);
/* Frees the destroyed colliders, and their ids. */
void scene_bury(Scene *scene);

/* A walk over both broad trees. */
typedef struct {
    const BroadTree *next_tree;
    Vec3 center, half_size, travel;
    double limit;   /* may be lowered */
    BroadTags tags; /* BROAD_ANY at the start; may be narrowed */
    BroadWalk walk;
} SceneWalk;

/* Starts a walk that passes over the static colliders. */
static inline void scene_walk_movable(SceneWalk *walk, const Scene *scene, Vec3 center,
                                      Vec3 half_size, Vec3 travel, double limit) {
    walk->next_tree = scene->movable.leaf_count > 0 ? &scene->movable : NULL;
    walk->center = center;
    walk->half_size = half_size;
    walk->travel = travel;
    walk->limit = limit;
    walk->tags = BROAD_ANY;
    walk->walk.count = 0;
}

static inline bool scene_walk_has_ended(const SceneWalk *walk) {
    return !walk->next_tree && !walk->walk.count;
}

void scene_walk(SceneWalk *walk, const Scene *scene, Vec3 center, Vec3 half_size, Vec3 travel,
                double limit);
void scene_walk_bounds(SceneWalk *walk, const Scene *scene, const Bounds *bounds);
/* Static colliders come first; NULL at the end. */
Collider *scene_next(SceneWalk *walk);
