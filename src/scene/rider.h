/* Lets a character or a vehicle go along with what it stands on. */
#pragma once
#include "scene/scene.h"

typedef struct {
    uint32_t ground; /* a collider's id, or NONE */
    Affine frame;    /* of the ground, when it was last stood on */
} Rider;

/* `ground` may be NULL. */
void rider_stand(Rider *rider, const Collider *ground);

/* How far the ground takes `point` by the end of the step, and how it turns. False if it is still.
 */
bool rider_carry(const Rider *rider, const Scene *scene, Vec3 point, Vec3 *travel, Vec3 *spin);
