/* Making a skin and giving it poses. The rest of the library needs only skin.h. */
#pragma once
#include "shape/skin.h"
#include "shape/skin_arc.h"
#include "shape/skin_rig.h"

typedef struct {
    Lanes columns[4];
} BoneLanes;

/* One block of memory, which its arrays are a part of. */
typedef struct {
    Skin skin;
    Rig *rig;
    Packet *drifts;
    BoneLanes *palette;    /* scratch */
    Arc *arcs;             /* while it is not moving, only their ends count */
    double *influences[2]; /* of the morphs, at the start and at the end of the step */
    Bounds end_bounds;     /* Shape.bounds once it has settled */
    bool has_pose;
} Figure;

/* A SHAPE_MESH with one reference, or NULL. It has no pieces until skin_aim gives it a pose. It
 * takes only the rotation of its object, so its own space is in metres and never singular. Without
 * `can_move` it has no room for drifts, and must be settled whenever it is aimed. */
Shape *skin_create(Rig *rig, bool can_move);

/* Sets the pose for the end of the coming step; skin_settle makes it the pose at once. `bones` lead
 * from the geometry's space to that of the object without its stretch. It may change Shape.offset.
 * False if the pose is the one that it had. */
bool skin_aim(Shape *shape, const Affine *bones, const double *influences);

/* Fits a solid to the skin's latest pose, in the space of its object without the stretch. */
Status skin_fit(Shape *skin, ShapeKind kind, Shape **shape);
