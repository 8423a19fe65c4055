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
    BodyList stirred;  /* bodies that were made, placed or aimed since the last step */
    Collider *retired; /* destroyed; ids are kept until the next step has ended their contacts */
    uint32_t fixed_revision; /* changes whenever a static collider does */
    uint32_t query_stamp;
    uint32_t body_count;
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
