/* A mesh that bones and morphs deform. These calls take any shape, and do nothing without a skin.
 * Shape.bounds of a skin covers the whole step, and is right whether or not it has been posed. */
#pragma once
#include "shape/shape.h"

/* What the calls below need to know at once. The rest follows it in the same block of memory. */
struct Skin {
    double posed_from, posed_to; /* what the packets hold; negative for nothing */
    uint32_t slices;             /* zero unless it is moving */
};

void skin_blend(Shape *shape, double from, double to);
void skin_free(Shape *shape);
void skin_end_step(Shape *shape);
uint32_t skin_find_bone(const Shape *shape, uint32_t face, Vec3 point);

/* Whether bones or morphs were given new values for the coming step. */
static inline bool skin_is_moving(const Shape *shape) {
    return shape->skin && shape->skin->slices;
}

/* Makes the packets hold the pose at time `from` of the step and, if `to` is later, Mesh.drifts the
 * straight way from there to the pose at `to`; otherwise Mesh.drifts is NULL. Between steps, ask
 * for (1, 1). It allocates nothing, and asking again costs nothing. */
static inline void skin_pose(Shape *shape, double from, double to) {
    const Skin *skin = shape->skin;
    if (!skin) return;
    if (!skin->slices) from = to = 1;
    if (skin->posed_from != from || skin->posed_to != to) skin_blend(shape, from, to);
}

/* Into how many equal slices the step must be cut for straight drifts to follow the bones' arcs. */
static inline uint32_t skin_slices(const Shape *shape) {
    return skin_is_moving(shape) ? shape->skin->slices : 1;
}

/* Ends the step: the new pose becomes the old one. */
static inline void skin_settle(Shape *shape) {
    if (skin_is_moving(shape)) skin_end_step(shape);
}

/* The bone with the most weight at `point`, in the shape's space, of a face as last posed; or NONE.
 */
static inline uint32_t skin_bone(const Shape *shape, uint32_t face, Vec3 point) {
    return shape->skin ? skin_find_bone(shape, face, point) : NONE;
}
