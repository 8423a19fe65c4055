#pragma once
#include "scene/scene.h"

/* In a straight line and by the shortest arc. */
BULKY Motion motion_between(const Pose *from, const Pose *to);

/* Sets a kinematic or swept body in motion toward its target. False if nothing of it moves. */
bool body_head_for_target(Scene *scene, Body *body);

/* Takes it straight to its target, which it need not turn for. Its colliders get no motion, so
 * this is only for a body that nothing can meet. */
void body_slip_to_target(Scene *scene, Body *body);

/* Forgets the motion of the step that is ending. */
void body_end_motion(Scene *scene, Body *body);
