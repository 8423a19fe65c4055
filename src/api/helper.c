#include "api/api.h"
#include "world/outline.h"

/* Draws what lies within AT_SCALAR of AT_POSITION into `room`: first the positions of `capacity`
 * lines, then their colours. Returns how many it drew, relative to AT_POINT. */
EXPORT(uint32_t, outline)(float *room, uint32_t capacity, uint32_t depth, bool has_center) {
    Vec3 center = block_position(AT_POSITION);
    Outline outline = {.positions = room,
                       .colors = room + 6 * (size_t)capacity,
                       .capacity = capacity,
                       .region = bounds_around(center, vec3_splat(api_block[AT_SCALAR])),
                       .anchor = center,
                       .is_anchored = has_center,
                       .depth = depth};
    outline_world(&outline, api_world);
    block_set_position(AT_POINT, outline.anchor);
    return outline.count;
}
