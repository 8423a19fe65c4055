#include "shape/skin.h"

void skin_blend(Shape *shape, double from, double to) {
    shape->skin->posed_from = from;
    shape->skin->posed_to = to;
}

void skin_end_step(Shape *shape) {
    shape->skin->slices = 0;
}

uint32_t skin_find_bone(const Shape *shape, uint32_t face, Vec3 point) {
    (void)shape, (void)face, (void)point;
    return NONE;
}
