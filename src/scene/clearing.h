/* A stretch of a swept body's way along which no static collider is near. One search ahead spares
 * it the casts and the looks around of many steps, all of which would have found nothing. */
#pragma once
#include "scene/scene.h"

/* Whether no static collider comes within RELEASE_GAP of the body on its way to its target. It may
 * say no where it cannot tell cheaply. */
bool clearing_holds_way(const Scene *scene, Body *body);
